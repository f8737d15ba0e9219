import pytest

from tutor.dialogue.setup import Setup
from tutor.storage.session import Session
from tutor.ui.launch import chat_app

CATALOGUE = """Code,Title,Credits,Prerequisites,Term
CS 101,Programming,4,,1
ART 100,Drawing,4,,1
CS 102,Data Structures,4,CS 101,2
MUS 100,Listening,4,,2
"""


@pytest.fixture
def advising(running, tmp_path):
    (tmp_path / "small.csv").write_text(CATALOGUE)
    session = Session.start(Setup(str(tmp_path / "small.csv"), start="Fall 2027"), None)
    return session, running(chat_app(lambda: session), (80, 24))


def term_of(session, label):
    return next(c.heading for c in session.view().board.columns if label in [card.label for card in c.cards])


async def test_the_panel_shows_progress_and_the_plan_and_f3_the_state(advising):
    async with advising[1] as user:
        assert user.sees("0/16 cr") and user.sees("CS 102 Data Structures")
        await user.press("f3")
        assert user.sees("State")


async def test_a_course_is_moved_by_keys_as_if_typed_and_its_chain_is_lit(advising):
    session, app = advising
    async with app as user:
        await user.ask("show the board")
        await user.click("CS 101")
        assert user.sees("►CS 102") and not user.sees("►MUS 100") and user.sees("Opens CS 102")
        await user.click("ART 100")
        await user.press("enter", "right", "enter")
        assert session.turns[-1].question == "put ART 100 in spring 2028"
        assert term_of(session, "ART 100") == "Spring 2028" and user.sees("*ART 100")
        await user.press("u")
        assert term_of(session, "ART 100") == "Fall 2027"
        await user.press("escape")
        assert user.sees("Progress")


async def test_a_drag_that_breaks_a_rule_says_why(advising):
    session, app = advising
    async with app as user:
        await user.press("f10")
        y, line = next((y, line) for y, line in enumerate(user.lines) if "CS 102" in line)
        await user.pilot.mouse_down(offset=(line.index("CS 102"), y))
        await user.pilot.mouse_up(offset=(3, y))
        await user.settle()
        assert term_of(session, "CS 102") == "Spring 2028"
        assert "needs CS 101" in " ".join(" ".join(user.lines).split())
