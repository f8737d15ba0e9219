"""Checks a built request against the context, and completes it. None means that it makes no sense."""

from collections.abc import Callable
from typing import Any, cast

from msgspec.structs import replace

from tutor.language.request import Request
from tutor.language.request.changes import Act, Prefer, SetState
from tutor.language.request.decision import Influence, Relevance, WhenToAct, Why, WhyNot
from tutor.language.request.outlook import Chance, Duration, Frequency, WhatIf
from tutor.language.request.parts import ADVICE, GOAL, HERE, Fact, Outcome, Where
from tutor.language.request.talk import Clarify, Decline
from tutor.language.request.workings import About, Define, DefineTerm
from tutor.language.understanding.draft import Draft
from tutor.language.understanding.english import word_class
from tutor.language.understanding.mentions import actions_meant
from tutor.language.understanding.overrides import factor
from tutor.language.understanding.tokens import Ambiguous, unique
from tutor.language.understanding.values import opposite
from tutor.language.wording.definitions import is_term
from tutor.model.frames import Topic
from tutor.model.preferences import rewards_reading

_WORKS, _FAILS = (
    ("work", "works", "worked", "arrive", "arrives", "succeeds"),
    ("fail", "fails", "wrong", "sticks"),
)
_ATTEMPTS = ("GROUP", "attempt", "advice", "plan", "action", "step", "move", "recommendation")


def completed(request: Request, draft: Draft) -> Request | None:
    if "nothing" in request.__struct_fields__ and draft.names_nothing:
        request = replace(request, nothing=True)
    if getattr(request, "nothing", False) and (idle := draft.links.idle_action):
        request = _with_idle_action(request, idle)
    if getattr(request, "where", HERE).facts and not isinstance(request, WhatIf):
        request = _without_known_facts(request, draft)
    if getattr(request, "under", ADVICE) != ADVICE:
        request = _with_policy(request, draft)
    found = _COMPLETERS[type(request)](request, draft) if type(request) in _COMPLETERS else request
    return draft.lexicon.vocabulary.completed(found, draft) if found else None


def _without_known_facts(request: Any, draft: Draft) -> Request:
    """A question that only repeats how things stand supposes nothing."""
    values = draft.context.values
    if any(values.get(fact.variable) != fact.value or fact.negated for fact in request.where.facts):
        return cast("Request", request)
    return cast("Request", replace(request, where=replace(request.where, facts=())))


def _with_policy(request: Any, draft: Draft) -> Request:
    """The rule is a flag and its actions are roles, so the two may need reconciling."""
    under, idle = request.under, draft.links.idle_action
    if under.rule in ("always", "never", "sequence") and not under.actions:
        first = getattr(request, "actions", ())
        request = replace(request, actions=()) if first else request
        under = replace(under, actions=first) if first or under.rule == "always" else ADVICE
    if (
        under.rule in ("always", "never")
        and not under.actions
        and draft.line.has(["ACT"])
        and not draft.names_nothing
    ):
        under = ADVICE
    if under.rule == "advice":
        under = (
            replace(under, rule="always")
            if under.actions
            else replace(under, rule="file")
            if under.path
            else ADVICE
        )
    if under.rule == "always" and not under.actions and idle:
        under = replace(under, actions=(idle,))
    request = (
        replace(request, nothing=False) if under.rule == "always" and hasattr(request, "nothing") else request
    )
    return cast("Request", replace(request, under=under))


def _with_idle_action(request: Any, idle: str) -> Request:
    """Where doing nothing is an action, it goes by that name."""
    side = "rivals" if isinstance(request, WhyNot) and request.actions not in ((), (idle,)) else "actions"
    found: Request = replace(request, nothing=False, **{side: getattr(request, side) or (idle,)})
    return found


def _lacks(draft: Draft) -> Decline | None:
    """For a request with no subject: the words that were meant to be one."""
    words = " ".join(draft.line[at].text for at in draft.unfamiliar)
    return Decline(words=words) if words else None


def _implied(draft: Draft, concepts: tuple[Topic, ...]) -> tuple[str, ...]:
    """The one open action under some concepts, if there is just one: "why not a video?"."""
    under = [name for topic in concepts for name in draft.links.actions_of(topic)]
    legal = draft.links.legal(unique(under), draft.context.values)
    advised = [name for name in legal if name in draft.context.recommended and draft.label == "why"]
    return tuple(found) if len(found := advised or legal) == 1 else ()


