"""What can be said about a thing from the model itself, with or without a frame."""

from functools import cache
from pathlib import Path

import yaml

from tutor.explain.effects import changers, odds, opened_by
from tutor.explain.prospects import applies, looks_up
from tutor.language.grammar import amount, bullets, capitalised, listing, paragraph
from tutor.language.wording import figures
from tutor.language.wording.conditions import UNSPEAKABLE, VARYING, describe, quantity
from tutor.language.wording.obstacles import ruled_out
from tutor.language.words import Words
from tutor.model.expression import COMPARISONS, FALSE, TRUE, Expr
from tutor.model.frames import Topic
from tutor.model.intervals import bounds
from tutor.model.rules import Payment, Reward
from tutor.model.variables import State

_MOST_LISTED = 8
_LONGEST_FORMULA = 100


@cache
def _glossary() -> dict[str, str]:
    entries = yaml.safe_load(Path(__file__).with_name("glossary.yaml").read_text(encoding="utf-8"))
    return {name: text for names, text in entries.items() for name in names.split(", ")}


def is_term(name: str) -> bool:
    """Whether the glossary explains it."""
    return " ".join(name.lower().replace("-", " ").split()).removeprefix("the ") in _glossary()


def term(words: Words, name: str) -> str:
    """One of the tutor's own terms; nothing if it is not."""
    domain, plain = words.domain, " ".join(name.lower().replace("-", " ").split())
    text = _glossary().get(plain.removeprefix("the "), "")
    if text == _glossary()["discount"]:
        return f"{text} Here it is {figures.number(domain.discount, 6)}."
    if text == _glossary()["horizon"]:
        here = "there is none" if domain.horizon is None else f"it is {domain.horizon}"
        return f"{text} Here {here}."
    return text


def overview(words: Words) -> str:
    domain = words.domain
    actions = listing((f"“{words.named('actions', name)}”" for name in domain.action_at), most=5)
    facts = listing(map(words.column, range(len(domain.variables))), most=5)
    aims = listing((words.named("rewards", reward.name) for reward in domain.rules.rewards), most=6)
    return paragraph(
        f"The actions are {actions}.", f"I keep track of {facts}.", f"I weigh {aims}." if aims else ""
    )


def action_facts(words: Words, state: State, action: int) -> dict[str, str]:
    """A sentence for each thing that can be asked about an action."""
    rules, what = words.domain.rules, words.action(action)
    opened = listing(
        (f"“{words.label(words.action_topic(at))}”" for at in opened_by(words.domain, action)), most=5
    )
    effects = [_effect(words, state, action, column) for column in list(rules.actions[action].effects)[:3]]
    return {
        "needs": _prerequisites(words, action),
        "opens": f"It bears on whether you can choose {opened}." if opened else "",
        "effects": f"If you {what} from here, expect {listing(effects)}." if effects else "",
    }


def _prerequisites(words: Words, action: int) -> str:
    when, what = words.domain.rules.actions[action].when, words.action(action)
    if when is TRUE:
        return f"You can always {what}."
    if when is FALSE:
        return ruled_out(what)
    return f"To {what} you need {describe(words, when)}."


def _effect(words: Words, state: State, action: int, column: int) -> str:
    found = odds(words.domain, state, action, column)
    if found is None:
        return f"a change in {words.column(column)}"
    likeliest = sorted(found.chances.items(), key=lambda pair: -pair[1])[:3]
    if len(likeliest) == 1:
        return words.fact(column, likeliest[0][0])
    return listing(
        (f"{words.fact(column, at)} ({figures.percent(chance)})" for at, chance in likeliest), "or"
    )


def variable_facts(words: Words, state: State, column: int) -> str:
    variable, label = words.domain.columns[column], capitalised(words.column(column))
    if words.is_step(column):
        return f"This is {words.progress(state)}."
    if variable.kind == "range":
        values = f"goes from {variable.low:,} to {variable.high:,}"
    else:
        names = (words.value(column, at) for at in range(min(len(variable.values), 100)))
        values = f"can be {listing(names, 'or', most=_MOST_LISTED)}"
    movers = listing((words.action(at) for at in changers(words.domain, column)), "or", most=3)
    moved = f"It can change if you {movers}." if movers else ""
    return paragraph(f"{label} {values}; now it is {words.value(column, state[column])}.", moved)


def reward_facts(words: Words, reward: Reward) -> str:
    when = "once, at the end" if reward.final else f"each {words.step}"
    heading = f"Points for {words.named('rewards', reward.name)} are given {when}:"
    return bullets(heading, [_payment(words, reward, each) for each in reward.payments[:_MOST_LISTED]])


def _payment(words: Words, reward: Reward, payment: Payment) -> str:
    condition = applies(reward, payment)
    cause = payment.label or ("always" if condition is TRUE else f"with {describe(words, condition)}")
    if payment.amount.op == "const":
        return f"{cause}: {amount(figures.signed(figures.number(payment.amount.tag, 6)), 'point')}"
    return f"{cause}: {_formula(words, payment.amount)}"


def _formula(words: Words, expr: Expr) -> str:
    if looks_up(expr):
        low, high = figures.numbers(*bounds(expr, words.domain), digits=3)
        return f"from {low} to {high}, depending on the situation"
    text = quantity(words, expr)
    return text if len(text) < _LONGEST_FORMULA else VARYING


def define_facts(words: Words, name: str) -> str:
    body = words.domain.rules.defines[name]
    body = body.args[0] if body.op == "define" else body
    label = f"“{words.named('defines', name)}”"
    if looks_up(body):
        return ""
    if body.op in ("and", "or", "not", *COMPARISONS):
        meaning = describe(words, body)
        return "" if meaning == UNSPEAKABLE else f"{label} means {meaning}."
    return f"{label} is {_formula(words, body)}."


def concept_facts(words: Words, topic: Topic) -> str:
    """What falls under a concept, or bears on a component."""
    domain, frames = words.domain, words.domain.frames
    things = [
        *map(words.action_topic, range(len(domain.rules.actions))),
        *map(words.column_topic, range(len(domain.variables))),
    ]
    under = [words.mention(each) for each in things if topic in frames.lineage(each)]
    if topic.kind != "components":
        return f"It covers {listing(under, most=_MOST_LISTED)}." if under else ""
    linked = [each for each in things if topic in frames.components(each)]
    actions = listing((words.mention(each) for each in linked if each.kind == "actions"), most=3)
    facts = listing((words.label(each) for each in linked if each.kind == "variables"), most=4)
    return paragraph(
        f"Related actions: {actions}." if actions else "",
        f"I track it through {facts}." if facts else "",
    )
