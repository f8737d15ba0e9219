"""Domain files as people really save them, and files that are no domain at all."""

import textwrap
from pathlib import Path

import pytest

import tutor
from tutor.model.reader import parse_domain

TEXT = (Path(__file__).parents[1] / "examples" / "machine.yaml").read_text(encoding="utf-8")
TEXT = TEXT.replace("A press", "Café press")


def essence(domain):
    amounts = [repr(reward.amount) for reward in domain.rules.rewards]
    return domain.title, domain.variables, domain.start, domain.discount, domain.schematic.split(), amounts


@pytest.mark.parametrize(
    "content",
    [
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        TEXT.encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").encode("utf-16"),
        TEXT.replace("\n", "  \n").rstrip().encode(),
        TEXT.replace("wear == new", "wear\N{NO-BREAK SPACE}== new").encode(),
        f"\n---\n{TEXT}\n...\n".encode(),
        f"{TEXT}---\n".encode(),
        textwrap.indent(TEXT, "    ").encode(),
    ],
    ids=["crlf", "cr", "bom", "utf-16", "spaces", "no-break", "markers", "last marker", "indented"],
)
def test_a_file_saved_another_way_is_the_same_domain(content, tmp_path):
    (path := tmp_path / "my press.yml").write_bytes(content)
    assert essence(tutor.load(path)) == essence(parse_domain(TEXT))


def test_line_endings_are_no_change_to_the_file():
    assert parse_domain(TEXT).digest == parse_domain(TEXT.replace("\n", "\r\n")).digest
    assert parse_domain(TEXT).digest != parse_domain(TEXT.replace("0.9", "0.8")).digest


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (TEXT.encode("cp1252"), "line 3: This is not UTF-8"),
        (TEXT.replace("  spares: {", "\tspares: {"), "line 9: .*not tabs"),
        (TEXT.replace("Café press", "Café: press"), "line 3: .*quote text that holds ': '"),
        (TEXT.replace("[0, 2]}", "[0, 2}"), "line 9: This is not valid YAML"),
        (f"{TEXT}---\n{TEXT}", "second YAML document"),
        ("# nothing yet\n", "empty"),
        ("just some words", "Expected a mapping"),
        ("title: only", "'variables' is missing"),
        ("a: &a [*a]", "no finished anchor"),
        ("title: !!python/object/apply:os.getcwd []", "as a tag"),
        ("title: !include other.yaml", "as a tag"),
    ],
    ids=range(11),
)
def test_an_unreadable_file_gets_its_cause(content, message):
    with pytest.raises(tutor.TutorError, match=message):
        parse_domain(content)


def test_a_missing_file_or_a_folder_gets_a_message(tmp_path):
    for path in (tmp_path / "none.yaml", tmp_path):
        with pytest.raises(tutor.TutorError, match="Can't read"):
            tutor.load(path)


def test_text_pasted_from_a_web_page_reads_the_same():
    pasted, clean = parse_domain(TEXT.replace(" ", "\N{NO-BREAK SPACE}")), parse_domain(TEXT)
    assert (pasted.title, pasted.variables, pasted.start) == (clean.title, clean.variables, clean.start)
