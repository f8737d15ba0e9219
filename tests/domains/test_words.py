"""What the three written domains have in common."""

import json
from math import prod
from pathlib import Path

import pytest

from tutor.language.wording.charts import schematic
from tutor.language.words import Words
from tutor.model.frames import Topic

ROOT = Path(__file__).parents[2]
STATES = {"plant": 384, "advising": 161_243_136, "handwashing": 576}


@pytest.fixture(params=STATES)
def domain(request, bundled):
    return bundled(request.param)


@pytest.mark.parametrize(("name", "count"), STATES.items())
def test_the_state_count_is_the_one_in_the_docs(bundled, name, count):
    domain = bundled(name)
    assert prod(len(variable.values) for variable in domain.variables) * (domain.horizon or 1) == count
    assert f"| {count:,} |" in (ROOT / "docs" / "domains.md").read_text(encoding="utf-8")


def test_actions_and_variables_have_two_concepts_above_them_and_a_component(domain):
    topics = [Topic("actions", name) for name in domain.action_at]
    topics += [Topic("variables", variable.name) for variable in domain.variables]
    for topic in topics:
        assert len(list(domain.frames.lineage(topic))) >= 3, topic
        components = domain.frames.components(topic)
        assert components, topic
        assert all(domain.frames[component].is_a for component in components), topic


def test_components_go_three_deep(domain):
    components = [topic for topic in domain.frames.by_topic if topic.kind == "components"]
    assert max(len(list(domain.frames.lineage(topic))) for topic in components) >= 3


def test_every_frame_teaches_something_briefly(domain):
    for topic, frame in domain.frames.by_topic.items():
        assert frame.label, topic
        assert frame.about or topic.kind == "defines", topic
        assert len(frame.about) <= 120, topic


def test_every_reward_and_each_of_its_cases_has_words(domain):
    for reward in domain.rules.rewards:
        assert domain.frames[Topic("rewards", reward.name)].label, reward.name
        assert all(payment.label for payment in reward.payments), reward.name


def test_the_schematic_shows_every_variable_and_fits_a_side_panel(domain):
    words = Words(domain)
    longest = tuple(
        max(range(len(variable.values)), key=lambda position: len(words.value(column, position)))
        for column, variable in enumerate(domain.columns)
    )
    text = "".join(piece for piece, _ in schematic(words, longest, None).spans)
    assert max(map(len, text.splitlines())) <= 34
    assert all(f"{{{variable.name}}}" in domain.schematic for variable in domain.variables)


def test_situations_leave_something_to_decide(domain):
    for state in (domain.start, *(situation.state for situation in domain.situations.values())):
        assert not domain.ended(state)


def test_the_benchmark_questions_refer_to_names_that_exist(bundled):
    for line in (
        (ROOT / "benchmarks" / "questions" / "bundled.jsonl").read_text(encoding="utf-8").splitlines()
    ):
        question = json.loads(line)
        domain = bundled(question["domain"])
        assert set(question["about"]) <= {*domain.column_at, *domain.action_at}, question["text"]
