"""How quickly the app starts, answers keys, and leaves: `python -m benchmarks.app`."""

import asyncio
import os
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.terminal import terminal
from tutor.dialogue.setup import Setup
from tutor.storage.session import Session
from tutor.storage.store import Store
from tutor.ui.chat_screen import ChatScreen
from tutor.ui.launch import chat_app

RUNS = 5
QUESTIONS = ("why?", "what are my options?", "what matters most?", "what is the plan?", "why not do nothing?")
PAINTED = "F1 Help"
MACHINES = 18

Row = tuple[str, str, str]


def seconds_until(words: str, *arguments: str) -> float:
    times = []
    for _ in range(RUNS):
        start = time.perf_counter()
        with terminal(*arguments) as screen:
            screen.wait_for(words)
            times.append(time.perf_counter() - start)
    return median(times)


def starting() -> Iterator[Row]:
    yield "First paint of the picker", f"{seconds_until(PAINTED):.2f} s", "0.6 s"
    for domain in ("plant", "advising"):
        yield f"First paint of `mdp-tutor {domain}`", f"{seconds_until(PAINTED, domain):.2f} s", "0.6 s"
        yield f"First recommendation for `{domain}`", f"{seconds_until('F5 ', domain):.2f} s", ""


def resuming() -> Iterator[Row]:
    session = Session.start(Setup("plant"), Store())
    for question in QUESTIONS:
        session.ask(question)
    session.turns += session.turns[1:] * (5000 // len(QUESTIONS) - 1)
    session.ask("why?")
    yield "Resuming 5,000 turns, until ready", f"{seconds_until('F5 ', 'resume'):.2f} s", ""


async def turn_seconds(turns: int) -> list[float]:
    """The processor time of each turn: answered, saved and drawn."""
    app = chat_app(lambda: Session.start(Setup("plant"), Store()))
    times = []
    async with app.run_test(size=(140, 45)) as pilot:
        screen = app.screen
        assert isinstance(screen, ChatScreen)
        await app.workers.wait_for_complete()
        for turn in range(turns):
            start = time.process_time()
            screen.ask(QUESTIONS[turn % len(QUESTIONS)])
            await app.workers.wait_for_complete()
            await pilot.pause()
            times.append(time.process_time() - start)
    return times


def long_conversation() -> Iterator[Row]:
    times = asyncio.run(turn_seconds(509))
    for first, target in ((5, ""), (500, "as turns 5 to 14")):
        each = median(times[first - 1 : first + 9])
        yield f"Turns {first} to {first + 9}, processor time of each", f"{each * 1000:.0f} ms", target


def ring_of_machines(count: int) -> str:
    """A domain that takes many seconds to solve: each machine fails more often if its neighbour has."""
    at = range(count)
    return "\n".join(
        [
            "format: 1\ndiscount: 0.99\nvariables:",
            *(f"  m{i}: bool" for i in at),
            "dynamics:",
            *(f"  m{i}: {{true: 0.05 + m{i} * (0.5 + 0.4 * m{(i + 1) % count}), false: rest}}" for i in at),
            "actions:",
            *(f"  reboot{i}: {{effects: {{m{i}: true}}}}" for i in at),
            "rewards:",
            *(f"  running{i}: [{{if: m{i}, reward: {1 + i / count}}}]" for i in at),
        ]
    )


def during_a_solve(folder: Path) -> Iterator[Row]:
    path = folder / "ring.yaml"
    path.write_text(ring_of_machines(MACHINES))
    waits, typed = [], ""
    with terminal(str(path)) as screen:
        screen.wait_for("Esc stops")
        for key in "XYZ" * 20:
            typed += key
            start = time.perf_counter()
            screen.type(key)
            screen.wait_for(typed)
            waits.append(time.perf_counter() - start)
            time.sleep(0.04)
        screen.type("")
        screen.wait_for("Esc stops")  # or the solve was over too soon to be a test
        start = time.perf_counter()
        screen.type("\x11")
        screen.finish()
        leaving = time.perf_counter() - start
    yield "Key to screen during a solve, median", f"{median(waits) * 1000:.0f} ms", "no stall"
    yield f"Key to screen during a solve, worst of {len(waits)}", f"{max(waits) * 1000:.0f} ms", "no stall"
    yield "Ctrl+Q to the shell during a solve", f"{leaving:.2f} s", "at once"


def main() -> None:
    print("| The app | Measured | Target |\n| --- | --- | --- |")
    with TemporaryDirectory() as folder:
        os.environ["MDP_TUTOR_HOME"] = folder
        # An installed package is compiled already. Here the first run does that, and the median drops it.
        os.environ["PYTHONPYCACHEPREFIX"] = folder
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        for rows in (starting(), during_a_solve(Path(folder)), long_conversation(), resuming()):
            for row in rows:
                print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
