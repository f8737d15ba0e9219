"""The domains that come with the tutor."""

from pathlib import Path

BUNDLED = Path(__file__).parent / "domains"
if not BUNDLED.is_dir():
    # A checkout made without symbolic links, as on Windows.
    BUNDLED = Path(__file__).parent.parent / "domains"


def bundled_names() -> list[str]:
    return sorted(path.stem for path in BUNDLED.glob("*.yaml"))
