"""What the trainer says about one decision: the question, the hints and the verdict."""

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING

from tutor.explain.comparison import Comparison
from tutor.explain.verdict import Verdict
from tutor.language.blocks import Block, Table
from tutor.language.grammar import amount, paragraph, sentence
from tutor.language.wording import advice, figures, reasons, teaching
from tutor.language.words import Words
from tutor.model.variables import Choice, State

if TYPE_CHECKING:
    from tutor.planning.interface import Ranking

HINT, RETRY, NEXT, PROGRESS, DEBRIEF = "hint", "retry", "next", "progress", "debrief"
TELL_ME = "tell me anyway"

RULES = f"Type an action or its number, or “{HINT}”."
WOULD_TELL = f"My answer would give the best choice away. Say “{TELL_ME}” to hear it, or ask for a “{HINT}”."
TOLD = "(Now that you have the answer, getting this one right won't add to your score.)"
OVER = f"This episode is over. Say “{NEXT}” for another."
NOTHING_TO_RETRY = "There is no decision to take back."
NOT_ON_THE_MENU = "No choice has that number."
NAME_IT = "Here the choice is yours, so please name it."

_MOST_LISTED = 20
_MOST_LEADS = 2
_FEW = 4  # a higher limit on actions is seldom the one that binds


def help_() -> list[Block]:
    rows = (
        ("an action, or its number", "make your decision"),
        (HINT, "a little more each time"),
        ("what should I do?", "the answer, which then is not scored"),
        ("why? / more detail", "go back over your last decision"),
        (RETRY, "take that decision again"),
        ("start over", "play this episode again"),
        (DEBRIEF, "end the episode, and get your score"),
        (NEXT, "another episode"),
        (PROGRESS, "what you have mastered"),
        ("novice / advanced", "fix the level"),
        ("quit", "leave"),
    )
    others = "Other questions work as in the chat: “what matters most?”, “what is …?”, “what if …?”."
    return [Table(("Type", "To get"), rows), others]


def episode_heading(words: Words, number: int, state: State) -> str:
    return paragraph(f"Episode {number}.", advice.story(words, state))


def question(words: Words, menu: Mapping[int, Choice], combinable: bool, compact: bool) -> str:
    """`combinable`: the menu holds single actions, to be taken several at a time. `compact`: on one line."""
    form = "({}) {}" if compact else "{}. {}"
    items = [form.format(number, words.brief(each)) for number, each in list(menu.items())[:_MOST_LISTED]]
    rest = [f"…or name one of {len(menu) - _MOST_LISTED:,} more."] if len(menu) > _MOST_LISTED else []
    rules = words.domain.rules
    count = str(rules.most) if rules.fewest == rules.most else f"up to {rules.most}"
    how = f" Pick {count if rules.most <= _FEW else 'several'}, as in “1 2”." if combinable else ""
    return (" " if compact else "\n").join([f"What do you do?{how}", *items, *rest])


def repeated(words: Words, steps: int) -> str:
    return f"(You kept at it for {amount(steps, words.step)}.)"


def looking_back(number: int) -> str:
    return f"Looking back at decision {number}:"


def hints(
    words: Words, state: State, ranking: "Ranking", column: int | None, edge: Comparison | None
) -> list[str]:
    """Each gives away more than the one before, and none names the best choice outright."""
    best = ranking.options[0].choice
    found = [
        "" if column is None else _look_at(words, state, column),
        _aim(words, edge) if edge else "",
        _kind(words, ranking),
        _shortlist(words, ranking) if len(best) < 2 else f"Part of it is to {words.action(best[0])}.",
    ]
    return list(filter(None, found))


def _look_at(words: Words, state: State, column: int) -> str:
    lesson = teaching.variable_lesson(words, column, "advanced")
    return paragraph(
        f"Look at {words.column(column)}, which matters most here.",
        f"Right now: {words.fact(column, state[column])}.",
        teaching.text_of(lesson),
    )


