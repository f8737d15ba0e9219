"""Writing a conversation to a file, in the form that the file's name asks for."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path

from tutor import files
from tutor.dialogue.page import page_text
from tutor.dialogue.setup import Setup
from tutor.dialogue.transcript import heading_for, transcript_text
from tutor.dialogue.turn import Turn
from tutor.errors import TutorError


def export(path: Path, setup: Setup, title: str, day: date, turns: Sequence[Turn]) -> str:
    """Says if another file of that name was kept. A conversation may hold grades, so the file is private."""
    # Other endings are refused: they would mislead (.pdf), or replace a domain or a record (.yaml, .csv).
    match path.suffix.lower():
        case ".html" | ".htm":
            text = page_text(title, day, turns)
        case ".txt" | ".transcript" | "":
            text = transcript_text(heading_for(setup, path), turns)
        case _:
            raise TutorError(
                f"Can't export to {path}: end the name in .html for a page or .txt for a transcript."
            )
    return files.write_keeping_old(path, text, private=True)
