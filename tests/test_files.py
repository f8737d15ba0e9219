import os
import stat
import sys

import pytest

from tutor import files

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX modes and pipes")


def test_a_private_file_stays_private_when_it_is_replaced(tmp_path):
    path = tmp_path / "advice.csv"
    path.touch(mode=0o600)
    files.write_text(path, "new")
    assert (path.read_text(), stat.S_IMODE(path.stat().st_mode)) == ("new", 0o600)


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    path = tmp_path / "pipe"
    os.mkfifo(path)
    with os.fdopen(os.open(path, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        files.write_text(path, "new")
        assert (reader.read(), path.is_fifo()) == ("new", True)
