"""How sound, level, truthful and quick degree plans are: `python -m benchmarks.degree [FOLDER]`.

FOLDER holds curriculum spreadsheets, at any depth. The bundled degree is always included.
"""

import argparse
import csv
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from statistics import fmean, median

import numpy as np

from tests.degree.planning.plan_checker import faults
from tests.degree.planning.random_edits import random_edit
from tutor.degree.audit import curriculum_of
from tutor.degree.compiler import compile_degree
from tutor.degree.curriculum import Curriculum
from tutor.degree.planning.alternatives import nearest
from tutor.degree.planning.edits import Edits
from tutor.degree.planning.odds import odds
from tutor.degree.planning.plan import Plan
from tutor.degree.planning.schedule import schedule, try_edit
from tutor.degree.student import Student, student_of
from tutor.errors import TutorError
from tutor.loading import load
from tutor.model.choices import is_legal
from tutor.model.domain import Domain
from tutor.model.variables import State
from tutor.planning.automatic import automatic_planner

WHOLE_DEGREE = 100  # credits
FULL_TIME = 12
# Balanced Academic Curriculum problems (CSPLib 30), by their files' names, with their terms.
BALANCING = {"bacp8": 8, "bacp10": 10}
PARTS = ("plans", "edits", "order", "odds", "speed")

Domains = dict[str, Domain]


def newcomer(domain: Domain) -> tuple[Curriculum, Student]:
    return curriculum_of(domain), student_of(domain, domain.start)


def first_plan(curriculum: Curriculum, student: Student) -> Plan:
    plan = schedule(curriculum, student)
    assert isinstance(plan, Plan), plan
    return plan


def loads(domain: Domain) -> list[float]:
    return [each.credits for each in first_plan(*newcomer(domain)).terms]


def spread(seconds: Sequence[float]) -> str:
    middle, most, worst = np.percentile(seconds, [50, 90, 100])
    return f"median {middle:.2f} s, nine in ten {most:.2f} s, worst {worst:.2f} s"


def plans(domains: Domains) -> None:
    faulty = [name for name, d in domains.items() if faults(*newcomer(d), (), first_plan(*newcomer(d)))]
    print(f"First plans that fail the checker: {len(faulty)} of {len(domains)}", *faulty)
    level = []
    for domain in domains.values():
        curriculum = curriculum_of(domain)
        unplaced = {name: replace(c, stated_term=None) for name, c in curriculum.courses.items()}
        if sum(found := loads(compile_degree(replace(curriculum, courses=unplaced)))) >= WHOLE_DEGREE:
            level.append(found)
    gaps = [max(each) - min(each) for each in level]
    print(
        f"With no Term column, {sum(min(each) >= FULL_TIME for each in level)} of {len(level)} whole"
        f" degrees have no term under {FULL_TIME} credits. The median gap from heaviest to lightest is"
        f" {median(gaps):g}, and it is at most 2 in {sum(gap <= 2 for gap in gaps)}."
    )
    for name in sorted(BALANCING.keys() & domains.keys()):
        found = loads(compile_degree(replace(curriculum_of(domains[name]), terms=BALANCING[name])))
        print(f"{name}: the heaviest of {len(found)} terms has {max(found):g} credits")


def edits(domains: Domains, count: int) -> None:
    """An edit's time includes its odds or, if it is impossible, its conflict and the nearest that works."""
    kept, refused, faulty = [], [], []
    for name, domain in domains.items():
        rng, (curriculum, student) = random.Random(name), newcomer(domain)
        plan, made = first_plan(curriculum, student), Edits()
        for _ in range(count):
            edit, start = random_edit(rng, curriculum, plan, made), time.process_time()
            if isinstance(found := try_edit(curriculum, student, made, edit), Plan):
                plan, made = found, (*made, edit)
                odds(curriculum, student, made)
                kept.append(time.process_time() - start)
                faulty += [f"{name}: {fault}" for fault in faults(curriculum, student, made, plan)]
            else:
                nearest(curriculum, student, made, edit)
                refused.append(time.process_time() - start)
    print(f"{len(kept)} random edits kept: {spread(kept)}. Faults: {len(faulty)}", *faulty, sep="\n  ")
    print(f"{len(refused)} refused: {spread(refused or [0])}")


def order(files: dict[str, Path], domains: Domains) -> None:
    same, within, tried = 0, 0, 0
    for name, path in files.items():
        with tempfile.TemporaryDirectory() as folder:
            shuffled = load(str(write_rows(Path(folder) / path.name, shuffled_rows(path))))
        one, other = odds(*newcomer(domains[name])), odds(*newcomer(shuffled))
        same += (is_same := loads(domains[name]) == loads(shuffled))
        within += (is_within := abs(one.on_time - other.on_time) <= one.margin)
        tried += 1
        if not (is_same and is_within):
            print(
                f"  {name}: {loads(domains[name])} at {one.on_time:.0%};",
                f"{loads(shuffled)} at {other.on_time:.0%}",
            )
    print(
        f"With the rows shuffled, {same} of {tried} keep their loads,",
        f"and {within} their chance within its margin",
    )


