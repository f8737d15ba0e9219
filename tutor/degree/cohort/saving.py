"""Tables as the bytes of a CSV file or a workbook."""

import csv
import io
from collections.abc import Mapping, Sequence

from tutor.files import as_text_cell
from tutor.language.plain_text import printable

Cell = str | float | None
Rows = Sequence[Sequence[Cell]]  # the header first

_WIDEST = 50  # characters


def as_csv(rows: Rows) -> bytes:
    out = io.StringIO()
    cells = ([as_text_cell(printable(c).strip()) if isinstance(c, str) else c for c in row] for row in rows)
    csv.writer(out).writerows(cells)
    text = out.getvalue().replace("→", "->")  # so that our own words never call for a byte order mark
    return text.encode("ascii" if text.isascii() else "utf-8-sig")  # without the mark, Excel misreads UTF-8


def as_workbook(sheets: Mapping[str, Rows]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    book, out = Workbook(), io.BytesIO()
    book.remove(book.worksheets[0])
    wrapped, bold = Alignment(vertical="top", wrap_text=True), Font(bold=True)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for number, row in enumerate(rows, 1):
            for column, value in enumerate(row, 1):
                cell = sheet.cell(number, column, printable(value) if isinstance(value, str) else value)
                cell.alignment = wrapped
                if isinstance(value, str):
                    cell.data_type = "s"  # and so never a formula
                if number == 1:
                    cell.font = bold
        for column, values in enumerate(zip(*rows, strict=True), 1):
            width = min(max(len(str(value or "")) for value in values) + 3, _WIDEST)
            sheet.column_dimensions[get_column_letter(column)].width = width
        sheet.freeze_panes, sheet.auto_filter.ref = "B2", sheet.dimensions
    book.save(out)
    return out.getvalue()
