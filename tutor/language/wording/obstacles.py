"""Why something can't be done, in sentences."""

from tutor.explain.obstacles import Obstacle
from tutor.language.grammar import counted, listing, paragraph, sentence
from tutor.language.wording.conditions import describe
from tutor.language.words import Words
from tutor.model.expression import FALSE, STEP, Expr
from tutor.model.frames import Topic
from tutor.model.variables import Choice, State

_MOST_FACTS = 3

AGAINST_PREFERENCES = "That goes against what you insisted on or ruled out. “Drop my preferences” lifts that."


def refusal(words: Words, state: State, obstacle: Obstacle) -> str:
    if obstacle.conditions != (FALSE,) and (own := words.refusal(state, obstacle)):
        return own
    rules, what = words.domain.rules, words.choice(obstacle.actions)
    match obstacle.kind:
        case "precondition":
            return _precondition(words, state, obstacle)
        case "too_many":
            return f"You can't {what} together: the limit is {counted(rules.most, 'action')} a {words.step}."
        case "too_few":
            return (
                f"Each {words.step} needs at least {counted(rules.fewest, 'action')}, "
                f"so you can't just {what}."
            )
        case "conflict":
            return f"You can't {what} in the same {words.step}: both change {words.column(obstacle.column)}."
        case "companion":
            first, second = obstacle.actions
            return (
                f"If you {words.action(first)}, "
                f"you must also {words.action(second)} in the same {words.step}."
            )
        case "cap":
            return f"You can't {what} now: {_needs(words, state, obstacle)}."
    return "No choice that is allowed now fits that."


def ruled_out(what: str) -> str:
    return f"You can't {what}: it is ruled out."


def indispensable(words: Words, actions: Choice) -> str:
    """For actions that no legal choice leaves out all at once."""
    if len(actions) == 1:
        return f"You have to {words.choice(actions)} here: no choice without that is allowed."
    return f"You have to {listing(map(words.action, actions), 'or')} here: no other choice is allowed."


def _precondition(words: Words, state: State, obstacle: Obstacle) -> str:
    what = words.choice(obstacle.actions)
    if obstacle.conditions == (FALSE,):
        return ruled_out(what)
    notes = (
        words.domain.frames[Topic("defines", part.tag)].about
        for part in obstacle.conditions
        if _is_named(part)
    )
    return paragraph(f"You can't {what} now: {_needs(words, state, obstacle)}.", *map(sentence, notes))


def _is_named(part: Expr) -> bool:
    return part.op == "define" and bool(part.tag)


def _needs(words: Words, state: State, obstacle: Obstacle) -> str:
    needed = listing((describe(words, part) for part in obstacle.conditions), most=_MOST_FACTS)
    columns = sorted({at for part in obstacle.conditions for at in part.indices("variable")})
    now = [words.state(state, columns)] if 0 < len(columns) <= _MOST_FACTS else []
    if any(STEP in part.reads for part in obstacle.conditions):
        now.append(words.progress(state))
    return f"that needs {needed}" + (f" (right now: {', '.join(now)})" if now else "")
