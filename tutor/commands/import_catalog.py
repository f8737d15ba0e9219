"""`mdp-tutor import catalog`: a curriculum spreadsheet in, a domain file and a report out."""

import shutil
import textwrap
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from dataclasses import fields
from pathlib import Path
from typing import Any

from tutor import limits
from tutor.commands.common import check_domain_file_name, write_domain_file
from tutor.degree.grades import LETTERS
from tutor.degree.terms import SEASONS, season_named
from tutor.dialogue.setup import add_record_options
from tutor.language.plain_text import printable


def add_parser(subparsers: Any) -> None:
    parser = subparsers.add_parser(
        "catalog",
        help="a degree, from a curriculum spreadsheet",
        description="Make an advising domain from a curriculum, and report what was assumed.",
    )
    parser.add_argument(
        "catalog",
        type=Path,
        metavar="CSV",
        help="Curricular Analytics CSV, or a course on each row (CSV or .xlsx)",
    )
    parser.add_argument(
        "-o", "--output", type=Path, metavar="YAML", help="the domain file (without it, only the report)"
    )
    parser.add_argument("--title", default="", help="the degree's name")
    parser.add_argument("--contact", default="", metavar="TEXT", help="whom students should ask for more")
    _add_rule_options(parser)
    _add_rate_options(parser)
    parser.set_defaults(run=run)


def _add_rule_options(parser: ArgumentParser) -> None:
    rules = parser.add_argument_group("the degree's rules")
    rules.add_argument(
        "--requirements", type=Path, metavar="FILE", help="choices, such as '3 courses from ...'"
    )
    rules.add_argument("--max-credits", type=_up_to(200), metavar="N", help="the most credits in a term")
    rules.add_argument(
        "--terms", type=_up_to(limits.TERMS - 2), metavar="N", help="graduating within N terms is on time"
    )
    rules.add_argument(
        "--seasons", type=_seasons, default=(), metavar="LIST", help="such as fall,winter,spring"
    )
    rules.add_argument(
        "--additional", choices=("required", "optional"), help="what the file's Additional Courses are"
    )
    rules.add_argument(
        "--retakes",
        choices=("replace", "average", "best"),
        default="average",
        help="which attempts at a course count in the GPA (default: average)",
    )
    rules.add_argument(
        "--no-inferred-order",
        dest="infer_order",
        action="store_false",
        help="infer no standing, sequence or lab pairing",
    )


def _add_rate_options(parser: ArgumentParser) -> None:
    rates = parser.add_argument_group("pass rates")
    rates.add_argument(
        "--grades",
        type=Path,
        nargs="+",
        action="extend",
        default=[],
        metavar="CSV",
        help="letter-grade counts by course or section",
    )
    rates.add_argument(
        "--history", type=Path, metavar="CSV", help="past results: student, term, course, grade"
    )
    add_record_options(rates)
    rates.add_argument(
        "--passing-grade",
        type=str.upper,
        choices=LETTERS[1:],
        default="D-",
        metavar="LETTER",
        help="the lowest grade that passes (default: D-)",
    )
    rates.add_argument(
        "--pass-rate", type=_rate, metavar="RATE", help="for courses with no data, such as 85%%"
    )
    rates.add_argument(
        "--rates-from", default="", metavar="TEXT", help="how the tutor names the data's source"
    )


def run(arguments: Namespace) -> int:
    from tutor.degree.catalog import Options, import_catalog

    output = arguments.output
    if output:
        check_domain_file_name(output)
    options = Options(**{field.name: getattr(arguments, field.name) for field in fields(Options)})
    imported = import_catalog(arguments.catalog, options)
    # Written before the report, which a closed pipe may cut short.
    wrote = write_domain_file(output, imported.text) if output else ""
    print(printable(imported.domain.title))
    for topic, notes in imported.report.by_topic():
        print("", topic, *map(_bulleted, notes), sep="\n")
    if output:
        print(printable(f"\n{wrote} To chat: mdp-tutor {output}"))
    else:
        print("\nAdd -o FILE.yaml to save the domain.")
    return 0


def _bulleted(note: str) -> str:
    width = min(shutil.get_terminal_size().columns, 110)
    return textwrap.fill(
        printable(note), width, initial_indent="  - ", subsequent_indent="    ", break_on_hyphens=False
    )


def _up_to(most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not text.isdecimal() or not 1 <= int(text) <= most:
            raise ArgumentTypeError(f"'{text}' is not a whole number from 1 to {most}")
        return int(text)

    return number


def _seasons(text: str) -> tuple[str, ...]:
    seasons = [season_named(word.strip()) for word in text.split(",")]
    if not all(seasons):
        raise ArgumentTypeError(f"'{text}' is not a list of seasons out of {','.join(SEASONS)}")
    return tuple(filter(None, seasons))


def _rate(text: str) -> float:
    try:
        number = float(text.removesuffix("%"))
    except ValueError:
        number = 0
    rate = number / 100 if number > 1 or text.endswith("%") else number
    if not 0.05 <= rate <= 1:
        raise ArgumentTypeError(f"'{text}' is not a rate from 5% to 100%")
    return rate
