"""Each kind of rule that a catalogue can have, on a degree small enough to know the answer."""

from dataclasses import replace

from tests.curricula import imported, plan, term_of
from tests.degree.planning.degrees import checked, course, degree, loads, names, student
from tests.degree.planning.plan_checker import faults
from tutor.degree.curriculum import Requirement
from tutor.degree.needs import Needs, Standing, joined
from tutor.degree.planning.schedule import schedule


def test_a_chain_and_its_seasons_set_the_length():
    curriculum = degree(course("a"), course("b", needs="a", offered=("fall",)), course("c", needs="b"))
    assert names(checked(curriculum)) == [{"a"}, set(), {"b"}, {"c"}]


def test_the_checker_finds_what_is_wrong_with_a_plan():
    curriculum = degree(course("a"), course("b", needs="a"), course("c", offered=("fall",)))
    plan, who = checked(curriculum), student(curriculum)
    first, second = plan.terms
    swapped = replace(first, courses=("b",), credits=3), replace(second, courses=("a", "c"), credits=6)
    assert faults(curriculum, who, (), replace(plan, terms=swapped)) == [
        "b in Fall 2027: prerequisites",
        "c in Spring 2028: season",
    ]
    assert faults(curriculum, who, (), replace(plan, terms=(first,))) == ["b is left out"]
    assert faults(curriculum, replace(who, credit_cap=5), (), plan) == ["Fall 2027 is too heavy"]


def test_only_as_many_alternative_prerequisites_are_taken_as_are_needed():
    options = [course(name, credits, required=False) for name, credits in (("a", 4), ("b", 2), ("c", 3))]
    curriculum = degree(*options, course("d", needs=joined(map(Needs, "abc"), 2)))
    assert names(checked(curriculum)) == [{"b", "c"}, {"d"}]


def test_a_choice_of_corequisites_takes_one_of_them_alongside():
    either = joined([Needs("a", concurrent=True), Needs("b", concurrent=True)], 1)
    curriculum = degree(
        course("a", 4, required=False), course("b", required=False), course("c", needs=either), terms=1
    )
    assert names(checked(curriculum)) == [{"b", "c"}]


def test_strict_corequisites_share_a_term_unless_one_is_passed():
    curriculum = degree(
        course("a", corequisites=("lab",)), course("lab", 1, corequisites=("a",)), course("b", 4)
    )
    assert {"a", "lab"} in names(checked(curriculum))
    assert names(checked(curriculum, student(curriculum, "a", "b"))) == [{"lab"}]


def test_standing_may_stand_in_for_a_prerequisite():
    needs = joined([Needs("x"), Needs(standing=Standing(6))], 1)
    curriculum = degree(course("a"), course("b"), course("x", required=False), course("c", needs=needs))
    assert names(checked(curriculum)) == [{"a", "b"}, {"c"}]


def test_an_antirequisite_of_a_passed_course_is_never_planned():
    curriculum = degree(
        course("old", required=False, excludes=("a",)),
        course("a", 2, required=False, excludes=("old",)),
        course("b", required=False),
        requirements=(Requirement("List", (("a",), ("b",)), 1),),
    )
    assert names(checked(curriculum)) == [{"a"}]
    assert names(checked(curriculum, student(curriculum, "old"))) == [{"b"}]


def test_courses_that_clash_are_kept_apart():
    curriculum = degree(course("a", not_with=("b",)), course("b", not_with=("a",)), terms=1)
    assert loads(checked(curriculum)) == [3, 3]


def test_a_grade_that_is_too_low_is_retaken_only_while_a_course_waits_for_it():
    curriculum = degree(course("a", grades=("D-", "B")), course("b", needs=Needs("a", "B")), course("c"))
    assert "a" in checked(curriculum, student(curriculum, ("a", "D-"))).terms[0].courses
    assert names(checked(curriculum, student(curriculum, ("a", "D-"), "b"))) == [{"c"}]


def test_a_year_long_course_takes_two_terms_and_is_carried_on():
    curriculum = degree(course("a", 8, span=2, offered=("fall",)), course("b", needs="a"))
    plan = checked(curriculum)
    assert (names(plan), loads(plan)) == ([{"a"}, {"a"}, {"b"}], [4, 4, 3])
    assert names(checked(curriculum, student(curriculum, number=2, begun=(("a", 1),)))) == [{"a"}, {"b"}]


def test_a_course_counts_once_unless_requirements_share():
    options = [course(name, required=False) for name in "abc"]

    def planned(one_shares=(), other_shares=()):
        one = Requirement("One", (("a",), ("b",)), 1, shares=one_shares)
        other = Requirement("Other", (("b",), ("c",)), 1, shares=other_shares)
        return set(checked(degree(*options, requirements=(one, other))).term_of)

    assert len(planned()) == 2
    assert planned(("Other",), ("One",)) == {"b"}


def test_a_sequence_that_is_begun_is_finished():
    options = [course(name, required=False) for name in ("a1", "a2", "b1", "b2")]
    curriculum = degree(*options, requirements=(Requirement("Science", (("a1", "a2"), ("b1", "b2")), 1),))
    assert names(checked(curriculum, student(curriculum, "b1"))) == [{"b2"}]


def test_a_variable_credit_course_makes_up_what_the_record_lacks():
    options = course("a", 4, required=False, most_credits=6), course("b", 1, required=False, most_credits=4)
    curriculum = degree(*options, requirements=(Requirement("List", (("a",), ("b",)), 5, "credits"),))
    plan = schedule(curriculum, student(curriculum, "a", credits=(("a", 3),)))
    assert (names(plan), loads(plan)) == ([{"b"}], [2])
    assert not schedule(curriculum, student(curriculum, "a", credits=(("a", 5),))).terms


def test_the_departments_own_terms_come_before_level_loads():
    placed = [course(name, stated_term=term) for name, term in zip("abcd", (2, 1, 2, 2), strict=True)]
    assert names(checked(degree(*placed))) == [{"b"}, {"a", "c", "d"}]


def test_an_option_off_the_shortlist_is_found_when_no_other_fits():
    spring = [course(f"s{at}", required=False, offered=("spring",)) for at in range(12)]
    options = [*spring, course("z", 4, required=False)]
    curriculum = degree(
        *options, terms=1, requirements=(Requirement("List", tuple((c.name,) for c in options), 1),)
    )
    assert names(checked(curriculum)) == [{"z"}]


def test_a_late_students_capstone_stays_in_their_last_year():
    chain = [
        course(name, needs=before, stated_term=1) for name, before in zip("abcd", ["", *"abc"], strict=True)
    ]
    curriculum = degree(*chain, course("project", capstone=True, level=4, stated_term=2))
    assert any("project" in each for each in names(checked(curriculum))[-2:])


def test_a_part_timer_takes_a_course_that_is_over_their_pace_alone():
    curriculum = degree(course("a"), course("b"), course("practice", 8, needs="a"))
    assert sorted(loads(checked(curriculum, student(curriculum, pace=6)))) == [6, 8]


def test_a_subjects_electives_and_a_second_semester_wait_their_turn(tmp_path):
    rows = [f"CS {100 + at},Topic {name},3," for at, name in enumerate(["one", "red", "sea", "ink", "oak"])]
    rows += [",CS Theory & Writing Elective,3,", ",2nd Semester Language,4,", ",1st Semester Language,4,"]
    terms = plan(imported(tmp_path, "\n".join(["Code,Title,Credits,Prerequisites", *rows])).domain)
    assert term_of(terms, "1st Semester Language") < term_of(terms, "2nd Semester Language")
    assert term_of(terms, "CS Theory & Writing Elective") > 1
