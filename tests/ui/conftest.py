import asyncio
import gc
import threading
from contextlib import asynccontextmanager

import pytest

from tutor.dialogue.setup import Setup
from tutor.progress import checkpoint
from tutor.storage.session import Session
from tutor.storage.store import Store
from tutor.ui.launch import chat_app


class User:
    """Drives the app with keys and clicks, and reads what is on its screen."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    def sees(self, words):
        return any(words in line for line in self.lines)

    @property
    def session(self):
        return self.app.screen.talk.session

    @property
    def asked(self):
        return [turn.question for turn in self.session.turns[1:]]

    async def until(self, condition):
        async with asyncio.timeout(30):
            while not condition():
                await asyncio.sleep(0.01)

    async def settle(self):
        """Each pause lets every message travel one step, however busy the machine is."""
        calm = 0
        while calm < 5:
            await self.pilot.pause(0)
            calm = 0 if self.app.work_thread.jobs else calm + 1
            await self.until(lambda: not self.app.work_thread.jobs)

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.settle()

    async def send(self, question):
        self.app.screen.prompt.value = question
        await self.pilot.press("enter")

    async def ask(self, question):
        await self.send(question)
        await self.settle()

    async def click(self, words, skip=0):
        y, line = next((y, line) for y, line in enumerate(self.lines) if words in line)
        await self.pilot.click(offset=(line.index(words) + skip, y))
        await self.settle()


@pytest.fixture(params=[(60, 20), (120, 36)], ids=["small", "large"])
def size(request):
    return request.param


@pytest.fixture
def running():
    @asynccontextmanager
    async def run(app, size, settled=True):
        async with app.run_test(size=size, notifications=True) as pilot:
            user = User(pilot)
            if settled:
                await user.settle()
            yield user

    return run


@pytest.fixture
def open_machine(machine_file):
    return lambda **options: Session.start(Setup(str(machine_file), **options), Store())


@pytest.fixture
def chatting(running, open_machine, size):
    """The app, talking about the press."""
    return lambda questions=None, **options: running(
        chat_app(lambda: open_machine(**options), questions), size
    )


class Gate:
    """Makes a session's method into long work, which goes on until it is stopped or let through."""

    def __init__(self):
        self.reached, self.opened = threading.Event(), threading.Event()

    def before(self, method, stoppable=True):
        def held(*arguments):
            self.reached.set()
            while not self.opened.wait(0.01):
                if stoppable:
                    checkpoint("solving", 0.5)
            return method(*arguments)

        return held


@pytest.fixture
def gate():
    gate = Gate()
    yield gate
    gate.opened.set()


@pytest.fixture(autouse=True)
def few_collections():
    """Drawing makes so many short-lived objects that collecting them would take much of these tests' time."""
    usual = gc.get_threshold()
    gc.set_threshold(100_000)
    yield
    gc.set_threshold(*usual)
