"""The trainer as a chat: reads each line, and sends it to the coach or to the conversation inside."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property

from tutor import limits
from tutor.dialogue.bridge import to_legacy
from tutor.dialogue.conversation import Conversation
from tutor.dialogue.reply import Reply, View
from tutor.dialogue.training import decisions, episodes, questions
from tutor.dialogue.training.drill import Drill, Said, Training
from tutor.dialogue.training.exercises import Exercises
from tutor.dialogue.training.learner import Learner, Mark
from tutor.dialogue.training.menu import Menu
from tutor.dialogue.training.reading import Command, read
from tutor.explain.verdict import MISTAKES
from tutor.language.grammar import paragraph, sentence
from tutor.language.legacy import Intent, Request
from tutor.language.request.decision import Recommend
from tutor.language.wording import charts, coaching
from tutor.model.domain import Domain
from tutor.planning.automatic import planner_for
from tutor.progress import checkpoint

_INTENTS: dict[str, Intent] = {
    coaching.RETRY: "undo",
    coaching.TELL_ME: "recommend",
    "no such number": "unknown",
}


class Trainer:
    """Stores nothing. `marks` holds those earned so far, for whatever keeps the learner's progress."""

    def __init__(
        self,
        domain: Domain,
        state: Mapping[str, object] | None = None,
        level: str | None = None,
        *,
        situation: str | None = None,
        seed: int = 0,
        start: str | None = None,
        attempts: str | None = None,
        learner: Learner | None = None,
    ) -> None:
        learner = learner or Learner()
        self.domain = domain
        self.marks: list[Mark] = []
        self._talk = Conversation(
            domain,
            state,
            level or learner.level,
            situation=situation,
            seed=seed,
            start=start,
            attempts=attempts,
        )
        self.start = self._talk.start
        self._exercises = Exercises(planner_for(domain), seed)
        self._first = Drill(learner, level_is_set=level is not None)
        self._is_placed = bool(state or situation)

    @cached_property
    def _drill(self) -> Drill:
        """Picking the first situation takes solving, so it waits until it is needed."""
        if self._is_placed:
            return episodes.begin(self._talk, self._first, self._talk.scene.state).drill
        return episodes.begin_next(self._talk, self._first, self._exercises).drill

    @property
    def position(self) -> Training:
        drill = self._drill
        return Training(self._talk.position, drill)

    @position.setter
    def position(self, position: Training) -> None:
        self._talk.position, self._drill = position.talk, position.drill

    def opening(self) -> Reply:
        drill, scene, domain = self._drill, self._talk.scene, self.domain
        said = episodes.pose(
            self._talk, drill, coaching.episode_heading(scene.words, drill.episode, scene.state)
        )
        about = paragraph(sentence(domain.about or domain.title), coaching.RULES)
        return self._reply("state", replace(said, blocks=[about, *said.blocks]))

    def ask(self, text: str) -> Reply:
        """If it is cancelled or fails, nothing has changed."""
        before = self.position
        if len(text) > limits.QUESTION_CHARACTERS:
            return self._reply("unknown", Said(before.drill, self._talk.ask(text).blocks))
        try:
            requests = read(self._talk, self._drill, text)
            said = Said(self._drill, [])
            for request in requests:
                more = self._answer(said.drill, request)
                said = replace(more, blocks=[*said.blocks, *more.blocks], marks=[*said.marks, *more.marks])
            first = requests[0]
            reply = self._reply(
                first.intent if isinstance(first, Request) else _INTENTS.get(first, "state"), said
            )
            checkpoint("Answering", 1.0)
        except BaseException:
            self.position = before
            raise
        self._drill = said.drill
        self.marks += said.marks
        return reply

    def view(self) -> View:
        drill, scene, view = self._drill, self._talk.scene, self._talk.view()
        stage = "over" if drill.over else f"decision {len(drill.path) + 1}"
        view = replace(view, board=None, progress=f"episode {drill.episode}, {stage}")
        if not drill.is_hiding and not drill.attempt.lit:
            return view
        lit = drill.attempt.lit
        return replace(
            view,
            readings=tuple(replace(reading, relevant=reading.name == lit) for reading in view.readings),
            schematic=charts.schematic(scene.words, scene.state, self.domain.column_at.get(lit)),
            choices=Menu.at(scene).bars() if drill.is_hiding else view.choices,
        )

    def completions(self) -> list[str]:
        return [*self._talk.completions(), coaching.HINT, coaching.RETRY, coaching.PROGRESS, coaching.DEBRIEF]

    def _answer(self, drill: Drill, request: Request | Command) -> Said:
        talk = self._talk
        match request:
            case "next":
                return episodes.begin_next(talk, drill, self._exercises)
            case "debrief":
                return episodes.finish(talk, drill, "asked")
            case "progress":
                fixed = talk.position.level if drill.level_is_set else None
                return Said(drill, episodes.progress(talk.scene.words, drill.learner, fixed))
            case "retry":
                return decisions.retry(talk, drill)
            case "no such number":
                return Said(drill, [coaching.OVER] if drill.over else [coaching.NOT_ON_THE_MENU])
            case "tell me anyway":
                return questions.tell(talk, drill, to_legacy(drill.attempt.held or Recommend()))
            case Request(intent="undo", aspect=""):
                return questions.undo(talk, drill) if talk.position.history else decisions.retry(talk, drill)
            case Request(intent="undo", aspect="restart"):
                return episodes.begin(talk, drill, self.domain.state(dict(drill.starts[-1])))
            case Request(intent="act") | Request(aspect="hint") if drill.over:
                return Said(drill, [coaching.OVER])
            case Request(intent="act"):
                return decisions.act(talk, drill, request)
            case Request(aspect="hint"):
                return decisions.hint(talk, drill)
            case Request(intent="set_state"):
                return questions.set_state(talk, drill, request)
            case Request(intent="help"):
                return Said(drill, coaching.help_())
        return questions.answer(talk, drill, request)

    def _reply(self, intent: Intent, said: Said) -> Reply:
        scene = self._talk.scene_at(self._talk.position.where.real)
        is_hiding = said.drill.is_hiding
        return Reply(
            intent=intent,
            blocks=tuple(said.blocks),
            about=(),
            state=scene.domain.values(scene.state),
            step=scene.domain.step(scene.state),
            recommended=() if is_hiding else scene.recommended,
            value=scene.ranking.value,
            exact=scene.ranking.exact,
            suggestions=tuple(said.suggestions or _suggestions(said.drill)),
        )


def _suggestions(drill: Drill) -> list[str]:
    can_look_back = drill.before is not None and drill.attempt.fresh
    if can_look_back and drill.decisions[-1].verdict.kind in MISTAKES:
        return (
            [coaching.NEXT, coaching.RETRY, "why?"] if drill.over else [coaching.RETRY, "why?", coaching.HINT]
        )
    if drill.over:
        return [coaching.NEXT, coaching.PROGRESS, "start over"]
    if not drill.is_hiding:
        return ["do it", "why?"]
    return [coaching.HINT, "why?" if can_look_back else "what matters most?", "help"]
