"""The prerequisite map as SVG: a column for each term, and an arrow to each course from what it needs."""

from itertools import groupby

from tutor.degree.sheet.layout import links, numbered
from tutor.degree.standpoint import Standpoint
from tutor.dialogue.page import escaped

_WIDTH, _HEIGHT, _ACROSS, _DOWN, _TOP = 78, 20, 112, 30, 24
_LONGEST = 12


def prerequisite_map(at: Standpoint) -> str:
    """Blank if no course waits for another. Courses with no arrow are left out."""
    terms = numbered(at)
    pairs = [(a, b) for a, b in links(at, terms) if terms[a] < terms[b] and not at.student.has_passed(b)]
    if not pairs:
        return ""
    linked, first = {name for pair in pairs for name in pair}, at.student.number
    headings = {first - 1: "Passed"} | {
        number: str(each.term) for number, each in enumerate(at.plan.terms, first)
    }
    spots: dict[str, tuple[int, int]] = {}
    shapes = []
    columns = groupby((name for name in terms if name in linked), lambda name: max(terms[name], first - 1))
    for column, (number, names) in enumerate(columns):
        x = column * _ACROSS
        shapes.append(f'<text class="term" x="{x + _WIDTH / 2}" y="12">{escaped(headings[number])}</text>')
        # Level with what it needs, so that few arrows cross.
        for row, name in enumerate(sorted(names, key=lambda name: _level(name, pairs, spots))):
            spots[name] = (x, _TOP + row * _DOWN)
    shapes += [_arrow(spots[before], spots[after]) for before, after in pairs]
    shapes += [_box(at, name, *spot) for name, spot in spots.items()]
    width, height = (max(each) for each in zip(*spots.values(), strict=True))
    return (
        f'<svg viewBox="-1 0 {width + _WIDTH + 2} {height + _DOWN}"'
        f' style="max-width: {width + _WIDTH}px" role="img">'
        '<marker id="tip" viewBox="0 0 6 6" refX="6" refY="3" markerWidth="6" markerHeight="6" orient="auto">'
        f'<path d="M0 0L6 3L0 6z"/></marker>{"".join(shapes)}</svg>'
    )


def _level(name: str, pairs: list[tuple[str, str]], spots: dict[str, tuple[int, int]]) -> float:
    heights = [spots[before][1] for before, after in pairs if after == name and before in spots]
    return sum(heights) / len(heights) if heights else float("inf")


def _arrow(start: tuple[int, int], end: tuple[int, int]) -> str:
    """Past other columns it runs between their rows, so that it never seems to end at one of their boxes."""
    (x0, y0), (x1, y1) = (start[0] + _WIDTH, start[1] + _HEIGHT // 2), (end[0], end[1] + _HEIGHT // 2)
    gap = _ACROSS - _WIDTH

    def bend(x: int, y: int, to: int) -> str:
        return f"C{x + gap // 2} {y} {x + gap // 2} {to} {x + gap} {to}"

    lane = y0 + (_DOWN if y1 >= y0 else -_DOWN) // 2
    way = bend(x0, y0, y1) if x1 - x0 == gap else f"{bend(x0, y0, lane)}H{x1 - gap}{bend(x1 - gap, lane, y1)}"
    return f'<path class="needs" d="M{x0} {y0}{way}" marker-end="url(#tip)"/>'


def _box(at: Standpoint, name: str, x: int, y: int) -> str:
    label = at.curriculum.courses[name].label
    short = label if len(label) <= _LONGEST else f"{label[: _LONGEST - 1]}…"
    kind = "passed" if at.student.has_passed(name) else "planned"
    return (
        f'<rect class="{kind}" x="{x}" y="{y}" width="{_WIDTH}" height="{_HEIGHT}" rx="3"/>'
        f'<text x="{x + _WIDTH / 2}" y="{y + 14}">{escaped(short)}</text>'
    )
