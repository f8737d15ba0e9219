"""Learners who know some of the plant's actions, and not others."""

import random
from collections import Counter

import pytest

import tutor
from tutor.dialogue.training.learner import Learner
from tutor.dialogue.training.trainer import Trainer
from tutor.planning.automatic import planner_for


@pytest.fixture(scope="module")
def plant():
    return tutor.load("plant")


def ranked(trainer):
    domain = trainer.domain
    state = domain.state(dict(trainer.position.talk.where.real.values))
    return [domain.names(option.choice)[0] for option in planner_for(domain).rank(state).options]


def practise(trainer, knows, decisions):
    """Plays the best action where `knows` it, and otherwise the worst. Gives the levels passed through."""
    levels = [trainer.view().level]
    for _ in range(decisions):
        if trainer.position.drill.over:
            trainer.ask("next")
        best, *_, worst = ranked(trainer)
        trainer.ask(best if knows(best) else worst)
        if trainer.position.talk.level != levels[-1]:
            levels.append(trainer.position.talk.level)
    return levels


def test_the_level_rises_with_skill_and_falls_without_it(plant):
    trainer = Trainer(plant)
    assert practise(trainer, lambda _: True, 25) == ["novice", "intermediate", "advanced"]
    assert practise(trainer, lambda _: False, 15) == ["advanced", "intermediate", "novice"]


def test_a_guesser_stays_a_novice(plant):
    chance = random.Random(0)
    assert practise(Trainer(plant), lambda _: chance.random() < 0.4, 60) == ["novice"]


def test_a_level_that_the_user_set_stays(plant):
    assert practise(Trainer(plant, level="novice"), lambda _: True, 25) == ["novice"]
    trainer = Trainer(plant, learner=Learner("intermediate"))
    trainer.ask("advanced")
    assert practise(trainer, lambda _: False, 15) == ["advanced"]


@pytest.mark.parametrize(
    "weak", ["increase_steam", "decrease_steam", "increase_feed_water", "decrease_feed_water"]
)
def test_practice_goes_to_the_weak_action(plant, weak):
    trainer, tested = Trainer(plant), Counter()
    practise(trainer, lambda best: best != weak, 40)
    for _ in range(10):
        trainer.ask("next")
        tested[ranked(trainer)[0]] += 1
        practise(trainer, lambda best: best != weak, 1)
    assert tested[weak] >= 7


def test_practice_goes_to_the_weak_variable(plant):
    names = [*plant.action_at, *plant.column_at]
    for weak in ("pd", "fms"):
        learner = Learner(decisions=20, mastery=tuple((name, 20 if name == weak else 90) for name in names))
        trainer = Trainer(plant, learner=learner)
        trainer.ask(ranked(trainer)[0])
        assert weak in trainer.marks[0].concepts
