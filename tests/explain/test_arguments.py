"""Cause, mechanism and outcome, against the brute-force reference."""

from collections import defaultdict

import pytest

from tests.reference import solve
from tests.talking import EXAMPLES, talk, talk_about
from tutor.dialogue.answers.why import reasons_for
from tutor.dialogue.answers.why_not import against
from tutor.explain.next_step import NextStep
from tutor.explain.payoff import Count, Odds, Time
from tutor.language.request.decision import Why, WhyNot

FILES = {"machine": EXAMPLES, "electives": EXAMPLES, "stock": EXAMPLES}
ERRAND = """
discount: 0.9
variables: {place: [home, road, shop], tired: bool}
actions:
  walk: {effects: {place: {up(place): 0.6, place: rest}, tired: {true: 0.1, tired: rest}}}
  run: {effects: {place: {up(place): 0.9, place: rest}, tired: {true: 0.8, tired: rest}}}
  rest_up: {effects: {tired: false}}
end: place == shop
rewards:
  time: [{reward: -1, label: spending a step}]
  strain: [{if: tired and run, reward: -2, label: straining}]
"""
STOVE = """
discount: 0.9
variables: {fire: [out, low, high]}
dynamics: {fire: {down(fire): 0.4, fire: rest}}
actions:
  sit: {}
  stoke: {effects: {fire: {up(fire): 0.9, fire: rest}}}
  fill: {effects: {fire: high}}
rewards:
  cold: [{if: fire == out, reward: -4, label: shivering}]
  trips: [{if: not sit, reward: -3, label: fetching wood}]
  wood: [{if: fill, reward: -0.3, label: burning more}]
"""
LARDER = """
discount: 0.9
variables: {food: {range: [0, 3]}}
actions:
  eat: {when: food > 0, effects: {food: {food - 1: 0.7, food: rest}}}
  buy_one: {when: food == 0, effects: {food: 1}}
  buy_three: {when: food == 0, effects: {food: 3}}
rewards:
  trips: [{if: not eat, reward: -2, label: going shopping}]
"""
TEXTS = [ERRAND, *((folder / f"{name}.yaml").read_text() for name, folder in FILES.items()), STOVE, LARDER]


