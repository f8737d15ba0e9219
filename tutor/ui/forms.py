"""The errands that take a dialog or two: changing a variable, and exporting the conversation."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from tutor.ui.app import TutorApp
from tutor.ui.cells import QUIET, text
from tutor.ui.dialogs import Choose, TypeIn, confirm
from tutor.ui.talk import Talk, explained

if TYPE_CHECKING:
    from tutor.dialogue.reply import Reading
    from tutor.model.domain import Domain

# A number from a longer range is typed.
MOST_LISTED_NUMBERS = 12


async def edit_variable(
    app: TutorApp, domain: "Domain", reading: "Reading", supposing: bool, ask: Callable[[str], None]
) -> None:
    """The change is put as a question, so that it can be undone, saved and replayed like any other."""
    from tutor.language.words import Words

    column = domain.column_at[reading.name]
    variable = domain.columns[column]
    if variable.kind == "range" and len(variable.values) > MOST_LISTED_NUMBERS:
        about = f"A whole number from {variable.low} to {variable.high}. It is now {reading.value}."
        position = await app.push_screen_wait(TypeIn(reading.label, about, variable.position))
    else:
        words = Words.of(domain)
        labels = [words.value(column, position) for position in range(len(variable.values))]
        options = [text(label) + text("  now" * (label == reading.value), QUIET) for label in labels]
        start = labels.index(reading.value) if reading.value in labels else 0
        position = await app.push_screen_wait(Choose(reading.label, options, start))
    if position is not None:
        name, value = variable.name, variable.text(position)
        # A report would end the supposition that the panel is showing, and change the real state.
        ask(f"what if {name} were {value}?" if supposing else f"set {name} to {value}")


async def export_conversation(app: TutorApp, talk: Talk, ending: str) -> None:
    session = talk.session
    if session is None:
        app.flash("There is nothing to export yet.")
        return
    about = "A name that ends in .html gives a page to hand out; .txt gives a transcript to replay."
    path = await app.push_screen_wait(TypeIn("Export", about, typed_path, str(session.export_name(ending))))
    if path is None or (
        os.path.lexists(path)
        and not await confirm(app, f"{path.name} exists", "Replace it, keeping a backup")
    ):
        return
    try:
        await talk.export(session, path)
    except Exception as error:
        app.flash(explained(error), error=True)
    else:
        app.flash(f"Exported to {path.absolute()}")


def typed_path(typed: str) -> Path:
    """A file's name as it is typed, or as a terminal quotes one that is dropped on it."""
    return Path(os.path.expanduser(typed.strip("'\"")))  # noqa: PTH111 (Path's raises for an unknown user)
