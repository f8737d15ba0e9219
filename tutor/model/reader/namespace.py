"""The names that a domain's expressions may use, each compiled when it is first needed."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial

from tutor.errors import DomainError, did_you_mean
from tutor.model.document import Node
from tutor.model.expression import FALSE, STEP, TRUE, Expr, build, const, leaf
from tutor.model.faults import Complaint, checked
from tutor.model.reader import syntax, terms
from tutor.model.reader.changes import certain_fault, outcome_nodes, read_change
from tutor.model.reader.terms import Order, Term
from tutor.model.rules import Case, Change, Draw, Outcome
from tutor.model.variables import TRUTHS, Variable

ANYTHING = ("action", "draw")
_NAME = re.compile(r"[^\W\d]\w*([ -]\w+)*[+-]?")  # such as rain, no-show, very good or A+


class Namespace:
    def __init__(self, variables: Sequence[Variable], horizon: int | None, top: Mapping[str, Node]) -> None:
        def section(key: str) -> dict[str, Node]:
            return dict(top[key].items()) if key in top else {}

        self.variables = {
            variable.name: terms.of_variable(variable, at) for at, variable in enumerate(variables)
        }
        self.actions = list(section("actions"))
        self.defines = section("define")
        self.chances = section("chance")
        self.draws: dict[str, Draw] = {}
        self._known = self.variables | {
            name: terms.boolean(leaf("action", at)) for at, name in enumerate(self.actions)
        }
        if horizon is not None:
            self._known["step"] = Term(STEP, span=(0, horizon))
        self._values = {name for term in self.variables.values() for name in term.names}
        self._values |= {name for node in self.chances.values() for name in self._new_names(node)}
        self._open: list[str] = []
        self._failed: dict[str, DomainError] = {}

    def _new_names(self, chance: Node) -> list[str]:
        """A chance declares its named outcomes by using them."""
        texts = []
        with chance.noting():
            texts = [node.words().strip("'\"") for node in outcome_nodes(chance)]
        if any(map(terms.NUMBER.fullmatch, texts)):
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

    def look_up(self, name: str, node: Node) -> Term:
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
            return terms.boolean(const(TRUTHS[name.lower()]))
        if name in self._values or name.lower() in TRUTHS:
            return terms.literal(name)
        if name == "step":
            raise node.error("'step' exists only in a domain with a horizon.")
        known = [*self._known, *self.defines, *self.chances, *sorted(self._values), "true", "false", "rest"]
        raise node.error(f"Unknown name '{name}'.{did_you_mean(name, [k for k in known if k != name])}")

    def compiled_defines(self) -> dict[str, Term]:
        return {name: self._known[name] for name in self.defines if name in self._known}

    def term(self, node: Node, may_read: Collection[str] = (), values: Collection[str] = ()) -> Term:
        """`values` are names that may stand alone as they are, since YAML has taken their quotes."""
        text = node.words()
        term = terms.literal(text) if text in values else syntax.parse(node, partial(self.look_up, node=node))
        for op, kind, names in (("action", "action", self.actions), ("draw", "chance", self.chances)):
            if op not in may_read and (read := term.expr.indices(op)):
                only = "the state and the actions" if may_read else "the state"
                raise node.error(
                    f"This may read only {only}, but it reads the {kind} '{list(names)[read[0]]}'."
                )
        certain_fault(term.expr, node)
        return term

    def number(self, node: Node, may_read: Collection[str] = ()) -> Expr:
        return terms.arithmetic(self.term(node, may_read), node)

    def condition(self, node: Node | None, may_read: Collection[str] = ()) -> Expr:
        return TRUE if node is None else terms.condition(self.term(node, may_read), node)

    def change(self, key: Node, node: Node) -> tuple[int, Change]:
        """One entry of `dynamics` or of an action's `effects`: the variable, and its change."""
        if key.text() not in self.variables:
            raise key.error(f"There is no variable '{key.text()}'.{did_you_mean(key.text(), self.variables)}")
        target = self.variables[key.text()]
        return target.expr.tag, read_change(
            node,
            condition=partial(self.condition, may_read=ANYTHING),
            probability=partial(self.number, may_read=ANYTHING),
            value=lambda outcome: terms.assigned(self.term(outcome, ANYTHING, target.names), target, outcome),
        )

    def _define(self, name: str) -> Term:
        term = self.term(self.defines[name], ANYTHING)
        if term.order == Order.LITERAL and len(term.names) > 1 and (names := self._known_list(term.names)):
            kind = Term(FALSE, names, Order.CHANCE, name, span=(0, len(names) - 1))
            term = replace(kind, expr=terms.positions(term, kind, self.defines[name]))
        return replace(term, expr=build("define", term.expr, tag=name))

    def _draw(self, name: str) -> Term:
        node = self.chances[name]
        nodes = outcome_nodes(node)
        texts = self._values.intersection(outcome.words() for outcome in nodes)
        words = {text for text in texts if not terms.NUMBER.fullmatch(text) and not self._is_taken(text)}
        outcomes = {outcome: self.term(outcome, values=words) for outcome in nodes}
        if not outcomes:
            raise node.error(f"The chance '{name}' has no outcomes.")
        kind, _ = terms.united(list(outcomes.values()), node)
        if kind.names:
            names = self._known_list(kind.names) or kind.names
            kind = Term(FALSE, names, Order.CHANCE, name, span=(0, len(names) - 1))

        def value(outcome: Node) -> Expr:
            term = outcomes[outcome]
            if kind.names:
                return terms.positions(term, kind, outcome)
            cause = "A chance's outcomes are whole numbers, booleans or names, not {}."
            return checked(
                term.expr, terms.fractional(term, term.expr), Complaint(outcome.line, cause), term.expr
            )

        change = read_change(node, condition=self.condition, probability=self.number, value=value)
        if all(case.condition is not TRUE for case in change):
            unmatched = checked(TRUE, TRUE, Complaint(node.line, f"No case of the chance '{name}' matches."))
            change += (Case(TRUE, (Outcome(FALSE, unmatched),), line=node.line),)
        self.draws[name] = Draw(name, change, kind.names)
        return replace(kind, expr=leaf("draw", list(self.chances).index(name)))

    def _known_list(self, names: tuple[str, ...]) -> tuple[str, ...]:
        """Names that are all values of some variable keep its list, or the order that several agree on."""
        lists = {term.names for term in self.variables.values() if set(names) <= set(term.names)}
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
        for term in self.variables.values():
            meanings |= dict.fromkeys(term.names, f"a value of {term.owner}")
        found = []
        for section, kind in kinds.items():
            for key, _ in top[section].entries() if section in top else ():
                if key.text() in meanings:
                    found.append(
                        key.error(f"'{key.text()}' is both {kind} and {meanings[key.text()]}. Rename one.")
                    )
                meanings[key.text()] = kind
        return found
