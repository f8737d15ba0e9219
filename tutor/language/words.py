"""The names of a domain's things, as they are said in a sentence."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from types import MappingProxyType
from typing import Protocol, runtime_checkable

from tutor.explain.effects import own_action
from tutor.explain.obstacles import Obstacle
from tutor.language.grammar import amount, as_verb_phrase, listing, plural
from tutor.model.domain import Domain
from tutor.model.frames import Kind, Topic
from tutor.model.variables import Choice, State

_NOT_AN_OBJECT = (
    "them ",
    "him ",
    "her ",
    "it ",
    "to ",
    "at ",
    "for ",
    "on ",
    "off ",
    "up ",
    "down ",
    "nothing",
)


def spaced(name: str) -> str:
    return " ".join(name.replace("_", " ").split()) or name


def only_in(choice: Choice, other: Choice) -> Choice:
    """The actions of one choice that another lacks."""
    return tuple(at for at in choice if at not in other)


@runtime_checkable
class Wording(Protocol):
    """An extension with names of its own for a domain's things."""

    def words(self, domain: Domain) -> "Words": ...


class Words:
    subject_matter = "actions, facts and rewards"
    terms: Mapping[str, str] = MappingProxyType({})  # of its field, beyond the glossary
    finishing = "finishing"
    all_going_well = ""  # where a plan is listed step by step, what it takes for granted
    finished = "This is the end"

    def __init__(self, domain: Domain) -> None:
        self.domain = domain
        self.step = spaced(domain.step_name)
        self.steps = plural(self.step)

    @staticmethod
    def of(domain: Domain) -> "Words":
        return domain.extension.words(domain) if isinstance(domain.extension, Wording) else Words(domain)

    def label(self, topic: Topic) -> str:
        return self.domain.frames[topic].label or spaced(topic.name)

    def named(self, kind: Kind, name: str) -> str:
        return self.label(Topic(kind, name))

    def column_topic(self, column: int) -> Topic:
        return Topic("variables", self.domain.columns[column].name)

    def action_topic(self, action: int) -> Topic:
        return Topic("actions", self.domain.rules.actions[action].name)

    def is_step(self, column: int) -> bool:
        return column >= len(self.domain.variables)

    def column(self, column: int) -> str:
        return f"the {self.step}" if self.is_step(column) else self.label(self.column_topic(column))

    def variable(self, column: int) -> str:
        """As a noun in a sentence: "the drum pressure"."""
        is_plain = self.is_step(column) or self.domain.columns[column].kind == "bool"
        is_plain = is_plain or own_action(self.domain, column) is not None
        is_plain = is_plain or self.column(column).endswith(("ness", "progress"))
        return self.column(column) if is_plain else self.the(self.column_topic(column))

    def result(
        self, state: State, columns: Iterable[int], gerund: bool = False, in_detail: bool = True
    ) -> str:
        """How a step left some variables, as a verb phrase. Without detail, like values may read alike."""
        facts = self.facts(((at, state[at]) for at in columns), most=8)
        return f"{'ending' if gerund else 'end'} up with {facts}"

    def standing(self, state: State) -> str:
        """The whole state in a phrase of its own, where a list of its facts would not do."""
        return ""

    def refusal(self, state: State, obstacle: Obstacle) -> str:
        """Why some actions can't be chosen, where their conditions are not the best way to say it."""
        return ""

    def is_a_result(self, column: int) -> bool:
        """Whether an attempt that leaves this variable as it was has a result of its own to tell."""
        return False

    def value(self, column: int, position: int) -> str:
        variable = self.domain.columns[column]
        if self.is_step(column):
            return str(position + 1) if position < len(variable.values) - 1 else "over"
        names = self.domain.frames.inherited(self.column_topic(column), "values").get(variable.text(position))
        if names:
            return str(names[0])
        return ("no", "yes")[position] if variable.kind == "bool" else spaced(variable.text(position))

    def own_phrase(self, column: int, position: int) -> str:
        """The author's noun phrase for a value, if there is one."""
        phrases = self.domain.frames.inherited(self.column_topic(column), "phrases")
        text: str = phrases.get(self.domain.columns[column].text(position), "")
        return text.replace("{label}", self.column(column))

    def fact(self, column: int, position: int) -> str:
        """A noun phrase that can follow "with"."""
        variable = self.domain.columns[column]
        label, value = self.column(column), self.value(column, position)
        if self.is_step(column):
            left = len(variable.values) - 1 - position
            return f"{amount(left, self.step)} left" if left else f"no {self.steps} left"
        if phrase := self.own_phrase(column, position):
            return phrase
        if variable.kind == "bool" and value in ("no", "yes"):
            return self.truth(label, bool(position))
        return f"{label} at {value}" if re.fullmatch(r"-?[\d.]+", value) else f"{label} {value}"

    def truth(self, label: str, holds: bool) -> str:
        """A label's form does not show if it is a countable noun, so follow the domain's own prose.

        Failing that it is quoted, which reads the same whether it is a noun, a clause or a negation.
        """
        if found := re.search(rf"\b(an?) {re.escape(label)}\b", self._prose, re.IGNORECASE):
            return f"{found[1].lower() if holds else 'no'} {label}"
        return f"“{label}” {str(holds).lower()}"

    def facts(self, changes: Iterable[tuple[int, int]], most: int | None = None) -> str:
        return listing((self.fact(column, position) for column, position in changes), most=most)

    def state(self, state: State, columns: Iterable[int] | None = None) -> str:
        shown = range(len(self.domain.variables)) if columns is None else columns
        return self.facts((column, state[column]) for column in shown)

    def progress(self, state: State) -> str:
        """As in "term 2 of 3"; nothing with no horizon."""
        step, horizon = self.domain.step(state), self.domain.horizon
        if step is None or horizon is None:
            return ""
        return f"{self.step} {step + 1} of {horizon}" if step < horizon else f"after the last {self.step}"

    def mention(self, topic: Topic) -> str:
        """As a noun: an action's label is quoted."""
        if topic.kind != "actions" or topic.name not in self.domain.action_at:
            return self.label(topic)
        return f"“{self.label(topic)}”"

    def the(self, topic: Topic) -> str:
        label = self.label(topic)
        needs_article = label.split()[-1].islower() and not label.startswith(("the ", "your "))
        return f"the {label}" if needs_article else label

    def action(self, action: int) -> str:
        """A verb phrase."""
        return self._verb_phrases[action]

    def choice(self, choice: Choice) -> str:
        """A verb phrase, which says a shared verb once: "take CS 411 and CS 421"."""
        if not choice:
            return "do nothing"
        verb = self._shared_verb(choice)
        return f"{verb} {self._objects(choice)}" if verb else listing(map(self.action, choice))

    def instead(self, other: Choice, choice: Choice) -> str:
        """The other choice as a change to this one, where that is shorter: "take A instead of B"."""
        added, dropped = only_in(other, choice), only_in(choice, other)
        if len(added) == len(other) or not (added or dropped):
            return self.choice(other)
        if not dropped:
            return f"also {self.choice(added)}"
        if not self._shared_verb((*added, *choice)):
            return self.choice(other) if added else f"only {self.choice(other)}"
        if added:
            return f"{self.choice(added)} instead of {self._objects(dropped, 'the')}"
        return f"leave out {self._objects(dropped, 'the')}"

    def brief(self, choice: Choice) -> str:
        """For a chart, where room is short."""
        if choice and self._shared_verb(choice) and self._verb_goes_without_saying(choice):
            return self._objects(choice)
        return listing(self.label(self.action_topic(at)) for at in choice) or "do nothing"

    def _shared_verb(self, actions: Sequence[int]) -> str:
        splits = [self.action(at).split(maxsplit=1) for at in actions]
        shared = all(len(split) == 2 and split[0] == splits[0][0] for split in splits)
        has_own_objects = shared and not any(split[1].startswith(_NOT_AN_OBJECT) for split in splits)
        return splits[0][0] if has_own_objects else ""

    def _objects(self, actions: Sequence[int], determiner: str = "any") -> str:
        return listing(self.action(at).split(maxsplit=1)[1] for at in actions)

    def _verb_goes_without_saying(self, choice: Sequence[int]) -> bool:
        return len(choice) > 1 or self._is_a_menu

    def load(self, choice: Choice) -> str:
        """How much a choice takes on, if that is counted in something."""
        return ""

    def results_of(self, action: int) -> str:
        """What the observed results of an action are called, if they have a name."""
        return ""

    def attempt(self, action: int, column: int, positions: Sequence[int]) -> str:
        """What it is called for an action to leave a variable with one of these values, if it has a name."""
        return ""

    def data_source(self) -> str:
        """A sentence on where the observations come from, if that is known."""
        return ""

    @cached_property
    def _verb_phrases(self) -> list[str]:
        return [self._verb_phrase(at) for at in range(len(self.domain.rules.actions))]

    def _verb_phrase(self, action: int) -> str:
        return as_verb_phrase(self.label(self.action_topic(action)))

    @cached_property
    def _is_a_menu(self) -> bool:
        """Whether a choice is a set of things to "take" or "study", so that the verb goes without saying."""
        return self.domain.rules.most > 1 and bool(self._shared_verb(range(len(self._verb_phrases))))

    @cached_property
    def _prose(self) -> str:
        texts = [frame.about for frame in self.domain.frames.by_topic.values()]
        texts += [payment.label for reward in self.domain.rules.rewards for payment in reward.payments]
        return " ".join([self.domain.about, *texts])
