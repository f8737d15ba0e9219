import json

import pytest

import tutor
from tests.curricula import ANALYTICS_HEADER, imported, write
from tutor.degree.analysis import critical_path, metrics, terms_taken
from tutor.degree.requests.desk import Analyse

# The paths are 101 → 102 → 104 → 105, 101 → 104 → 105 and 103 → 104 → 105. 105 is taken with 104.
ROWS = """\
1,Alpha,AA,101,,,,3
2,Beta,AA,102,1,,,3
3,Gamma,AA,103,,,,3
4,Delta,AA,104,1;2,3,,3
5,Eta,AA,105,,,4,3
6,Electives,,,,,,9
"""


def figures(curriculum):
    return {m.course.label: (m.blocking, m.delay, m.centrality, m.complexity) for m in metrics(curriculum)}


def test_the_metrics_are_of_the_rows_and_requisites_that_the_file_states(tmp_path):
    result = imported(tmp_path, ANALYTICS_HEADER + ROWS)
    expected = {
        "AA 101": (3, 4, 0, 7),
        "AA 102": (2, 4, 4, 6),
        "AA 103": (2, 3, 0, 5),
        "AA 104": (1, 4, 10, 5),
        "AA 105": (0, 4, 0, 4),
        "Electives": (0, 1, 0, 1),
    }
    assert figures(result.curriculum) == expected and len(metrics(result.curriculum)) == 6
    assert metrics(tutor.load(write(tmp_path, "degree.yaml", result.text)).extension.curriculum) == metrics(
        result.domain.extension.curriculum
    )
    quarters = imported(tmp_path, f"System Type,quarter\n{ANALYTICS_HEADER}{ROWS}").curriculum
    assert figures(quarters)["AA 101"] == (3, 4, 0, 4.7)


def test_the_critical_path_counts_terms_and_not_courses(tmp_path):
    curriculum = imported(tmp_path, ANALYTICS_HEADER + ROWS).curriculum
    chain = critical_path(curriculum)
    assert ([course.label for course in chain], terms_taken(chain)) == (["AA 101", "AA 102", "AA 104"], 3)
    assert [course.label for course in critical_path(curriculum, "aa103")] == ["AA 103"]
    assert terms_taken(critical_path(curriculum, "aa105")) == 3


def test_the_command_ranks_failures_by_their_cost(command, tmp_path):
    rows = "Code,Credits,Prerequisites,Pass rate\nAA 101,3,,80%\nAA 102,3,AA 101,100%\nBB 101,3,,70%\n"
    found = json.loads(command("analyse", write(tmp_path, "minor.csv", rows), "--json").out)
    assert (found["critical_path"], found["complexity"]) == (["AA 101", "AA 102"], 6)
    # On time needs AA 101 at the first try, and BB 101 within two: 0.8 × 0.91.
    assert found["on_time"] == pytest.approx(0.728, abs=0.03)
    costs = {each["course"]: each["on_time_cost"] for each in found["bottlenecks"]}
    assert list(costs) == ["AA 101", "BB 101", "AA 102"]
    assert list(costs.values()) == pytest.approx([0.182, 0.072, 0], abs=0.03)
    assert "no courses" in command("analyse", "plant").err


def test_each_view_is_answered_in_the_chat():
    chat = tutor.Conversation(tutor.load("degree"))
    assert chat.ask(Analyse(view="critical_path")).as_dict()["courses"][:2] == ["MATH 220", "MATH 231"]
    assert chat.ask(Analyse(view="complexity", actions=("take_math220",))).as_dict()["figure"] == 32
    mapped = chat.ask(Analyse(view="map", actions=("take_phys212",))).text
    assert "MATH 241 no later" in mapped and "CS 421" not in mapped
    assert "mdp-tutor advise" in chat.ask(Analyse(view="seats")).text
