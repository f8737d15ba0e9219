import os
import subprocess
import sys

import pytest

from tests.curricula import MINOR, write


@pytest.mark.parametrize("kind", ["catalog", "rddl"])
def test_an_import_keeps_every_file_that_it_would_change(command, tmp_path, kind):
    if kind == "rddl":
        pytest.importorskip("rddlrepository")
    source = ["SysAdmin", "1"] if kind == "rddl" else [write(tmp_path, "minor.csv", MINOR)]
    arguments = ("import", kind, *source, "-o", tmp_path / "out.yaml")
    for number in (1, 2):
        write(tmp_path, "out.yaml", f"edit {number}")
        assert f"out.backup-{number}.yaml" in command(*arguments).out
    assert "is kept as" not in command(*arguments).out
    assert [path.read_text() for path in sorted(tmp_path.glob("out.backup*"))] == ["edit 1", "edit 2"]


def test_the_file_is_written_even_if_nobody_reads_the_report(tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    arguments = ["import", "catalog", write(tmp_path, "minor.csv", MINOR), "-o", tmp_path / "out.yaml"]
    subprocess.run([sys.executable, "-u", "-m", "tutor", *arguments], stdout=writing)
    os.close(writing)
    assert "courses:" in (tmp_path / "out.yaml").read_text(encoding="utf-8")
