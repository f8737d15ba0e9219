"""The short degree file, and the long form that came before it."""

from dataclasses import replace
from pathlib import Path

import pytest

import tutor
from tests.curricula import write
from tutor.degree.catalog import Options, import_catalog
from tutor.errors import DomainError

LONG_FORM = Path(__file__).parent / "long_form"
DEGREE = """\
title: Minor
max_load: 9
retakes: best
contact: the advising office
usual_rates: {pass: 90%, B-: 60%}
requirements:
  Options: {courses: 1, from: [CS 211, CS 212]}
courses:
  CS 101: {title: Programming, credits: 4}
  CS 102: {credits: 4, needs: CS 101 (C or better), rates: 45%}
  CS 211: {credits: 3, needs: CS 102 or junior standing, offered: fall}
  CS 212: {credits: 1 to 4, excludes: [CS 211]}
  Free elective: {slots: [3, 3]}
"""


def test_a_degree_can_be_written_by_hand(tmp_path):
    domain = tutor.load(write(tmp_path, "minor.yaml", DEGREE))
    curriculum, courses = domain.extension.curriculum, domain.extension.curriculum.courses
    assert list(courses) == ["cs101", "cs102", "cs211", "cs212", "free_elective", "free_elective_2"]
    assert (curriculum.compiled, curriculum.retakes, curriculum.contact) == (
        True,
        "best",
        "the advising office",
    )
    assert [name for name, course in courses.items() if not course.required] == ["cs211", "cs212"]
    assert (courses["cs211"].excludes, domain.values(domain.start)["credit_cap"]) == (("cs212",), 9)
    assert (courses["cs102"].pass_rate, courses["cs102"].rates.of("B-")) == (0.45, 0.3)
    assert courses["cs101"].rates.of("C") == pytest.approx(0.9 - 0.3 * 4 / 6)
    assert [reward.name for reward in domain.rules.rewards] == ["time", "workload", "grades", "timely"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("needs: CS 101 (C", "needs: CS 110 (C", "line 10: There is no course 'CS 110'. Did you mean"),
        ("(C or better)", "unless waived", "line 10: I can't read all of 'CS 101 unless waived'"),
        ("102 or junior", "101 and CS 102 or junior", "line 11: Put brackets in"),
        (
            "credits: 4}",
            "credits: 4, needs: CS 102}",
            "line 9: The prerequisites form a cycle: CS 101 needs CS 102",
        ),
        ("credits: 4}", "credits: 10}", "line 9: CS 101 can never be taken"),
        ("credits: 4}", "credits: 4, standing: 50 credits}", "line 9: CS 101 can never be taken"),
        (", credits: 4}", "}", "line 9: Say how many credits CS 101 is"),
        ("offered: fall", "ofered: fall", "line 11: Unknown key 'ofered'. Did you mean 'offered'"),
        ("offered: fall", "offered: fal", "line 11: There is no season 'fal'"),
        (
            "courses: 1,",
            "courses: 3,",
            "line 7: 'Options' can't be met: it needs 3 courses, but lists only 2",
        ),
        ("CS 212]}", "CS 213]}", "line 7: There is no course 'CS 213'"),
        ("rates: 45%", "rates: {pass: 45%, B-: 60%}", "line 10: 60.0% can't get B- or better"),
        ("  CS 212: {", "  cs101: {", "line 12: 'cs101' is repeated; it is first on line 9"),
        ("best", "latest", "line 3: There is no retake rule 'latest'"),
    ],
)
def test_a_fault_gives_its_line_and_cause(tmp_path, old, new, message):
    with pytest.raises(DomainError, match=message):
        tutor.load(write(tmp_path, "minor.yaml", DEGREE.replace(old, new, 1)))


def edited(tmp_path, old="", new=""):
    text = (LONG_FORM / "minor.yaml").read_text(encoding="utf-8")
    assert old in text
    return tutor.load(write(tmp_path, "minor.yaml", text.replace(old, new, 1)))


