"""What several commands share: arguments, and the width of their text."""

import shutil
import sys
from argparse import ArgumentParser
from pathlib import Path

from tutor.bundled import bundled_names
from tutor.errors import TutorError
from tutor.files import write_keeping_old


def domain_help() -> str:
    return f"a bundled domain ({', '.join(bundled_names())}), a domain file or a curriculum CSV"


def add_plain_option(parser: ArgumentParser) -> None:
    parser.add_argument("--plain", action="store_true", help="line mode, as when there is no terminal")


def add_domain_argument(parser: ArgumentParser) -> None:
    parser.add_argument("domain", metavar="DOMAIN", help=domain_help())


def check_domain_file_name(output: Path) -> None:
    if output.suffix.lower() not in (".yaml", ".yml"):
        raise TutorError(f"The domain file's name must end in .yaml, unlike {output}.")


def write_domain_file(output: Path, text: str) -> str:
    """Returns what to tell the user. A different file of that name may be an edited one, so it is kept."""
    return f"{write_keeping_old(output, text)}\nWrote {output}.".lstrip()


def text_width() -> int | None:
    """Text is wrapped only for a terminal."""
    return min(shutil.get_terminal_size().columns, 100) if sys.stdout.isatty() else None
