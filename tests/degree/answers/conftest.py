import pytest

import tutor

CATALOGUE = """\
Code,Title,Credits,Prerequisites,Corequisites,Antirequisites,Offered,Standing,Area,Instructor,Description,A,B,C,D,F
CS 101,Programming,4,,,,,any,Core,Lovelace,Loops and functions,700,0,0,0,300
CS 102,Data Structures,4,CS 101,,,,any,Core,Hopper,Lists and trees,850,0,0,0,150
CS 201,Algorithms,4,CS 102 and MATH 101,,,,any,Core,Hopper,Sorting and graphs,800,0,0,0,200
CS 311,Databases,3,CS 102,,,fall,any,Applications,Codd,Queries in SQL,950,0,0,0,50
CS 312,Computer Graphics,3,CS 102 and MATH 102,,,spring,any,Applications,,Rendering,900,0,0,0,100
CS 313,Network Security,3,CS 102,,,,any,Applications,,Attacks and ciphers,,,,,
MATH 101,Calculus I,4,,,,,any,Mathematics,,,750,0,0,0,250
MATH 102,Calculus II,4,MATH 101,,,,any,Mathematics,,,880,0,0,0,120
MATH 100,Survey of Calculus,3,,,MATH 101,,any,Mathematics,,,,,,,
,Humanities,12,,,,,,,,,,,,,
,Free elective,12,,,,,,,,,,,,,
"""
CHOICES = "Applications: 2 courses from CS 311, CS 312, CS 313\nOptional: MATH 100\n"


@pytest.fixture(scope="session")
def small_degree(tmp_path_factory):
    """50 credits in four terms of up to 15."""
    from tutor.cli import main

    folder = tmp_path_factory.mktemp("degree")
    (folder / "courses.csv").write_text(CATALOGUE)
    (folder / "choices.txt").write_text(CHOICES)
    options = [
        "--grades",
        folder / "courses.csv",
        "--requirements",
        folder / "choices.txt",
        "--max-credits",
        15,
        "--terms",
        4,
        "--no-inferred-order",
    ]
    arguments = ["import", "catalog", folder / "courses.csv", *options, "-o", folder / "small.yaml"]
    assert main([str(each) for each in arguments]) == 0
    return tutor.load(folder / "small.yaml")


@pytest.fixture
def chat(small_degree):
    return tutor.Conversation(small_degree, start="Fall 2027")


@pytest.fixture
def term_of(chat):
    """The name of each course's term in a reply, or else in the plan as it stands."""

    def terms(reply=None):
        fields = (reply or chat.ask({"kind": "plan"})).as_dict()
        return {code: term["name"] for term in fields["terms"] for code in term["courses"]}

    return terms
