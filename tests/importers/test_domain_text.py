import yaml

from tutor.importers.domain_text import Identifiers, domain_text


def test_layout_is_compact_and_unquoted():
    document = {
        "format": 1,
        "about": "",
        "variables": {"lamp": ["off", "on"]},
        "actions": {
            "wait": {},
            "flip": {"when": None, "effects": {"lamp": {"on": 0.1 + 0.2, "off": "rest"}}},
        },
        "rewards": {"light": [{"if": True, "reward": 2.0}]},
    }
    assert domain_text(document, "A lamp.") == (
        "# A lamp.\nformat: 1\n\n"
        "variables:\n  lamp: [off, on]\n\n"
        "actions:\n  wait: {}\n  flip: {effects: {lamp: {on: 0.3, off: rest}}}\n\n"
        "rewards:\n  light:\n  - {if: true, reward: 2}\n"
    )


def test_any_text_reads_back_unchanged():
    texts = ["a: b", "min(x, 1)", "# no", "!x", "*star", "l'été", "two\n  lines\n", "bell\a", "word " * 60]
    document = {"frames": {"actions": {text: {"aliases": [text], "about": text} for text in texts}}}
    assert yaml.load(domain_text(document), yaml.CBaseLoader) == document


def test_identifiers_are_usable_and_distinct():
    names = Identifiers(taken=["load"])
    texts = ["CS 101", "cs-101", "101", "step", "load", "?"]
    assert [names.new(text) for text in texts] == ["CS_101", "cs_101_2", "x101", "step_2", "load_2", "x"]
