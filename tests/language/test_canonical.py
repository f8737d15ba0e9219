import random

import pytest

from tests.random_requests import random_struct
from tests.talking import domain
from tutor.bundled import bundled_names
from tutor.degree.requests.courses import FindCourses
from tutor.degree.requests.parts import Courses, When
from tutor.degree.requests.plan import LoadLimit, PlaceCourse
from tutor.degree.requests.record import ReportResult
from tutor.dialogue.kinds import kinds_of
from tutor.language.canonical import canonical, read_canonical
from tutor.language.request.changes import Act
from tutor.language.request.decision import Why, WhyNot
from tutor.language.request.forms import as_json, from_json
from tutor.language.request.outlook import Evaluate, WhatIf
from tutor.language.request.parts import Fact, Under, Where
from tutor.model.reader import parse_domain


@pytest.mark.parametrize("name", bundled_names())
def test_any_request_is_read_back_from_its_sentence_and_from_its_json(name):
    model, rng = domain(name), random.Random(name)
    kinds = kinds_of(model)
    for kind in kinds:
        for density in (0, 0.2, 0.3, 0.6):
            request = random_struct(rng, kind, model, density)
            text = canonical(request, model)
            assert read_canonical(text, model) == request, text
            assert from_json(as_json(request), kinds, model) == request


@pytest.mark.parametrize(
    ("name", "asked", "text"),
    [
        ("advising", WhyNot(("take_cs411", "take_cs421")), "why not take CS 411 and CS 421?"),
        ("plant", WhatIf(Where((Fact("pd", "very_high"),))), "what if drum pressure is very high?"),
        ("plant", Evaluate(Under("always", ("do_nothing",))), "what is the value if I always do nothing?"),
        ("degree", PlaceCourse(("take_cs374",), When(6)), "put CS 374 in term 6"),
        ("degree", LoadLimit(12, supposed=True), "what if I take at most 12 credits each term?"),
        ("degree", ReportResult(("take_cs125",), grade="B+"), "I passed CS 125 with the grade B+"),
        ("degree", FindCourses(Courses(when=When(season="spring")), "count"), "count the courses in spring"),
    ],
)
def test_sentences_are_plain(name, asked, text):
    assert canonical(asked, domain(name)) == text


def test_a_question_is_never_an_order():
    assert read_canonical("Do it!", domain("plant")) == Act()
    assert read_canonical("do it?", domain("plant")) is None


def test_names_that_are_also_a_template_s_words_are_told_apart():
    model = parse_domain("horizon: 2\nvariables: {x: bool}\nactions: {do_nothing: {}, not_go: {}, go: {}}")
    for asked in (Why(nothing=True), Why(("do_nothing",)), Why(("not_go",)), WhyNot(("go",))):
        assert read_canonical(canonical(asked, model), model) == asked
