"""The table of request kinds. Help, completion, the JSON schema and the manual's table come from it."""

from typing import Any

from msgspec import Struct

from tutor.dialogue.answers import define, manners, prefer, sensitivity, set_state, standing, undo
from tutor.dialogue.kind import Kind
from tutor.dialogue.plugin import plugin_of
from tutor.language.request import Request, changes, decision, outlook, talk, workings
from tutor.language.request.forms import _all
from tutor.language.wording import defining, preferences
from tutor.language.wording import manners as manner_words
from tutor.language.wording import sensitivity as sensitivity_words
from tutor.language.wording import standing as standing_words
from tutor.model.domain import Domain

Kinds = dict[type[Request], Kind[Any, Any]]

_ROWS: tuple[Kind[Any, Any], ...] = (
    # The advice
    Kind(
        decision.Recommend,
        standing.recommend,
        standing_words.recommendation,
        "What to do",
        ["what should I do?"],
    ),
    Kind(
        decision.Options,
        standing.options,
        standing_words.options,
        "All the choices",
        ["what are my options?"],
        needs_a_decision=True,
    ),
    Kind(
        workings.ShowState,
        standing.state,
        standing_words.state,
        "Where things stand",
        ["where do things stand?"],
    ),
    Kind(workings.Define, define.define, defining.defined, "What a thing is", ["what is the drum?"], "plant"),
    Kind(
        workings.DefineTerm,
        define.define_term,
        defining.term_defined,
        "What a term means",
        ["what is a discount?"],
    ),
    # Its reasons
    # Supposing and stepping
    # Looking ahead
    # The model's numbers
    Kind(
        outlook.Threshold,
        sensitivity.threshold,
        sensitivity_words.threshold,
        "The number at which the advice changes",
        ["at what value of the discount does the advice change?"],
        needs_a_decision=True,
    ),
    Kind(
        outlook.Justify,
        sensitivity.justify,
        sensitivity_words.justification,
        "What would make your choice right",
        ["what would make it best to do nothing?"],
        "plant",
        needs_a_decision=True,
    ),
    # The workings
    # Changes
    Kind(
        changes.SetState,
        set_state.set_state,
        standing_words.report,
        "Reporting a fact",
        ["set drum pressure to low"],
        "plant",
    ),
    Kind(
        changes.Prefer,
        prefer.prefer,
        preferences.preferred,
        "What counts for you",
        ["grades matter more to me", "no graphics"],
        "advising",
    ),
    Kind(
        changes.ListPreferences,
        prefer.list_preferences,
        preferences.listed,
        "Your preferences",
        ["list my preferences"],
    ),
    Kind(
        changes.DropPreferences,
        prefer.drop_preferences,
        preferences.preferred,
        "Dropping them",
        ["drop my preferences"],
    ),
    Kind(changes.Undo, undo.undo, standing_words.returned, "Taking a change back", ["undo"]),
    Kind(
        changes.LeaveSupposition,
        undo.leave_supposition,
        standing_words.returned,
        "Leaving a what-if",
        ["back to the real situation"],
    ),
    Kind(changes.Restart, undo.restart, standing_words.returned, "Starting again", ["start over"]),
    # Earlier answers
    # The conversation
    Kind(talk.Help, manners.help_, manner_words.helped, "What can be asked", ["help"]),
    Kind(talk.Quit, manners.quit_, manner_words.remark, "Leaving", ["quit"]),
    Kind(talk.SmallTalk, manners.smalltalk, manner_words.remark),
    Kind(talk.Clarify, manners.clarify, manner_words.asked_back),
    Kind(talk.Decline, manners.decline, manner_words.declined),
)
GENERAL: Kinds = {row.request: row for row in _ROWS}


def kinds_of(domain: Domain) -> Kinds:
    return GENERAL | {row.request: row for row in plugin_of(domain).kinds()}


def tagged_classes(domain: Domain) -> list[type[Struct]]:
    """The classes of the requests and entries that a saved conversation on this domain may hold."""
    return [*_all(Request), *kinds_of(domain), *plugin_of(domain).entry_types()]


def examples_of(domain: Domain) -> list[tuple[str, str]]:
    """What each kind is for, with an example."""
    return [(row.help, row.examples[0]) for row in kinds_of(domain).values() if row.help and row.examples]
