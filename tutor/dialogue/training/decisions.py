"""One decision: hints before it, the verdict on it, and taking it back."""

from dataclasses import replace

from tutor.dialogue.answers.common.advised import advice_now
from tutor.dialogue.conversation import Conversation
from tutor.dialogue.position import Position
from tutor.dialogue.scene import Scene, values_of
from tutor.dialogue.setup import LEVELS
from tutor.dialogue.training import episodes, lessons
from tutor.dialogue.training.drill import Attempt, Drill, Said
from tutor.dialogue.training.exercises import concepts
from tutor.dialogue.training.learner import HINTED, RIGHT, WRONG, Mark
from tutor.dialogue.training.menu import Menu
from tutor.explain.obstacles import obstacle_to_whole
from tutor.explain.verdict import MISTAKES, Decision, Verdict, is_a_test, is_settled, judge
from tutor.language.grammar import paragraph
from tutor.language.legacy import Request
from tutor.language.wording import coaching, debrief
from tutor.language.wording.obstacles import refusal
from tutor.model.variables import Choice

MOST_REPEATS = 30


def hint(talk: Conversation, drill: Drill) -> Said:
    talk.position = talk.position.back_in_reality()
    scene, given = talk.scene, drill.attempt.hints
    edge = scene.comparison(scene.best.choice, scene.rival.choice) if scene.rival else None
    hints = coaching.hints(scene.words, scene.state, scene.ranking, scene.relevant, edge)
    attempt = replace(drill.attempt, hints=given + 1, lit=lessons.lit(scene), fresh=False)
    if given < len(hints):
        return Said(replace(drill, attempt=attempt), [f"Hint {given + 1} of {len(hints)}. {hints[given]}"])
    answer = paragraph("That leaves only the answer.", advice_now(scene), coaching.TOLD)
    return Said(replace(drill, attempt=replace(attempt, told=True)), [answer])


def act(talk: Conversation, drill: Drill, request: Request) -> Said:
    talk.position = before = replace(talk.position.back_in_reality(), history=())
    scene = talk.scene
    choice = scene.domain.choice(request.actions)
    if not choice and request.aspect != "nothing":
        if drill.is_hiding:
            return Said(drill, [coaching.NAME_IT, Menu.at(scene).question()])
        choice = scene.best.choice
    verdict = judge(scene.planner, scene.state, choice, drill.path)
    if verdict is None:
        why = refusal(scene.words, scene.state, obstacle_to_whole(scene.domain, scene.state, choice))
        return Said(drill, [why, Menu.at(scene).question()])
    happened = _played(talk, request, verdict)
    if talk.position.where == before.where:  # the outcome that the trainee asked for is not possible
        return Said(drill, [happened])
    talk.position = replace(talk.position, history=())  # a step is taken back by `retry`
    return _judged(talk, drill, before, _decision(scene, drill, choice, verdict), happened)


def _judged(talk: Conversation, drill: Drill, before: Position, decision: Decision, happened: str) -> Said:
    """The verdict on a decision that has been played, and then the next question or the debrief."""
    scene = talk.scene_at(before.where.real)
    marks = [] if before.where.real.preferences else _marks(scene, drill, decision)
    drill = replace(drill, decisions=(*drill.decisions, decision), attempt=Attempt(looking_back=True))
    choice = scene.domain.choice(decision.taken)
    headline = coaching.verdict(scene.words, decision.verdict, choice, scene.ranking)
    if decision.verdict.kind in MISTAKES:
        lesson = lessons.explained(talk, drill, before, headline)
    else:
        lesson = Said(replace(drill, before=replace(before, subject=None, told=())), [])
        happened = paragraph(headline, happened)
    drill, regraded = _learned(talk, lesson.drill, marks)
    happened = paragraph(happened, regraded)
    if ending := episodes.ending(talk.scene, drill):
        said = episodes.finish(talk, drill, ending, happened)
    else:
        said = episodes.pose(talk, drill, happened, compact=bool(lesson.blocks))
    return replace(said, blocks=[*lesson.blocks, *said.blocks], marks=marks)


def retry(talk: Conversation, drill: Drill) -> Said:
    if drill.before is None:
        return Said(drill, [coaching.NOTHING_TO_RETRY])
    talk.position = talk.position.afresh_at(drill.before.where)
    *earlier, last = drill.decisions
    attempt = Attempt(retrying=True, lit=drill.attempt.lit)
    drill = replace(
        drill, decisions=(*earlier, replace(last, undone=True)), before=None, attempt=attempt, over=False
    )
    return episodes.pose(talk, drill, f"Back to decision {last.number}.")


def _played(talk: Conversation, request: Request, verdict: Verdict) -> str:
    """Take the step. While a right choice changes nothing it stays right, so it is made again unasked."""
    scene, steps = talk.scene, 1
    happened = str(talk.answer(request).blocks[0])
    if verdict.kind != "right" or request.facts or is_settled(scene.planner, scene.state):
        return happened
    while talk.scene.state == scene.state and steps < MOST_REPEATS:
        happened, steps = str(talk.answer(request).blocks[0]), steps + 1
    return paragraph(happened, coaching.repeated(scene.words, steps) if steps > 1 else "")


def _decision(scene: Scene, drill: Drill, choice: Choice, verdict: Verdict) -> Decision:
    is_repeat = drill.before and drill.before.where.real.values == values_of(scene.domain, scene.state)
    is_copied = (drill.attempt.told or is_repeat) and verdict.kind in ("right", "fine")
    scored = is_a_test(scene.ranking) and not (drill.attempt.retrying or is_copied)
    return Decision(
        len(drill.path) + 1, tuple(scene.domain.names(choice)), scene.recommended, verdict, scored
    )


def _marks(scene: Scene, drill: Drill, decision: Decision) -> list[Mark]:
    kind = decision.verdict.kind
    if not decision.scored or kind == "stalling":
        return []
    if kind in MISTAKES:
        missed = tuple(name for name in decision.best if name not in decision.taken)
        credit, tested = WRONG, missed or decision.best
    else:
        credit = HINTED if drill.attempt.hints else RIGHT
        tested = decision.taken if kind == "right" else decision.best
    return [Mark(credit, concepts(scene.domain, scene.domain.choice(tested), scene.relevance))]


def _learned(talk: Conversation, drill: Drill, marks: list[Mark]) -> tuple[Drill, str]:
    """With what to say if the level has moved."""
    learner, old = drill.learner.after(*marks), drill.learner.level
    drill = replace(drill, learner=learner)
    if drill.level_is_set or learner.level == old:
        return drill, ""
    talk.position = replace(talk.position, level=learner.level)
    return drill, debrief.level_moved(learner.level, LEVELS.index(learner.level) > LEVELS.index(old))
