"""Runs the benchmarks that docs/performance.md reports, and puts their tables in that page.

python -m benchmarks [NAME...]
"""

import re
import subprocess
import sys
from pathlib import Path

PAGE = Path(__file__).parents[1] / "docs" / "performance.md"
NAMES = ("answers", "commands", "app", "solvers")


def renew(name: str) -> None:
    """Replaces the table that follows the benchmark's command."""
    command = [sys.executable, "-m", f"benchmarks.{name}"]
    table = subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout
    print(table)
    text = PAGE.read_text(encoding="utf-8")
    old = re.compile(r"(^\|.*\n)+", re.M).search(text, text.index(f"`python -m benchmarks.{name}`"))
    assert old
    PAGE.write_text(text[: old.start()] + table + text[old.end() :], encoding="utf-8")


if __name__ == "__main__":
    for name in sys.argv[1:] or NAMES:
        renew(name)
