import pytest

from tutor.dialogue.training.learner import HINTED, RIGHT, WRONG, Learner, Mark
from tutor.errors import TutorError


def after(credits, learner=None):
    learner = learner or Learner()
    for credit in credits:
        learner = learner.after(Mark(credit, ("run", "wear")))
    return learner


@pytest.mark.parametrize(
    ("credits", "percent"),
    [([], 50), ([RIGHT], 67), ([WRONG], 33), ([HINTED], 50), ([RIGHT, RIGHT], 78), ([RIGHT, WRONG], 45)],
)
def test_mastery_moves_a_third_of_the_way(credits, percent):
    learner = after(credits)
    assert [learner.mastery_of(name) for name in ("run", "wear", "order")] == [percent, percent, 50]


def test_the_level_rises_on_nine_right_of_ten_and_then_counts_afresh():
    assert after([RIGHT] * 4 + [WRONG] + [RIGHT] * 4).level == "novice"
    assert after([RIGHT] * 4 + [WRONG] + [RIGHT] * 5).level == "intermediate"
    assert after([RIGHT] * 17).level == "intermediate"
    assert after([RIGHT] * 18).level == after([RIGHT] * 99).level == "advanced"


def test_the_level_falls_on_six_wrong_of_ten():
    expert = Learner("advanced")
    assert after([WRONG, RIGHT] * 20, expert).level == "advanced"
    assert after([WRONG] * 6, expert).level == "intermediate"
    assert after([WRONG] * 99, expert).level == "novice"


def test_leaning_on_hints_moves_no_level():
    assert after([HINTED] * 30, Learner("intermediate")).level == "intermediate"


def test_the_text_form_comes_back_the_same():
    learner = after([RIGHT, WRONG]).after(Mark(HINTED, ("a,b=c & é",)))
    assert Learner.from_text(learner.as_text()) == learner
    assert Learner.from_text(Learner().as_text()) == Learner()


@pytest.mark.parametrize("text", ["", "expert:1:2:", "novice:1:3:", "novice:1:2:run=101", "novice:1:2:run"])
def test_a_bad_text_form_is_refused(text):
    with pytest.raises(TutorError, match="must look like"):
        Learner.from_text(text)