def _groups(request: Why | WhyNot | WhenToAct) -> tuple[Topic, ...]:
    return tuple(topic for topic in request.concepts if topic.kind == "actions")


def _why(request: Why, draft: Draft) -> Request | None:
    advised, groups = set(draft.context.recommended), _groups(request)
    sure = {
        s.name
        for t in draft.line
        if t.mention and (t.mention.whole or t.text.isdecimal())
        for s in t.of("action")
    }
    actions = request.actions or _implied(draft, groups)
    if not advised.isdisjoint(actions) or draft.pronoun is not None:  # then a stray word names no other
        actions = tuple(name for name in actions if name in advised | sure)
    under = {name for topic in groups for name in draft.links.actions_of(topic)}
    request = replace(request, actions=actions, concepts=() if actions else groups)
    if not advised or (
        advised.issuperset(actions) and not request.nothing and (actions or not under or under & advised)
    ):
        return request
    return _why_not(
        WhyNot(actions, concepts=request.concepts, nothing=request.nothing, where=request.where), draft
    )


def _why_not(request: WhyNot, draft: Draft) -> Request | None:
    actions, rivals, line = request.actions or _implied(draft, request.concepts), request.rivals, draft.line
    if request.size and draft.lexicon.domain.rules.most == 1:  # then it can only be an action's number
        numbered = draft.lexicon.exact.get((str(request.size),), ())
        actions, request = (
            actions or tuple(s.name for s in numbered if s.role == "action"),
            replace(request, size=None),
        )
    if not actions:
        actions, rivals = rivals, ()
    if draft.lexicon.domain.rules.most == 1 and actions[1:]:
        actions, rivals = actions[:1], (*rivals, *actions[1:])[:1]
    rivals = tuple(name for name in rivals if name not in actions or rivals[1:])
    only = request.only and bool(actions) and not rivals and draft.lexicon.domain.rules.most > 1
    request = replace(
        request, actions=actions, rivals=rivals, only=only, concepts=() if actions else _groups(request)
    )
    if request == WhyNot():
        return _lacks(draft) or (None if any(token.is_mask for token in line) else request)
    is_supposed = "if" in line.said[:2] and not line.has(("instead", "had"))
    if request == WhyNot(actions) and is_supposed and draft.context.training:
        return WhatIf(actions=actions)  # a trainee is weighing a move, not looking back
    is_stated = "i" in line.said[:1] and not line.has(("?", "not", "why", "if", "had", "have"))
    if request == WhyNot(actions) and is_stated and draft.context.training:
        return Act(actions)  # a trainee's opinion is their move
    is_doubt = not line.has(("not", "about", "instead", "if", "can", "could", "should"))
    if request == WhyNot(actions) and set(actions) <= set(draft.context.recommended) and is_doubt:
        return Why(actions)
    return request


def _relevance(request: Relevance, draft: Draft) -> Request | None:
    links = draft.links
    owned = [name for topic in request.concepts for name in links.variables_of(topic)]
    changed = [name for action in request.actions for name in links.changes[action][:1]]
    latent = [sense.name for sense in draft.latent("variable")] if request.concepts or request.actions else []
    variables = unique((*request.variables, *(latent or changed))) or tuple(owned if len(owned) == 1 else ())
    if not variables and not request.concepts and draft.line.said[1:2] in (["it"], ["that"], ["this"]):
        variables = draft.last_variables or tuple(n for a in draft.last_actions for n in links.changes[a][:1])
    return replace(request, actions=(), variables=variables, concepts=() if variables else request.concepts)


def _influence(request: Influence, draft: Draft) -> Request | None:
    return request if request != Influence() else _lacks(draft)


def _when_to_act(request: WhenToAct, draft: Draft) -> Request | None:
    actions = request.actions or _implied(draft, request.concepts)
    return replace(request, actions=actions, concepts=() if actions else _groups(request))


def _step_outcome(draft: Draft, actions: tuple[str, ...]) -> tuple[Fact, ...]:
    """That an action fails, leaving its variable as it was, or works."""
    line, links = draft.line, draft.links
    is_of_another_thing = any(line.word(at + 1) not in _ATTEMPTS for at in line.masked("the"))
    if not line.has((*_WORKS, *_FAILS)) or (not actions and is_of_another_thing):
        return ()
    for name in (name for action in actions or draft.referent() for name in links.changes.get(action, ())):
        variable = links.variable(name)
        kept = Fact(name, variable.values[links.present(name, draft.context.values)])
        draft.used.update(line.masked("not", "never"))
        return (opposite(kept, variable) if line.has(_WORKS) != line.has(("not", "never")) else kept,)
    return ()


