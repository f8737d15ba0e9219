"""Whatever is asked, wherever: the text is clean, and its claims and figures are those of the data."""

import json
import re
from random import Random

import numpy as np
import pytest

from tests.reference import random_domain, solve
from tests.talking import domain, random_request, talk, talk_about
from tutor.bundled import bundled_names
from tutor.dialogue.setup import LEVELS
from tutor.explain.prospects import measures
from tutor.language.legacy import Request
from tutor.language.plain_text import as_text
from tutor.language.wording import outcomes, reasons

NAMES = ["machine", "electives", "stock", *bundled_names()]
DEBRIS = re.compile(
    r"[{}]|\w_\w|\b(None|nan|inf|True|False)\b|\de-\d|\(\)|\.\.|\b(\w+) \2 \2\b| [,.](\s|$)| 1 times"
)
JARGON = re.compile("utility|Q-value|occupancy", re.IGNORECASE)


def turns(name):
    """A question on a whole degree costs as much as many on the others."""
    return {"degree": 25, "advising": 50}.get(name, 250)


def wander(chat, rng, count):
    for _ in range(count):
        request = random_request(rng, chat.domain)
        yield request, chat.answer(request)
        if chat.scene.ended and rng.random() < 0.4:
            chat.answer(Request("undo", "restart"))


def random_chats(name, count):
    rng, model = Random(name), domain(name)
    start = talk(name).scene
    states = start.planner.reachable(start.state).tolist()
    for state in rng.sample(states, min(count, len(states))):
        chat = talk(name, level=rng.choice(LEVELS))
        chat.start_at(tuple(state))
        if not model.ended(tuple(state)):
            yield chat


def assert_clean(request, reply):
    assert reply.text.strip(), request
    assert not DEBRIS.search(reply.text), (request, reply.text)
    assert not JARGON.search(reply.text), (request, reply.text)
    assert reply.intent == request.intent
    assert 2 <= len(reply.suggestions) <= 3 or request.intent == "clarify"
    json.dumps(reply.as_dict(), allow_nan=False)


@pytest.mark.parametrize("name", NAMES)
def test_any_request_gets_a_clean_answer(name):
    chat = talk(name)
    for request, reply in wander(chat, Random(name), turns(name)):
        assert_clean(request, reply)
        chat.view()


@pytest.mark.parametrize("seed", range(12))
def test_any_request_gets_a_clean_answer_in_a_random_domain(seed):
    text = random_domain(seed)
    solution = solve(text)
    for state in list(solution.policy)[:1]:
        for request, reply in wander(talk_about(text, solution.model.named(state)), Random(seed), 60):
            assert_clean(request, reply)


@pytest.mark.parametrize("name", NAMES)
def test_questions_leave_the_real_state_alone(name):
    chat, rng = talk(name), Random(1)
    before = chat.opening()
    for _ in range(turns(name) // 3):
        request = random_request(rng, chat.domain)
        if request.intent not in ("act", "set_state", "prefer"):
            reply = chat.answer(request)
            assert (reply.state, reply.recommended, reply.value) == (
                before.state,
                before.recommended,
                before.value,
            )


@pytest.mark.parametrize("name", NAMES)
def test_every_suggestion_is_understood(name):
    chat, rng = talk(name), Random(2)
    for _, reply in wander(chat, rng, turns(name) // 2):
        for suggestion in reply.suggestions:
            assert {request.intent for request in chat.read(suggestion)}.isdisjoint({"unknown", "clarify"}), (
                suggestion
            )


def shown_figures(text):
    """Each figure, with the most that rounding can have moved it."""
    for digits, percent in re.findall(r"(?<![\w.])(-?\d[\d,]*(?:\.\d+)?)(%?)", text):
        scale = 0.01 if percent else 1
        yield float(digits.replace(",", "")) * scale, 0.5001 * scale * 10.0 ** -len(digits.partition(".")[2])


def without_names(text, chat):
    model = chat.domain
    labels = [frame.label for frame in model.frames.by_topic.values()]
    labels += [case.label for reward in model.rules.rewards for case in reward.payments]
    for label in sorted((each for each in labels if re.search(r"\d", each)), key=len, reverse=True):
        text = text.replace(label, "")
    return re.sub(r"(over|under) [\d.]+%", "", text)


@pytest.mark.parametrize("name", [name for name in NAMES if name != "degree"])
def test_each_figure_in_the_reasons_comes_from_the_forecast(name):
    for chat in random_chats(name, 15):
        scene = chat.scene
        known = [
            measure.of(prospect)
            for prospect in scene.field()
            for reward in scene.domain.rules.rewards
            for measure in measures(scene.domain, reward)
        ]
        known += [value for each in scene.valued for value in (each.value, scene.best.value - each.value)]
        texts = [chat.ask("why?").blocks[1], *chat.answer(Request("why_not")).blocks[:1]]
        for figure, rounding in shown_figures(without_names(" ".join(texts), chat)):
            assert np.isclose(known, figure, atol=rounding, rtol=0).any(), (figure, texts)


@pytest.mark.parametrize("name", [name for name in NAMES if name != "degree"])
def test_superlatives_are_true(name):
    claims = 0
    for chat in [talk(name), *random_chats(name, 25)]:
        scene, text = chat.scene, chat.ask("why?").text
        for reward in scene.domain.rules.rewards:
            for measure in measures(scene.domain, reward):
                form, what = (
                    reasons.FORMS[outcomes.kind_of(scene.words, measure)],
                    outcomes.outcome(scene.words, measure),
                )
                ours, *others = (measure.merit(prospect) for prospect in scene.field())
                if f"{form.best.format(what)}:" in text.replace("is also the", "is the"):
                    claims += 1
                    assert ours > max(others), text
                if f"{form.as_good.format(what)}:" in text:
                    claims += 1
                    assert ours >= max(others) - 1e-6, text
    assert claims


@pytest.mark.parametrize("name", NAMES)
def test_a_novices_first_answer_fits_on_the_screen(name):
    for situation in [None, *list(domain(name).situations)[: 1 if name == "degree" else None]]:
        reply = talk(name, level="novice", situation=situation).ask("why?")
        assert len(as_text(reply.blocks, 80).splitlines()) <= 22
