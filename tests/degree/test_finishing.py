"""A degree is over only when the audit says so."""

import json

import pytest

from tests.curricula import imported, write

SHORT = (
    "Code,Credits\nCS 199,1-4\nCS 161,4\nCS 172,4\n",
    "Electives: 8 credits from CS 199, CS 161, CS 172",
    "Course,Grade,Credits\nCS 172,TR,2\nCS 161,B,4\n",
)
# Each list is met alone, and they have courses and credits enough between them.
OVERLAPPING = (
    "Code,Credits\nCS 101,3\nCS 102,3\nCS 199,3\n",
    "Track: either CS 101 + CS 102\nOption: 1 course from CS 102, CS 199",
    "Course,Grade\nCS 101,B\nCS 102,B\n",
)


def replies(command, folder, catalog, requirements, record, *kinds):
    degree = write(folder, "degree.yaml", imported(folder, catalog, requirements=requirements).text)
    asked = [part for kind in kinds for part in ("--request", json.dumps({"kind": kind}))]
    out = command("ask", degree, "--record", write(folder, "record.csv", record), *asked, "--json").out
    return [json.loads(line) for line in out.splitlines()]


@pytest.mark.parametrize("files", [SHORT, OVERLAPPING])
def test_a_student_who_is_short_is_advised(command, tmp_path, files):
    for reply in replies(command, tmp_path, *files, "recommend", "why", "options", "progress"):
        assert reply["recommended"] == ["take_cs199"] and "met every" not in reply["text"]


def test_credits_above_the_catalogues_least_finish_the_degree(command, tmp_path):
    record = "Course,Grade,Credits\nCS 199,A,4\nCS 161,B,4\n"
    for reply in replies(command, tmp_path, *SHORT[:2], record, "recommend", "why", "options"):
        assert reply["recommended"] == [] and "met every requirement" in reply["text"]


def test_a_term_played_out_earns_the_credits_that_were_planned(command, tmp_path):
    _, after = replies(command, tmp_path, *SHORT, "act", "progress")
    assert "You have 8 of 8 credits" in after["text"]


def test_a_student_whom_no_plan_serves_is_told_so(command, tmp_path):
    catalog = "Code,Credits\nCS 161,4\nCS 172,4\n"
    kinds = "recommend", "why", "options", "progress", "relevance", "act", "next_outcomes", "confidence"
    for reply in replies(command, tmp_path, catalog, "Electives: 8 credits from CS 1xx", SHORT[2], *kinds):
        assert reply["recommended"] == [] and "No plan finishes" in reply["text"]
