import pytest

from tests.talking import domain
from tutor.degree.curriculum import Course
from tutor.degree.wording.course_names import course_names
from tutor.language.grammar import as_verb_phrase, listing
from tutor.language.wording.conditions import describe
from tutor.language.words import Words
from tutor.model.reader import parse_domain


@pytest.mark.parametrize(
    ("condition", "text"),
    [
        ("stock > 0", "stock above 0"),
        ("not stock < 3", "stock at least 3"),
        ("1 <= stock <= 3", "stock from 1 to 3"),
        ("heat != warm", "heat cold or hot"),
        ("heat <= warm and open", "heat at most warm and “open” true"),
        ("not (open or stock == 0)", "“open” false and stock above 0"),
        ("open and (stock == 1 or heat == hot)", "“open” true and (stock at 1 or heat hot)"),
        ("stock + spare > 4", "stock + spare above 4"),
        ("step >= 1", "day 2 or 3"),
        ("weekday", "weekday (day 1 or 2)"),
    ],
)
def test_conditions(condition, text):
    model = parse_domain(f"""
        horizon: 3
        step_name: day
        variables: {{stock: {{range: [0, 5]}}, spare: {{range: [0, 5]}}, heat: [cold, warm, hot], open: bool}}
        define: {{weekday: step < 2}}
        actions: {{sell: {{when: "{condition}"}}}}
    """)
    assert describe(Words(model), model.rules.actions[0].when) == text


@pytest.mark.parametrize(
    ("label", "phrase"),
    [
        ("Replace the bearing", "replace the bearing"),
        ("scuttle the ship", "scuttle the ship"),
        ("left", "go left"),
        ("a1", "choose “a1”"),
        ("emergency shutdown", "choose “emergency shutdown”"),
    ],
)
def test_any_label_can_follow_you(label, phrase):
    assert as_verb_phrase(label) == phrase


@pytest.mark.parametrize(
    ("other", "phrase"),
    [
        ((0, 3), "take graphics instead of databases"),
        ((0,), "leave out databases"),
        ((0, 2, 3), "also take graphics"),
        ((3, 4), "take graphics and capstone"),
        ((), "do nothing"),
    ],
)
def test_a_choice_as_a_change_to_another(other, phrase):
    assert Words(domain("electives")).instead(other, (0, 2)) == phrase


def test_identical_slots_are_said_once():
    slots = [Course(f"slot{at}", f"take{at}", slot="Breadth") for at in range(2)]
    assert (
        course_names([Course("cs1", "take_cs1", code="CS 1"), *slots]) == "CS 1 and any two breadth courses"
    )


def test_a_long_list_is_cut_short():
    assert listing("abcdef", most=2) == "a, b and 4 more"
