"""From RDDL's expressions over objects to ground formulas, with the non-fluents folded in."""

import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count, pairwise, product
from typing import Any

from tutor import limits
from tutor.errors import TooLargeError, TutorError
from tutor.importers.domain_text import Identifiers
from tutor.importers.rddl.formulas import (
    Formula,
    Ground,
    Name,
    is_constant,
    make,
    names_in,
    possible_values,
    substitute,
)
from tutor.progress import checkpoint

Bound = Mapping[str, str]  # ?variable → object
Objects = tuple[str, ...]

_OPERATORS = {"^": "and", "&": "and", "|": "or", "~": "not", "~=": "!=", "<=>": "==", "div": "//", "mod": "%"}
_AGGREGATES = {"sum": "+", "prod": "*", "forall": "and", "exists": "or", "minimum": "min", "maximum": "max"}
# The format lacks these, but they can be listed for each value of a count.
_TABULATED: dict[str, Callable[..., float]] = {
    "exp": math.exp,
    "ln": math.log,
    "sqrt": math.sqrt,
    "pow": math.pow,
    "floor": math.floor,
    "ceil": math.ceil,
    "round": round,
    "sgn": lambda number: (number > 0) - (number < 0),
}


def unsupported(what: str) -> TutorError:
    return TutorError(f"This problem can't be imported: {what} is not supported.")


def snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|-", "_", name).replace("'", "_next").lower()


