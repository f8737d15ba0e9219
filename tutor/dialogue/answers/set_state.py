"""`set_state`: the user reports how things really are."""

from dataclasses import replace

from tutor.degree.graduation import is_degree
from tutor.degree.wording import courses
from tutor.dialogue.answers import suggestions as ask
from tutor.dialogue.answers.act import act
from tutor.dialogue.answers.common.advised import outlook
from tutor.dialogue.answers.common.consequences import advice_change
from tutor.dialogue.answers.common.facts import described, describes_a_state
from tutor.dialogue.answers.common.places import moved_on, placed, solved
from tutor.dialogue.answers.exchange import RECOMMEND, Answer, CannotAnswerError, Exchange
from tutor.dialogue.position import Whereabouts
from tutor.dialogue.scene import Scene
from tutor.explain.effects import changes, own_action
from tutor.language.grammar import paragraph, sentence
from tutor.language.legacy import Request
from tutor.language.wording import advice
from tutor.model.choices import is_legal
from tutor.model.variables import State


def set_state(exchange: Exchange) -> Answer:
    """A report is about the real world, so it ends any supposition."""
    real = replace(exchange, position=exchange.position.back_in_reality())
    scene, request = real.scene, exchange.request
    if not describes_a_state(request):
        example = f"set {scene.words.column(0)} to {scene.words.value(0, scene.state[0])}"
        raise CannotAnswerError(f"Tell me the fact and its value, as in “{example}”.")
    if _reports_the_whole_term(scene, request) and not real.place.taken:
        return act(replace(real, request=replace(request, actions=(), aspect="")))
    found = described(scene, request)
    unstated = [] if request.amount else changes(scene.domain, scene.state, found.state)
    what = scene.words.facts(found.stated or unstated, most=8)
    back = "Back in the real situation." if exchange.position.where.supposed else ""
    if found.state == scene.state:
        known = f"I already have that: {what}." if what else "I already have that."
        blocks = [paragraph(back, known, *found.notes), advice_change(scene, scene)]
        return Answer(blocks, position=real.position, subject=RECOMMEND)
    noted = f"Noted: {what}." if what else ""
    if request.aspect == "situation":
        noted = advice.situation(scene.words, found.state)
    return _moved(real, found.state, paragraph(back, noted, *map(sentence, found.notes)))


def _moved(real: Exchange, state: State, noted: str) -> Answer:
    scene, place = real.scene, placed(real, state)
    if real.request.aspect == "in_progress" and not place.taken and (later := _next_term(scene, state)):
        # The advice is for the term after the one in progress.
        attempts = (own_action(scene.domain, at) for at, _ in changes(scene.domain, scene.state, state))
        place = moved_on(place, scene, tuple(at for at in attempts if at is not None), later)
        term = courses.term(scene.words, later)
        noted = paragraph(noted, f"My advice is for {term}, so name any others that you are taking.")
    after = solved(real, place)
    return Answer(
        [noted, paragraph(advice_change(scene, after), outlook(after))],
        [] if after.ended else [ask.WHY, ask.PLAN, ask.UNDO],
        position=real.position.changed_to(Whereabouts(place)),
        subject=RECOMMEND,
    )


def _reports_the_whole_term(scene: Scene, request: Request) -> bool:
    """A result for each of the recommended courses means that the term is over."""
    reported = {own_action(scene.domain, scene.domain.column_at[fact.variable]) for fact in request.facts}
    return (
        not scene.ended
        and len(reported) > 1
        and reported == set(scene.best.choice)
        and request.aspect in ("", "outcome")
    )


def _next_term(scene: Scene, state: State) -> State | None:
    """The state after a term in which nothing more is taken."""
    if not (is_degree(scene.domain) and is_legal(scene.domain, state, ())):
        return None
    return tuple(scene.planner.successors(state, ()).states[0].tolist())
