"""Each command, at the usual size and at ten times it: `python -m benchmarks.commands`."""

import csv
import os
import shlex
import subprocess
import sys
import time
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import tutor
from benchmarks import cohort, large_inputs

TURNS = ("why?", "what are my options?", "do it", "what matters most?", "why not do nothing?")
# What is timed, the command's arguments, and how many turns are typed into it.
WORK = (
    ("`ask` on `plant`", "ask plant why?", 0),
    ("`ask` on `advising`", "ask advising why?", 0),
    ("`ask --json` on `advising`", "ask advising why? --json", 0),
    ("`ask` on `degree`: advice and why", "ask degree 'what should I do?' why?", 0),
    ("`ask` with 2,000 frames", "ask frames.yaml why? 'what is unit 1999' 'more detail'", 0),
    ("`check` on `plant`", "check plant", 0),
    ("`check` on `advising`", "check advising", 0),
    ("`check` on `degree`", "check degree", 0),
    ("`import catalog`, 40 courses", "import catalog 40.csv -o 40.yaml", 0),
    ("`import catalog`, 400 courses", "import catalog 400.csv --requirements 400.txt -o 400.yaml", 0),
    (
        "… with 100,000 history rows",
        "import catalog 400.csv --requirements 400.txt --history history.csv -o h.yaml",
        0,
    ),
    ("`ask` on the 40 courses: advice and why", "ask 40.csv 'what should I do?' why?", 0),
    ("`ask` on the 400 courses: advice and why", "ask 400.yaml 'what should I do?' why?", 0),
    ("Line mode, 500 turns, stored", "plant --plain", 500),
    ("Line mode, 5,000 turns, stored", "plant --plain", 5_000),
    ("`resume` of the 5,000 turns", "resume 2 --plain", 1),
    ("`export` of them as a page", "export 2 -o talk.html", 0),
    ("`export` of them as a transcript", "export 2 -o talk.txt", 0),
    ("`replay` of that transcript", "replay talk.txt", 0),
    ("`train` in line mode, 500 turns", "train plant --plain", 500),
    ("`advise`, 500 students", "advise degree 500-students.csv -o advice.csv", 0),
    ("`advise`, 5,000 students", "advise degree 5000-students.csv -o advice.csv", 0),
)


def write_inputs(folder: Path) -> None:
    texts = {
        "40.csv": large_inputs.catalogue(40),
        "400.csv": large_inputs.catalogue(400),
        "400.txt": large_inputs.requirements(400),
        "history.csv": large_inputs.history(400, 100_000),
        "frames.yaml": large_inputs.with_many_frames(2_000),
    }
    for name, text in texts.items():
        (folder / name).write_text(text, encoding="utf-8")
    for students in (500, 5_000):
        with (folder / f"{students}-students.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows(
                [cohort.HEADER, *cohort.synthetic_records(tutor.load("degree"), students)]
            )


def run(arguments: str, turns: int, folder: Path) -> tuple[float, float]:
    """Seconds, and the peak megabytes of the largest process."""
    typed = folder / "typed.txt"
    typed.write_text("".join(f"{line}\n" for line in islice(cycle(TURNS), turns)), encoding="utf-8")
    command = [sys.executable, "-m", "tutor", *shlex.split(arguments)]
    environment = os.environ | {"MDP_TUTOR_HOME": str(folder / "home")}
    start = time.perf_counter()
    with typed.open() as stdin:
        process = subprocess.Popen(
            command, cwd=folder, env=environment, stdin=stdin, stdout=subprocess.DEVNULL
        )
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"mdp-tutor {arguments} failed")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def rows(leaving_out: list[str]) -> Iterator[str]:
    yield "| Command | Time | Memory |\n| --- | ---: | ---: |"
    with TemporaryDirectory() as scratch:
        write_inputs(Path(scratch))
        for what, arguments, turns in WORK:
            if not any(word in what for word in leaving_out):
                took, megabytes = run(arguments, turns, Path(scratch))
                yield f"| {what} | {took:.2f} s | {megabytes:.0f} MB |"


if __name__ == "__main__":
    # Arguments name rows to leave out, such as: students
    for row in rows(sys.argv[1:]):
        print(row, flush=True)
