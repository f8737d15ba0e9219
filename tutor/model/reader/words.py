"""Reading a domain's frames, schematic and map."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from tutor import limits
from tutor.errors import StateError, did_you_mean
from tutor.model.document import Node
from tutor.model.domain import SCHEMATIC_SLOT, Domain
from tutor.model.frames import KINDS, Frame, Frames, Kind, Topic
from tutor.model.grid import PLAIN, Grid
from tutor.model.reader.families import DeclaredAction, families
from tutor.model.variables import Variable

_OWN_SLOTS = {"actions": ("affects", "each"), "variables": ("of", "values", "phrases", "each", "setting")}


def read_frames(node: Node, domain: Domain, actions: Sequence[DeclaredAction]) -> Frames:
    named = {
        "actions": [name for each in actions for name in (each.name, each.family) if name],
        "variables": domain.column_at,
    }
    sections = node.fields(*KINDS)
    nodes = {kind: dict(sections[kind].items()) if kind in sections else {} for kind in KINDS}
    known = {kind: dict.fromkeys([*nodes[kind], *named.get(kind, ())]) for kind in KINDS}
    frames: dict[Topic, Frame] = {}
    for kind in KINDS:
        for name, described in nodes[kind].items():
            is_variable = kind == "variables" and name in domain.column_at
            variable = domain.columns[domain.column_at[name]] if is_variable else None
            with node.noting():
                frames[Topic(kind, name)] = _frame(described, kind, known, variable)
    hierarchy = with_numbered_frames(frames, _patterns(nodes["actions"], families(actions)), actions)
    rooted: set[Topic] = set()
    for topic in frames:
        path: dict[Topic, None] = {}
        for above in hierarchy.lineage(topic):
            if above in path:
                cycle = [step.name for step in (*list(path)[list(path).index(above) :], above)]
                node.report(
                    nodes[topic.kind]
                    .get(above.name, node)
                    .error(f"There is a cycle in is_a: {' → '.join(cycle)}.")
                )
            if above in path or above in rooted:
                break
            path[above] = None
        rooted.update(path)
    return hierarchy


def _numbered(pattern: str, number: object) -> str:
    return pattern.replace("{n}", str(number)).replace("(s)", "" if number == 1 else "s")


def _numbered_phrases(node: Node | None, variable: Variable | None) -> dict[str, str]:
    """From the `each` slot of a variable with a range."""
    if node is None or variable is None:
        return {}
    if (
        variable.kind != "range"
        or len(variable.values) > limits.NUMBERED_PHRASES
        or "{n}" not in node.words()
    ):
        raise node.error(
            f"'each' is for a range of at most {limits.NUMBERED_PHRASES:,} values, and must hold {{n}}."
        )
    return {str(value): _numbered(node.words(), value) for value in variable.values}


def _patterns(described: Mapping[str, Node], ranged: Collection[str]) -> dict[str, list[str]]:
    """The `each` slots: what the actions of a range are called."""
    found = {}
    for name, node in described.items():
        with node.noting():
            if (each := dict(node.items()).get("each")) and not each.is_empty:
                found[name] = [pattern.words() for pattern in each.list()]
                if name not in ranged or not all("{n}" in pattern for pattern in found[name]):
                    raise each.error("'each' is for an action with a range, and its words must all hold {n}.")
    return found


def with_numbered_frames(
    frames: Mapping[Topic, Frame], patterns: Mapping[str, Sequence[str]], actions: Sequence[DeclaredAction]
) -> Frames:
    """Each action of a range falls under the range's frame, and takes its words from the patterns."""
    filled = dict(frames)
    for action in (each for each in actions if each.family):
        label, *aliases = (
            _numbered(pattern, action.number)
            for pattern in patterns.get(action.family) or [action.family.replace("_", " ") + " {n}"]
        )
        filled.setdefault(Topic("actions", action.family), Frame())
        own = filled.get(topic := Topic("actions", action.name), Frame())
        also = (label,) if own.label else ()
        filled[topic] = replace(
            own,
            is_a=own.is_a or action.family,
            label=own.label or label,
            aliases=(*own.aliases, *also, *aliases),
        )
    return Frames(filled)


def _frame(node: Node, kind: Kind, known: Mapping[Kind, Collection[str]], variable: Variable | None) -> Frame:
    fields = node.fields("is_a", "label", "aliases", "about", *_OWN_SLOTS.get(kind, ()))

    def link(target: Node, among: Kind) -> str:
        name = target.text()
        if name not in known[among]:
            raise target.error(f"There is no frame '{name}' under {among}.{did_you_mean(name, known[among])}")
        return name

    def listed(key: str) -> list[Node]:
        return fields[key].list() if key in fields else []

    def by_value(key: str) -> dict[str, Node]:
        entries = fields[key].entries() if key in fields else ()
        return {_value_text(value, variable): words for value, words in entries if words.content}

    return Frame(
        is_a=link(fields["is_a"], kind) if "is_a" in fields else None,
        of=link(fields["of"], "components") if "of" in fields else None,
        label=fields["label"].words() if "label" in fields else "",
        aliases=tuple(alias.words() for alias in listed("aliases")),
        about=fields["about"].words() if "about" in fields else "",
        affects=tuple(link(component, "components") for component in listed("affects")),
        values={
            value: tuple(word.words() for word in words.list()) for value, words in by_value("values").items()
        },
        phrases=_numbered_phrases(fields.get("each"), variable)
        | {value: phrase.words() for value, phrase in by_value("phrases").items()},
        setting="setting" in fields and fields["setting"].truth(),
    )


def _value_text(node: Node, variable: Variable | None) -> str:
    if variable is None:
        return node.text()
    try:
        return variable.text(variable.position(node.text()))
    except StateError as error:
        raise node.error(str(error)) from error


def read_schematic(node: Node, domain: Domain) -> str:
    for slot in SCHEMATIC_SLOT.finditer(node.text()):
        if slot[1] not in domain.column_at:
            lines_down = node.text().count("\n", 0, slot.start()) + ("\n" in node.text())
            cause = f"There is no variable '{slot[1]}' to show.{did_you_mean(slot[1], domain.column_at)}"
            raise replace(node, line=node.line + lines_down).error(cause)
    return node.text().rstrip()


def read_map(node: Node, domain: Domain) -> Grid:
    fields = node.fields("legend", "upward", required=["rows", "columns", "cells"])
    known = [variable.name for variable in domain.variables]
    for axis in (fields["rows"], fields["columns"]):
        if axis.text() not in known:
            raise axis.error(f"There is no variable '{axis.text()}'.{did_you_mean(axis.text(), known)}")
    down, across = (known.index(fields[axis].text()) for axis in ("rows", "columns"))
    height, width = (len(domain.variables[at].values) for at in (down, across))
    letters = ["".join(line.split()) for line in fields["cells"].text().strip().splitlines()]
    if down == across or len(letters) != height or {*map(len, letters)} != {width}:
        raise fields["cells"].error(f"The map needs two variables, and {height} lines of {width} letters.")
    legend = {key: words.words() for key, words in fields["legend"].items()} if "legend" in fields else {}
    if unknown := set("".join(letters)) - {PLAIN, *legend}:
        raise fields["cells"].error(f"The letter '{min(unknown)}' is not in the map's legend.")
    upward = "upward" in fields and fields["upward"].truth()
    return Grid(down, across, tuple(letters[::-1] if upward else letters), legend, upward)
