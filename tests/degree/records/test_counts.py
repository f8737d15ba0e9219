import pytest

from tests.curricula import write
from tutor.degree.records.counts import read_counts
from tutor.errors import TutorError


@pytest.mark.parametrize(
    "text",
    [
        "Course,A,B,C,DFW\nCS 101,30,20,10,40\n",
        "Course,A,B,C,D/F,W\nCS 101,30,20,10,25,15\n",
        "Course,A,B,C,F,W,DFW,Total\nCS 101,30,20,10,25,15,40,100\n",
        "Course,A,B,C,F,W,I\nCS 101,30,20,10,25,10,5\n",
        "Course,A,B,C,Total\nCS 101,30,20,10,100\n",
        "Course,A,B,C,F,Q\nCS 101,30,20,10,25,15\n",
        "Course,A,B,C,D,F\nCS 101,30,20,10,-,40\nCS 101,9,9,9,9,n/a\n",
        "Course,Enrolled,DFW\nCS 101,100,40\nCS 101,50,\n",
        "Course,Enrolled,DFW\nCS 101,100,40\n",
        "Course,A-C,DFW\nCS 101,60,40\n",
        "Course,Passed,Failed\nCS 101,60,40\n",
        "Course,Grade,Count\nCS 101,A,60\nCS 101,DFW,40\n",
    ],
)
def test_sixty_of_a_hundred_pass(tmp_path, text):
    tallies, _ = read_counts(write(tmp_path, "grades.csv", text))
    assert sum(sum(tally.counts.values()) for tally in tallies) == pytest.approx(100)
    assert sum(tally.counts.get("F", 0) for tally in tallies) == 40


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Course,A,B,W,Fs\nCS 101,30,20,10,40\n", "no column of failures.*I have not read: Fs"),
        ("Course,Grade,Count\nCS 101,A,60\nCS 101,Z,40\n", "line 3: I don't know the grade 'Z'"),
        ("Course,Enrolled,DFW\nCS 101,30,40\n", "more than the 30 under Enrolled"),
        ("Course,Enrolled,DFW %\nCS 101,200,40\n", "no header row"),
    ],
)
def test_counts_that_may_leave_failures_out_are_refused(tmp_path, text, message):
    with pytest.raises(TutorError, match=message):
        read_counts(write(tmp_path, "grades.csv", text))


def test_a_column_that_is_not_used_is_named(tmp_path):
    _, notes = read_counts(write(tmp_path, "grades.csv", "Course,A,F,Other,Total\nCS 101,9,1,2,12\n"))
    assert "2 of those under Total have no grade" in notes[0] and "columns not used: Other." in notes[1]
