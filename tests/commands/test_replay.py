def test_update_fills_in_answers_and_a_wrong_one_fails_with_a_diff(command, machine_file):
    path = machine_file.with_name("talk.txt")
    path.write_text("machine.yaml --seed 2\n> why?\n> do it\n")
    assert command("replay", path).status == 1
    assert "updated" in command("replay", "--update", path).out
    assert "unchanged" in command("replay", "--update", path).out
    assert command("replay", path).status == 0

    path.write_text(path.read_text(encoding="utf-8").replace("You replace", "You polish"), encoding="utf-8")
    result = command("replay", path)
    assert result.status == 1
    assert "@@ 2: > do it @@\n-You polish" in result.out
    assert "\n+You replace" in result.out


def test_a_transcript_that_cannot_run_is_named_and_left_alone(command, tmp_path):
    path = tmp_path / "talk.txt"
    path.write_text("plant --situation picnic\n> why?\nBecause.\n")
    result = command("replay", "--update", path)
    assert result.status == 2
    assert "talk.txt: There is no situation 'picnic'" in result.err
    assert path.read_text().endswith("Because.\n")


def test_replaying_stores_nothing_and_ignores_stored_progress(command, machine_file):
    path = machine_file.with_name("talk.txt")
    path.write_text("train machine.yaml\n> 1\n> progress\n")
    command("replay", "--update", path)
    assert command("conversations").out == ""
    command("train", machine_file, typed="1\n")
    assert command("replay", path).status == 0


def test_showing_needs_a_terminal(command, tmp_path):
    (tmp_path / "talk.txt").write_text("plant\n> why?\n")
    assert "needs a terminal" in command("replay", "--show", tmp_path / "talk.txt").err
