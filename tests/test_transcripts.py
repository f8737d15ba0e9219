from pathlib import Path

import pytest

from tutor.dialogue.transcript import read_transcript
from tutor.storage.session import Session

TRANSCRIPTS = sorted((Path(__file__).parent.parent / "transcripts").glob("*.txt"))


@pytest.mark.parametrize("path", TRANSCRIPTS, ids=lambda path: path.stem)
def test_a_transcript_replays_as_it_is(path, command):
    result = command("replay", path)
    assert result.status == 0, result.out + result.err


def test_every_intent_about_a_decision_appears_in_a_transcript():
    unseen = {"recommend", "why", "why_not", "more_detail", "relevance", "options", "what_if", "when", "plan"}
    unseen |= {
        "chance",
        "maths",
        "confidence",
        "define",
        "state",
        "set_state",
        "prefer",
        "act",
        "undo",
        "level",
    }
    for path in TRANSCRIPTS:
        transcript = read_transcript(path)
        if unseen and not transcript.setup.train and transcript.setup.domain != "degree":
            session = Session.start(transcript.setup, None)
            unseen -= {session.ask(question).intent for question in transcript.questions}
    assert not unseen
