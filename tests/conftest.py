import os
from pathlib import Path
from types import SimpleNamespace

import pytest

# No test downloads anything. The suite passes with the sentence encoder too: set this to nothing.
os.environ.setdefault("MDP_TUTOR_ENCODER", "off")


@pytest.fixture(autouse=True)
def tutor_home(tmp_path_factory, monkeypatch):
    """No test sees the stored data of its user, or of another test."""
    home = tmp_path_factory.mktemp("home") / "mdp-tutor"
    monkeypatch.setenv("MDP_TUTOR_HOME", str(home))
    return home


@pytest.fixture
def machine_file(tmp_path):
    """A copy of the press example, which a test may change or remove."""
    path = tmp_path / "machine.yaml"
    path.write_bytes((Path(__file__).parent / "examples" / "machine.yaml").read_bytes())
    return path


@pytest.fixture
def command(capsys, monkeypatch):
    """Runs `mdp-tutor ARGUMENT...` in this process, with `typed` as its input."""
    from io import BytesIO, TextIOWrapper

    from tutor.cli import main

    def run(*arguments, typed=""):
        monkeypatch.setattr("sys.stdin", TextIOWrapper(BytesIO(typed.encode()), encoding="utf-8"))
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return run
