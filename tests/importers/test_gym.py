import sys
from types import SimpleNamespace

import numpy as np
import pytest
from scipy import sparse

import tutor
from tutor.model.overrides import with_overrides
from tutor.model.parameters import Override, Parameter
from tutor.planning.automatic import planner_for
from tutor.planning.interface import Holds

ENVIRONMENTS = [
    ("FrozenLake", {}),
    ("FrozenLake8x8", {}),
    ("FrozenLake", {"desc": ["HFS", "FHF", "GFF", "FFG"], "is_slippery": False}),
    ("CliffWalking", {}),
    ("CliffWalking", {"is_slippery": True}),
    ("Taxi", {}),
    ("Taxi", {"is_rainy": True}),
]


@pytest.fixture
def make():
    gymnasium = pytest.importorskip("gymnasium")
    newest = {spec.name: spec.id for spec in gymnasium.registry.values() if not spec.namespace}
    return lambda name, **options: gymnasium.make(newest[name], **options)


def values(domain, size):
    return planner_for(domain).values(np.array([domain.state({"state": at}) for at in range(size)]))


def plain_arrays(table):
    """S×A rewards and S×A×S probabilities, with one more state to which terminated transitions lead."""
    size, count = len(table), len(table[0])
    R, Q = np.zeros((size + 1, count)), np.zeros((size + 1, count, size + 1))
    Q[size, :, size] = 1
    for state, action in np.ndindex(size, count):
        for chance, after, reward, terminated in table[state][action]:
            R[state, action] += chance * reward
            Q[state, action, size if terminated else after] += chance
    return R, Q


def iterated(R, Q):
    found = np.zeros(len(R))
    flat = sparse.csr_array(Q.reshape(-1, len(R)))
    for _ in range(500):
        found = (R + 0.95 * (flat @ found).reshape(R.shape)).max(axis=1)
    return found


def by_quantecon(R, Q):
    markov = pytest.importorskip("quantecon.markov")
    return markov.DiscreteDP(R, Q, 0.95).solve("value_iteration", epsilon=1e-8, max_iter=10**5).v


@pytest.mark.parametrize("peer", [iterated, by_quantecon])
@pytest.mark.parametrize(("name", "options"), ENVIRONMENTS)
def test_values_match_at_every_state(make, name, options, peer):
    env = make(name, **options)
    expected = peer(*plain_arrays(env.unwrapped.P))[:-1]
    if name == "CliffWalking":
        expected[-1] = 0  # the goal lists moves, but the episode is over
    for natural in (True, False):
        domain = tutor.from_gymnasium(env, 0.95, natural=natural)
        assert values(domain, len(expected)) == pytest.approx(expected, abs=1e-5)


def test_natural_variables_and_the_environments_numbers(make):
    env = make("Taxi")
    taxi = tutor.from_gymnasium(env, start=env.unwrapped.encode(3, 1, 4, 2))
    assert taxi.values(taxi.start) == {"row": 3, "column": 1, "passenger": "in_taxi", "destination": "yellow"}
    assert [variable.name for variable in tutor.from_gymnasium(env, natural=False).variables] == ["state"]
    cliff = tutor.load("gym:CliffWalking")
    assert cliff.values(cliff.start) == {"row": 3, "column": 0}
    assert cliff.names(planner_for(cliff).rank(cliff.start).options[0].choice) == ["up"]


def test_at_discount_one_the_lake_is_crossed_14_times_in_17(make):
    lake = tutor.from_gymnasium(make("FrozenLake"), discount=1)
    best = planner_for(lake).rank(lake.start).options[0]
    falling = planner_for(lake).reach(lake.start, best.choice, Holds(lake.rules.defines["in_hole"]), 1)
    assert (best.value, falling.ever) == pytest.approx((14 / 17, 3 / 17))


def test_a_successor_listed_twice_keeps_both_its_rewards(make):
    cliff = tutor.from_gymnasium(make("CliffWalking", is_slippery=True), horizon=1)
    forecast = planner_for(cliff).forecast(cliff.start, [cliff.choice(["right"])])
    paid = {
        (s.reward, s.low): times for s, times in zip(forecast.scenarios, forecast.frequencies[0], strict=True)
    }
    assert (paid["cliff", -100], paid["walking", -1]) == pytest.approx((1 / 3, 2 / 3))


