import pytest

from tutor.ui.completion import Names

NAMES = Names(["drum pressure", "decrease steam flow", "steam flow", "CS 374", "CS 357"])


@pytest.mark.parametrize(
    ("line", "finished"),
    [
        ("why not dec", ["why not decrease steam flow"]),
        ("why not decrease ste", ["why not decrease steam flow"]),
        ("cs 3", ["CS 357", "CS 374"]),
        ("what is pres", ["what is drum pressure"]),
        ("what is drum pres", ["what is drum pressure"]),
        ("why 37", ["why CS 374"]),
        ("why ", []),
        ("zebra", []),
    ],
)
def test_completion(line, finished):
    assert NAMES.complete(line) == finished


def test_only_a_whole_name_is_known():
    assert "cs 374" in NAMES and "cs 3" not in NAMES
