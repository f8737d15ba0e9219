import pytest

CLARITY = {"none": 0, "hint": 1, "instruction": 2, "video": 3}
PROMPTS = {"hint": 1, "tell": 2, "show": 3}


@pytest.mark.parametrize(
    ("situation", "action"),
    [
        (None, "hint_soap"),
        ("good_day", "wait"),
        ("lost_at_the_start", "hint_tap_on"),
        ("hint_missed", "tell_rinse"),
        ("words_not_working", "show_dry"),
        ("tap_left_running", "hint_tap_off"),
        ("nothing_works", "call_carer"),
    ],
)
def test_the_advice_in_each_situation(advice, situation, action):
    assert advice("handwashing", situation) == [action]


def test_a_person_who_knows_what_to_do_is_left_to_it_and_a_lost_one_never_is(policy):
    for state, action in policy("handwashing"):
        if state["awareness"] != "medium":
            assert (action == "wait") == (state["awareness"] == "high"), state


def test_each_prompt_is_one_level_clearer_than_the_one_just_missed(policy):
    for state, action in policy("handwashing"):
        if clarity := PROMPTS.get(action.split("_")[0]):
            assert clarity == CLARITY[state["missed_prompt"]] + 1, state


def test_the_carer_is_called_only_when_prompts_are_used_up_or_unlikely_to_be_followed(policy):
    for state, action in policy("handwashing"):
        if action == "call_carer":
            assert state["missed_prompt"] == "video" or state["responsiveness"] == "low", state
