"""Reading a domain file (docs/domain-format.md)."""

import hashlib
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from tutor import limits
from tutor.errors import StateError
from tutor.files import read_bytes
from tutor.model.curriculum_reader import read_curriculum
from tutor.model.document import Node, parse_document
from tutor.model.domain import Domain, Situation
from tutor.model.reader.behaviour import read_rules
from tutor.model.reader.namespace import Namespace
from tutor.model.reader.problems import Problems
from tutor.model.reader.words import read_frames, read_schematic
from tutor.model.rules import Rules
from tutor.model.variables import State, Variable

FORMAT = 1

_KEYS = (
    *(
        "format",
        "title",
        "about",
        "step_name",
        "discount",
        "horizon",
        "start",
        "define",
        "chance",
        "dynamics",
    ),
    *(
        "choose",
        "end",
        "plausible",
        "rewards",
        "final_rewards",
        "frames",
        "schematic",
        "situations",
        "curriculum",
    ),
)


def read_domain(path: Path) -> Domain:
    return parse_domain(read_bytes(Path(path)), str(path))


def parse_domain(content: str | bytes, source: str = "domain") -> Domain:
    """Raises a DomainError for the first fault, with as many of the others attached as could be found."""
    raw = content.encode() if isinstance(content, str) else content
    root = parse_document(raw, source)
    version = dict(root.items()).get("format")
    if version and version.whole(least=1) > FORMAT:
        raise version.error(
            f"This file is in format {version.text()}, newer than {FORMAT}. Please upgrade mdp-tutor."
        )
    top = root.fields(*_KEYS, required=["variables", "actions"])

    problems = Problems()
    domain = _outline(top, source, problems)
    names = Namespace(domain.variables, domain.horizon, top)
    for clash in names.clashes(top, has_step=domain.horizon is not None):
        problems.add(clash)
    problems.report()

    digest = hashlib.sha256(raw.replace(b"\r\n", b"\n")).hexdigest()
    domain = replace(domain, rules=read_rules(top, names, problems), digest=digest)
    if domain.discount == 1 and domain.horizon is None and "end" not in top:
        cause = "With discount 1 and no horizon, a domain needs 'end'. Add that, a horizon or a discount."
        problems.add(top.get("discount", root).error(cause))
    if "start" in top:
        domain = replace(domain, start=_state(top["start"], domain, problems))
    domain = _with_words(domain, top, names, problems)
    problems.report()
    return domain


def _outline(top: Mapping[str, Node], source: str, problems: Problems) -> Domain:
    """The parts that everything else refers to."""
    for key, limit in (("variables", limits.VARIABLES), ("actions", limits.ACTIONS)):
        if not 0 < len(top[key].entries()) <= limit:
            raise top[key].error(f"A domain needs at least one of its {key}, and the limit is {limit:,}.")
    variables = []
    for name, node in top["variables"].items():
        with problems.noting():
            variables.append(_variable(name, node))
    discount, horizon = 1.0, None
    with problems.noting():
        discount = top["discount"].number() if "discount" in top else discount
        if not 0 < discount <= 1:
            raise top["discount"].error(f"The discount must be above 0 and at most 1, not {discount:g}.")
    with problems.noting():
        horizon = top["horizon"].whole(least=1) if "horizon" in top else None
        if horizon and horizon > limits.HORIZON:
            raise top["horizon"].error(f"The horizon is over the limit of {limits.HORIZON:,} steps.")
    start = (0,) * (len(variables) + (horizon is not None))
    return Domain(source, tuple(variables), Rules((), ()), start, discount, horizon)


def _variable(name: str, node: Node) -> Variable:
    if node.content == "bool":
        return Variable(name, "bool", (False, True))
    if node.is_text:
        raise node.error(
            f"The variable '{name}' must be bool, a [list, of, names] or {{range: [low, high]}}."
        )
    if node.is_list:
        names = [value.words() for value in node.list()]
        if not names or "" in names:
            raise node.error(f"The variable '{name}' has an empty list of values, or an empty value.")
        if len(set(names)) < len(names):
            repeated = next(value for at, value in enumerate(names) if value in names[:at])
            raise node.error(f"The value '{repeated}' of {name} is repeated.")
        return Variable(name, "named", tuple(names))
    ends = [end.whole() for end in node.fields(required=["range"])["range"].list()]
    if len(ends) != 2 or ends[0] > ends[1]:
        raise node.error(f"The range of {name} must be [low, high], with low no more than high.")
    if ends[1] - ends[0] >= limits.VALUES or max(map(abs, ends)) > 2**50:
        raise node.error(
            f"The range of {name} is over the limit of {limits.VALUES:,} values, or of 15 digits."
        )
    return Variable(name, "range", range(ends[0], ends[1] + 1))


def _state(node: Node, domain: Domain, problems: Problems) -> State:
    state = domain.start
    for key, value in node.entries():
        try:
            state = domain.state({key.text(): value.words()}, over=state)
        except StateError as error:
            problems.add(key.error(str(error)))
    return state


def _with_words(domain: Domain, top: Mapping[str, Node], names: Namespace, problems: Problems) -> Domain:
    def words(key: str) -> str:
        return top[key].words() if key in top else ""

    with problems.noting():
        domain = replace(
            domain, title=words("title"), about=words("about"), step_name=words("step_name") or "step"
        )
    situations = {}
    for name, node in top["situations"].items() if "situations" in top else ():
        with problems.noting():
            fields = node.fields("about", "state")
            state = _state(fields["state"], domain, problems) if "state" in fields else domain.start
            situations[name] = Situation(fields["about"].words() if "about" in fields else "", state)
    domain = replace(domain, situations=situations)
    with problems.noting():
        if "schematic" in top:
            domain = replace(domain, schematic=read_schematic(top["schematic"], domain))
    with problems.noting():
        if "frames" in top:
            domain = replace(domain, frames=read_frames(top["frames"], domain, names.actions, problems))
    with problems.noting():
        if "curriculum" in top:
            curriculum = read_curriculum(top["curriculum"], domain.variables, names.actions, names.defines)
            domain = replace(domain, curriculum=curriculum)
    return domain