def test_the_long_form_opens_as_the_degree_that_it_came_from(tmp_path):
    old = edited(tmp_path)
    options = Options(requirements=LONG_FORM / "choices.txt", passing_grade="C-")
    new = import_catalog(LONG_FORM / "minor.csv", options).domain
    assert old.extension.curriculum.compiled and (old.variables, old.start) == (new.variables, new.start)
    assert "order" not in [reward.name for reward in old.rules.rewards]
    for name, course in new.extension.curriculum.courses.items():
        read = old.extension.curriculum.courses[name]
        assert read.rates.passing == course.rates.passing
        assert read.rates.of("B") == pytest.approx(course.rates.of("B"))
        # The long form did not keep these, nor the term of an option that its usual plan left out.
        lost = {"rates": None, "in_summer": None, "lecture": "", "stated_corequisites": ()} | (
            {} if course.required else {"stated_term": None}
        )
        assert replace(read, **lost) == replace(course, **lost)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("when: not math101", "when: not math101 and season == spring"),
        ("reward: -20", "reward: -30"),
        ("-4 * out_of_order", "-9 * out_of_order"),
        ("rewards:\n", "rewards:\n  fun: [{if: take_cs212, reward: 5}]\n"),
        (
            "when: credits_taken <= credit_cap",
            "when: not (take_cs211 and take_cs102) and credits_taken <= credit_cap",
        ),
        ("cs211 + cs212 >= 1", "cs211 + cs212 >= 2"),
        ("step_name: term", "step_name: term\ndiscount: 0.9"),
        ("priority: 6", "priority: 60"),
        ("priority: 6", "priority: 8"),
        ("priority: 4", "priority: 0"),
        (", priority: 6", ""),
        ("priority: 5", "priority: 5 if season == fall else 0"),
        ("2 if applications_room > 0 else 0", "2"),
        ("2 if applications_room > 0 else 0", "2 if term > 3 else 0"),
        ("max(0, 1 - (cs211 + cs212))", "max(0, 2 - (cs211 + cs212))"),
        ("applications_taken: take_cs211", "applications_taken: take_cs102 + take_cs211"),
        ("applications_taken <= applications_room", "applications_taken <= 0"),
        ("cs101_needed: not cs102 and not (cs101 >= b_or_better)", "cs101_needed: false"),
        ("cs101_needed: not cs102 and not", "cs101_needed: not"),
        ("out_of_order: ", "out_of_order: 3 * take_cs212 + "),
        ("out_of_order: ", "out_of_order: (take_cs102 and take_math101) + "),
        ("0.07 * (not cs101l", "5 * (not cs101l"),
    ],
)
def test_a_long_form_with_edited_rules_keeps_them(tmp_path, old, new):
    domain = edited(tmp_path, old, new)
    assert not domain.extension.curriculum.compiled and "order" in [
        reward.name for reward in domain.rules.rewards
    ]


def test_a_define_that_is_only_named_like_a_helper_is_kept(tmp_path):
    named = edited(tmp_path, "define:\n", "define:\n  credits_left: 22 - credits_done\n")
    assert named.extension.curriculum.compiled and "credits_left" in named.rules.defines
    text = (LONG_FORM / "minor.yaml").read_text(encoding="utf-8")
    text = text.replace("define:\n", "define:\n  hard_taken: take_math101 + take_cs101\n")
    text = text.replace("when: credits_taken", "when: hard_taken <= 1 and credits_taken")
    assert not tutor.load(write(tmp_path, "capped.yaml", text)).extension.curriculum.compiled


def test_edited_rates_words_and_settings_are_carried_into_the_degree(tmp_path):
    rate = edited(tmp_path, "{math101: {true: 0.893", "{math101: {true: 0.5").extension.curriculum
    assert (rate.compiled, rate.courses["math101"].pass_rate) == (True, 0.5)
    assert edited(tmp_path, "credit_cap: 16", "credit_cap: 10").extension.curriculum.max_load == 10
    added = edited(tmp_path, "define:\n", "define:\n  coder: cs102 and cs101l\n")
    assert added.extension.curriculum.compiled and "coder" in added.rules.defines
    assert edited(tmp_path, "title: minor", "title: Computing").title == "Computing"


def test_a_hand_written_domain_keeps_its_rules():
    curriculum = tutor.load("advising").extension.curriculum
    assert not curriculum.compiled and curriculum.requirements[0].shares == ("AI and data", "Electives")


def test_check_plans_the_degree_and_names_what_plays_no_part(command, tmp_path):
    spare = "  ART 100: {credits: 3, required: false, unchecked: by audition}\n"
    out = command("check", write(tmp_path, "minor.yaml", DEGREE + spare)).out
    assert "no use to the degree: ART 100." in out and "ART 100: by audition" in out and "15 credits" in out
    barred = command("check", write(tmp_path, "minor.yaml", DEGREE.replace("courses: 1,", "courses: 2,")))
    assert barred.status == 2 and "No plan finishes this degree: Options" in barred.err
