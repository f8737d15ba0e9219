import math

import pytest

import tutor
from tutor.explain.verdict import Decision, Verdict, is_settled, judge, score
from tutor.planning.automatic import planner_for

# Bread must rise before it is baked, and be sold once it is. Every value can be worked out by hand.
BAKERY = """
format: 1
variables: {loaf: [dough, risen, baked, gone]}
actions:
  prove: {effects: {loaf: [{if: loaf == dough, then: risen}]}}
  knead: {effects: {loaf: [{if: loaf == dough, then: risen}]}}
  fold: {effects: {loaf: [{if: loaf == dough, then: risen}]}}
  bake: {effects: {loaf: baked if loaf == risen else gone}}
  sell: {effects: {loaf: gone}}
  idle: {}
end: loaf == gone
rewards:
  sales: [{if: sell and loaf == baked, reward: 100}]
  work: [{if: fold, reward: -10.5}, {if: prove or knead or bake, reward: -10}]
"""


@pytest.fixture
def verdict(tmp_path):
    (tmp_path / "bakery.yaml").write_text(BAKERY)
    domain = tutor.load(tmp_path / "bakery.yaml")

    def on(loaf, action, earlier=()):
        return judge(planner_for(domain), domain.state({"loaf": loaf}), domain.choice([action]), earlier)

    return on


@pytest.mark.parametrize(
    ("action", "kind", "loss"),
    [
        ("prove", "right", 0),
        ("knead", "right", 0),
        ("fold", "fine", 0.5),
        ("bake", "too early", 90),
        ("sell", "wrong", 80),
        ("idle", "stalling", 0),
    ],
)
def test_each_kind_of_verdict_and_its_cost(verdict, action, kind, loss):
    found = verdict("dough", action)
    assert (found.kind, found.loss, found.stake) == (kind, pytest.approx(loss), pytest.approx(80))


def test_what_was_best_earlier_in_the_episode_is_too_late(verdict):
    earlier = [Decision(1, ("knead",), ("prove",), Verdict("right"))]
    assert verdict("risen", "prove").kind == "wrong"
    found = verdict("risen", "prove", earlier)
    assert (found.kind, found.best_at, found.loss) == ("too late", 1, pytest.approx(10))


def test_a_choice_that_is_not_allowed_has_no_verdict(machine_file):
    domain = tutor.load(machine_file)
    assert judge(planner_for(domain), domain.state({"spares": 0}), domain.choice(["replace"])) is None


@pytest.mark.parametrize(
    ("losses", "expected"),
    [([], None), ([0, 0], 100), ([5, 0], 75), ([1e-6], 99), ([30, 0], 0), ([math.inf, 0], 0)],
)
def test_the_score_is_the_share_of_the_stakes_that_was_kept(losses, expected):
    decisions = [Decision(1, (), (), Verdict("wrong", loss, stake=10)) for loss in losses]
    assert score([*decisions, Decision(1, (), (), Verdict("wrong", 7, 10), scored=False)]) == expected


def test_only_the_plant_s_best_operating_point_is_a_settled_situation():
    plant = tutor.load("plant")
    settled = [name for name, each in plant.situations.items() if is_settled(planner_for(plant), each.state)]
    assert settled == ["normal_operation"]


def test_a_bad_state_that_tends_to_last_is_not_settled(machine_file):
    domain = tutor.load(machine_file)
    assert not is_settled(planner_for(domain), domain.situation("rush_hour").state)
    assert is_settled(planner_for(domain), domain.state({"wear": "new", "spares": 2}))
