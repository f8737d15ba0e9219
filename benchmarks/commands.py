"""The processor time of each command, at the usual size and at ten times it.

python -m benchmarks.commands [WORD...]

Only the rows whose titles hold one of the words are run. It needs the `rddl` extra.
"""

import csv
import os
import shlex
import subprocess
import sys
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import tutor
from benchmarks import cohort, large_inputs

TURNS = ("why?", "what are my options?", "do it", "what matters most?", "why not do nothing?")
IMPORTING = "import catalog 400.csv --requirements 400.txt -o 400.yaml"
# What is timed, the command's arguments, and how many turns are typed into it.
WORK = (
    ("`ask plant why?`", "ask plant why?", 0),
    ("`ask advising why?`", "ask advising why?", 0),
    ("`ask degree why?`", "ask degree why?", 0),
    ("… on 400 courses", "ask 400.yaml why?", 0),
    ("… with 2,000 frames", "ask frames.yaml why?", 0),
    ("… on RDDL's Wildfire 1", "ask wildfire.yaml why?", 0),
    ("… on RDDL's AcademicAdvising 2", "ask academic.yaml why?", 0),
    ("`check plant`", "check plant", 0),
    ("`check advising`", "check advising", 0),
    ("`check degree`", "check degree", 0),
    ("`import catalog`, 40 courses", "import catalog 40.csv -o 40.yaml", 0),
    ("`import catalog`, 400 courses", IMPORTING, 0),
    ("… with 100,000 history rows", f"{IMPORTING} --history history.csv", 0),
    ("Line mode, 500 turns, stored", "plant --plain", 500),
    ("Line mode, 5,000 turns, stored", "plant --plain", 5_000),
    ("`resume` of the 5,000 turns", "resume 2 --plain", 1),
    ("`export` of the 5,000 turns", "export 2 -o talk.txt", 0),
    ("`replay` of the 5,000 turns", "replay talk.txt", 0),
    ("`train` in line mode, 500 turns", "train plant --plain", 500),
    ("`advise`, 50 students", "advise degree 50-students.csv -o advice.csv", 0),
    ("`advise`, 500 students", "advise degree 500-students.csv -o advice.csv", 0),
)
# These make inputs, and compile the modules, as an installation would have.
PREPARATION = (
    IMPORTING,
    "import rddl Wildfire_MDP_ippc2014 1 -o wildfire.yaml",
    "import rddl AcademicAdvising_MDP_ippc2014 2 -o academic.yaml",
    "ask plant why?",
    "ask degree why?",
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
    for students in (50, 500):
        with (folder / f"{students}-students.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows(
                [cohort.HEADER, *cohort.synthetic_records(tutor.load("degree"), students)]
            )


def run(arguments: str, turns: int, folder: Path) -> tuple[float, float]:
    """Processor seconds over all its processes, and the peak megabytes of the largest process."""
    typed = folder / "typed.txt"
    typed.write_text("".join(f"{line}\n" for line in islice(cycle(TURNS), turns)), encoding="utf-8")
    command = [sys.executable, "-m", "tutor", *shlex.split(arguments)]
    environment = os.environ | {"MDP_TUTOR_HOME": str(folder / "home"), "PYTHONPYCACHEPREFIX": str(folder)}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    with typed.open() as stdin:
        process = subprocess.Popen(
            command, cwd=folder, env=environment, stdin=stdin, stdout=subprocess.DEVNULL
        )
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"mdp-tutor {arguments} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def rows(words: Sequence[str] = ()) -> Iterator[str]:
    yield "| Command | Time | Memory |\n| --- | ---: | ---: |"
    with TemporaryDirectory() as scratch:
        write_inputs(folder := Path(scratch))
        for arguments in PREPARATION:
            run(arguments, 0, folder)
        for what, arguments, turns in WORK:
            if not words or any(word in what for word in words):
                took, megabytes = run(arguments, turns, folder)
                yield f"| {what} | {took:.2f} s | {megabytes:,.0f} MB |"


if __name__ == "__main__":
    for row in rows(sys.argv[1:]):
        print(row, flush=True)