def shuffled_rows(path: Path) -> list[list[str]]:
    """Each run of a Curricular Analytics file's courses is shuffled in its place."""
    rows = list(csv.reader(path.read_text(encoding="utf-8-sig", errors="replace").splitlines()))
    runs = groupby(rows, lambda row: bool(row) and row[0].strip().isdigit())
    rng = random.Random(0)
    return [row for is_course, run in runs for row in sorted(run, key=lambda _: is_course * rng.random())]


def write_rows(path: Path, rows: Sequence[Sequence[object]]) -> Path:
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    return path


def asking_again(domain: Domain, students: int) -> Iterator[int]:
    """The terms that each student takes, solving afresh each term. The domain's own rules move them on."""
    curriculum, rng, model = (
        curriculum_of(domain),
        np.random.default_rng(99),
        automatic_planner(domain).simulated,
    )
    for _ in range(students):
        state: State = domain.start
        terms = 0
        while not domain.ended(state):
            coming = first_plan(curriculum, student_of(domain, state)).terms[0].courses
            choice = domain.choice(curriculum.courses[name].action for name in coming)
            assert is_legal(domain, state, choice)
            after = model.successors(state, choice)
            state = tuple(after.states[rng.choice(len(after.states), p=after.probabilities)].tolist())
            terms += 1
        yield terms


def truth(domains: Domains, students: int) -> None:
    for name, domain in domains.items():
        curriculum, student = newcomer(domain)
        stated, taken = odds(curriculum, student), list(asking_again(domain, students))
        share = fmean(terms <= student.target for terms in taken)
        print(
            f"{name}: stated {stated.on_time:.1%} on time in {stated.expected_terms:.2f} terms;"
            f" of {students} who ask again each term, {share:.1%}"
            f" (± {196 * (share * (1 - share) / students) ** 0.5:.1f}) in {fmean(taken):.2f}",
            flush=True,
        )


def large_catalogue(folder: Path) -> Path:
    """400 courses in 20 subjects, with 16 required and the rest chosen from eight lists."""
    rng, rows = random.Random(0), [["Code", "Title", "Credits", "Prerequisites", "Terms offered"]]
    subjects = [f"S{letter}" for letter in "ABCDEFGHIJKLMNOPQRST"]
    for subject in subjects:
        codes = [f"{subject} {100 * (1 + at // 5) + at}" for at in range(20)]
        for at, code in enumerate(codes):
            needs = rng.sample(codes[: at // 5 * 5], rng.randint(1, 2)) if at >= 5 else []
            season = rng.choice(["", "", "fall", "spring"])
            rows.append([code, f"Topics in {code}", "3", rng.choice([" and ", " or "]).join(needs), season])
    lists = [f"List {at}: 3 courses from {subjects[at]} *, {subjects[at + 8]} *" for at in range(1, 9)]
    lists += [f"Major: 16 courses from {subjects[0]} *", *(f"Optional: {each} *" for each in subjects[17:])]
    (folder / "lists.txt").write_text("\n".join(lists))
    catalogue, degree = write_rows(folder / "large.csv", rows), folder / "large.yaml"
    command(
        "import", "catalog", str(catalogue), "--requirements", str(folder / "lists.txt"), "-o", str(degree)
    )
    return degree


def command(*arguments: str) -> str:
    start = time.perf_counter()
    process = subprocess.Popen([sys.executable, "-m", "tutor", *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert not status, arguments
    seconds, busy = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    return f"{seconds:.2f} s ({busy:.2f} s of processor time), {usage.ru_maxrss / 1024:.0f} MB"


def speed() -> None:
    asked = ("what should I take?", "why?")
    print("The first plan and its why, from the command:", command("ask", "degree", *asked))
    with tempfile.TemporaryDirectory() as folder:
        print("The same for 400 courses:", command("ask", str(large_catalogue(Path(folder))), *asked))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("--only", choices=PARTS, nargs="+", default=PARTS)
    parser.add_argument("--every", type=int, default=1, help="use one curriculum in so many")
    parser.add_argument("--edits", type=int, default=6, help="for each curriculum")
    parser.add_argument("--students", type=int, default=1000, help="who ask again each term")
    parser.add_argument("--odds-of", nargs="+", help="curricula to follow them in; by default, five")
    options = parser.parse_args()
    files, domains = {}, {"degree": load("degree")}
    for path in sorted(options.folder.rglob("*.csv"))[:: options.every] if options.folder else ():
        try:
            domains[path.stem], files[path.stem] = load(str(path)), path
        except TutorError as error:
            print("Not read:", error)
    followed = options.odds_of or list(domains)[:: max(len(domains) // 5, 1)][:5]
    parts: dict[str, Callable[[], None]] = {
        "speed": speed,
        "plans": lambda: plans(domains),
        "edits": lambda: edits(domains, options.edits),
        "order": lambda: order(files, domains),
        "odds": lambda: truth({name: domains[name] for name in followed}, options.students),
    }
    for name in (name for name in parts if name in options.only):
        parts[name]()


if __name__ == "__main__":
    main()
