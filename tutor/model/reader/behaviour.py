"""Reading a domain's rules: its actions, dynamics, chances and rewards."""

from collections.abc import Mapping
from dataclasses import replace

from tutor.errors import did_you_mean
from tutor.model.document import Node
from tutor.model.expression import FALSE, Expr
from tutor.model.reader.namespace import ANYTHING, Namespace
from tutor.model.reader.problems import Problems
from tutor.model.rules import Action, Change, Payment, Reward, Rules


def read_rules(top: Mapping[str, Node], names: Namespace, problems: Problems) -> Rules:
    defines: dict[str, Expr] = {}
    for name, node in (names.defines | names.chances).items():
        with problems.noting():
            term = names.look_up(name, node)
            if name in names.defines:
                defines[name] = term.expr
    actions = []
    for name, node in top["actions"].items():
        with problems.noting():
            actions.append(_action(name, node, names, problems))
    rules = Rules(
        tuple(actions),
        _rewards(top, names, problems),
        _changes(top.get("dynamics"), names, problems),
        tuple(names.draws[name] for name in names.chances if name in names.draws),
        defines,
        actions_line=top["actions"].line,
    )
    with problems.noting():
        rules = replace(rules, end=names.condition(top.get("end"), absent=FALSE))
    for node in top["plausible"].list() if "plausible" in top else ():
        with problems.noting():
            rules = replace(rules, plausible=(*rules.plausible, names.condition(node)))
    if "choose" in top:
        with problems.noting():
            rules = _with_choose(rules, top["choose"], names)
    return rules


def _changes(node: Node | None, names: Namespace, problems: Problems) -> dict[int, Change]:
    changes = []
    with problems.noting():
        for key, change in node.entries() if node else ():
            with problems.noting():
                changes.append(names.change(key, change))
    return dict(changes)


def _action(name: str, node: Node, names: Namespace, problems: Problems) -> Action:
    fields = node.fields("when", "effects", "with", "priority")
    effects = _changes(fields.get("effects"), names, problems)
    companions = []
    for other in fields["with"].list() if "with" in fields else ():
        if other.text() not in names.actions:
            raise other.error(
                f"There is no action '{other.text()}'.{did_you_mean(other.text(), names.actions)}"
            )
        if other.text() != name:
            companions.append(names.actions.index(other.text()))
    priority = names.number(fields["priority"]) if "priority" in fields else None
    return Action(name, names.condition(fields.get("when")), effects, tuple(companions), priority)


def _with_choose(rules: Rules, node: Node, names: Namespace) -> Rules:
    fields = node.fields("min", "max", "when")
    fewest = fields["min"].whole(least=0) if "min" in fields else 1
    most = fields["max"].whole(least=1) if "max" in fields else 1
    if fewest > most:
        raise node.error(f"choose has min {fewest}, which is more than its max, {most}.")
    return replace(rules, fewest=fewest, most=most, cap=names.condition(fields.get("when"), ["action"]))


def _rewards(top: Mapping[str, Node], names: Namespace, problems: Problems) -> tuple[Reward, ...]:
    rewards: dict[str, Reward] = {}
    for section, final in (("rewards", False), ("final_rewards", True)):
        for key, node in top[section].entries() if section in top else ():
            if key.text() in rewards:
                problems.add(
                    key.error(f"'{key.text()}' is repeated: it is in both rewards and final_rewards.")
                )
            payments = []
            for case in node.list():
                with problems.noting():
                    payments.append(_payment(case, names, () if final else ANYTHING))
            rewards[key.text()] = Reward(key.text(), tuple(payments), final)
    return tuple(rewards.values())


def _payment(node: Node, names: Namespace, may_read: tuple[str, ...]) -> Payment:
    if node.is_text:
        raise node.error("A reward is a list of cases, such as: - {if: broken, reward: -5}")
    fields = node.fields("if", "label", required=["reward"])
    return Payment(
        names.condition(fields.get("if"), may_read),
        names.number(fields["reward"], may_read),
        fields["label"].words() if "label" in fields else "",
        node.line,
    )
