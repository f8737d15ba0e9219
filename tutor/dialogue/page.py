"""A conversation as one HTML page that needs nothing else, to hand on or to print."""

from collections.abc import Iterable, Sequence
from datetime import date
from html import escape
from importlib.resources import files
from itertools import groupby

from tutor.dialogue.turn import Turn
from tutor.language.blocks import Balance, Bar, Bars, Block, Diagram, Table, Timeline
from tutor.language.plain_text import printable

PAGE = """\
<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
<header>
<h1>{title}</h1>
<p>{subtitle}, {day.day} {day:%B %Y}</p>
</header>
<main>
{body}
</main>
<footer>This was computed from a model, and is only as good as that model.</footer>
</body>
</html>
"""


def page_text(title: str, day: date, turns: Iterable[Turn]) -> str:
    return whole_page(title, "A conversation with mdp-tutor", day, "\n".join(map(_turn, turns)))


def whole_page(title: str, subtitle: str, day: date, body: str, style: str = "") -> str:
    """`body` is HTML, and `style` adds to the usual CSS."""
    usual = files(__package__).joinpath("page.css").read_text(encoding="utf-8")
    return PAGE.format(
        title=escaped(title), subtitle=escaped(subtitle), day=day, style=usual + style, body=body
    )


def escaped(text: str) -> str:
    """All words pass through here, so none can become markup."""
    return escape(printable(text))


def _turn(turn: Turn) -> str:
    question = [] if turn.question is None else [f'<h2 dir="auto">{escaped(turn.question)}</h2>']
    return "\n".join(["<section>", *question, *map(_block, turn.blocks), "</section>"])


def _block(block: Block) -> str:
    match block:
        case str():
            return _paragraph(block)
        case Bars():
            numbers = [f"{at + 1}. " if block.numbered else "" for at in range(len(block.rows))]
            return _table("chart", "", map(_bar, numbers, block.rows))
        case Balance():
            sides = f'<th class="left">{escaped(block.left)}</th><th>{escaped(block.right)}</th>'
            return _table("chart balance", f"<tr><td></td>{sides}<td></td></tr>", map(_weight, block.rows))
        case Timeline():
            stops = (
                f"<li><b>{escaped(stop.when)}</b> {escaped(stop.what)}"
                f"<small>{escaped(stop.note)}</small></li>"
                for stop in block.stops
            )
            return f'<ol class="timeline">{"".join(stops)}</ol>'
        case Table():
            return _table(
                "figures", table_row("th", block.header), (table_row("td", row) for row in block.rows)
            )
        case Diagram():
            spans = (f"<mark>{escaped(text)}</mark>" if lit else escaped(text) for text, lit in block.spans)
            return f"<pre>\n{''.join(spans)}</pre>"


def _paragraph(text: str) -> str:
    parts = []
    for is_list, lines in groupby(text.split("\n"), key=lambda line: line.startswith("- ")):
        if is_list:
            parts.append(f"<ul>{''.join(f'<li>{escaped(line[2:])}</li>' for line in lines)}</ul>")
        else:
            parts.append(f"<p>{'<br>'.join(map(escaped, lines))}</p>")
    return "".join(parts)


def _table(kind: str, head: str, rows: Iterable[str]) -> str:
    return f'<table class="{kind}"><thead>{head}</thead><tbody>{"".join(rows)}</tbody></table>'


def table_row(tag: str, cells: Sequence[str]) -> str:
    return f"<tr>{''.join(f'<{tag}>{escaped(cell)}</{tag}>' for cell in cells)}</tr>"


def _bar(number: str, bar: Bar) -> str:
    return _chart_row(number, bar, _track("", bar.length))


def _weight(bar: Bar) -> str:
    return _chart_row("", bar, _track(" left", -bar.length) + _track("", bar.length))


def _chart_row(number: str, bar: Bar, tracks: str) -> str:
    opening = '<tr class="marked">' if bar.marked else "<tr>"
    figure = f'<td class="figure">{escaped(bar.figure)}</td>'
    return f"{opening}<td>{number}{escaped(bar.label)}</td>{tracks}{figure}</tr>"


def _track(side: str, length: float) -> str:
    return f'<td class="track{side}"><span style="width:{max(0.0, length):.1%}"></span></td>'
