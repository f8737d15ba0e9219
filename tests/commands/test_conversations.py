import pytest

TYPED = 'why?\n  do   it \n> x[/] <b>"é"\x1b[31m\nwhat if spares were 0?\nplan\noptions\nnext\n1\nquit\n'


@pytest.mark.parametrize("mode", ["chat", "train"])
def test_an_exported_conversation_replays_as_it_is(command, machine_file, mode):
    command(mode, machine_file, typed="1\n")  # so that a trainee has progress to start from
    command(mode, machine_file, "--seed", 5, "--level", "novice", typed=TYPED)
    command("resume", typed="more detail\nundo\n")
    path = machine_file.with_name("talk.txt")
    assert command("export", "-o", path).status == 0
    assert "machine.yaml --level novice --seed 5" in path.read_text(encoding="utf-8")
    assert path.read_text(encoding="utf-8").count("\n> ") == 10

    moved = machine_file.parent.rename(machine_file.parent.with_name(f"moved {mode}"))
    assert command("replay", moved / "talk.txt").status == 0


def test_listing_and_deleting(command, machine_file):
    command(machine_file, typed="why?\nplan\n")
    command("train", machine_file, typed="hint\n")
    _, newest, oldest = command("conversations").out.splitlines()
    assert newest.split()[:1] + newest.split()[3:] == ["2", "machine.yaml", "(training)", "1", "hint"]
    assert oldest.split()[-2:] == ["2", "why?"]
    assert command("delete", 1, 3).status == 2
    assert command("delete", 1).status == 0
    assert len(command("conversations").out.splitlines()) == 2


def test_resuming_without_the_domain_shows_the_old_text(command, machine_file):
    command(machine_file, typed="why?\n")
    machine_file.unlink()
    out = command("resume", 1).out
    assert "worn, replace the bearing" in out
    assert "can't go on" in out
    assert "worn, replace the bearing" in command("export", 1).out


def test_a_damaged_store_stops_no_chat_and_stays_as_it_is(command, machine_file, tutor_home):
    tutor_home.mkdir()
    (tutor_home / "store.sqlite").write_bytes(b"damage" * 1000)
    for mode in ("chat", "train"):
        result = command(mode, machine_file, typed="why?\n")
        assert (result.status, "is damaged" in result.out) == (0, True)
    assert command("conversations").status == 2
    assert (tutor_home / "store.sqlite").read_bytes() == b"damage" * 1000


def test_progress_can_be_shown_and_forgotten(command, machine_file):
    command("train", machine_file, "--state", "wear=broken", typed="replace\n")
    assert "67%" in command("progress", machine_file).out
    command("progress", machine_file, "--forget")
    assert "no scored decision yet" in command("progress", machine_file).out
