"""Advice on a whole degree, for students with random caps and random luck."""

import os
import random
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from benchmarks import degree as benchmark
from tutor.degree.audit import audit, obstacles
from tutor.errors import UnsolvableError
from tutor.loading import load
from tutor.model.choices import is_legal
from tutor.model.expression import TRUE, build, leaf
from tutor.planning.automatic import planner_for
from tutor.planning.interface import Holds
from tutor.planning.simulation import SimulatedPlanner


@pytest.fixture(scope="module")
def domain():
    return load("degree")


@pytest.mark.parametrize("seed", range(4))
def test_every_plan_tried_keeps_the_rules_and_the_advice_leads_to_graduation(domain, seed):
    chance, planner = random.Random(seed), planner_for(domain)
    caps = {"credit_cap": chance.randint(9, 20), "course_cap": chance.randint(3, 6)}
    state = domain.state(caps | {"season": chance.choice(["fall", "spring"])})
    for _ in range(40):
        if not (options := planner.rank(state).options):
            break
        assert all(is_legal(domain, state, option.choice) for option in options)
        courses = [domain.curriculum.by_action[name] for name in domain.names(options[0].choice)]
        assert sum(course.credits for course in courses) <= caps["credit_cap"]
        assert not any(obstacles(domain, state, course.name) for course in courses)
        after = planner.successors(state, options[0].choice)
        # Flattened odds make failures common.
        state = tuple(chance.choices(after.states.tolist(), after.probabilities**0.5)[0])
    assert domain.ended(state) and not audit(domain, state).left


def test_advice_is_the_same_in_another_process(domain):
    script = "import tutor, tutor.planning.automatic as a; d = tutor.load('degree')\n"
    script += "print(a.planner_for(d).rank(d.start))"
    other = subprocess.check_output(
        [sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": "7"}, text=True
    )
    assert other.strip() == repr(planner_for(domain).rank(domain.start))


def test_a_cap_below_a_required_course_is_refused(domain):
    with pytest.raises(UnsolvableError):
        planner_for(domain).rank(domain.state({"credit_cap": 2}))


def test_an_action_that_the_cap_forces_is_in_every_plan(domain):
    options = planner_for(domain).rank(domain.start).options
    action = max(set().union(*(option.choice for option in options)) - set(options[0].choice))
    later = build("gt", leaf("variable", domain.column_at["term"]), TRUE)
    cap = build("and", domain.rules.cap, build("or", later, leaf("action", action)))
    forced = planner_for(replace(domain, rules=replace(domain.rules, cap=cap))).rank(domain.start).options
    assert len(forced) > 1 and all(action in option.choice for option in forced)


def test_a_part_of_the_advice_can_be_weighed_against_the_best_plan_without_it(domain):
    planner, action = planner_for(domain), domain.action_at["take_cs125"]
    best, without = planner.rank(domain.start).options[0], planner.best_among(domain.start, (), (action,))
    assert action in best.choice and action not in without.choice and not without.tied


def test_a_term_off_delays_graduation_by_about_a_term(domain):
    planner, graduating = planner_for(domain), Holds(domain.rules.end)
    best = planner.rank(domain.start).options[0].choice
    soon, late = (planner.reach(domain.start, choice, graduating, 8) for choice in (best, ()))
    assert soon.ever == late.ever == 1 and soon.by_step[-1] > late.by_step[-1]
    assert late.steps - soon.steps == pytest.approx(1, abs=0.3)


def test_no_student_beats_the_benchmarks_lower_bounds(domain):
    planner = SimulatedPlanner(domain)
    summed, packed = benchmark.lower_bounds(domain, 40)
    assert np.all(summed <= packed) and np.all(packed <= benchmark.terms(planner.simulator, planner.rule, 40))
    assert benchmark.fewest_terms((4, 4, 4, 3), 7) == 3 and benchmark.fewest_terms((4, 4, 4, 4), 7) == 4