def _aim(words: Words, edge: Comparison) -> str:
    if not edge.decisive:
        return ""
    claim = reasons.claim(words, edge.contrast(edge.decisive[0]))
    return f"Compared with the next best, the best choice {claim}."


def _kind(words: Words, ranking: "Ranking") -> str:
    """The nearest concept above the best action, if it sets that action apart from some other."""
    frames, best = words.domain.frames, ranking.options[0].choice
    actions = {at for option in ranking.options for at in option.choice}
    above = list(frames.lineage(words.action_topic(best[0])))[1:2] if len(best) == 1 else []
    for topic in above:
        if any(topic not in frames.lineage(words.action_topic(at)) for at in actions):
            return paragraph(f"It comes under “{words.label(topic)}”.", sentence(frames[topic].about))
    return ""


def _shortlist(words: Words, ranking: "Ranking") -> str:
    best, *others = ranking.options
    worse = [option.choice for option in others if not option.tied]
    if not worse or len(others) < 2:
        return ""

    def kinds(choice: Choice) -> list[str | None]:
        return [words.domain.frames[words.action_topic(at)].is_a for at in choice]

    # Of the same kind if possible, since the hint before has ruled the others out.
    decoy = next((choice for choice in worse if kinds(choice) == kinds(best.choice)), worse[0])
    first, second = sorted([best.choice, decoy])
    return f"It comes down to two: {words.choice(first)}, or {words.choice(second)}."


def points(loss: float, margin: float = 0.0) -> str:
    figure = figures.points(loss)
    return f"about {figure}{figures.give_or_take(margin)}" if margin else figure


def in_place_of(words: Words, choice: Choice, other: Choice) -> str:
    as_a_change = words.instead(choice, other)
    return min(as_a_change, words.choice(choice), key=len) if len(choice) > 2 else as_a_change


def verdict(words: Words, found: Verdict, choice: Choice, ranking: "Ranking") -> str:
    best = ranking.options[0].choice
    better, yours = in_place_of(words, best, choice), words.choice(choice)
    is_best = "it is best" if ranking.exact else "the best plan I found is"
    if found.kind == "right":
        return _right(words, choice, ranking)
    if found.kind == "stalling":
        return f"Stalling. Your choice {advice.STALLS}. To get on, {words.choice(best)}."
    if found.kind == "fine":
        return f"Fine, though it is a little better to {better}, by {points(found.loss, found.margin)}."
    if found.kind == "too early":
        opening = (
            f"Too early: it may well be right to {yours} next {words.step}, but first {words.choice(best)}."
        )
    elif found.kind == "too late":
        opening = (
            f"Too late: to {yours} was right at decision {found.best_at}, but now {is_best} to {better}."
        )
    else:
        opening = f"Wrong: {is_best} to {better}."
    if not math.isfinite(found.loss):
        return f"{opening} Your choice risks never reaching the end."
    return f"{opening} The mistake costs {points(found.loss, found.margin)}."


def _right(words: Words, choice: Choice, ranking: "Ranking") -> str:
    if len(ranking.options) == 1:
        return "That was the only choice."
    if choice == ranking.options[0].choice:
        return "Right."
    other = words.instead(ranking.options[0].choice, choice)
    return f"Right. It is {'just' if ranking.exact else 'about'} as good to {other}."


def reasons_against(words: Words, comparison: Comparison) -> str:
    """Why the best choice, which is `ours`, beats the trainee's."""
    contrasts = [comparison.contrast(name) for name in comparison.decisive[:_MOST_LEADS]]
    best, taken = comparison.ours.choice, comparison.theirs.choice
    # "If you take A" would hide that the fault lies in taking nothing else.
    yours = "choose as you did" if taken and max(len(taken), len(best)) > 1 else words.choice(taken)
    return advice.several_leads(reasons.leads(words, contrasts, yours), "The best choice")
