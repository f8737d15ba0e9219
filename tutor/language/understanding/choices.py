"""Which actions a question names, and on which side of it they stand."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from tutor.language.understanding.clause import Clause
from tutor.language.understanding.english import cue, number
from tutor.language.understanding.heard import Heard, unique
from tutor.language.understanding.mentions import actions_meant
from tutor.model.frames import Topic


class Sides(NamedTuple):
    actions: tuple[str, ...] = ()
    rivals: tuple[str, ...] = ()
    without: tuple[str, ...] = ()
    nothing: bool = False  # the empty choice is named

    def __bool__(self) -> bool:
        return any(self)


def named_actions(heard: Heard, likely: Collection[str] = ()) -> dict[int, list[str]]:
    """By position. Where a name fits several actions, those that are legal, then `likely`, are preferred."""
    found: dict[int, list[str]] = {}
    for at, mention in heard.clause.masked("action", "course").items():
        names = actions_meant(mention, heard.lexicon)
        used = {name for earlier in found.values() for name in earlier}
        found[at] = names if mention.together else settle(heard, at, names, likely, used)
    return found


def implied_actions(heard: Heard, likely: Collection[str] = ()) -> dict[int, list[str]]:
    """The named actions, and any that is the only one to fit another name: "why not a video?"."""
    found = named_actions(heard, likely)
    roles = ("group",) if found else ("group", "variable", "thing", "event", "value", "reward")
    for at, mention in heard.clause.masked(*roles).items():
        names = _narrowed(heard, actions_meant(mention, heard.lexicon), likely if mention.of("group") else ())
        if len(names) == 1:
            found[at] = names
    return dict(sorted(found.items()))


def settle(
    heard: Heard, at: int, names: Sequence[str], likely: Collection[str] = (), used: Collection[str] = ()
) -> list[str]:
    """One of the actions that a name fits, if that is clear, or so many of them: "two free electives"."""
    if heard.links.are_alike(names):
        free = [name for name in names if name not in used] or list(names)
        legal = heard.links.legal(free, heard.context.values)
        free.sort(key=lambda name: (name not in heard.context.recommended, name not in legal))
        count = number(heard.clause.word(at - 1)) or number(heard.clause.word(at + 1))
        return free[: int(count) if count and 1 <= count <= len(free) else 1]
    if len(again := [name for name in names if name in used]) == 1 and heard.clause.word(at + 1) == "there":
        return again
    if len(names := _narrowed(heard, names, likely)) > 1:
        raise heard.either(at, (heard.lexicon.sense(Topic("actions", name)) for name in names))
    return names


def _narrowed(heard: Heard, names: Sequence[str], likely: Collection[str]) -> list[str]:
    if len(names) < 2:
        return list(names)
    legal = heard.links.legal(filter(None, names), heard.context.values) or list(names)
    return [name for name in legal if name in likely] or legal


def sides(heard: Heard, named: dict[int, list[str]]) -> Sides:
    clause, single = heard.clause, heard.lexicon.domain.rules.most == 1
    compares = single or clause.says("compare|comparison|between|difference|differ|which")
    groups: dict[str, list[str]] = {"actions": [], "rivals": [], "without": []}
    side, done = "actions", 0
    for at, names in named.items():
        lead = clause.words[done:at]
        if _skips(clause, at, lead, any(groups.values())):
            side = "without"
        elif groups["actions"]:
            opposed = not (cue("versus") | {"not"}).isdisjoint(lead)
            side = "rivals" if opposed or (compares and len(named) == 2) or single else side
        elif groups["rivals"] or groups["without"]:
            side = side if set(lead) <= {"and", "or", ","} and not groups["rivals"] else "actions"
        elif clause.part(0, at).says(r"(?:instead of|rather than|in place of|swap|replace|switch)(?: \w+)?$"):
            side = "rivals" if len(named) > 1 else side
        groups[side] += names
        done = at + 1
    actions, rivals, without = (unique(filter(None, names)) for names in groups.values())
    nothing = "" in groups["actions"] + groups["rivals"]
    return Sides(
        actions, tuple(name for name in rivals if name not in actions or rivals[1:]), without, nothing
    )


def _skips(clause: Clause, at: int, lead: Sequence[str], is_later: bool) -> bool:
    """Whether the action is to be left out. The "not" of "why not X?" does not say so."""
    before, after = clause.part(at - len(lead), at), clause.part(at + 1, at + 4)
    if not cue("skip").isdisjoint(lead[-4:]) or before.says(
        "leave out|put(?:ting)? off|(?:hold off|wait) on"
    ):
        return True
    if is_later:
        return False
    if clause.says("leave|leaving|put|putting|save|saving|push|pushing") and after.says(
        "^(?:off|out|for|until|till)"
    ):
        return True
    is_put_off = after.says("^(?:later|next (?:year|term|semester|quarter)|can wait)") or clause.says(
        "can (?:ACT|COURSE) wait"
    )
    return is_put_off or before.says(
        r"(?:(?:if|suppose|say|imagine) (?:i|we)(?: do| did)?|about) (?:not|never)"
    )


def _is_go_ahead_and(clause: Clause, at: int) -> bool:
    """What follows is the order itself, unless it starts like a result: "go ahead and the bearing breaks"."""
    after = clause.word(at + 1)
    is_verb = after.islower() and after not in cue("subject") | cue("determiner") | cue("failed") | cue(
        "passed"
    )
    return clause.words[at - 1 : at + 1] == ("ahead", "and") and is_verb


def order_and_result(heard: Heard) -> tuple[Heard, Heard]:
    """The two halves of "keep running, and the bearing breaks"."""
    clause, end = heard.clause, len(heard.clause.words)
    for at in range(clause.find(("ACT", "COURSE", "it", "that", "ahead")) + 1, end):
        if clause.words[at] in ("and", "but", ",", "then") and not _is_go_ahead_and(clause, at):
            piece = clause.part(at + 1, clause.find(cue("joint"), at + 1))
            if piece.masked("variable", "value") or piece.has("failed", "passed") or piece.says("got|gets?"):
                return heard.part(0, at), heard.part(at, end)
    return heard, heard.part(end, end)
