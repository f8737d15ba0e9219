"""Long work: its progress, stopping it, and leaving in the middle of it."""

import pytest

from tutor.ui.launch import chat_app


async def test_typing_and_resizing_go_on_during_a_solve_and_esc_stops_it(chatting, gate, size):
    async with chatting() as user:
        user.session.ask = gate.before(user.session.ask)
        await user.send("set wear to broken")
        await user.send("why?")
        await user.until(lambda: user.sees("Solving… 50%") and user.sees("1 waiting"))
        await user.pilot.resize_terminal(size[0] + 9, size[1] + 2)
        await user.pilot.press("h", "i")
        assert user.sees("> hi")
        await user.press("escape")
        assert user.sees("Stopped. Nothing has changed.") and not user.sees("> why?")
        gate.opened.set()
        await user.ask("options")
        assert user.asked == ["options"]
        assert user.session.view().readings[0].value == "worn"


async def test_questions_typed_while_the_domain_loads_are_answered_in_order(
    running, open_machine, gate, size
):
    async with running(chat_app(gate.before(open_machine)), size, settled=False) as user:
        await user.send("why?")
        await user.send("options")
        gate.opened.set()
        await user.settle()
        assert user.asked == ["why?", "options"]


async def test_an_answer_comes_into_view_after_a_resize_during_its_solve(running, open_machine, gate):
    async with running(chat_app(open_machine), (60, 20)) as user:
        await user.ask("why?")
        user.session.ask = gate.before(user.session.ask)
        await user.send("options")
        await user.pilot.resize_terminal(60, 22)
        gate.opened.set()
        await user.settle()
        assert user.sees("> options") and not user.app.screen.stage.chat_log.lines_below


async def test_a_stopped_question_of_a_transcript_comes_up_again(chatting, gate):
    async with chatting(["why?", "options"]) as user:
        user.session.ask = gate.before(user.session.ask)
        await user.press("enter", "enter", "escape")
        assert user.sees("Enter asks 1 of 2")


async def test_a_stopped_view_leaves_no_stale_panel(running, open_machine, gate):
    async with running(chat_app(open_machine), (120, 36)) as user:
        user.session.view = gate.before(user.session.view)
        await user.send("set wear to broken")
        await user.until(gate.reached.is_set)
        await user.press("escape")
        assert not user.sees("Choices") and user.sees("The panel comes back")


async def test_an_answer_never_follows_the_user_to_another_screen(running, open_machine, gate):
    async with running(chat_app(open_machine), (80, 24)) as user:
        chat = user.app.screen
        user.session.ask = gate.before(user.session.ask, stoppable=False)
        await user.send("why?")
        await user.until(gate.reached.is_set)
        said = list(chat.stage.chat_log.entries)
        await user.pilot.press("ctrl+o")
        gate.opened.set()
        await user.settle()
        assert user.sees("Ask the tutor") and chat.stage.chat_log.entries == said


@pytest.mark.parametrize("keys", [[*"quit", "enter"], ["ctrl+q"], ["ctrl+c", "ctrl+c"]], ids=" ".join)
async def test_leaving_waits_for_no_solve(chatting, gate, keys):
    async with chatting() as user:
        user.session.ask = gate.before(user.session.ask, stoppable=False)
        await user.send("why?")
        await user.until(gate.reached.is_set)
        await user.pilot.press(*keys[:-1])
        assert user.app.return_code is None
        await user.pilot.press(keys[-1])
        await user.until(lambda: user.app.return_code == 0)


async def test_a_fault_in_an_answer_does_not_end_the_app(running, open_machine):
    async with running(chat_app(open_machine), (120, 36)) as user:
        user.session.ask = lambda question: 1 / 0
        await user.ask("why?")
        assert user.sees("ZeroDivisionError") and user.app.is_running


async def test_a_quiz_goes_on_with_the_trainer(running, open_machine):
    async with running(chat_app(open_machine), (120, 36)) as user:
        assert user.sees("Choices, in points")
        await user.ask("quiz me")
        assert user.session.setup.train and user.sees("episode 1") and not user.sees("Choices, in points")
