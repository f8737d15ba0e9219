"""The plan as a file to take away: a page to print, or a Curricular Analytics degree plan."""

from pathlib import Path

from tutor.degree.standpoint import Standpoint
from tutor.errors import TutorError
from tutor.files import write_keeping_old


def write_sheet(at: Standpoint, path: Path) -> str:
    """Gives what to say of a file that was there before."""
    from tutor.degree.sheet.degree_plan import degree_plan
    from tutor.degree.sheet.page import page

    writers = {".html": page, ".htm": page, ".csv": degree_plan}
    if path.suffix.lower() not in writers:
        raise TutorError(f"A sheet's name must end in .html or .csv, unlike {path}.")
    return write_keeping_old(path, writers[path.suffix.lower()](at), private=bool(at.student.attempts))
