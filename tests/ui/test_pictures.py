import pytest

from tutor.language.blocks import Balance, Bar, Bars, Diagram, Stop, Table, Timeline
from tutor.ui.pictures import draw

LONG = "take Numerical Methods together with 日本語 Algorithms"


def plain(block, width):
    return [line.plain.rstrip() for line in draw([block], width)]


def test_a_ranking_shows_its_best_and_every_length_without_colour():
    bars = Bars((Bar("replace", 1, "52.1", marked=True), Bar("run", 0.5, "49.0"), Bar("order", 0.001, "3.2")))
    assert plain(bars, 25) == [
        "► replace ▆▆▆▆▆▆▆▆▆▆ 52.1",
        "  run     ▆▆▆▆▆      49.0",
        "  order   ▆           3.2",
    ]


def test_a_balance_puts_each_bar_on_the_side_that_it_favours():
    balance = Balance("run", "replace", (Bar("deadline", 1, "+1.0"), Bar("output", -0.5, "−0.5")))
    heading, deadline, output = plain(balance, 36)
    assert heading.strip() == "◄ run │ replace ►"
    assert "│" + "▆" * 10 in deadline and " " + "▆" * 5 + "│ " in output
    assert heading.index("│") == deadline.index("│") == output.index("│")


@pytest.mark.parametrize("width", [26, 43, 58, 100])
@pytest.mark.parametrize(
    "block",
    [
        f"{LONG}\n- {LONG}",
        Bars((Bar(LONG, 1, "−12.25", marked=True), Bar("wait", 0, "±0.1")), numbered=True),
        Balance(LONG, LONG, (Bar(LONG, -1, "−1.5"),)),
        Timeline((Stop("Term 1", LONG, LONG), Stop("Term 2", "wait"))),
        Table(("Choice", "Value"), ((LONG, "1.5"), ("wait", "22.0"))),
    ],
    ids=lambda block: type(block).__name__,
)
def test_every_picture_fits_its_width_and_loses_no_word(block, width):
    lines = draw([block], width)
    assert max(line.cell_length for line in lines) <= width
    assert set(LONG.split()) <= {word for line in lines for word in line.plain.split()}


def test_a_diagram_keeps_its_layout_and_lights_without_colour():
    first, second = draw([Diagram((("[a]--", False), ("worn", True), ("\n   |", False)))], 4)
    assert (first.plain, second.plain) == ("[a]--worn", "   |")
    assert [first.plain[span.start : span.end] for span in first.spans if "reverse" in span.style] == ["worn"]


def test_a_course_code_is_not_split():
    assert plain("first take CS 374", 15) == ["first take", "CS 374"]


def test_a_long_label_takes_the_whole_width():
    bars = Bars((Bar("CS 100, CS 125, MATH 220 and any elective", 1, "8.1", marked=True),))
    assert plain(bars, 30) == ["► CS 100, CS 125, MATH 220 and", "  any elective       ▆▆▆▆▆ 8.1"]
