from textual import events

from tutor.loading import load
from tutor.storage.store import Store
from tutor.ui.app import TutorApp
from tutor.ui.picker import Picker


async def test_starting_a_bundled_domain_in_a_situation(running, size):
    plant = load("plant")
    async with running(TutorApp(Picker), size) as user:
        assert user.sees("“why?”")
        await user.click("plant")
        assert user.sees(plant.title)
        await user.press("down", "enter")
        assert (user.session.setup.domain, user.session.setup.situation) == (
            "plant",
            next(iter(plant.situations)),
        )


async def test_opening_a_file_and_training_on_it(running, size, machine_file):
    async with running(TutorApp(Picker), size) as user:
        for name, shown in (("missing.yaml", "can't be opened"), (f"'{machine_file}'", "Rush hour")):
            await user.press("home", "down", "enter")
            user.app.post_message(events.Paste(name))
            await user.press("enter")
            assert user.sees(shown)
        await user.press("end", "enter", "enter")
        assert user.session.setup.train and user.session.title.startswith("A press")


async def test_deleting_and_resuming_saved_conversations(running, size, open_machine):
    open_machine().ask("options")
    open_machine().ask("why?")
    async with running(TutorApp(Picker), size) as user:
        await user.click("saved chats")
        await user.press("delete", "enter")
        assert len(Store().conversations()) == 2
        await user.press("delete", "down", "enter")
        assert [saved.first_question for saved in Store().conversations()] == ["options"]
        await user.press("enter")
        assert user.asked == ["options"] and user.sees("goes on where")


async def test_the_theme_is_remembered(running, size):
    async with running(TutorApp(Picker), size, settled=False) as user:
        assert user.app.current_theme.dark
        await user.pilot.press("ctrl+t")
    assert not TutorApp(Picker).current_theme.dark
