"""What the user asked, in the domain's own names."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from tutor.language.request.parts import Fact as Fact
from tutor.model.frames import Topic
from tutor.model.variables import Value

Intent = Literal[
    "recommend",
    "why",
    "why_not",
    "more_detail",
    "relevance",
    "options",
    "what_if",
    "when",
    "plan",
    "chance",
    "maths",
    "confidence",
    "define",
    "state",
    "set_state",
    "prefer",
    "act",
    "undo",
    "level",
    "help",
    "quit",
    "smalltalk",
    "clarify",
    "unknown",
]

Aspect = Literal[
    "",
    "proof",  # why, more_detail: "prove it"
    "hint",  # recommend: "give me a hint"
    "nothing",  # why, why_not, act, what_if, when: the empty choice
    "outcome",  # what_if, set_state: the facts are how this step turns out, not the present state
    "leave",  # undo: leave the supposition
    "restart",  # undo: back to the beginning
    "preferences",  # undo: drop the named preference, or all; prefer: list them
    "rules",  # when: "when should I X?", as against "what would have to change?"
    "duration",  # chance: how long, as against how likely
    "backup",  # maths: the calculation
    "stages",  # maths: the value with 1, 2, 3… steps to go
    "policy",  # maths: the whole policy
    "sources",  # confidence: where the numbers come from
    "domain",  # define: the domain as a whole
    "prerequisites",  # define: what an action needs
    "opens",  # define: what it makes possible
    "terms",  # define: when a course is offered
    "credits",  # define: a course's credits
    "required",  # define: whether a course must be passed
    "pass_rate",  # define: how often a course is passed, or how hard it is
    "more",  # prefer
    "less",  # prefer
    "ignore",  # prefer: a reward does not matter at all
    "ban",  # prefer: rule it out
    "insist",  # prefer
    "skip",  # prefer: rule it out for this step alone
    "novice",  # level
    "intermediate",  # level
    "advanced",  # level
    "simpler",  # level
    "deeper",  # level
    "greeting",  # smalltalk
    "thanks",  # smalltalk
    "waived",  # set_state, what_if: the course is waived, transferred or counted in place of another
    "in_progress",  # set_state, what_if: the course is being taken now
    "swap",  # act: with the best companions, leaving out `without`
    "alone",  # why_not: those actions and no others
    "limit",  # why_not, what_if, set_state: at most `amount` of `unit` a step, where no variable says so
    "situation",  # set_state, what_if: go to the named situation, which is in `term`
]


@dataclass(frozen=True)
class Request:
    intent: Intent
    aspect: Aspect = ""
    actions: tuple[str, ...] = ()  # the actions asked about, taken together
    rivals: tuple[str, ...] = ()  # the other side of "X or Y?" and "why X rather than Y?"
    without: tuple[str, ...] = ()  # "what if I skip X?", "why can't I leave out X?"
    variables: tuple[str, ...] = ()  # named without a value
    facts: tuple[Fact, ...] = ()
    concepts: tuple[Topic, ...] = ()  # components, rewards, defines, and frames above actions or variables
    outcome_label: str = ""  # the label of a reward's case, if named; its reward is in `concepts`
    term: str = ""  # a word to define that is not the domain's, such as "discount"; or a situation's name
    complement: bool = False  # for `chance`: that the event never happens
    steps: int | None = None  # "within 3 shifts"
    discount: float | None = None
    horizon: int | None = None
    amount: float | None = None  # "twice as much"; or the number in "30 credits of electives"
    unit: Literal["", "credits", "courses", "years"] = ""  # of `amount`
    # For `clarify`: each reading as a full question that is understood without doubt. None: `term` says
    # what is missing.
    readings: tuple[str, ...] = ()
    guessed: bool = False  # a typo was mended or a fragment filled in, so the answer should show the reading


@dataclass(frozen=True)
class Context:
    """What fragments and pronouns can lean on."""

    values: Mapping[str, Value] = field(default_factory=dict)  # the state being discussed, `step` included
    recommended: tuple[str, ...] = ()
    last: Request | None = None  # the last request that had a subject; `more_detail` does not replace it
    listed: tuple[tuple[str, ...], ...] = ()  # the choices last shown, for "the second one"
    taken: tuple[str, ...] = ()  # the actions of the step just taken, for "I failed it"
    supposing: bool = False
    ruled_out: tuple[str, ...] = ()  # the actions that the user has banned, for "it is fine after all"
