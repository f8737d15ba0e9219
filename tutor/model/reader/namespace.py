"""The names that a domain's expressions may use, each compiled when it is first needed."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from tutor.errors import DomainError, did_you_mean
from tutor.model.document import Node
from tutor.model.expression import FALSE, STEP, TRUE, Expr, build, const, leaf
from tutor.model.faults import FaultMessage, checked
from tutor.model.reader import operands, syntax
from tutor.model.reader.changes import certain_fault, outcome_nodes, read_change
from tutor.model.reader.distributions import distribution_in, read_distribution
from tutor.model.reader.families import DeclaredAction, declared_actions, families
from tutor.model.reader.operands import Operand, Order
from tutor.model.rules import Case, Change, Draw, Outcome
from tutor.model.variables import TRUTHS, Variable

ANYTHING = ("action", "draw")
_NAME = re.compile(r"[^\W\d]\w*([ -]\w+)*[+-]?")  # such as rain, no-show, very good or A+


class Namespace:
    def __init__(self, variables: Sequence[Variable], horizon: int | None, top: Mapping[str, Node]) -> None:
        def section(key: str) -> dict[str, Node]:
            return dict(top[key].items()) if key in top else {}

        self.variables = {
            variable.name: operands.of_variable(variable, at) for at, variable in enumerate(variables)
        }
        self.declared = declared_actions(top["actions"])
        self.actions = [action.name for action in self.declared]
        self.families = families(self.declared)
        self._columns = [*variables, *([Variable("step", "range", range(horizon + 1))] if horizon else [])]
        self.defines = section("define")
        self.chances = section("chance")
        self.draws: dict[str, Draw] = {}
        self._known = self.variables | {
            name: operands.boolean(leaf("action", at)) for at, name in enumerate(self.actions)
        }
        self._known |= {name: _chosen_number(members) for name, members in self.families.items()}
        self._own: dict[str, Operand] = {}  # a range's name, inside one of its own actions
        if horizon is not None:
            self._known["step"] = Operand(STEP, span=(0, horizon))
        self._values = {name for operand in self.variables.values() for name in operand.names}
        self._values |= {name for node in self.chances.values() for name in self._new_names(node)}
        self._open: list[str] = []
        self._failed: dict[str, DomainError] = {}

    def _new_names(self, chance: Node) -> list[str]:
        """A chance declares its named outcomes by using them."""
        texts = []
        with chance.noting():
            texts = [node.words().strip("'\"") for node in outcome_nodes(chance)]
        if any(map(operands.NUMBER.fullmatch, texts)):
            return []  # among numbers, an unknown word is a slip
        return [
            text
            for text in texts
            if _NAME.fullmatch(text) and not any(map(self._is_taken, re.findall(r"\w+", text)))
        ]

    def _is_taken(self, word: str) -> bool:
        return (
            word in self._known
            or word in self.defines
            or word in self.chances
            or word.lower() in ("true", "false")
        )

    def look_up(self, name: str, node: Node) -> Operand:
        if name in self._own and not self._open:
            return self._own[name]
        if name in self._known:
            return self._known[name]
        if name in self._failed:
            raise self._failed[name]
        if name in self.defines or name in self.chances:
            if name in self._open:
                cycle = " → ".join([*self._open[self._open.index(name) :], name])
                raise node.error(f"There is a cycle in define: {cycle}.")
            self._open.append(name)
            try:
                self._known[name] = self._define(name) if name in self.defines else self._draw(name)
            except DomainError as error:
                self._failed[name] = error
                raise
            finally:
                self._open.pop()
            return self._known[name]
        if name.lower() in ("true", "false"):
            return operands.boolean(const(TRUTHS[name.lower()]))
        if name in self._values or name.lower() in TRUTHS:
            return operands.literal(name)
        if name == "step":
            raise node.error("'step' exists only in a domain with a horizon.")
        known = [*self._known, *self.defines, *self.chances, *sorted(self._values), "true", "false", "rest"]
        raise node.error(f"Unknown name '{name}'.{did_you_mean(name, [k for k in known if k != name])}")

    @contextmanager
    def inside(self, action: DeclaredAction) -> Iterator[None]:
        """In the block, the name of the action's range is its own number."""
        self._own = {} if action.number is None else {action.family: operands.number(action.number)}
        try:
            yield
        finally:
            self._own = {}

    def compiled_defines(self) -> dict[str, Operand]:
        return {name: self._known[name] for name in self.defines if name in self._known}

    def operand(self, node: Node, may_read: Collection[str] = (), values: Collection[str] = ()) -> Operand:
        """`values` are names that may stand alone as they are, since YAML has taken their quotes."""
        text = node.words()
        operand = (
            operands.literal(text) if text in values else syntax.parse(node, partial(self.look_up, node=node))
        )
        return self._allowed(operand, node, may_read)

    def _allowed(self, operand: Operand, node: Node, may_read: Collection[str] = ()) -> Operand:
        for op, kind, names in (("action", "action", self.actions), ("draw", "chance", self.chances)):
            if op not in may_read and (read := operand.expr.indices(op)):
                only = "the state and the actions" if may_read else "the state"
                raise node.error(
                    f"This may read only {only}, but it reads the {kind} '{list(names)[read[0]]}'."
                )
        certain_fault(operand.expr, node)
        return operand

    def number(self, node: Node, may_read: Collection[str] = ()) -> Expr:
        return operands.arithmetic(self.operand(node, may_read), node)

    def condition(self, node: Node | None, may_read: Collection[str] = ()) -> Expr:
        return TRUE if node is None else operands.condition(self.operand(node, may_read), node)

    def change(self, key: Node, node: Node) -> tuple[int, Change]:
        """One entry of `dynamics` or of an action's `effects`: the variable, and its change."""
        if key.text() not in self.variables:
            raise key.error(f"There is no variable '{key.text()}'.{did_you_mean(key.text(), self.variables)}")
        target = self.variables[key.text()]
        return target.expr.tag, read_change(
            node,
            condition=partial(self.condition, may_read=ANYTHING),
            probability=partial(self.number, may_read=ANYTHING),
            value=lambda outcome: operands.assigned(
                self.operand(outcome, ANYTHING, target.names), target, outcome
            ),
        )

    def _define(self, name: str) -> Operand:
        operand = self.operand(self.defines[name], ANYTHING)
        if (
            operand.order == Order.LITERAL
            and len(operand.names) > 1
            and (names := self._known_list(operand.names))
        ):
            kind = Operand(FALSE, names, Order.CHANCE, name, span=(0, len(names) - 1))
            operand = replace(kind, expr=operands.positions(operand, kind, self.defines[name]))
        return replace(operand, expr=build("define", operand.expr, tag=name))

    def _draw(self, name: str) -> Operand:
        node = self.chances[name]
        if distribution_in(node):
            return self._count(name, node)
        nodes = outcome_nodes(node)
        texts = self._values.intersection(outcome.words() for outcome in nodes)
        words = {text for text in texts if not operands.NUMBER.fullmatch(text) and not self._is_taken(text)}
        outcomes = {outcome: self.operand(outcome, values=words) for outcome in nodes}
        if not outcomes:
            raise node.error(f"The chance '{name}' has no outcomes.")
        kind, _ = operands.united(list(outcomes.values()), node)
        if kind.names:
            names = self._known_list(kind.names) or kind.names
            kind = Operand(FALSE, names, Order.CHANCE, name, span=(0, len(names) - 1))

        def value(outcome: Node) -> Expr:
            operand = outcomes[outcome]
            if kind.names:
                return operands.positions(operand, kind, outcome)
            cause = "A chance's outcomes are whole numbers, booleans or names, not {}."
            return checked(
                operand.expr,
                operands.fractional(operand, operand.expr),
                FaultMessage(outcome.line, cause),
                operand.expr,
            )

        change = read_change(node, condition=self.condition, probability=self.number, value=value)
        if all(case.condition is not TRUE for case in change):
            unmatched = checked(
                TRUE, TRUE, FaultMessage(node.line, f"No case of the chance '{name}' matches.")
            )
            change += (Case(TRUE, (Outcome(FALSE, unmatched),), line=node.line),)
        self.draws[name] = Draw(name, change, kind.names)
        return replace(kind, expr=leaf("draw", list(self.chances).index(name)))

    def _count(self, name: str, node: Node) -> Operand:
        given = syntax.parse_arguments(node, partial(self.look_up, node=node))
        arguments = [operands.arithmetic(self._allowed(each, node), node) for each in given]
        self.draws[name] = draw = read_distribution(name, node, arguments, self._columns)
        most = int(draw.change[0].outcomes[-1].value.tag)
        return Operand(leaf("draw", list(self.chances).index(name)), span=(0, most))

    def _known_list(self, names: tuple[str, ...]) -> tuple[str, ...]:
        """Names that are all values of some variable keep its list, or the order that several agree on."""
        lists = {operand.names for operand in self.variables.values() if set(names) <= set(operand.names)}
        if len(lists) == 1:
            return lists.pop()
        orders = {tuple(name for name in listed if name in names) for listed in lists}
        return orders.pop() if len(orders) == 1 else ()

    def clashes(self, top: Mapping[str, Node], has_step: bool) -> list[DomainError]:
        """Names that stand for two things."""
        kinds = {
            "variables": "a variable",
            "define": "a define",
            "chance": "a chance",
            "actions": "an action",
        }
        meanings = dict.fromkeys(("true", "false"), "a boolean") | (
            {"step": "the step count"} if has_step else {}
        )
        for operand in self.variables.values():
            meanings |= dict.fromkeys(operand.names, f"a value of {operand.owner}")
        found = []
        for section, kind in kinds.items():
            for key, _ in top[section].entries() if section in top else ():
                if key.text() in meanings:
                    found.append(
                        key.error(f"'{key.text()}' is both {kind} and {meanings[key.text()]}. Rename one.")
                    )
                meanings[key.text()] = kind
        return found + [
            each.key.error(f"'{each.name}' is both in this range and {meanings[each.name]}. Rename one.")
            for each in self.declared
            if each.family and each.name in meanings
        ]


def _chosen_number(members: Mapping[int, int]) -> Operand:
    """The number of whichever action of a range is chosen, or 0 if none is."""
    total = build("add", *(build("mul", const(number), leaf("action", at)) for at, number in members.items()))
    return Operand(build("define", total), span=(min(0, *members.values()), max(0, *members.values())))