class Grounder:
    def __init__(self, model: Any) -> None:
        self.model = model
        self.defines: dict[Name, Ground] = {}
        self.chances: dict[Name, Ground] = {}
        self._identifiers = Identifiers(taken=("yes", "no", "on", "off"))
        self._names: dict[tuple[str, Objects], Name] = {}
        self._values: dict[str, str] = {}
        self._constants = {name: self.by_objects(name, given) for name, given in model.non_fluents.items()}
        self._visits = 0

    def groundings(self, types: Sequence[str]) -> Iterator[Objects]:
        if unknown := set(types) - set(self.model.type_to_objects):
            raise TutorError(f"The RDDL uses the type '{unknown.pop()}', which has no objects.")
        return product(*(self.model.type_to_objects[kind] for kind in types))

    def by_objects(self, fluent: str, given: Any) -> dict[Objects, Any]:
        """A fluent's values, which pyRDDLGym keeps in one flat list."""
        types = self.model.variable_params[fluent]
        return dict(zip(self.groundings(types), given if types else [given], strict=True))

    def name(self, fluent: str, objects: Objects) -> Name:
        if (fluent, objects) not in self._names:
            text = self._identifiers.new("_".join([snake_case(fluent), *objects]))
            self._names[fluent, objects] = Name(text, self.model.variable_ranges[fluent] == "bool")
        return self._names[fluent, objects]

    def value(self, given: Ground) -> Ground:
        """A constant as the file writes it."""
        if not isinstance(given, str):
            return given
        if (name := given.removeprefix("@")) not in self._values:
            # Only a variable's values may stand in an expression without quotes.
            is_declared = self.model.object_to_type.get(name) in self.model.state_ranges.values()
            self._values[name] = ("{}" if is_declared else "'{}'").format(self._identifiers.new(name))
        return self._values[name]

    def definition(self, fluent: str, objects: Objects, keep_random: bool = False) -> Ground:
        parameters, expr = self.model.cpfs[fluent]
        return self.ground(
            expr, dict(zip((name for name, _ in parameters), objects, strict=True)), keep_random
        )

    def expansions(self, variables: Sequence[Any], bound: Bound) -> Iterator[Bound]:
        """Each way to bind an aggregation's variables."""
        names, types = zip(*(declared for _, declared in variables), strict=True)
        return ({**bound, **dict(zip(names, objects, strict=True))} for objects in self.groundings(types))

    def ground(self, expr: Any, bound: Bound, keep_random: bool = False) -> Ground:
        """With `keep_random`, a distribution that is the result stays one. Any other becomes a chance."""
        self._count_visit()
        (kind, op), args = expr.etype, expr.args
        if kind == "constant":
            constant: Ground = args
            return constant
        if kind == "pvar":
            return self.fluent(args[0], args[1] or (), bound)
        if kind == "control":
            return self._control(op, args, bound, keep_random)
        if kind == "randomvar":
            return self._random(op, args, bound, keep_random)
        if kind == "aggregation" and op in (*_AGGREGATES, "avg"):
            parts = [self.ground(args[-1], inner) for inner in self.expansions(args[:-1], bound)]
            return make("/", make("+", *parts), len(parts)) if op == "avg" else make(_AGGREGATES[op], *parts)
        if kind in ("arithmetic", "boolean", "relational", "func"):
            return self._operation(_OPERATORS.get(op, op), args, bound)
        raise unsupported(f"'{op}'" if kind != "UNKOWN" else f"'{expr[0]}'")

    def _count_visit(self) -> None:
        self._visits += 1
        if self._visits % 50_000 == 0:
            checkpoint("grounding the problem")
        if self._visits > limits.RDDL_TERMS:
            raise TooLargeError(f"Grounded, this problem is over the limit of {limits.RDDL_TERMS:,} terms.")

    def _operation(self, op: str, args: Sequence[Any], bound: Bound) -> Ground:
        first = self.ground(args[0], bound)
        if op in ("and", "*", "=>") and first == 0:
            return {"and": False, "*": 0, "=>": True}[op]
        parts = [first, *(self.ground(arg, bound) for arg in args[1:])]
        if op == "-":
            return make("+", *parts[:-1], make("*", -1, parts[-1]))
        if op == "=>":
            return make("or", make("not", first), parts[1])
        if op in _TABULATED:
            return _tabulated(op, parts, self.defines)
        if op.isalnum() and op not in ("and", "or", "not", "min", "max", "abs"):
            raise unsupported(f"the function '{op}'")
        return make(op, *parts)

    def _object(self, given: Any, bound: Bound) -> str:
        if not isinstance(given, str):
            name, arguments = given.args if given.etype[0] == "pvar" else ("", ())
            if name in self._constants:
                given = self._constants[name][tuple(self._object(part, bound) for part in arguments or ())]
            elif name not in self.model.object_to_type:
                raise unsupported(f"'{name or given.etype[1]}' as the argument of a fluent")
            else:
                given = name
        if given.startswith("?") and given not in bound:
            raise TutorError(f"The RDDL uses {given} where it is not bound.")
        return str(bound.get(given, given)).removeprefix("@")

    def fluent(self, fluent: str, arguments: Sequence[Any], bound: Bound) -> Ground:
        kind = self.model.variable_types.get(fluent)
        if kind is None:
            if (meant := self._object(fluent, bound)) not in self.model.object_to_type:
                raise TutorError(f"The RDDL uses '{fluent}', which it does not declare.")
            return self.value(meant)
        objects = tuple(self._object(argument, bound) for argument in arguments)
        if list(map(self.model.object_to_type.get, objects)) != list(self.model.variable_params[fluent]):
            raise TutorError(f"The RDDL gives '{fluent}' the wrong arguments: ({', '.join(objects)}).")
        if kind == "non-fluent":
            return self.value(self._constants[fluent][objects])
        name = self.name(fluent, objects)
        if kind in ("state-fluent", "action-fluent"):
            return name
        if name not in self.defines:
            self.defines[name] = name  # a cycle is left for the domain reader to report
            self.defines[name] = self.definition(fluent, objects)
        return self.defines[name] if is_constant(self.defines[name]) else name

    def _control(self, op: str, args: Sequence[Any], bound: Bound, keep_random: bool) -> Ground:
        subject = self.ground(args[0], bound)
        if op == "if":
            branches = [(subject, args[1]), (True, args[2])]
        else:
            cases = [case for label, case in args[1:] if label == "case"]
            branches = [
                (make("==", subject, self.value(self._object(key, bound))), body) for key, body in cases
            ]
            branches += [(True, body) for label, body in args[1:] if label == "default"]
        # Branches that can't apply are not grounded: they may divide by zero, or use what is unsupported.
        live = [branch for branch in branches if branch[0] != 0]
        if not live:
            raise TutorError(f"A switch in the RDDL has no case for {subject}.")
        last = next((at for at, (test, _) in enumerate(live) if is_constant(test)), len(live) - 1)
        results = [(test, self.ground(body, bound, keep_random)) for test, body in live[: last + 1]]
        result = results.pop()[1]
        for test, then in reversed(results):
            result = make("if", test, then, result)
        return result

    def _random(self, op: str, args: Sequence[Any], bound: Bound, keep_random: bool) -> Ground:
        if op in ("KronDelta", "DiracDelta"):
            return self.ground(args[0], bound, keep_random)
        if op == "Bernoulli":
            chance = self.ground(args[0], bound)
            if chance in (0, 1):
                return bool(chance)
            pairs: list[Any] = [True, chance, False, "rest"]
        elif op == "Discrete":
            listed = [(self.value(outcome), self.ground(chance, bound)) for _, (outcome, chance) in args[1:]]
            pairs = [part for pair in listed if pair[1] != 0 or not keep_random for part in pair]
        else:
            raise unsupported(f"the distribution {op}")
        spread = Formula("random", tuple(pairs))
        return spread if keep_random else self._drawn(spread, op, self.model.max_allowed_actions, count(1))

    def _drawn(self, spread: Ground, op: str, actions_left: float, made: Iterator[int]) -> Ground:
        """A chance may read the state alone, so there is one for each way that its other inputs can be."""
        read = self.reads(spread)
        fluents = self.model.action_fluents
        actions = [name for (fluent, _), name in self._names.items() if name in read and fluent in fluents]
        if not (unknown := [*actions, *(name for name in self.chances if name in read)]):
            if next(made) > limits.RDDL_DRAW_CASES:
                raise unsupported(
                    f"a {op} that is not the whole of a next value, and depends on actions or other draws "
                    f"in over {limits.RDDL_DRAW_CASES} ways,"
                )
            name = Name(self._identifiers.new("draw"), op == "Bernoulli")
            self.chances[name] = spread
            return name
        if not (first := unknown[0]).is_bool:
            raise unsupported(f"a {op} that depends on a Discrete and is not the whole of a next value")
        if actions and actions_left < 1:
            return self._drawn(self._given(spread, dict.fromkeys(actions, False)), op, 0, made)
        then = self._drawn(self._given(spread, {first: True}), op, actions_left - bool(actions), made)
        return make(
            "if", first, then, self._drawn(self._given(spread, {first: False}), op, actions_left, made)
        )

    def _given(self, term: Ground, values: Mapping[Name, bool]) -> Ground:
        """The term with these values put in, and so with the defines that read them written out."""
        inner = {
            name: self._given(self.defines[name], values)
            for name in names_in(term)
            if name in self.defines and not self.reads(name).isdisjoint(values)
        }
        return substitute(term, {**inner, **values})

    def reads(self, term: Ground) -> set[Name]:
        """The names in the term, and in the defines that it uses."""
        found: set[Name] = set()
        waiting = list(names_in(term))
        while waiting:
            if (name := waiting.pop()) not in found:
                found.add(name)
                waiting += names_in(self.defines.get(name, False))
        return found


def _tabulated(function: str, arguments: Sequence[Ground], defines: Mapping[Name, Ground]) -> Ground:
    at = next((at for at, argument in enumerate(arguments) if not is_constant(argument)), 0)
    values = sorted(possible_values(arguments[at], defines) or ())
    if not values or not all(map(is_constant, arguments[at + 1 :])):
        raise unsupported(f"the function '{function}', except of a constant or a count,")
    try:
        results = [_TABULATED[function](*arguments[:at], value, *arguments[at + 1 :]) for value in values]
    except (ArithmeticError, ValueError) as error:
        raise unsupported(f"the function '{function}' where it may have no value") from error
    term: Ground = results.pop()
    for (value, above), result in reversed(list(zip(pairwise(values), results, strict=True))):
        term = make("if", make("<", arguments[at], (value + above) / 2), result, term)
    return term
