import pytest

from tutor.dialogue.setup import Setup
from tutor.dialogue.transcript import differences, read_transcript, transcript_text
from tutor.dialogue.turn import Turn
from tutor.errors import TutorError

TEXT = "plant --level novice\n\nHello.\n\n> why?\nBecause.\n"


def read(tmp_path, content):
    (tmp_path / "t.txt").write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_transcript(tmp_path / "t.txt")


@pytest.mark.parametrize(
    "content",
    [
        TEXT,
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "  \n"),
        TEXT.replace("> ", ">"),
        f"\ufeff\n\n{TEXT}\n\n",
        f"mdp-tutor {TEXT}",
        f"$ mdp-tutor chat --plain {TEXT}",
    ],
)
def test_a_transcript_reads_the_same_however_it_was_saved(tmp_path, content):
    transcript = read(tmp_path, content)
    assert transcript.setup == Setup("plant", level="novice")
    assert transcript.turns == (Turn(None, ("Hello.",)), Turn("why?", ("Because.",)))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "line 1"),
        ("> why?\n", "the arguments are missing"),
        ("plant --colour red\n", "--colour"),
        ("'plant\n", "No closing quotation"),
        (TEXT.encode("utf-16"), "not UTF-8"),
    ],
)
def test_a_bad_transcript_names_the_cause(tmp_path, content, message):
    with pytest.raises(TutorError, match=message):
        read(tmp_path, content)


def test_an_answer_that_looks_like_a_question_stays_an_answer(tmp_path):
    turns = [Turn(None, ("> not a question",)), Turn("> why?", ("a\n> b",))]
    transcript = read(tmp_path, transcript_text("plant", turns))
    assert transcript.questions == ["> why?"]
    assert differences(transcript.turns, turns) == []


def test_only_words_count_as_a_difference():
    expected = [Turn(None, ("",)), Turn("a", ("one\ntwo",)), Turn("b", ("three",))]
    actual = [Turn(None, ("Hello.",)), Turn("a", ("one two",)), Turn("b", ("four",))]
    assert differences(expected, actual) == ["@@ 2: > b @@", "-three", "+four"]


def test_a_setup_survives_as_arguments():
    setup = Setup("my plant.yaml", (("pd", "high"),), "x", None, 7, "novice", True, "novice:0::")
    assert Setup.parse(setup.arguments()) == setup


@pytest.mark.parametrize(
    ("written", "path"), [(r"models\press.yaml", r"models\press.yaml"), (r"my\ press.yaml", "my press.yaml")]
)
def test_a_backslash_in_a_path_is_kept_unless_it_escapes_a_space(tmp_path, written, path):
    assert read(tmp_path, f"{written}\n> why?\n").setup.domain == path
