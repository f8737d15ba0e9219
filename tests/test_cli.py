"""The command as a process of its own."""

import signal
import subprocess
import sys

import pytest

from scripts import manual_tables
from tutor.storage.store import Store

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


def start(*arguments, **options):
    pipe = subprocess.PIPE
    command = [sys.executable, "-m", "tutor", *map(str, arguments)]
    return subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=pipe, encoding="utf-8", errors="replace", **options
    )


def say(process, line, until):
    print(line, file=process.stdin, flush=True)
    assert any(until in answer for answer in process.stdout)


def test_two_tutors_run_at_once_and_killing_them_loses_no_finished_turn(machine_file):
    with start(machine_file) as first, start(machine_file) as second:
        for spares in (0, 2):
            for process in (first, second):
                say(process, f"set spares to {spares}", until="Noted")
        first.kill()
        second.kill()
    assert [saved.questions for saved in Store().conversations()] == [2, 2]


@posix_only
def test_an_interrupt_is_clean(machine_file):
    # A suite run as a background job would pass on that interrupts are ignored.
    with start(machine_file, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
        say(process, "set spares to 0", until="Noted")
        process.send_signal(signal.SIGINT)
        assert (process.wait(30), process.stderr.read().strip()) == (130, "")


@posix_only
def test_a_closed_pipe_is_silent(machine_file):
    with start("ask", machine_file, "why?") as process:
        process.stdout.close()
        assert (process.wait(30), process.stderr.read()) == (141, "")


@pytest.mark.skipif(sys.platform != "linux", reason="needs a shell and /dev/full")
@pytest.mark.parametrize(
    ("ending", "status"), [("ask $1 why >/dev/full", 2), ("ask $1 why >&-", 0), ("$1 <&-", 0), ("a" * 300, 2)]
)
def test_trouble_from_the_system_gives_no_traceback(machine_file, ending, status):
    command = ["sh", "-c", f'"$0" -m tutor {ending}', sys.executable, machine_file]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr.count("\n")) == (status, bool(status))


def test_help_takes_a_command_and_a_misplaced_command_is_named(command):
    assert "--json" in command("help", "ask").out
    result = command("--plain", "train", "plant")
    assert result.status == 2 and "goes before its options: mdp-tutor train" in result.err


def test_the_manual_has_the_commands_as_they_are():
    page = manual_tables.PAGE.read_text(encoding="utf-8")
    assert page == manual_tables.refreshed(page), "Run: python -m scripts.manual_tables"


def test_the_parser_is_built_without_numpy():
    code = "import sys, tutor.cli; tutor.cli.build_parsers(); sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
