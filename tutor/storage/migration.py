"""From schema 1, whose records named their classes, to schema 2. It works on the JSON alone."""

import json
import sqlite3
from contextlib import suppress
from typing import Any

Record = dict[str, Any]

_RECORD_COLUMNS = (
    ("conversations", "setup"),
    ("conversations", "position"),
    ("turns", "blocks"),
    ("history", "entry"),
    ("marks", "mark"),
)
_BLOCKS = {
    "Bars": "bars",
    "Balance": "balance",
    "Timeline": "timeline",
    "Table": "table",
    "Diagram": "diagram",
}
# Schema 1 had one class of request. Its intent and aspect → the kind, and the fields that it keeps.
_KINDS = {
    "recommend": ("recommend", ""),
    "recommend hint": ("hint", ""),
    "why": ("why", "actions concepts nothing"),
    "why proof": ("prove", ""),
    "more_detail": ("more_detail", ""),
    "more_detail proof": ("prove", ""),
    "why_not": ("why_not", "actions rivals without concepts only nothing"),
    "relevance": ("relevance", "variables actions concepts"),
    "options": ("options", ""),
    "what_if": ("what_if", "where actions variables outcome"),
    "when": ("turning_points", "actions variables concepts nothing"),
    "when rules": ("when_to_act", "actions concepts"),
    "plan": ("plan", "actions"),
    "chance": ("chance", "outcome within actions without nothing"),
    "chance duration": ("duration", "outcome actions without"),
    "maths": ("calculation", "actions"),
    "maths stages": ("value_by_stage", "steps"),
    "maths policy": ("policy", ""),
    "confidence": ("confidence", ""),
    "confidence sources": ("sources", ""),
    "define": ("define", "actions variables concepts"),
    "define domain": ("about", ""),
    "state": ("state", "variables"),
    "set_state": ("set_state", "facts outcome"),
    "act": ("act", "actions without facts nothing swap"),
    "prefer": ("prefer", "stance actions concepts variables"),
    "prefer preferences": ("list_preferences", ""),
    "undo": ("undo", ""),
    "undo leave": ("leave_supposition", ""),
    "undo restart": ("restart", ""),
    "undo preferences": ("drop_preferences", "actions concepts variables"),
}


def migrate(connection: sqlite3.Connection) -> None:
    """Within the caller's transaction."""
    for table, column in _RECORD_COLUMNS:
        for row, text in connection.execute(f"SELECT rowid, {column} FROM {table}").fetchall():
            # A damaged row stays as it is, so that it costs one conversation and not the store.
            with suppress(ValueError, KeyError, TypeError):
                new = json.dumps(json.loads(text, object_hook=_record), separators=(",", ":"))
                connection.execute(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", [new, row])


def _record(old: Record) -> object:
    match name := old.pop("is"):
        case "Topic":
            return [old["kind"], old["name"]]
        case "Request":
            return _request(old)
        case "Place":
            return {**old, "overrides": _overrides(old)}
    return {"kind": _BLOCKS[name], **old} if name in _BLOCKS else old


def _overrides(old: Record) -> list[Record]:
    return [
        {"parameter": {"of": name}, "value": old[name]} for name in ("discount", "horizon") if name in old
    ]


def _request(old: Record) -> Record | None:
    intent, aspect = old["intent"], old.get("aspect", "")
    if intent == "why" and (old.keys() & {"rivals", "without"} or aspect == "alone"):
        intent = "why_not"
    if intent == "define" and "term" in old:
        return {"kind": "define_term", "term": old["term"]}
    if intent not in _KINDS:
        return None
    kind, kept = _KINDS.get(f"{intent} {aspect}") or _KINDS[intent]
    outcome = {
        "facts": old.get("facts", []),
        "concepts": old.get("concepts", []),
        "case": old.get("outcome_label", ""),
        "never": old.get("complement", False),
    }
    fields = {
        **old,
        "where": {"facts": old.get("facts", []), "overrides": _overrides(old)},
        "outcome": outcome if intent == "chance" else aspect == "outcome",
        "within": old.get("steps"),
        "stance": aspect,
        "nothing": aspect == "nothing",
        "only": aspect == "alone",
        "swap": aspect == "swap",
    }
    return {"kind": kind, **{name: fields[name] for name in kept.split() if fields.get(name)}}
