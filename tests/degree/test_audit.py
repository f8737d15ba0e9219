import pytest

from tests.curricula import MINOR, eligible, having, imported
from tutor.degree import credit
from tutor.degree.audit import audit, obstacles, too_large


@pytest.fixture(scope="module")
def domain(tmp_path_factory):
    return imported(tmp_path_factory.mktemp("minor"), MINOR, requirements="Pick: 1 of CS 103, CS 104").domain


def test_the_audit_counts_what_is_done_and_left(domain):
    found = audit(domain, having(domain, "cs101", "math101"))
    assert (found.credits_done, found.credits_left) == (7, 22)
    assert [course.code for course in found.left if course.code] == ["MATH 102", "CS 102"]
    assert (found.requirements[0].left, len(found.requirements[0].choices)) == (1, 2)


def test_an_option_is_not_eligible_once_its_requirement_is_met(domain):
    assert "CS 104" in eligible(domain, having(domain, "cs101"))
    assert "CS 104" not in eligible(domain, having(domain, "cs101", "cs103"))


def test_obstacles_name_what_is_in_the_way(domain):
    words = domain.curriculum.words
    assert (
        words(obstacles(domain, domain.state({"cs101": "passed"}), "cs102").needs) == "CS 101 (B- or better)"
    )
    assert obstacles(domain, having(domain, "cs101"), "cs103").offered == ("spring",)
    assert obstacles(domain, domain.start, "cs104").corequisites[0].code == "CS 102"
    assert obstacles(domain, having(domain, credit_cap=3), "math101").credits == 4
    assert obstacles(domain, having(domain, "math101"), "math101").passed
    assert not obstacles(domain, domain.start, "math101")


def test_a_cap_below_a_required_course_is_noticed(domain):
    assert [course.code for course in too_large(domain, having(domain, "math101", credit_cap=3))] == [
        "MATH 102"
    ]


def test_a_choice_of_prerequisites_implies_only_one(domain):
    assert credit.with_implied(domain, having(domain, "cs103"))[1] == {"cs101": "cs103"}
    assert credit.with_implied(domain, having(domain, "cs103", "math101"))[1] == {}


def test_credits_fill_free_electives_first(domain):
    _, filled, left = credit.fill_slots(domain, domain.start, 10)
    assert ([course.slot for course in filled], left) == (["Free elective", "Free elective", "Humanities"], 1)
