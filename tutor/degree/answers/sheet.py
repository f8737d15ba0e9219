"""The plan as a file, or on the board."""

from pathlib import Path

from tutor.degree.answers.common import standpoint
from tutor.degree.explain.change import plan_fields
from tutor.degree.requests.desk import MakeSheet, ShowBoard
from tutor.degree.sheet import write_sheet
from tutor.dialogue.answers.exchange import Exchange, Found, errors_as_refusals
from tutor.language.request.outlook import ShowPlan

_USUAL_NAME = "plan.html"


def make_sheet(request: MakeSheet, exchange: Exchange) -> Found[tuple[Path, str]]:
    at, path = standpoint(exchange), Path(request.path or _USUAL_NAME)
    with errors_as_refusals():
        kept = write_sheet(at, path) if exchange.writes_files else ""
    return Found((path, kept), fields=lambda: plan_fields(at))


def show_board(_: ShowBoard, __: Exchange) -> ShowPlan:
    """The app opens the board as well."""
    return ShowPlan()
