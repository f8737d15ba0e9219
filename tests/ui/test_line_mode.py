import tutor


def test_piped_questions_are_echoed_and_answered_until_quit(command, machine_file):
    result = command(machine_file, typed="\ufeffwhy?\r\n\r\n\x1b[2Joptions\nquit\nwhy?\n")
    echoed = [line for line in result.out.splitlines() if line.startswith("> ")]
    assert result.status == 0 and echoed == ["> why?", "> [2Joptions", "> quit"]
    assert tutor.Conversation(tutor.load(machine_file)).ask("why?").text in result.out


def test_a_refused_question_does_not_end_the_chat(command, machine_file):
    result = command(machine_file, typed="why " * 5000 + "\nstate\n")
    assert result.status == 0 and "limit" in result.out and "> state" in result.out


def test_resuming_shows_the_last_few_turns(command, machine_file):
    command(machine_file, typed="help\nstate\noptions\nwhy?\n")
    out = command("resume").out
    assert "> state" in out and "> why?" in out and "> help" not in out
