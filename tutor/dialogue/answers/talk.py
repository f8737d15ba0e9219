"""Answers about the conversation itself: more detail, the level, help, and what was not understood."""

from collections.abc import Sequence
from dataclasses import replace

from tutor.dialogue.answers import suggestions as ask
from tutor.dialogue.answers import why
from tutor.dialogue.answers.exchange import Answer, Exchange
from tutor.dialogue.setup import LEVELS
from tutor.language.blocks import Table
from tutor.language.grammar import listing, sentence
from tutor.language.request.decision import Why
from tutor.language.wording import definitions

_WHY = Why()
_PROMISES = {
    "novice": "I will explain from the basics.",
    "intermediate": "I will give some background, but not all of it.",
    "advanced": "I will keep to the reasons and the figures.",
}


def more_detail(exchange: Exchange) -> Answer:
    subject, told = exchange.position.subject, exchange.position.told
    if not exchange.scene.ended:
        if exchange.request.aspect == "proof":
            return why.prove(exchange)
        if subject is None or subject.intent == "recommend":
            return replace(why.explain(exchange, already_told=told), subject=_WHY)
    earlier = exchange.recall(subject) if subject else Answer([])
    others = [each for each in earlier.suggestions if each != ask.MORE]
    for layer in earlier.layers:
        blocks, keys = layer(told)
        if blocks:
            return Answer(blocks, [ask.MORE, *others], told=keys, subject=subject)
    fresh = next(filter(None, others), ask.STATE if exchange.scene.ended else ask.PLAN)
    return Answer([f"I have no more detail on that. You could ask: {fresh}"], others, subject=subject)


def level(exchange: Exchange) -> Answer:
    position, aspect = exchange.position, exchange.request.aspect
    at = LEVELS.index(position.level) + {"simpler": -1, "deeper": 1}.get(aspect, 0)
    chosen = aspect if aspect in LEVELS else LEVELS[min(max(at, 0), len(LEVELS) - 1)]
    if not aspect:
        others = [f"level {each}" for each in LEVELS if each != chosen]
        return Answer([f"The level is {chosen}. The levels are {listing(LEVELS)}."], others)
    changed = replace(position, level=chosen)
    text = f"The level is {'already' if chosen == position.level else 'now'} {chosen}: {_PROMISES[chosen]}"
    if position.subject == _WHY and chosen != position.level and not exchange.scene.ended:
        again = why.explain(replace(exchange, position=changed))
        return replace(again, blocks=[text, *again.blocks], position=changed, subject=_WHY)
    return Answer([text], position=changed)


def help_(exchange: Exchange) -> Answer:
    scene, words = exchange.scene, exchange.words
    why_not, what_if = ("", "") if scene.ended else (ask.why_not(scene), ask.what_if(scene))
    # The examples use the first variable, with a value that it does not have now.
    other = 1 if scene.state[0] == 0 and len(scene.domain.variables[0].values) > 1 else 0
    variable, value = words.column(0), words.value(0, other)
    action = words.label(words.action_topic(len(scene.domain.rules.actions) - 1))
    examples = {
        "The advice": ["what should I do?", ask.WHY, ask.MORE, "prove it"],
        "Other choices": [why_not, ask.OPTIONS],
        "Supposing": [what_if or ask.supposing(words, 0, other), ask.WHEN],
        "Looking ahead": [ask.PLAN, "what are my chances?", ask.SURE],
        "The facts": [ask.STATE, ask.MATTERS, f"what is {variable}?"],
        "Your wishes": [f"rule out {action}", "list my preferences"],
        "Moving on": [ask.DO_IT, f"set {variable} to {value}", ask.UNDO, ask.RESTART],
        "The maths": ["show the calculation", "show the policy"],
        "The chat": ["simpler", "more technical", "quit"],
    }
    rows = tuple((about, " / ".join(filter(None, questions))) for about, questions in examples.items())
    return Answer(["Ask in your own words.", Table(("About", "For example"), rows)])


def quit_(_: Exchange) -> Answer:
    return Answer(["Goodbye."])


def smalltalk(exchange: Exchange) -> Answer:
    if exchange.request.aspect == "greeting":
        return Answer(["Hello. Ask me what to do, or why."], ["what should I do?", ask.WHY, ask.HELP])
    return Answer(
        ["You are welcome." if exchange.request.aspect == "thanks" else "All right. Ask me anything else."]
    )


def clarify(exchange: Exchange) -> Answer:
    request = exchange.request
    if request.readings:
        question = "Which do you mean?" if len(request.readings) > 1 else "Do you mean this? Say yes if so."
        return asked_back(exchange, question, request.readings)
    if request.variables:
        scene = exchange.scene
        values = definitions.variable_facts(
            scene.words, scene.state, scene.domain.column_at[request.variables[0]]
        )
        return Answer([f"{values} Which value do you mean?"])
    return Answer([sentence(request.term or "what do you mean?")])


def asked_back(exchange: Exchange, text: str, readings: Sequence[str]) -> Answer:
    lines = [text, *(f"{at}. {reading}" for at, reading in enumerate(readings, 1))]
    return Answer(["\n".join(lines)], readings, position=replace(exchange.position, readings=tuple(readings)))


def unknown(exchange: Exchange) -> Answer:
    if exchange.request.term:
        return Answer(
            [f"I don't have anything on {exchange.request.term}: it is not in this model."],
            [ask.STATE, ask.HELP],
        )
    known = (
        "courses, requirements and grade figures"
        if exchange.scene.domain.curriculum
        else "actions, facts and rewards"
    )
    text = (
        f"I don't have that: I know only this model's {known}. I can say what to do and why, compare "
        "choices, try a “what if”, or give a plan. Type “help” for examples."
    )
    return Answer([text], [] if exchange.scene.ended else [ask.WHY, ask.OPTIONS, ask.HELP])
