"""How long importing and advising take, up to ten times the usual size: `python -m benchmarks.catalog`."""

import argparse
import csv
import random
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

import tutor
from benchmarks.cohort import HEADER, synthetic_records
from tutor.dialogue.cohort import advise_cohort
from tutor.importers.catalog import Options, import_catalog
from tutor.loading import BUNDLED

SUBJECTS = ("CS", "MATH", "ECE", "STAT", "PHYS", "BIO", "ECON", "LING", "PHIL", "ART")
REQUIREMENTS = """\
Optional: CS *, MATH *, ECE *, STAT *, PHYS *, BIO *, ECON *, LING *, PHIL *, ART *
Required: CS 1xx, MATH 100, MATH 101
Middle: 6 courses from CS 2xx, MATH 2xx
Upper: 8 courses from CS 3xx, CS 4xx
Breadth: 24 credits from ECON *, LING *, PHIL *, ART *
Science: 6 courses from PHYS *, BIO *, ECE *, STAT *
"""


def catalogue(chance: random.Random) -> Iterator[Sequence[object]]:
    """400 courses: ten subjects at four levels, each building on the level below."""
    yield "Code", "Title", "Credits", "Prerequisites", "Offered"
    for subject in SUBJECTS:
        for number in (100 * level + at for level in range(1, 5) for at in range(10)):
            a, b = (f"{subject} {number // 100 * 100 - 100 + at}" for at in chance.sample(range(10), 2))
            needs = chance.choice([a, f"{a} or {b}", f"{a} and {b}"]) if number >= 200 else ""
            yield (
                f"{subject} {number}",
                "",
                chance.choice([3, 3, 4]),
                needs,
                chance.choice(["", "", "fall", "spring"]),
            )


def history(chance: random.Random, codes: Sequence[str]) -> Iterator[Sequence[object]]:
    """100,000 rows."""
    yield "Student", "Term", "Course", "Grade"
    for student in range(4000):
        for at, code in enumerate(codes[:25]):
            yield student, f"Fall {2000 + at}", code, chance.choice("AAABBBCCDFW")


def saved(path: Path, rows: Iterable[Sequence[object]]) -> Path:
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    return path


def row(job: str, work: Callable[[], object]) -> None:
    start = time.perf_counter()
    work()
    print(f"| {job} | {time.perf_counter() - start:.2f} s |", flush=True)


def main(folder: Path, cohorts: Sequence[int]) -> None:
    chance, small = random.Random(0), BUNDLED / "degree" / "catalog.csv"
    large, requirements = saved(folder / "large.csv", catalogue(chance)), folder / "requirements.txt"
    requirements.write_text(REQUIREMENTS, encoding="utf-8")
    print("| Job | Time |\n| --- | --- |")
    row("Load the `degree` domain", lambda: tutor.load("degree"))
    degree = tutor.load("degree")
    assert degree.curriculum
    codes = [course.code for course in degree.curriculum.courses.values()]
    past = saved(folder / "history.csv", history(chance, codes))
    row("Import a 42-course spreadsheet", lambda: import_catalog(small))
    row("The same, with 100,000 history rows", lambda: import_catalog(small, Options(history=past)))
    row("Import 400 courses", lambda: import_catalog(large, Options(requirements=requirements)))
    domain = import_catalog(large, Options(requirements=requirements)).domain
    row("First advice and why, on 400 courses", lambda: tutor.Conversation(domain).ask("why?"))
    for students in cohorts:
        records = saved(folder / "cohort.csv", [HEADER, *synthetic_records(degree, students)])
        row(f"Advise {students:,} students", lambda records=records: advise_cohort(degree, records))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--students", type=int, nargs="*", default=[500], help="cohort sizes, such as 500 5000"
    )
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), parser.parse_args().students)