def scenes(text):
    """Each state that has a decision, as the reference names it, with the tutor's scene there."""
    solution, chat = solve(text), talk_about(text)
    for state in list(solution.policy)[:: max(1, len(solution.policy) // 25)]:
        chat.start_at(chat.domain.state(solution.model.named(state)))
        yield solution, state, chat.scene


def paid_by_step(solution, state, choice, scenario, steps, unbroken=False):
    """The chance that it is paid at each step: for the first time or, if `unbroken`, at every step so far."""
    chances, mass = [], {state: 1.0}
    for step in range(steps):
        paid, after = 0.0, defaultdict(float)
        for here, weight in mass.items():
            for chance, there, pays in solution.moves[here][solution.policy[here] if step else choice]:
                is_paid = scenario in pays.items()
                paid += weight * chance * is_paid
                if there in solution.policy and (is_paid or not unbroken):
                    after[there] += weight * chance
        chances.append(paid)
        mass = after
    return chances


def expected(solution, state, choice, payoff):
    scenario = payoff.measure.reward.name, payoff.measure.worth
    if isinstance(payoff, Count):
        return sum(paid_by_step(solution, state, choice, scenario, payoff.within))
    if isinstance(payoff, Time):
        return solution.passage(state, choice, 1, holds=solution.model.file["end"]).steps
    if payoff.lasts:
        return paid_by_step(solution, state, choice, scenario, payoff.within + 1, unbroken=True)[-1]
    if payoff.is_paid_at_once:
        found = solution.passage(state, choice, payoff.within or 1, pays=scenario)
    else:
        cases = solution.model.file["rewards"][scenario[0]]
        at = next(at for at, case in enumerate(cases) if float(case["reward"]) == scenario[1])
        condition = " and ".join([*(f"not ({case['if']})" for case in cases[:at]), f"({cases[at]['if']})"])
        found = solution.passage(state, choice, payoff.within or 1, holds=condition)
    return found.by_step[-1] if payoff.within else found.ever


def test_each_outcome_is_the_references_and_favours_the_better_choice():
    kinds = set()
    for text in TEXTS:
        for solution, state, scene in scenes(text):
            for worse in [each for each in scene.valued if not each.tied][:2]:
                for payoff in against(scene, scene.best, worse, None).payoffs:
                    assert (payoff.ours - payoff.theirs) * payoff.measure.worth > 0
                    if isinstance(payoff, Odds | Time | Count):
                        kinds.add((type(payoff), getattr(payoff, "lasts", False)))
                        sides = (tuple(scene.domain.names(each.choice)) for each in (scene.best, worse))
                        figures = [expected(solution, state, choice, payoff) for choice in sides]
                        assert [payoff.ours, payoff.theirs] == pytest.approx(figures, abs=1e-6)
    assert kinds == {(Odds, False), (Odds, True), (Time, False), (Count, False)}


@pytest.mark.parametrize("text", TEXTS, ids=["errand", *FILES, "stove", "larder"])
def test_the_next_step_is_the_references(text):
    for solution, state, scene in scenes(text):
        step, ways = NextStep(scene.planner, scene.state, scene.best.choice), solution.moves[state]
        outcomes = ways[scene.recommended]
        for ((column, position),) in step.changes():
            value = scene.domain.columns[column].values[position]
            chance = sum(chance for chance, after, _ in outcomes if after[column] == value)
            assert step.chance(((column, position),)) == pytest.approx(chance)
        for paid in step.paid:
            scenario = paid.measure.reward.name, paid.measure.worth
            assert paid.chance == pytest.approx(
                sum(each for each, _, pays in outcomes if scenario in pays.items())
            )
        assert step.reward + step.chances @ step.worths == pytest.approx(solution.values[state], abs=1e-5)


@pytest.mark.parametrize("text", TEXTS[:2], ids=["errand", "machine"])
def test_no_other_fact_shrinks_the_lead_more_than_the_cause(text):
    causes = 0
    for solution, state, scene in scenes(text):
        argument = reasons_for(scene).argument
        if not (argument and argument.cause):
            continue

        def lead(column, value, solution=solution, state=state, advised=scene.recommended):
            values = solution.q((*state[:column], value, *state[column + 1 :]))
            ours = values.pop(advised, None)
            return None if ours is None or not values else max(ours - max(values.values()), 0.0)

        variables, cause = scene.domain.variables, argument.cause
        leads = [lead(at, value) for at, variable in enumerate(variables) for value in variable.values]
        named = lead(cause.column, variables[cause.column].values[cause.otherwise]) or 0.0
        assert named == pytest.approx(min(each for each in (*leads, named) if each is not None), abs=1e-6)
        causes += 1
    assert causes


def test_a_load_rejection_is_the_cause_whatever_moves_the_outlook():
    first, reasons, outlook = talk("plant", situation="load_rejection").ask(Why()).blocks
    assert first.startswith("With a load rejection under way")
    # The valve sticks 1 time in 10, the governor holds 7 in 10, and the grid stays down 85 in 100.
    assert "overspeeding the turbine next minute to 8%, against 60%" in reasons
    assert "depends most on" in outlook


def test_the_cliff_is_named_and_the_route_counted():
    text = talk("gym:CliffWalking").ask(Why()).text
    assert "To move right means falling off the cliff" in text and "the goal in 13 moves" in text


def test_a_slip_is_told_as_where_it_leads():
    assert "where you are (67%) or at row 1, column 0 (33%)" in talk("gym:FrozenLake-v1").ask(Why()).text
    assert "in a hole (33%)" in talk("gym:FrozenLake-v1", {"row": 1}).ask(WhyNot(("right",))).text


def test_what_is_paid_on_entering_a_state_counts_toward_its_worth():
    scene = talk("gym:FrozenLake-v1", {"row": 3, "column": 2}).scene
    step = NextStep(scene.planner, scene.state, scene.best.choice)
    assert step.chances @ step.worths == pytest.approx(scene.ranking.value)
    assert step.states[step.worths.argmax()].tolist() == [3, 3]


def test_a_hint_is_said_to_work_and_to_keep_independence():
    text = talk("handwashing").ask(Why()).text
    assert "soapy hands (62% of the time)" in text and "independence" in text
