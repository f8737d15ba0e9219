import json

import pytest


def test_questions_form_one_conversation_and_nothing_is_stored(command, machine_file, tutor_home):
    result = command("ask", machine_file, "set spares to 2", "--json", "what is the meaning of life?")
    first, second = map(json.loads, result.out.splitlines())
    assert (result.status, first["intent"], second["state"]["spares"]) == (0, "set_state", 2)
    assert not tutor_home.exists()


def test_the_state_is_laid_over_the_situation(command, machine_file):
    options = ["--situation", "rush_hour", "--state", "wear = New,", "--state", "spares=0"]
    reply = json.loads(command("ask", machine_file, "state", "--json", *options).out)
    assert reply["state"] == {"wear": "new", "spares": 0, "rush": True}


def test_the_seed_decides_outcomes(command, machine_file):
    runs = [command("ask", machine_file, *["keep running"] * 4, "--seed", seed).out for seed in (1, 1, 2, 3)]
    assert runs[0] == runs[1]
    assert len(set(runs)) > 1


def test_a_record_sets_the_state_and_an_exported_transcript_does_without_it(command, tmp_path):
    record = tmp_path / "me.csv"
    record.write_text("course,grade\nCS 125,A\nMATH 221,B\nBASKET 101,A\n")
    result = command("ask", "degree", "state", "--json", "--record", record, "--state", "credit_cap=15")
    state = json.loads(result.out)["state"]
    assert (state["cs125"], state["cs225"], state["credit_cap"]) == (True, False, 15)
    assert "BASKET 101" in result.err
    command("degree", "--record", record, typed="state\n")
    record.unlink()
    command("export", "-o", tmp_path / "me.txt")
    assert command("replay", tmp_path / "me.txt").status == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["ask", "plnat", "why"], "Did you mean 'plant'?"),
        (["ask", "nowhere.yaml", "why"], "Can't read nowhere.yaml"),
        (["ask", "plant"], "QUESTION"),
        (["ask", "plant", "why", "--state", "pd"], "name=value"),
        (["ask", "plant", "why", "--state", "pd=purple"], "not a value of pd"),
        (["ask", "plant", "why", "--state", "pressure=low"], "no variable 'pressure'"),
        (["ask", "plant", "why", "--situation", "overpresure"], "Did you mean 'overpressure'?"),
        (["ask", "plant", "why", "--level", "guru"], "invalid choice"),
        (["ask", "plant", "why", "--seed", "x"], "whole number"),
        (["ask", "plant", "why", "--record", "me.csv"], "course"),
        (["train", "plant", "--learner", "x"], "--learner must look like"),
        (["plant", "why?"], "mdp-tutor ask DOMAIN QUESTION"),
        ([], "Name a DOMAIN"),
        (["resume"], "no saved conversations"),
        (["export", "7"], "no conversation 7"),
        (["delete", "9" * 30], "no conversation 99"),
        (["replay", "nowhere.txt"], "Can't read nowhere.txt"),
    ],
)
def test_bad_input_exits_2_and_names_the_cause(command, arguments, cause):
    result = command(*arguments)
    assert (result.status, result.out) == (2, "")
    assert cause in result.err
