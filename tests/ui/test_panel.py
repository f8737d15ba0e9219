from tutor.dialogue.setup import Setup
from tutor.storage.session import Session
from tutor.ui.launch import chat_app


async def test_the_panel_marks_what_matters_and_asks_about_a_choice(chatting, size):
    async with chatting() as user:
        assert user.sees("Choices") == (size[0] >= 80)
        await user.press("f2")
        assert user.sees("► spare bearings") and user.sees("► replace the") and user.sees("[ store: 1 ]")
        await user.click("keep running ")
        assert user.asked == ["why not keep running?"] and user.sees("> why not keep running?")


async def test_changing_the_state_in_the_panel(chatting):
    async with chatting() as user:
        await user.press("f3")
        await user.click("bearing wear ")
        assert user.sees("worn  now")
        await user.press("down", "enter")
        assert user.asked == ["set wear to broken"]
        await user.press("f3")
        assert any("bearing wear" in line and "broken" in line for line in user.lines)
        await user.press("w", "h")
        assert user.app.screen.prompt.value == "wh"


async def test_changing_a_supposed_state_leaves_the_real_one_alone(running, open_machine):
    async with running(chat_app(open_machine), (120, 36)) as user:
        user.app.screen.ask("what if spares were 2?")
        await user.settle()
        await user.click("bearing wear ")
        await user.press("down", "enter")
        assert user.asked[-1] == "what if wear were broken?" and user.sees("if broken")
        assert user.session.ask("back to the real situation").state["wear"] == "worn"


async def test_a_click_on_the_menu_sends_that_choices_own_number(running, machine_file):
    setup = Setup(str(machine_file), (("spares", "0"),), train=True)
    async with running(chat_app(lambda: Session.start(setup, None)), (120, 36)) as user:
        await user.click("3 order a spare")
        assert user.asked == ["3"]


async def test_a_number_from_a_long_range_is_typed_and_checked(running, machine_file, open_machine):
    machine_file.write_text(machine_file.read_text().replace("[0, 2]", "[0, 40]"))
    async with running(chat_app(open_machine), (120, 36)) as user:
        await user.click("► spare bearings")
        await user.press("9", "9", "enter")
        assert user.sees("! spares must be a whole number from 0 to 40")
        await user.press("backspace", "enter")
        assert user.asked == ["set spares to 9"]


async def test_f2_goes_round_and_the_panel_follows_the_width(running, open_machine):
    async with running(chat_app(open_machine), (100, 30)) as user:
        places = []
        for _ in range(3):
            await user.press("f2")
            places.append(user.app.screen.stage.place)
        assert places == ["whole", "hidden", "beside"]
        for size, shown in (((60, 20), False), ((8, 3), False), ((80, 24), True)):
            await user.pilot.resize_terminal(*size)
            await user.settle()
            assert user.sees("Choices") == shown
