"""Transcripts: a first line of command arguments, questions after "> ", and the answers between them."""

import shlex
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import unified_diff
from pathlib import Path

from tutor import files
from tutor.dialogue.setup import Setup
from tutor.dialogue.turn import Turn
from tutor.errors import TutorError
from tutor.language.plain_text import as_text

WIDTH = 88


@dataclass(frozen=True)
class Transcript:
    heading: str  # the first line, as written
    setup: Setup
    turns: tuple[Turn, ...]  # the opening, then each question

    @property
    def questions(self) -> list[str]:
        return [turn.question for turn in self.turns if turn.question is not None]


def read_transcript(path: Path) -> Transcript:
    """Files that the first line names are looked for beside the transcript first."""
    try:
        heading, *lines = files.read_bytes(path).decode("utf-8-sig").strip().splitlines() or [""]
    except UnicodeDecodeError as error:
        raise TutorError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error
    try:
        setup = _setup_in(heading).with_paths(Path.resolve, path.parent)
    except (TutorError, ValueError) as error:
        raise TutorError(
            f"{path}, line 1: {str(error).rstrip('.')}. A transcript starts with the command's arguments, "
            "such as: plant --level novice"
        ) from error
    exchanges: list[tuple[str | None, list[str]]] = [(None, [])]
    for line in lines:
        if line.startswith(">"):
            exchanges.append((line[1:].strip(), []))
        else:
            exchanges[-1][1].append(line.rstrip())
    turns = (Turn(question, ("\n".join(answer).strip("\n"),)) for question, answer in exchanges)
    return Transcript(heading.rstrip(), setup, tuple(turns))


def _setup_in(heading: str) -> Setup:
    if heading.startswith(">"):
        raise TutorError("the arguments are missing")
    lexer = shlex.shlex(heading.lstrip("$#"), posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if "\\ " not in heading:
        lexer.escape = ""  # any other backslash is part of a Windows path
    words = list(lexer)
    return Setup.parse(words[1:] if words[:1] == ["mdp-tutor"] else words)


def heading_for(setup: Setup, path: Path) -> str:
    """The first line for a transcript at `path`. Files in or under its folder can be moved along with it."""
    folder = path.resolve().parent

    def shortened(file: Path) -> Path:
        return file.relative_to(folder) if file.is_relative_to(folder) else file

    return shlex.join(setup.with_paths(shortened).arguments())


def transcript_text(heading: str, turns: Iterable[Turn]) -> str:
    exchanges = (_exchange(turn.question, as_text(turn.blocks, WIDTH)) for turn in turns)
    return "\n\n".join([heading, *("\n".join(lines) for lines in exchanges)]) + "\n"


def _exchange(question: str | None, answer: str) -> list[str]:
    # The space keeps a line of the answer from being read as a question.
    lines = [f" {line}" if line.startswith(">") else line for line in answer.splitlines()]
    return [line.rstrip() for line in (lines if question is None else [f"> {question}", *lines])]


def differences(expected: Sequence[Turn], actual: Sequence[Turn]) -> list[str]:
    """The lines of a diff of each answer that differs in more than spacing. The opening may be left out."""
    report = []
    for number, (old, new) in enumerate(zip(expected, actual, strict=True)):
        written, wrapped = "\n".join(map(str, old.blocks)), as_text(new.blocks, WIDTH)
        if written.split() in (wrapped.split(), new.text.split()) or (old.question is None and not written):
            continue
        diff = unified_diff(written.splitlines(), _exchange(None, wrapped), lineterm="")
        report.append("@@ the opening @@" if old.question is None else f"@@ {number}: > {old.question} @@")
        report += [line for line in list(diff)[2:] if not line.startswith("@@")]
    return report
