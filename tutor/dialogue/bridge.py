"""Between typed requests and the single record that the remaining answerers and the parser use."""

from dataclasses import replace
from typing import Any

from tutor.language import legacy
from tutor.language.request import Context, Request, changes, decision, outlook, talk, workings
from tutor.language.request.parts import Outcome, Override, Parameter, Where
from tutor.model.domain import Domain

_SOURCES: dict[Request, legacy.Request] = {}
_PLAIN: dict[tuple[str, str], type[Request]] = {
    ("recommend", ""): decision.Recommend,
    ("recommend", "hint"): talk.Hint,
    ("why", ""): decision.Why,
    ("why", "proof"): decision.Prove,
    ("more_detail", "proof"): decision.Prove,
    ("why_not", ""): decision.WhyNot,
    ("more_detail", ""): talk.MoreDetail,
    ("relevance", ""): decision.Relevance,
    ("options", ""): decision.Options,
    ("what_if", ""): outlook.WhatIf,
    ("when", ""): decision.TurningPoints,
    ("when", "rules"): decision.WhenToAct,
    ("plan", ""): outlook.ShowPlan,
    ("chance", ""): outlook.Chance,
    ("chance", "duration"): outlook.Duration,
    ("maths", ""): workings.Calculation,
    ("maths", "stages"): workings.ValueByStage,
    ("maths", "policy"): workings.ShowPolicy,
    ("confidence", ""): decision.Confidence,
    ("confidence", "sources"): decision.Sources,
    ("define", ""): workings.Define,
    ("define", "domain"): workings.About,
    ("state", ""): workings.ShowState,
    ("set_state", ""): changes.SetState,
    ("prefer", ""): changes.Prefer,
    ("prefer", "preferences"): changes.ListPreferences,
    ("act", ""): changes.Act,
    ("undo", ""): changes.Undo,
    ("undo", "leave"): changes.LeaveSupposition,
    ("undo", "restart"): changes.Restart,
    ("undo", "preferences"): changes.DropPreferences,
    ("level", ""): talk.SetLevel,
    ("help", ""): talk.Help,
    ("quit", ""): talk.Quit,
    ("smalltalk", ""): talk.SmallTalk,
    ("clarify", ""): talk.Clarify,
    ("unknown", ""): talk.Decline,
}


def understand(listener: Any, text: str, context: Context) -> list[Request]:
    old: Any = replace(context, last=context.last and to_legacy(context.last))  # type: ignore[arg-type]
    return [from_legacy(each, listener._lexicon.domain) for each in listener.understand(text, old)]


def from_legacy(old: Any, domain: Domain | None = None) -> Request:
    if isinstance(old, Request):
        return old
    aspect = old.aspect
    kind: Any = _PLAIN.get((old.intent, aspect)) or _PLAIN[old.intent, ""]
    if kind is decision.Why and (old.rivals or old.without or aspect in ("alone", "limit")):
        kind = decision.WhyNot
    if kind is outlook.WhatIf and not (old.facts or old.discount is not None or old.horizon is not None):
        is_choice = old.actions or old.without or aspect in ("nothing", "limit")
        kind = decision.WhyNot if is_choice and aspect not in ("waived", "in_progress") else kind
    if kind is workings.Define and old.term and not (old.actions or old.variables or old.concepts):
        kind = workings.Define if domain and old.term in domain.situations else workings.DefineTerm
    timing = (("discount", old.discount), ("horizon", old.horizon))
    overrides = tuple(Override(Parameter(of), value) for of, value in timing if value is not None)  # type: ignore[arg-type]
    situation = old.term if aspect == "situation" or kind is workings.Define else ""
    has_outcome = kind in (outlook.Chance, outlook.Duration)
    given = {
        **vars(old),
        "variables": (
            *old.variables,
            *(
                f.variable
                for f in old.facts
                if old.intent in ("relevance", "define", "prefer", "state", "when")
            ),
        ),
        "where": Where(old.facts, situation, overrides) if kind is outlook.WhatIf else Where(),
        "outcome": Outcome(old.facts, old.concepts, old.outcome_label, never=old.complement)
        if has_outcome
        else aspect == "outcome",
        "situation": situation,
        "nothing": aspect == "nothing",
        "only": aspect == "alone",
        "swap": aspect == "swap",
        "size": int(old.amount) if aspect == "limit" and old.amount else None,
        "within": old.steps,
        "aspect": {"prerequisites": "needs", "opens": "opens"}.get(aspect, ""),
        "stance": aspect or "more",
        "case": old.outcome_label,
        "factor": old.amount,
        "level": aspect,
        "remark": aspect,
        "missing": old.term,
        "words": old.term,
    }
    new: Request = kind(**{name: given[name] for name in kind.__struct_fields__ if name in given})
    _SOURCES[new] = old
    return new


def to_legacy(new: Any) -> legacy.Request:
    if isinstance(new, legacy.Request):
        return new
    if new in _SOURCES:
        return _SOURCES[new]
    intent, aspect = next((key for key, kind in _PLAIN.items() if kind is type(new)), ("unknown", ""))
    flags = {"nothing": "nothing", "only": "alone", "swap": "swap", "outcome": "outcome"}
    aspect = next((word for flag, word in flags.items() if getattr(new, flag, 0) is True), aspect)
    aspect = next(
        (getattr(new, name) for name in ("stance", "level", "remark") if hasattr(new, name)), aspect
    )
    fields: dict[str, Any] = {}
    for holder in (getattr(new, "where", None), getattr(new, "outcome", None), new):
        for name in (
            "actions",
            "rivals",
            "without",
            "variables",
            "facts",
            "concepts",
            "readings",
            "steps",
            "term",
        ):
            if value := getattr(holder, name, None):
                fields[name] = value
    if isinstance(new, workings.DefineTerm):
        intent = "define"
    return legacy.Request(intent, aspect, **fields)  # type: ignore[arg-type]