def _what_if(request: WhatIf, draft: Draft) -> Request | None:
    if request.where != HERE:
        is_outcome = bool(request.actions and request.where.facts)
        return replace(
            request, outcome=is_outcome, actions=request.actions if is_outcome else (), variables=()
        )
    if facts := _step_outcome(draft, request.actions):
        return WhatIf(Where(facts), request.actions, outcome=True)
    if request.actions or draft.names_nothing:
        return WhatIf(actions=request.actions) if request.actions else WhyNot(nothing=True)
    return request if request.variables else _lacks(draft)


def _outlook(request: Chance | Duration | Frequency, draft: Draft) -> Request | None:
    outcome = request.outcome
    if outcome.facts:
        is_denied = any(draft.line.word(at) in word_class("negation") for at in draft.used)
        return replace(request, outcome=Outcome(outcome.facts, never=outcome.never and not is_denied))
    events = [sense for token in draft.line for sense in token.of("event") if sense.topic in outcome.concepts]
    concepts = outcome.concepts[:1]
    if not concepts and not outcome.taking:
        if (
            isinstance(request, Chance)
            and request.actions
            and (facts := _step_outcome(draft, request.actions))
        ):
            return replace(request, outcome=Outcome(facts), within=request.within or 1)
        roles = ("event", "reward") if isinstance(request, Chance | Frequency) else ("event",)
        whole = (
            s
            for t in draft.line
            if t.mention and t.mention.is_phrase and t.mention.whole
            for s in t.of("event")
        )
        events = [*whole, *(s for s in draft.latent(*roles) if not draft.lexicon.vocabulary.is_everyday(s))][
            :1
        ]
        concepts = tuple(sense.topic for sense in events)
    case = draft.lexicon.case_label(events[0]) if events and events[0].topic in concepts else ""
    outcome = replace(outcome, concepts=concepts, case=case)
    is_strange = outcome == GOAL and not all(map(draft.knows, draft.unfamiliar))
    return _lacks(draft) if is_strange else replace(request, outcome=outcome)


def _term(draft: Draft) -> DefineTerm | None:
    """The longest run of words that the glossary explains."""
    said = [
        (at, token.text) for at, token in enumerate(draft.line) if token.word not in word_class("determiner")
    ]
    for run in (said[at : at + size] for size in (4, 3, 2, 1) for at in range(len(said))):
        if is_term(term := " ".join(text for _, text in run)):
            draft.used.update(at for at, _ in run)
            return DefineTerm(term)
    return None


def _define(request: Define, draft: Draft) -> Request | None:
    # A value can share its name with a frame, which has more to say.
    framed = [s.topic for at in draft.line.masked("VAL") for s in draft.line[at].of("group", "thing")[:1]]
    if framed:
        return replace(
            request, concepts=unique(framed), variables=request.variables * draft.line.has(["VAR"])
        )
    if request != Define(aspect=request.aspect):
        return request if request.actions else replace(request, aspect="")
    if term := _term(draft):
        return term
    if named := draft.latent("action", "variable", "thing", "reward", "group", "event"):
        sense = named[0]
        field = {"action": "actions", "variable": "variables"}.get(sense.role)
        return (
            replace(request, **{field: (sense.name,)})
            if field and sense.name
            else Define(concepts=(sense.topic,))
        )
    if draft.pronoun is not None and not draft.unfamiliar and draft.last_variables:
        return Define(variables=draft.last_variables)
    return _lacks(draft)


def _define_term(request: DefineTerm, draft: Draft) -> Request | None:
    if is_term(request.term):
        return request
    return _define(Define(), draft) if any(token.mention for token in draft.line) else _term(draft) or request


