"""Runs the installed command on a pseudo-terminal, as a user's shell would. Windows has none."""

import os
import pty
import re
import select
import shutil
import subprocess
import sysconfig
import termios
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

PATIENCE_SECONDS = 60
ESCAPE_CODE = re.compile(rb"\x1b\[[^@-~]*[@-~]")


class Terminal:
    def __init__(self, process: "subprocess.Popen[bytes]", end: int) -> None:
        self.process, self._end = process, end
        self.output = b""
        self._seen = 0

    def type(self, keys: str) -> None:
        self._seen = len(self.output)
        os.write(self._end, keys.encode())

    def wait_for(self, words: str) -> None:
        """Until they have been drawn, since the last keys were typed."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while words.encode() not in ESCAPE_CODE.sub(b"", self.output[self._seen :]):
            if not self.read(0.1) and (self.process.poll() is not None or time.monotonic() > deadline):
                raise TimeoutError(f"{words!r} never came. The output ends: {self.output[-2000:]!r}")

    def read(self, seconds: float) -> bool:
        before = len(self.output)
        if select.select([self._end], [], [], seconds)[0]:
            with suppress(OSError):  # how Linux says that the command has ended
                self.output += os.read(self._end, 1 << 16)
        return len(self.output) > before

    def finish(self) -> tuple[int, str]:
        """The exit status, and what was written to stderr."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while (self.read(0.005) or self.process.poll() is None) and time.monotonic() < deadline:
            pass
        return self.process.wait(0), self.process.communicate()[1].decode()


@contextmanager
def terminal(*arguments: str, size: tuple[int, int] = (80, 24), **environment: str) -> Iterator[Terminal]:
    command = shutil.which("mdp-tutor", path=sysconfig.get_path("scripts")) or "mdp-tutor"
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (size[1], size[0]))
    inherited = {
        name: value for name, value in os.environ.items() if name not in ("COLUMNS", "LINES", "NO_COLOR")
    }
    with subprocess.Popen(
        [command, *arguments],
        stdin=theirs,
        stdout=theirs,
        stderr=subprocess.PIPE,
        env={**inherited, "TERM": "xterm-256color", **environment},
        start_new_session=True,
    ) as process:
        os.close(theirs)
        try:
            yield Terminal(process, ours)
        finally:
            process.kill()
            os.close(ours)
