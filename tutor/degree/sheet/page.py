"""A plan as one or two printed pages."""

from collections.abc import Iterable, Sequence
from datetime import date
from importlib.resources import files

from tutor.degree.planning.plan import PlannedTerm
from tutor.degree.sheet.prerequisite_map import prerequisite_map
from tutor.degree.standpoint import Standpoint
from tutor.degree.wording import sheet
from tutor.dialogue.page import escaped, table_row, whole_page


def page(at: Standpoint) -> str:
    terms = "".join(_term(at, each) for each in at.plan.terms)
    per_row = 3 if len(at.curriculum.seasons) > 2 or len(at.plan.terms) > 10 else 2
    sections = {
        "": f'<p>{escaped(sheet.headline(at))}</p><div class="terms across-{per_row}">{terms}</div>',
        sheet.AUDIT: _table(sheet.AUDIT_HEADER, sheet.audit_rows(at)),
        sheet.MAP: prerequisite_map(at),
        sheet.RISKS: _list(sheet.main_risks(at)),
        sheet.ASSUMPTIONS: _list(sheet.assumptions(at)),
    }
    body = "\n".join(
        f"<section>{f'<h2>{heading}</h2>' * bool(heading)}{content}</section>"
        for heading, content in sections.items()
        if content
    )
    style = files(__package__).joinpath("page.css").read_text(encoding="utf-8")
    return whole_page(at.curriculum.title or sheet.TITLE, sheet.TITLE, date.today(), body, style)


def _term(at: Standpoint, term: PlannedTerm) -> str:
    heading, load = map(escaped, sheet.term_heading(term))
    rows = "".join(_course_row(*each) for each in sheet.term_rows(at, term))
    return f'<table><thead><tr><th colspan="2">{heading}</th><th>{load}</th></tr></thead>{rows}</table>'


def _course_row(code: str, title: str, credits: str) -> str:
    if code:
        return table_row("td", (code, title, credits))
    return f'<tr><td colspan="2">{escaped(title)}</td><td>{escaped(credits)}</td></tr>'


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    body = "".join(table_row("td", each) for each in rows)
    return f'<table class="figures">{table_row("th", header)}{body}</table>'


def _list(items: Sequence[str]) -> str:
    return f"<ul>{''.join(f'<li>{escaped(each)}</li>' for each in items)}</ul>" if items else ""
