"""The cases in questions.txt."""

from pathlib import Path

import pytest

RELATIONS = {"": "=", "at_least": ">=", "at_most": "<="}


def cases():
    for line in Path(__file__).with_name("questions.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("=="):
            domain = line.removeprefix("==").strip()
        elif line and not line.startswith("#"):
            yield domain, *line.split(" => ")


def summary(request):
    facts = (f"{f.variable}{'!=' if f.negated else RELATIONS[f.bound]}{f.value}" for f in request.facts)
    figures = {name: getattr(request, name) for name in ("steps", "discount", "horizon", "amount")}
    parts = [
        *(request.intent, request.aspect, "not" if request.complement else "", *request.actions),
        *(f"/{name}" for name in request.rivals),
        *(f"-{name}" for name in request.without),
        *(*request.variables, *facts, *(topic.name for topic in request.concepts)),
        *(f"{name}:{figure:g}" for name, figure in figures.items() if figure is not None),
        request.term,
    ]
    return " ".join(filter(None, parts))


@pytest.mark.parametrize(("domain", "lines", "expected"), list(cases()))
def test_a_question_makes_its_request(listening, domain, lines, expected):
    assert " ; ".join(map(summary, listening(domain).hear(*lines.split(" >> ")))) == expected


def test_a_mended_name_is_marked_as_a_guess(listening):
    assert listening("advising").hear("what about netwroks")[0].guessed
    assert not listening("advising").hear("what about networks")[0].guessed


def test_a_reward_case_is_named_by_its_label(listening):
    (request,) = listening("plant").hear("what are the odds that the safety valve lifts")
    assert request.outcome_label == "lifting the safety valve"