def test_a_state_entered_with_and_without_ending_is_both():
    table = {0: {0: [(0.5, 0, 1, False), (0.5, 0, 3, True)]}}
    assert values(tutor.from_gymnasium(SimpleNamespace(P=table), discount=1), 2) == pytest.approx([4, 0])


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({0: {0: [(0.5, 0, 1, False)]}}, "In state 0, action 0, the probabilities add up to 0.5"),
        ({0: {0: [(1, 4, 1, False)]}}, "In state 0, action 0 leads to no state"),
        ({0: {0: [(1, 0)]}}, "must list"),
        ({"a": {}}, "must list"),
    ],
)
def test_a_bad_table_is_named(table, message):
    with pytest.raises(tutor.TutorError, match=message):
        tutor.from_gymnasium(SimpleNamespace(P=table))


def test_what_the_table_does_not_show_is_refused(make):
    from gymnasium.wrappers import TransformReward

    for env, message in [
        (make("CartPole"), "no table P"),
        (make("Taxi", fickle_passenger=True), "fickle"),
        (TransformReward(make("FrozenLake"), abs), "TransformReward"),
    ]:
        with pytest.raises(tutor.TutorError, match=message):
            tutor.from_gymnasium(env)
    for name in ("FrozenLak-v1", "this:FrozenLake-v1"):
        with pytest.raises(tutor.TutorError, match="Did you mean 'FrozenLake-v1'"):
            tutor.load(f"gym:{name}")


def test_only_wrappers_that_are_known_to_leave_steps_alone_are_accepted(make):
    from gymnasium import Wrapper, wrappers

    class Bonus(wrappers.RecordEpisodeStatistics):
        def step(self, action):
            seen, reward, *rest = super().step(action)
            return seen, reward + 1, *rest

    class TimeLimit(Wrapper):
        step = Bonus.step

    for wrapper in (Bonus, TimeLimit, wrappers.NormalizeReward):
        with pytest.raises(tutor.TutorError, match=f"wrapper {wrapper.__name__} "):
            tutor.from_gymnasium(
                wrappers.RecordEpisodeStatistics(wrapper(make("FrozenLake")), stats_key="all")
            )
    for wrapper in (Wrapper, wrappers.RecordEpisodeStatistics, wrappers.FlattenObservation):
        assert tutor.from_gymnasium(wrapper(make("FrozenLake"))).time_limit == 100


def test_the_time_limit_is_the_tightest_and_the_lake_is_crossed_within_it_74_times_in_100(make):
    from gymnasium.wrappers import TimeLimit

    env = make("FrozenLake")
    limits = [
        tutor.from_gymnasium(each).time_limit
        for each in (TimeLimit(env, 500), TimeLimit(env, 7), env.unwrapped)
    ]
    assert limits == [100, 7, None]
    lake = tutor.from_gymnasium(env)
    best, goal = planner_for(lake).rank(lake.start).options[0], Holds(lake.rules.defines["at_goal"])
    crossing = planner_for(lake).reach(lake.start, best.choice, goal, lake.time_limit)
    assert crossing.by_step[-1] == pytest.approx(0.74, abs=0.005)


@pytest.mark.parametrize(
    ("name", "slip", "options"),
    [
        ("FrozenLake", False, {"is_slippery": False}),
        ("FrozenLake", 0.3, {"success_rate": 0.7}),
        ("CliffWalking", True, {"is_slippery": True}),
        ("Taxi", True, {"is_rainy": True}),
    ],
)
def test_supposing_a_slip_gives_the_environment_with_that_option(make, name, slip, options):
    env = make(name)
    supposed = with_overrides(tutor.from_gymnasium(env), [Override(Parameter("option", "slip"), slip)])
    made, size = tutor.from_gymnasium(make(name, **options)), len(env.unwrapped.P)
    assert values(supposed, size) == pytest.approx(values(made, size))
    assert supposed.time_limit == made.time_limit


def test_each_world_has_its_map(make):
    lake, cliff, taxi = (
        tutor.from_gymnasium(make(name)).grid for name in ("FrozenLake", "CliffWalking", "Taxi")
    )
    assert (lake.place(1, 1), cliff.place(3, 1), taxi.place(4, 3)) == (
        "a hole",
        "the cliff",
        "the blue stand",
    )
    assert taxi.walls == {(0, 1), (1, 1), (3, 0), (4, 0), (3, 2), (4, 2)}


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "gymnasium", None)
    with pytest.raises(tutor.TutorError, match="'gym' extra"):
        tutor.load("gym:FrozenLake-v1")
