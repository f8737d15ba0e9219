"""`mdp-tutor advise`: a cohort's records in, a spreadsheet of advice out."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tutor.commands.common import add_domain_argument
from tutor.dialogue.setup import add_record_options
from tutor.errors import TutorError
from tutor.files import write_keeping_old
from tutor.language.plain_text import printable
from tutor.loading import load
from tutor.progress import watching


def add_parser(subparsers: Any) -> None:
    parser = subparsers.add_parser(
        "advise",
        help="advise every student in a file",
        description="Write whom to call first and why, each student's next courses, and the seats needed.",
    )
    add_domain_argument(parser)
    parser.add_argument(
        "records", type=Path, metavar="RECORDS", help="CSV or .xlsx: student, term, course, grade"
    )
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        required=True,
        metavar="FILE",
        help=".xlsx, or .csv with the seats in a second file beside it",
    )
    parser.add_argument(
        "--map", type=Path, metavar="CSV", help="what outside courses count as: course, counts as"
    )
    parser.add_argument(
        "--start", metavar="TERM", help="the term to advise for (default: after the file's last)"
    )
    add_record_options(parser)
    parser.set_defaults(run=run)


def run(arguments: Namespace) -> int:
    from tutor.degree.cohort.advising import advise_cohort
    from tutor.degree.cohort.saving import as_csv, as_workbook
    from tutor.degree.records.sheet import Layout
    from tutor.degree.wording.cohort import advice_table, seats_table, tally

    output, layout = arguments.output, Layout(dict(arguments.columns), arguments.pass_mark)
    paths = _outputs(output, [Path(arguments.domain), arguments.records, *filter(None, [arguments.map])])
    with _progress_bar():
        cohort = advise_cohort(
            load(arguments.domain), arguments.records, arguments.map, layout, arguments.start
        )
    advice, seats = advice_table(cohort, risk_first=len(paths) == 1), seats_table(cohort)
    contents = (
        [as_workbook({"Advice": advice, "Seats": seats})] if len(paths) == 1 else map(as_csv, (advice, seats))
    )
    kept = [
        write_keeping_old(path, content, private=True) for path, content in zip(paths, contents, strict=True)
    ]
    where = paths[1] if paths[1:] else "its second sheet"
    wrote = f"Wrote {output}. The expected seats in each course are in {where}."
    print(printable("\n".join([*tally(cohort), *filter(None, kept), wrote])))
    return 0


def _outputs(output: Path, inputs: list[Path]) -> list[Path]:
    """The files to write, checked before the work."""
    if output.suffix.lower() not in (".csv", ".xlsx"):
        raise TutorError(
            f"The advice is a spreadsheet, so its name must end in .csv or .xlsx, unlike {output}."
        )
    if not output.parent.is_dir():
        raise TutorError(f"Can't write {output}: there is no folder {output.parent}.")
    paths = [output, *[output.with_stem(f"{output.stem}-seats")] * (output.suffix.lower() == ".csv")]
    for path in paths:
        if path.exists() and any(each.exists() and each.samefile(path) for each in inputs):
            raise TutorError(f"{path} is one of the input files. Choose another name for the advice.")
    return paths


@contextmanager
def _progress_bar() -> Iterator[None]:
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Starting", total=1)
        with watching(lambda doing, fraction: bar.update(task, description=doing, completed=fraction)):
            yield