def _set_state(request: SetState, draft: Draft) -> Request | None:
    if request.situation:
        return SetState(situation=request.situation)
    if not request.facts:
        named = [sense.name for at in draft.line.masked("VAR") for sense in draft.line[at].of("variable")]
        return Clarify(variables=(named[0],)) if named and not draft.unfamiliar else _lacks(draft)
    if draft.is_supposed:
        return WhatIf(Where(request.facts))
    changed = {name for action in draft.context.taken for name in draft.links.changes[action]}
    is_outcome = all(fact.variable in changed for fact in request.facts)
    return replace(request, outcome=is_outcome and not draft.line.has(("set", "already")))


def _act(request: Act, draft: Draft) -> Request | None:
    line, advised, most = draft.line, draft.context.recommended, draft.lexicon.domain.rules.most
    if (
        not request.actions
        and not request.nothing
        and (
            request.without
            or any(t.mention and t.is_mask for at, t in enumerate(line) if at not in draft.used)
        )
    ):
        return None
    named = [at for at, slot in draft.slots.items() if slot.path == ("actions",)]
    if len(request.actions) > most or (request.actions[1:] and line.has(["or"])):
        if not named[1:]:
            return None
        raise Ambiguous.among(line.without(set(named) - {at}) for at in named)
    if (times := factor(line)) and times[1] >= 1:
        draft.used.add(times[0])
        request = replace(request, times=int(times[1]))
    # "Take it instead" and "ok, I'll take it" are about one part of the advice, and keep the rest.
    is_swap = draft.is_guess or bool(request.without) or line.has(["instead"])
    is_swap |= set(request.actions) < set(advised) and line.has(("will", "ok", "let"))
    is_swap &= 0 < len(request.actions) < len(advised) and not line.has(("only", "just"))
    actions = () if draft.is_guess and request.actions == advised else request.actions
    return replace(request, actions=actions, swap=is_swap, without=request.without if is_swap else ())


def _prefer(request: Prefer, draft: Draft) -> Request | None:
    line, lexicon = draft.line, draft.lexicon
    if times := factor(line):
        draft.used.add(times[0])
        request = replace(request, factor=times[1])
    concepts = tuple(topic for topic in request.concepts if topic.kind in ("actions", "rewards"))
    actions = request.actions
    if not concepts and not actions and not line.has(("touch", "use", "move", "change", "adjust")):
        concepts = unique(sense.topic for sense in draft.latent("reward", "group", "event"))[:1]
    if not concepts and not actions:
        if request.variables and not line.has(("touch", "use", "move", "change", "adjust", "alone")):
            columns = [lexicon.domain.column_at[name] for name in request.variables]
            concepts = tuple(rewards_reading(lexicon.domain, columns))[:1]
            draft.is_guess = draft.is_doubtful = True
        else:
            pointed = (line[at].mention for at in line.masked("THING", "VAR"))
            actions = unique(
                name for mention in pointed if mention for name in actions_meant(mention, lexicon)
            )
    if not concepts and not actions:
        return _lacks(draft)
    events = [s for at in line.masked("EVENT") for s in line[at].of("event") if s.topic in concepts]
    request = replace(request, actions=actions, concepts=concepts, variables=())
    if actions or all(topic.kind != "rewards" for topic in concepts):
        return replace(request, stance="less") if request.stance == "ignore" else request
    request = replace(request, case=lexicon.case_label(events[0]) if events else "")
    is_cost = draft.links.is_cost(next(topic.name for topic in concepts if topic.kind == "rewards"))
    if line.has(word_class("mattering")) or request.stance in ("more", "insist", "ignore"):
        stances = {"insist": "more", "ban": "ignore", "skip": "ignore"}
        return replace(request, stance=stances.get(request.stance, request.stance))
    # To shun a cost, or the lack of a gain, is to have it matter more.
    is_loss = is_cost or line.has(("bad", "poor", "low", "late"))
    is_loss |= any(not draft.links.is_gain(each.name, each.position) for each in events)
    draft.is_doubtful |= not is_loss
    return replace(request, stance="more" if is_loss else "less")


_COMPLETERS: dict[type[Request], Callable[[Any, Draft], Request | None]] = {
    Why: _why,
    WhyNot: _why_not,
    Relevance: _relevance,
    Influence: _influence,
    WhenToAct: _when_to_act,
    WhatIf: _what_if,
    Chance: _outlook,
    Duration: _outlook,
    Frequency: _outlook,
    Define: _define,
    DefineTerm: _define_term,
    About: lambda request, draft: None if draft.line.has(("ACT", "VAR")) else request,
    SetState: _set_state,
    Act: _act,
    Prefer: _prefer,
}
