"""Large state spaces: what is searched, kept, merged and refused."""

import tracemalloc
from itertools import count

import numpy as np
import pytest
from pytest import approx

from tests.planning.exact.helpers import every_state, example, frequencies, options, planner_of, value
from tutor import limits
from tutor.errors import CancelledError, TooLargeError
from tutor.model.expression import build, const, leaf
from tutor.model.floors import floors
from tutor.planning.exact import ExactPlanner
from tutor.planning.interface import Holds
from tutor.progress import watching


def _courses(number, most, limit="", chained=False):
    names = [f"c{at}" for at in range(number)]
    needs = [f" and c{at - 1}" if chained and at else "" for at in range(number)]
    actions = [
        f"take_{name}: {{when: not {name}{need}, effects: {{{name}: {{true: 0.8, false: rest}}}}}}"
        for name, need in zip(names, needs, strict=True)
    ]
    return planner_of(f"""
        {limit}
        variables: {{{", ".join(f"{name}: bool" for name in names)}}}
        actions: {{{", ".join(actions)}}}
        choose: {{min: 1, max: {most}}}
        end: {" and ".join(names)}
        rewards: {{time: [{{reward: -1}}]}}
    """)


def test_states_may_need_more_than_64_bits():
    planner = _courses(130, 1, chained=True)
    assert value(planner) == approx(-130 / 0.8)
    assert len(planner.reachable(planner.domain.start)) == planner.method(planner.domain.start).states == 131


def test_a_whole_degree_is_turned_down_but_its_last_courses_fit():
    planner = _courses(40, 5)
    nearly_done = planner.domain.state({f"c{at}": True for at in range(35)})
    assert not planner.fits(planner.domain.start)
    assert planner.fits(nearly_done) and not planner.fits(nearly_done, transitions=100)
    longest_of_five = sum(1 - (1 - 0.2**terms) ** 5 for terms in range(50))
    assert planner.rank(nearly_done).value == approx(-longest_of_five)


@pytest.mark.parametrize(("courses", "most"), [(40, 5), (40, 3), (60, 1), (100, 100)])
def test_too_large_a_model_is_refused_in_little_memory(courses, most, monkeypatch):
    monkeypatch.setattr(limits, "EXACT_TRANSITIONS", 300_000)
    planner = _courses(courses, most)
    tracemalloc.start()
    with pytest.raises(TooLargeError, match="would help"):
        value(planner)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100e6


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("variables", "digits"), [(50, 15), (1_100, 331)])
def test_one_step_with_too_many_outcomes_is_refused_with_its_size(variables, digits):
    names = [f"v{at}" for at in range(variables)]
    planner = planner_of(f"""
        discount: 0.9
        variables: {{{", ".join(f"{name}: bool" for name in names)}}}
        dynamics: {{{", ".join(f"{name}: {{true: 0.5, false: 0.5}}" for name in names)}}}
        actions: {{wait: {{}}}}
    """)
    assert not planner.fits(planner.domain.start)
    with pytest.raises(TooLargeError, match=rf"about 10\^{digits} states"):
        value(planner)


def test_states_that_are_too_many_together_are_solved_in_parts(monkeypatch):
    monkeypatch.setattr(limits, "EXACT_TRANSITIONS", 3_000)
    planner = _courses(20, 1, "horizon: 2")
    states = np.eye(21, dtype=int)[:20]
    assert planner.values(states).tolist() == [-2] * 20


def test_a_short_horizon_bounds_the_search():
    planner = planner_of("""
        horizon: 3
        variables: {x: {range: [0, 9000000]}}
        actions: {go: {effects: {x: up(x)}}}
        rewards: {pay: [{reward: x}]}
    """)
    assert [value(planner, x=x, step=step) for x, step in [(0, 0), (1, 1), (1, 0), (3, 2)]] == [3, 3, 6, 3]
    assert planner.method(planner.domain.start).states == 4


def test_a_long_thin_model_is_taken_whole():
    planner = planner_of("""
        variables: {x: {range: [0, 30000]}}
        actions: {go: {effects: {x: {x + 1: 0.5, x: 0.5}}}}
        end: x == 30000
        rewards: {time: [{reward: -1}]}
    """)
    assert value(planner) == approx(-60_000)


GRADES = """
    horizon: 2
    variables: {grade: [none, c, b, a]}
    actions: {take: {when: grade == none, effects: {grade: {a: 0.3, b: 0.2, none: rest}}}, rest_up: {}}
    final_rewards: {passed: [{if: grade > none, reward: 1}]}
"""


def test_values_that_no_rule_tells_apart_are_solved_once_but_reported_truly():
    planner = planner_of(GRADES)
    start = planner.domain.start
    assert planner.method(start).states == 2
    assert value(planner) == 0.75 and value(planner, grade="b") == 1
    assert planner.successors(start, (0,)).states.tolist() == [[0, 1], [3, 1], [2, 1]]
    assert {grade for grade, _ in planner.reachable(start).tolist()} == {0, 2, 3}
    top_grade = Holds(build("eq", leaf("variable", 0), const(3)))
    assert planner.reach(start, (0,), top_grade, 2).by_step == approx((0.3, 0.45))


def test_a_reward_may_add_up_many_draws():
    names = [f"d{at}" for at in range(40)]
    planner = planner_of(f"""
        horizon: 1
        variables: {{x: bool}}
        chance: {{{", ".join(f"{name}: {{1: 0.5, 0: 0.5}}" for name in names)}}}
        actions: {{play: {{}}}}
        rewards: {{heads: [{{reward: {" + ".join(names)}}}]}}
    """)
    assert value(planner) == 20
    assert sum(frequencies(planner, (0,)).values()) == approx(1)


def test_the_deepest_expression_allowed_can_be_solved():
    deep = "x + go"
    for _ in range(limits.EXPRESSION_NESTING - 5):
        deep = f"abs({deep})"
    planner = planner_of(f"""
        horizon: 1
        variables: {{x: bool}}
        actions: {{go: {{}}, stay: {{}}}}
        rewards: {{pay: [{{reward: {deep}}}]}}
    """)
    assert sorted(option.value for option in options(planner).values()) == [0, 1]
    assert floors(planner.domain) == {"pay": 0}


@pytest.mark.parametrize("name", ["machine", "electives"])
def test_answers_do_not_depend_on_what_was_asked_before(name):
    domain = example(name)
    states = every_state(domain)[::7]
    seasoned = ExactPlanner(domain)
    seasoned.values(states[::-1])
    for state in map(tuple, states.tolist()):
        fresh, later = ExactPlanner(domain).rank(state), seasoned.rank(state)
        assert [(o.choice, o.tied) for o in fresh.options] == [(o.choice, o.tied) for o in later.options]
        assert fresh.value == approx(later.value, abs=1e-9)


@pytest.mark.usefixtures("either_operator")
def test_a_solve_can_be_cancelled_at_any_checkpoint_and_leaves_no_trace():
    planner = ExactPlanner(domain := example("electives"))
    for allowed in count():
        calls = count()

        def watcher(doing, fraction, calls=calls, allowed=allowed):
            if next(calls) == allowed:
                raise CancelledError

        try:
            with watching(watcher):
                found = planner.forecast(domain.start, [(0, 2)])
            break
        except CancelledError:
            continue
    assert allowed > 3
    assert found.totals.sum() == approx(83.254281)
