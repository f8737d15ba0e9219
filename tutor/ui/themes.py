"""The light and dark themes, the one for NO_COLOR, and remembering which was chosen."""

from contextlib import suppress
from dataclasses import replace

from textual.theme import BUILTIN_THEMES, Theme

from tutor.errors import TutorError
from tutor.files import read_bytes, write_text
from tutor.storage.store import data_folder

# The greys are faint enough in hue to stay grey on a terminal with 256 colours.
DARK = Theme(
    name="tutor-dark",
    primary="#5fb3e8",
    secondary="#5d6775",
    accent="#f2b84b",
    warning="#e8926b",
    error="#f07178",
    success="#7fcf8f",
    foreground="#e1e3e6",
    background="#16181c",
    surface="#202328",
    panel="#2e323a",
    variables={"block-cursor-background": "#24425a", "text-muted": "#96a1b0"},
)
LIGHT = Theme(
    name="tutor-light",
    primary="#1668a8",
    secondary="#9aa9bb",
    accent="#b86e00",
    warning="#c4562a",
    error="#c22f3d",
    success="#2d7d46",
    foreground="#25282d",
    background="#fbfbfa",
    surface="#efeeeb",
    panel="#e3e1da",
    dark=False,
    variables={
        "block-cursor-background": "#bcdaf2",
        "block-cursor-foreground": "#25282d",
        "text-muted": "#5c6673",
    },
)
_ANSI = BUILTIN_THEMES["ansi-dark"]
COLOURLESS = replace(
    _ANSI,
    name="tutor-colourless",
    variables={
        **_ANSI.variables,
        "input-cursor-text-style": "reverse",
        "block-cursor-text-style": "underline",
    },
)


def remembered_theme() -> Theme:
    try:
        return LIGHT if read_bytes(data_folder() / "theme").strip() == LIGHT.name.encode() else DARK
    except TutorError:
        return DARK


def remember_theme(name: str) -> None:
    """A folder that can't be written costs only the memory of the theme, so is no error."""
    with suppress(OSError, TutorError):
        data_folder().mkdir(parents=True, exist_ok=True)
        write_text(data_folder() / "theme", name)
