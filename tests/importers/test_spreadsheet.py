import pytest
from openpyxl import Workbook

from tutor.degree.terms import read_term
from tutor.degree.titles import titles_agree
from tutor.errors import TutorError
from tutor.importers.spreadsheet import read_table
from tutor.importers.spreadsheet.workbook import sheet_grids

COLUMNS = {"code": "code,course", "title": "title", "credits": "credit hours"}
CLEAN = 'Code,Title,Credit Hours\nFR 101,"Français, débutant",3\nCS 225,Data & Structures,4\n'
EXPECTED = [
    {"code": "FR 101", "title": "Français, débutant", "credits": "3"},
    {"code": "CS 225", "title": "Data & Structures", "credits": "4"},
]
SEMICOLONS = "Code;Title;Credit Hours\nFR 101;Français, débutant;3\nCS 225;Data & Structures;4\n"


def cells(path):
    return [row.cells for row in read_table(path, COLUMNS, lambda found: len(found) > 1, "a header").rows]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("cp1252"),
        SEMICOLONS.replace(";", "\t").encode("utf-16"),
        SEMICOLONS.encode(),
        CLEAN.replace(",4", ",4.00E+00").encode(),
        f"sep=;\n{SEMICOLONS}".encode(),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        f"Our courses, autumn\n\n{CLEAN}".encode(),
        CLEAN.replace("\n", ",,\n,,,,\n\n").encode(),
        CLEAN.replace("Code,Title,Credit Hours", " COURSE , title ,credit_huors (total)").encode(),
        CLEAN.replace("&", "&amp;").replace("CS 225", "CS\u00a0225\u200b").encode(),
        CLEAN.replace("CS 225", "Code,Title,Credit Hours\nCS 225").encode(),
    ],
)
def test_a_file_reads_the_same_however_it_is_saved(tmp_path, content):
    (tmp_path / "a.csv").write_bytes(content)
    assert cells(tmp_path / "a.csv") == EXPECTED


def test_a_workbook_is_read_from_the_sheet_that_fits(tmp_path):
    book = Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet("Courses")
    for row in (["Title row"], [], ["Code", "Title", "Credit Hours"], ["FR 101", "Français, débutant", 3.0]):
        sheet.append(row)
    sheet.append(["CS 225", "Data & Structures", 4])
    book.save(tmp_path / "a.xlsx")
    assert cells(tmp_path / "a.xlsx") == EXPECTED
    book.copy_worksheet(sheet)
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(TutorError, match="several sheets"):
        cells(tmp_path / "a.xlsx")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"PK\x03\x04 broken", "not an Excel workbook"),
        (b"\xd0\xcf\x11\xe0", "Save it as .xlsx"),
        (b"Code,Title\nCS 1,One, two\n", "line 2: This row has more cells"),
        (b'Code,Title\nCS 1,"One\nCS 2,Two\n', "line 2: A quote opens"),
        (b'Code,Title\nCS 1,"One\nCS 2,"Two"\nCS 3,Three\n', "line 2: A quote opens"),
    ],
)
def test_an_unreadable_file_names_the_cause(tmp_path, content, message):
    (tmp_path / "a.csv").write_bytes(content)
    with pytest.raises(TutorError, match=message):
        cells(tmp_path / "a.csv")


@pytest.mark.parametrize(
    ("earlier", "later", "season"),
    [
        ("Fall 2023", "Spring 2024", "spring"),
        ("2024-sp", "2024-fa", "fall"),
        ("FA23", "SP24", "spring"),
        ("20231", "20233", "spring"),
        ("Fall 2023-24", "Spring 2023-24", "spring"),
        ("Year 1 Spring", "Year 2 Fall", "fall"),
        ("2023-09-01", "2024-01-15", "spring"),
        ("9", "Term 10", ""),
    ],
)
def test_terms_sort_by_time(earlier, later, season):
    assert read_term(earlier) < read_term(later)
    assert read_term(later).season == season


@pytest.mark.parametrize(
    ("first", "second", "agree"),
    [
        ("Calculus III", "Calculus 1", False),
        ("Calculus II", "calculus 2", True),
        ("Calculus", "Calculus I", True),
        ("Intro to Algs & Models of Comp", "Introduction to Algorithms and Models of Computation", True),
        ("Computer Architecture", "Computer Security", False),
        ("Data Structures", "", True),
        ("Intro to CS", "Intro to Computer Science", True),
        ("Operating Systems Design", "OS Design", True),
        ("Intro to CS I", "Computer Science II", False),
        ("Discrete Math", "Discrete Structures", True),
        ("Discrete Math", "Finite Math", False),
        ("Data Structures", "Discrete Structures", False),
        ("Principles of Chemistry", "General Chemistry", True),
        ("Organic Chemistry", "General Chemistry", False),
        ("Project Mgmt", "Project Management", True),
    ],
)
def test_titles_agree_through_abbreviation_only(first, second, agree):
    assert titles_agree(first, second) is agree


def table_of(book, path):
    book.save(path)
    return read_table(path, COLUMNS, lambda found: len(found) > 1, "a header")


def courses_book():
    book = Workbook()
    for row in (["Code", "Title", "Credit Hours"], ["CS 101", "Coding", 3], ["CS 102", "Data"]):
        book.active.append(row)
    return book


def test_a_merged_cell_applies_to_each_of_its_rows(tmp_path):
    book = courses_book()
    book.active.merge_cells("C2:C3")
    table = table_of(book, tmp_path / "a.xlsx")
    assert [row["credits"] for row in table.rows] == ["3", "3"] and "C2:C3" in table.notes[0]


def test_stray_cells_are_named_and_widen_no_row(tmp_path):
    book = courses_book()
    book.active["XFD2"], book.active["F3"] = "stray", "see me"
    table = table_of(book, tmp_path / "a.xlsx")
    assert table.unused == ("column F",) and "XFD" in table.notes[0]
    assert (
        max(len(cells) for _, cells in sheet_grids((tmp_path / "a.xlsx").read_bytes(), tmp_path)[0].lines)
        == 6
    )


def test_a_sheet_for_each_year_makes_one_table_and_a_hidden_one_is_named(tmp_path):
    book = courses_book()
    book.active.title = "Year 1"
    book.copy_worksheet(book.active).sheet_state = "hidden"
    second = book.create_sheet("Year 2")
    second.append(["Title", "Code"])
    second.append(["Logic", "CS 201"])
    table = table_of(book, tmp_path / "a.xlsx")
    assert [row.code for row in table.rows] == ["CS 101", "CS 102", "CS 201"]
    assert table.notes[1] == "Sheets not read: Year 1 Copy (hidden)."
