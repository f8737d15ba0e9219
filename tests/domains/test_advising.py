import pytest

from tutor.explain.relevance import relevance
from tutor.planning.automatic import planner_for


@pytest.mark.parametrize(
    ("situation", "courses"),
    [
        (None, (374, 440)),
        ("weak_in_systems", (374, 440)),
        ("behind_on_core", (241, 374)),
        ("failed_algorithms", (374, 425)),
        ("security_track", (421, 460)),
        ("ahead_of_schedule", (421, 440)),
        ("one_term_left", (421, 425)),
    ],
)
def test_the_advice_in_each_situation(advice, situation, courses):
    assert advice("advising", situation) == [f"take_cs{number}" for number in courses]


def test_a_student_who_cannot_finish_in_time_is_still_sent_to_the_core(advice):
    assert advice("advising", cs241="not_passed", step=2) == ["take_cs241", "take_cs374"]


def test_what_matters_most_at_the_start_is_a_course_still_ahead(bundled):
    domain = bundled("advising")
    highest = relevance(planner_for(domain), domain.start, 1e-6)[0]
    assert domain.variables[highest.column].name == "cs374"


def test_no_situation_has_a_course_without_its_prerequisites(bundled):
    domain = bundled("advising")
    for state in (domain.start, *(situation.state for situation in domain.situations.values())):
        passed = {name for name in domain.extension.curriculum.courses if state[domain.column_at[name]]}
        for name in passed:
            assert {
                leaf.course for leaf in domain.extension.curriculum.courses[name].needs.leaves()
            } <= passed, name


def test_the_curriculum_gives_the_pass_rates_and_sample_sizes_of_the_rules(bundled):
    domain = bundled("advising")
    planner = planner_for(domain)
    draws = {draw.name: draw for draw in domain.rules.draws}
    for name, course in domain.extension.curriculum.courses.items():
        state, choice = ready_for(domain, course), domain.choice([course.action])
        after = planner.successors(state, choice)
        passed = after.probabilities[after.states[:, domain.column_at[name]] > 0].sum()
        assert passed == pytest.approx(course.pass_rate, abs=5e-5), name
        assert draws[f"{name}_grade"].change[-1].observed == course.observed, name


def test_the_curriculum_gives_the_prerequisites_and_seasons_of_the_rules(bundled):
    domain = bundled("advising")
    for name, course in domain.extension.curriculum.courses.items():
        when, state = domain.rules.actions[domain.action_at[course.action]].when, ready_for(domain, course)
        others = (other for other in domain.extension.curriculum.courses if other != name)
        needed = {
            other for other in others if not domain.holds(when, domain.state(unpassed(domain, other), state))
        }
        assert needed == {leaf.course for leaf in course.needs.leaves()}, name
        seasons = enumerate(("fall", "spring"))
        offered = tuple(season for step, season in seasons if domain.holds(when, (*state[:-1], step)))
        assert offered == (course.offered or ("fall", "spring")), name


def unpassed(domain, name):
    return {name: domain.variables[domain.column_at[name]].values[0]}


def ready_for(domain, course):
    """Good grades in the rest of the core and in the course's prerequisites, in a term in which it runs."""
    passed = {name for name, other in domain.extension.curriculum.courses.items() if other.required}
    passed = (passed | {leaf.course for leaf in course.needs.leaves()}) - {course.name}
    grades = (len(variable.values) - 1 if variable.name in passed else 0 for variable in domain.variables)
    return (*grades, int(course.offered == ("spring",)))
