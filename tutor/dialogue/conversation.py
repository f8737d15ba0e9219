"""A conversation: reads each line, has it answered, and keeps track of where things stand."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from tutor import limits
from tutor.dialogue.answers import advice, dispatch, suggestions
from tutor.dialogue.answers.exchange import Answer, Exchange
from tutor.dialogue.position import Place, Position, Whereabouts
from tutor.dialogue.reply import Reply, View
from tutor.dialogue.scene import Scene, Scenes, values_of
from tutor.dialogue.setup import LEVELS
from tutor.dialogue.view import about_a_row, view
from tutor.errors import TutorError, did_you_mean
from tutor.explain.neighbours import fixed_settings
from tutor.language.legacy import Context, Request
from tutor.language.understanding import Listener
from tutor.model.domain import Domain
from tutor.model.variables import State
from tutor.progress import checkpoint

# These leave what "more detail" and fragments refer to as it was.
_ASIDES = ("more_detail", "level", "help", "quit", "smalltalk", "clarify", "unknown")


class Conversation:
    """Stores nothing. Conversations on one domain object share its solution."""

    def __init__(
        self,
        domain: Domain,
        state: Mapping[str, object] | None = None,
        level: str | None = None,
        *,
        situation: str | None = None,
        seed: int = 0,
    ) -> None:
        if not isinstance(domain, Domain):
            raise TutorError("A Conversation needs a domain, such as tutor.load('plant') gives.")
        if level is not None and level not in LEVELS:
            raise TutorError(f"There is no level '{level}'.{did_you_mean(str(level), LEVELS)}")
        self.domain, self.seed = domain, seed
        self._scenes = Scenes(domain)
        base = domain.situation(situation).state if situation else None
        self._start = Place(values_of(domain, domain.state(state or {}, over=base)))
        usual = values_of(domain, domain.start)
        defaults = tuple(usual[at] for at in fixed_settings(domain))
        self.position = Position(Whereabouts(self._start), level or Position.level, defaults=defaults)
        self._remembered: tuple[Request, Place, Answer] | None = None

    @cached_property
    def listener(self) -> Listener:
        return Listener(self.domain)

    @property
    def scene(self) -> Scene:
        """The place being discussed, which in a supposition is not the real one."""
        return self.scene_at(self.position.where.place)

    def scene_at(self, place: Place) -> Scene:
        return self._scenes.at(place)

    def start_at(self, state: State) -> None:
        """Begin afresh from a state, with the same level and without repeating caveats."""
        old = self.position
        self._start = Place(values_of(self.domain, state), draws=old.where.real.draws)
        self.position = old.afresh_at(Whereabouts(self._start))

    def opening(self) -> Reply:
        request = Request("recommend")
        return self._reply([request], [advice.opening(self.exchange(request, self.position))], self.position)

    def ask(self, text: str) -> Reply:
        """Answer a line, which may hold several questions. If it is cancelled, nothing has changed."""
        if len(text) > limits.QUESTION_CHARACTERS:
            refusal = (
                f"That is over the limit of {limits.QUESTION_CHARACTERS:,} characters. "
                "Please ask more briefly."
            )
            return self._reply([Request("unknown")], [Answer([refusal])], self.position)
        requests, context = self.read(text), self.context()
        reply = self.answer(*requests)
        readings = (self.listener.unshown_reading(request, reply.text, context) for request in requests)
        shown = " ".join(filter(None, readings))
        return replace(reply, blocks=(*reply.blocks, f"(I read that as: {shown})")) if shown else reply

    def context(self) -> Context:
        position, scene = self.position, self.scene
        return Context(
            {name: value for name, value in position.where.place.values if name in self.domain.column_at},
            scene.recommended,
            position.last,
            position.listed,
            position.where.place.taken,
            position.where.supposed is not None,
            tuple(
                each.topic.name for each in position.where.place.preferences if each.kind in ("ban", "skip")
            ),
        )

    def read(self, text: str, hidden: bool = False) -> list[Request]:
        """`hidden`: the user has not been told the recommendation, so no word can refer to it."""
        offered = {str(at): reading for at, reading in enumerate(self.position.readings, 1)}
        if len(offered) == 1:
            offered["yes"] = offered["1"]
        text = offered.get(text.strip(" .)!").lower(), text)
        if text.startswith("why not ") and (request := about_a_row(self.scene, text)):
            return [request]
        return self.listener.understand(
            text, replace(self.context(), recommended=()) if hidden else self.context()
        )

    def answer(self, *requests: Request) -> Reply:
        position, answers = self.position, list[Answer]()
        for request in requests:
            if request.intent == "recommend" and answers and answers[-1].subject == request:
                continue  # "I failed it, so what now?" has had its answer
            exchange = self.exchange(request, replace(position, readings=()))
            answers.append(dispatch(exchange))
            position = self._after(exchange, answers[-1])
        reply = self._reply(requests, answers, position)
        checkpoint("Answering", 1.0)
        self.position = position
        return reply

    def view(self) -> View:
        return view(self._scenes, self.position)

    def completions(self) -> list[str]:
        return self.listener.completions()

    def exchange(self, request: Request, position: Position) -> Exchange:
        def recall(subject: Request) -> Answer:
            if self._remembered and self._remembered[:2] == (subject, position.where.place):
                return self._remembered[2]
            return dispatch(self.exchange(subject, position))

        return Exchange(request, position, self._scenes, self._start, self.seed, recall)

    def _after(self, exchange: Exchange, answer: Answer) -> Position:
        request, before = exchange.request, exchange.position
        position = replace(answer.position or before, notes=(*before.notes, *exchange.noted))
        place, is_aside = position.where.place, request.intent in _ASIDES
        subject = answer.subject or (before.subject if is_aside else _deepened(request))
        if subject == request:
            self._remembered = (request, place, answer)
        starts_afresh = place != before.where.place or (
            not is_aside and (request == before.subject or request.intent == "define")
        )
        listed = tuple(tuple(self.domain.names(choice)) for choice in answer.listed)
        return replace(
            position,
            last=before.last if is_aside or (request == Request("why") and before.last) else request,
            subject=subject,
            told=tuple(dict.fromkeys([*(() if starts_afresh else before.told), *answer.told])),
            listed=listed or (before.listed if place == before.where.place else ()),
        )

    def _reply(self, requests: Sequence[Request], answers: Sequence[Answer], position: Position) -> Reply:
        where = position.where
        real, discussed = self.scene_at(where.real), self.scene_at(where.place)

        def extras() -> dict[str, Any]:
            fields = {name: value for answer in answers for name, value in answer.extras().items()}
            if len(requests) > 1:
                fields["intents"] = [request.intent for request in requests]
            if where.supposed:
                fields["supposed"] = _standing(discussed)
            return fields

        return Reply(
            intent=requests[0].intent,
            blocks=tuple(block for answer in answers for block in answer.blocks),
            about=tuple(dict.fromkeys(name for request in requests for name in _names(request))),
            state=real.domain.values(real.state),
            step=real.domain.step(real.state),
            recommended=real.recommended,
            value=real.ranking.value,
            exact=discussed.ranking.exact,
            suggestions=suggestions.completed(
                answers[-1].suggestions, discussed.ended, where.supposed is not None, bool(position.history)
            ),
            extras=extras,
        )


def _deepened(request: Request) -> Request:
    """An answer is made again to deepen it, which must never repeat a move."""
    return Request("recommend") if request.intent in ("act", "set_state", "prefer", "undo") else request


def _names(request: Request) -> list[str]:
    facts = (fact.variable for fact in request.facts)
    return [*request.actions, *request.rivals, *request.without, *request.variables, *facts]


def _standing(scene: Scene) -> dict[str, Any]:
    return {
        "state": scene.domain.values(scene.state),
        "step": scene.domain.step(scene.state),
        "recommended": list(scene.recommended),
        "value": scene.ranking.value,
    }
