"""Reading a domain's rules: its actions, dynamics, chances and rewards."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from tutor.errors import did_you_mean
from tutor.model.document import Node
from tutor.model.expression import TRUE, Expr, build, leaf
from tutor.model.reader.families import DeclaredAction
from tutor.model.reader.namespace import ANYTHING, Namespace
from tutor.model.rules import Action, Change, Payment, Reward, Rules


def read_rules(top: Mapping[str, Node], names: Namespace) -> Rules:
    defines: dict[str, Expr] = {}
    for name, node in (names.defines | names.chances).items():
        with node.noting():
            operand = names.look_up(name, node)
            if name in names.defines:
                defines[name] = operand.expr
    actions = []
    for declared in names.declared:
        with declared.node.noting(), names.inside(declared):
            actions.append(_action(declared, names))
    rules = Rules(
        tuple(actions),
        _rewards(top, names),
        _changes(top.get("dynamics"), names),
        tuple(names.draws[name] for name in names.chances if name in names.draws),
        defines,
        actions_line=top["actions"].line,
    )
    if "end" in top:
        with top["end"].noting():
            rules = replace(rules, end=names.condition(top["end"]))
    for node in top["plausible"].list() if "plausible" in top else ():
        with node.noting():
            rules = replace(rules, plausible=(*rules.plausible, names.condition(node)))
    if "choose" in top:
        with top["choose"].noting():
            rules = _with_choose(rules, top["choose"], names)
    return rules


def _changes(node: Node | None, names: Namespace) -> dict[int, Change]:
    changes = []
    for key, change in _entries(node):
        with key.noting():
            changes.append(names.change(key, change))
    return dict(changes)


def _entries(node: Node | None) -> Collection[tuple[Node, Node]]:
    if node:
        with node.noting():
            return node.entries()
    return ()


def _action(declared: DeclaredAction, names: Namespace) -> Action:
    name, node = declared.name, declared.node
    fields = node.fields("when", "effects", "with", "priority", "range")
    effects = _changes(fields.get("effects"), names)
    action = Action(name, effects=effects, family=declared.family, number=declared.number)
    with node.noting():
        action = replace(action, when=names.condition(fields.get("when")))
    if "priority" in fields:
        with node.noting():
            action = replace(action, priority=names.number(fields["priority"]))
    companions = []
    for other in fields["with"].list() if "with" in fields else ():
        if other.text() not in names.actions:
            raise other.error(
                f"There is no action '{other.text()}'.{did_you_mean(other.text(), names.actions)}"
            )
        if other.text() != name:
            companions.append(names.actions.index(other.text()))
    return replace(action, companions=tuple(dict.fromkeys(companions)))


def _with_choose(rules: Rules, node: Node, names: Namespace) -> Rules:
    fields = node.fields("min", "max", "when")
    fewest = fields["min"].whole(least=0) if "min" in fields else 1
    most = fields["max"].whole(least=1) if "max" in fields else 1
    if fewest > most:
        raise node.error(f"choose has min {fewest}, which is more than its max, {most}.")
    if fewest > len(names.actions):
        raise node.error(
            f"choose has min {fewest}, more than there are actions, so there is no legal choice."
        )
    most = min(most, len(names.actions))
    counts = (build("add", *(leaf("action", at) for at in members)) for members in names.families.values())
    one_of_each = [build("le", count, TRUE) for count in counts if most > 1]
    cap = build("and", names.condition(fields.get("when"), ["action"]), *one_of_each)
    return replace(rules, fewest=fewest, most=most, cap=cap)


def _rewards(top: Mapping[str, Node], names: Namespace) -> tuple[Reward, ...]:
    rewards: dict[str, Reward] = {}
    for section, final in (("rewards", False), ("final_rewards", True)):
        for key, node in _entries(top.get(section)):
            if key.text() in rewards:
                node.report(
                    key.error(f"'{key.text()}' is repeated: it is in both rewards and final_rewards.")
                )
            payments = []
            for case in node.list():
                with node.noting():
                    payments.append(_payment(case, names, () if final else ANYTHING))
            rewards[key.text()] = Reward(key.text(), tuple(payments), final)
    return tuple(rewards.values())


def _payment(node: Node, names: Namespace, may_read: tuple[str, ...]) -> Payment:
    if node.is_text:
        raise node.error("A reward is a list of cases, such as: - {if: broken, reward: -5}")
    fields = node.fields("if", "label", required=["reward"])
    condition = TRUE
    with node.noting():
        condition = names.condition(fields.get("if"), may_read)
    return Payment(
        condition,
        names.number(fields["reward"], may_read),
        fields["label"].words() if "label" in fields else "",
        node.line,
    )
