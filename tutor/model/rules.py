"""How a domain behaves: its actions, chances and rewards, as expressions."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from tutor.model.expression import FALSE, TRUE, Expr, build, first_match


@dataclass(frozen=True)
class Outcome:
    value: Expr  # as expressions see it: the position plus the variable's `low`
    probability: Expr
    text: str = field(default="", compare=False)  # the value as the file writes it
    is_rest: bool = field(default=False, compare=False)  # its probability is written as `rest`


@dataclass(frozen=True)
class Case:
    condition: Expr
    outcomes: tuple[Outcome, ...]  # their probabilities add up to 1, `rest` and rescaling included
    observed: int | None = None
    line: int | None = None


# The first case that matches applies.
Change = tuple[Case, ...]


def flatten(change: Change, otherwise: Expr) -> tuple[Outcome, ...]:
    """The change as one list of outcomes; with no matching case, the value is `otherwise` for certain."""

    def slot(at: int) -> Outcome:
        unused = Outcome(otherwise, FALSE)
        held = [(case.condition, case.outcomes[at] if at < len(case.outcomes) else unused) for case in change]
        return Outcome(
            first_match(((condition, outcome.value) for condition, outcome in held), otherwise),
            first_match(((when, outcome.probability) for when, outcome in held), FALSE if at else TRUE),
        )

    slots = map(slot, range(max((len(case.outcomes) for case in change), default=1)))
    return tuple(outcome for outcome in slots if outcome.probability is not FALSE)


@dataclass(frozen=True)
class Draw:
    """A `chance`. It reads the state alone, and its last case always matches."""

    name: str
    change: Change
    names: tuple[str, ...] = ()  # if its outcomes are names
    distribution: str = ""  # `poisson` or `binomial`, if its outcomes are not written one by one


@dataclass(frozen=True, eq=False)
class Action:
    name: str
    when: Expr = TRUE
    effects: Mapping[int, Change] = field(default_factory=dict)  # by variable
    companions: tuple[int, ...] = ()  # the file's `with`
    priority: Expr | None = None
    family: str = ""  # the entry with a range that it is one of
    number: int | None = None  # its place in that range


@dataclass(frozen=True)
class Payment:
    condition: Expr
    amount: Expr
    label: str = ""
    line: int | None = None


@dataclass(frozen=True)
class Reward:
    name: str
    payments: tuple[Payment, ...]
    final: bool = False

    @cached_property
    def amount(self) -> Expr:
        return first_match(((payment.condition, payment.amount) for payment in self.payments), FALSE)


@dataclass(frozen=True, eq=False)
class Rules:
    actions: tuple[Action, ...]
    rewards: tuple[Reward, ...]  # those paid at each decision, then the final ones
    dynamics: Mapping[int, Change] = field(default_factory=dict)  # by variable
    draws: tuple[Draw, ...] = ()
    defines: Mapping[str, Expr] = field(default_factory=dict)
    fewest: int = 1  # choose.min
    most: int = 1  # choose.max
    cap: Expr = TRUE  # choose.when
    end: Expr = FALSE
    plausible: tuple[Expr, ...] = ()
    actions_line: int | None = None  # where to point when a state has no legal choice

    @cached_property
    def final_amount(self) -> Expr:
        """What the final rewards pay together."""
        return build("add", FALSE, *(reward.amount for reward in self.rewards if reward.final))

    @cached_property
    def rivals(self) -> tuple[tuple[int, ...], ...]:
        """Groups of actions with an effect on the same variable, of which a choice may hold only one."""
        changing = defaultdict(list)
        for at, action in enumerate(self.actions):
            for variable in action.effects:
                changing[variable].append(at)
        return tuple(dict.fromkeys(tuple(actions) for actions in changing.values() if len(actions) > 1))
