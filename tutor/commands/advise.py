"""`mdp-tutor advise`: a cohort's records in, a spreadsheet of advice out."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tutor.commands.common import add_domain_argument
from tutor.errors import TutorError
from tutor.files import write_text
from tutor.language.plain_text import printable
from tutor.loading import load
from tutor.progress import watching


def add_parser(subparsers: Any) -> None:
    parser = subparsers.add_parser(
        "advise",
        help="advise every student in a file",
        description="Write each student's next courses and outlook to a CSV file, most at risk first.",
    )
    add_domain_argument(parser)
    parser.add_argument(
        "records", type=Path, metavar="RECORDS", help="CSV or .xlsx: student, term, course, grade"
    )
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="CSV", help="the file to write")
    parser.add_argument(
        "--map", type=Path, metavar="CSV", help="what outside courses count as: course, counts as"
    )
    parser.set_defaults(run=run)


def run(arguments: Namespace) -> int:
    from tutor.degree.cohort import advise_cohort
    from tutor.degree.cohort_sheet import advice_csv, tally

    output = arguments.output
    _check_output(output, [Path(arguments.domain), arguments.records, *filter(None, [arguments.map])])
    with _progress_bar():
        cohort = advise_cohort(load(arguments.domain), arguments.records, arguments.map)
    write_text(output, advice_csv(cohort))
    print(printable("\n".join([*tally(cohort), f"Wrote {output}."])))
    return 0


def _check_output(output: Path, inputs: list[Path]) -> None:
    """Before the work, which may take minutes."""
    if output.suffix.lower() != ".csv":
        raise TutorError(f"The advice is a CSV file, so its name must end in .csv, unlike {output}.")
    if not output.parent.is_dir():
        raise TutorError(f"Can't write {output}: there is no folder {output.parent}.")
    if output.exists() and any(path.exists() and path.samefile(output) for path in inputs):
        raise TutorError(f"{output} is one of the input files. Choose another name for the advice.")


@contextmanager
def _progress_bar() -> Iterator[None]:
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Starting", total=1)
        with watching(lambda doing, fraction: bar.update(task, description=doing, completed=fraction)):
            yield
