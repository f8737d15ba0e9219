"""The installed command, on a real pseudo-terminal."""

import io
import re

import pytest

import tutor
from tutor.storage.store import Store

COLOUR = re.compile(rb"\x1b\[(?:\d+;)*(?:[34][0-8]|9[0-7]|10[0-7])[;m]")


@pytest.fixture
def terminal():
    pytest.importorskip("termios", reason="needs a pseudo-terminal")
    from benchmarks.terminal import terminal

    return terminal


def test_a_chat_from_start_to_quit_without_colour(terminal, machine_file):
    with terminal(str(machine_file), NO_COLOR="1") as screen:
        screen.wait_for("F1 Help")
        screen.type("statw\x7fe\rwhy not keep running?\r")  # in one burst, while the domain loads
        screen.wait_for("> why not keep running?")
        screen.wait_for("(11%)")
        screen.type("quit\r")
        assert screen.finish() == (0, "")
    assert b"\x1b[?1049l" in screen.output  # the shell's screen is given back
    assert [saved.first_question for saved in Store().conversations()] == ["state"]
    assert not COLOUR.search(screen.output)


def test_bad_input_is_reported_after_the_app_has_closed(terminal, machine_file):
    with terminal(str(machine_file), "--state", "wear=wrn") as screen:
        assert screen.finish() == (2, "mdp-tutor: 'wrn' is not a value of wear. Did you mean 'worn'?\n")
    assert b"\x1b[?1049l" in screen.output


def test_line_mode_completes_names(terminal, machine_file):
    pytest.importorskip("readline")
    with terminal(str(machine_file), "--plain") as screen:
        screen.wait_for("\n> ")
        screen.type("why not kee\t")
        screen.wait_for("p running")
        screen.type("\r")
        screen.wait_for("\n> ")
        screen.type("\x04")
        assert screen.finish() == (0, "")


def test_a_terminal_that_cannot_draw_gets_line_mode(terminal, machine_file):
    with terminal(str(machine_file), TERM="dumb") as screen:
        screen.wait_for("\n> ")
        screen.type("quit\r")
        assert screen.finish() == (0, "")
    assert b"\x1b[?1049h" not in screen.output


def test_chat_from_python_falls_back_to_lines(machine_file, monkeypatch, capsys, tutor_home):
    monkeypatch.setattr("sys.stdin", io.StringIO("state\n"))
    tutor.chat(tutor.load(machine_file), state={"wear": "broken", "rush": True})
    assert "broken" in capsys.readouterr().out.partition("> state")[2]
    assert not tutor_home.exists()
