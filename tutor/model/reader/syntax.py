"""From an expression's text to a typed operand. The text is parsed with `ast`, and never run."""

import ast
import keyword
import re
import warnings
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise, product
from typing import TypeGuard

from tutor import limits
from tutor.errors import did_you_mean
from tutor.model.document import Node
from tutor.model.expression import FALSE, Expr, build, const, first_match
from tutor.model.faults import FaultMessage, checked
from tutor.model.reader import operands
from tutor.model.reader.operands import Operand

_PRODUCTS = {ast.Mult: "mul", ast.Div: "div", ast.FloorDiv: "floordiv", ast.Mod: "mod"}
_COMPARISONS = {ast.Eq: "eq", ast.NotEq: "ne", ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge"}
_FUNCTIONS = ("min", "max", "abs", "up", "down")
_TOO_LARGE = 1e100

# Python reserves words such as `pass` and `continue`, and refuses `010`. Authors mean a name and ten.
_BORROWED = "|".join(sorted(set(keyword.kwlist) - {"and", "or", "not", "in", "if", "else"}))
_UNPYTHONIC = re.compile(rf"""('[^']*'|"[^"]*")|\b({_BORROWED})\b|(?<![\w.])0+(?=\d)""")
_MARK = "_keyword_"


def parse(node: Node, look_up: Callable[[str], Operand]) -> Operand:
    return _parsed(node, look_up, lambda tree: [tree])[0]


def parse_arguments(node: Node, look_up: Callable[[str], Operand]) -> list[Operand]:
    """The arguments of a call, such as poisson(3, 10). There are none if it is anything but a plain call."""
    return _parsed(node, look_up, lambda tree: tree.args if _is_plain_call(tree) else [])


def _is_plain_call(tree: ast.expr) -> TypeGuard[ast.Call]:
    return isinstance(tree, ast.Call) and isinstance(tree.func, ast.Name) and not tree.keywords


def _parsed(
    node: Node, look_up: Callable[[str], Operand], parts: Callable[[ast.expr], list[ast.expr]]
) -> list[Operand]:
    text = node.words()
    if not text:
        raise node.error("An expression is missing here.")
    if len(text) > limits.EXPRESSION_CHARACTERS:
        raise node.error(
            f"The expression is over the length limit of {limits.EXPRESSION_CHARACTERS:,} characters."
        )
    source = _UNPYTHONIC.sub(lambda match: match[1] or (_MARK + match[2] if match[2] else ""), text)
    too_deep = (
        f"The expression is over the nesting limit of {limits.EXPRESSION_NESTING} levels, defines included."
    )
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source, mode="eval")
        found = list(map(_Translator(node, look_up).operand, parts(tree.body)))
    except (SyntaxError, ValueError) as error:
        if "too many nested" in str(error):
            raise node.error(too_deep) from error
        raise node.error(f"Can't read the expression '{text:.80}'.{_syntax_hint(text)}") from error
    except (RecursionError, MemoryError) as error:
        raise node.error(too_deep) from error
    if any(operand.expr.depth > limits.EXPRESSION_NESTING for operand in found):
        raise node.error(too_deep)
    return found


def _syntax_hint(text: str) -> str:
    hints = {
        r"(?<![=!<>])=(?!=)": " Write == to compare.",
        r"&&|\|\||!(?!=)": " Write 'and', 'or' and 'not'.",
        r"[‘’“”]": " Use straight quotes, not curly ones.",
        r"[−–—×÷≤≥≠]": " Write signs in plain characters: - * / <= >= !=.",
        r"^[\d.]+ ?%$": " Write a probability as a fraction, such as 0.25.",
    }
    general = " Check its brackets, and quote any value that is not a plain word."
    return next((hint for pattern, hint in hints.items() if re.search(pattern, text)), general)


class _Translator:
    def __init__(self, node: Node, look_up: Callable[[str], Operand]) -> None:
        self.node, self.look_up = node, look_up

    def operand(self, tree: ast.expr) -> Operand:
        match tree:
            case ast.Constant(value=str(name)):
                return operands.literal(name)
            case ast.Constant(value=int(value) | float(value)):
                self.check_size(value)
                return operands.number(value)
            case ast.Name(id=name):
                return self.look_up(name.removeprefix(_MARK))
            case ast.UnaryOp(op=ast.Not()):
                return operands.boolean(
                    build("not", operands.condition(self.operand(tree.operand), self.node))
                )
            case ast.UnaryOp(op=ast.USub()):
                return self.negated(self.operand(tree.operand))
            case ast.UnaryOp(op=ast.UAdd()):
                return self.operand(tree.operand)
            case ast.BinOp(op=ast.Add() | ast.Sub()):
                return self.sum(tree)
            case ast.BinOp() if type(tree.op) in _PRODUCTS:
                return self.product(
                    _PRODUCTS[type(tree.op)], self.operand(tree.left), self.operand(tree.right)
                )
            case ast.BoolOp():
                return self.logic(
                    isinstance(tree.op, ast.And), [self.operand(value) for value in tree.values]
                )
            case ast.Compare():
                return self.comparison(tree)
            case ast.IfExp():
                return self.conditional(tree)
            case ast.Call(func=ast.Name(id=name), keywords=[]):
                return self.call(name.removeprefix(_MARK), [self.operand(argument) for argument in tree.args])
        piece = ast.unparse(tree).replace(_MARK, "")
        raise self.node.error(
            f"'{piece:.60}' is not allowed in an expression. Use + - * / // %, comparisons, and, or, not, "
            f"if-else, {', '.join(_FUNCTIONS)}; decimals take a point."
        )

    def negated(self, operand: Operand) -> Operand:
        span = operand.span and (-operand.span[1], -operand.span[0])
        return Operand(build("neg", operands.arithmetic(operand, self.node)), span=span)

    def sum(self, tree: ast.expr) -> Operand:
        # A loop, as a sum over hundreds of courses is one long left-leaning tree.
        parts = []
        while isinstance(tree, ast.BinOp) and isinstance(tree.op, ast.Add | ast.Sub):
            part = self.operand(tree.right)
            parts.append(self.negated(part) if isinstance(tree.op, ast.Sub) else part)
            tree = tree.left
        parts.append(self.operand(tree))
        spans = [part.span for part in parts if part.span]
        span = (sum(low for low, _ in spans), sum(high for _, high in spans))
        total = build("add", *(operands.arithmetic(part, self.node) for part in reversed(parts)))
        return Operand(total, span=span if len(spans) == len(parts) else None)

    def product(self, op: str, left: Operand, right: Operand) -> Operand:
        first, second = operands.arithmetic(left, self.node), operands.arithmetic(right, self.node)
        second = second if op == "mul" else build("define", second)
        result = build(op, first, second)
        if result.op == "const" and second is not FALSE:
            self.check_size(result.tag)
        if op != "mul":
            message = FaultMessage(self.node.line, "This divides by zero.")
            return Operand(checked(result, build("eq", second, FALSE), message))
        corners = [a * b for a, b in product(left.span or (), right.span or ())]
        self.check_size(max(map(abs, corners), default=0))
        return Operand(result, span=(min(corners), max(corners)) if corners else None)

    def check_size(self, number: float) -> None:
        if not abs(number) < _TOO_LARGE:
            raise self.node.error(f"A number here can be over the limit of {_TOO_LARGE:g}.")

    def logic(self, is_and: bool, parts: list[Operand]) -> Operand:
        parts = [operands.as_truth(part) for part in parts]
        if all(part.is_bool for part in parts):
            return operands.boolean(build("and" if is_and else "or", *(part.expr for part in parts)))
        # As in Python, the result is the operand that settles it: `rush and 5` is 5 or 0.
        shared = [replace(part, expr=build("define", operands.arithmetic(part, self.node))) for part in parts]
        tests = [operands.condition(part, self.node) for part in shared[:-1]]
        return self.first_of([build("not", test) if is_and else test for test in tests], shared)

    def conditional(self, tree: ast.expr) -> Operand:
        tests, results = [], []
        while isinstance(tree, ast.IfExp):
            tests.append(operands.condition(self.operand(tree.test), self.node))
            results.append(self.operand(tree.body))
            tree = tree.orelse
        return self.first_of(tests, [*results, self.operand(tree)])

    def first_of(self, tests: list[Expr], results: list[Operand]) -> Operand:
        kind, values = operands.united(results, self.node)
        return replace(kind, expr=first_match(zip(tests, values, strict=False), values[-1]))

    def comparison(self, tree: ast.Compare) -> Operand:
        sides = [
            [self.operand(item) for item in side.elts]
            if at
            and isinstance(tree.ops[at - 1], ast.In | ast.NotIn)
            and isinstance(side, ast.Tuple | ast.List | ast.Set)
            else [self.operand(side)]
            for at, side in enumerate([tree.left, *tree.comparators])
        ]
        if len(sides) > 2 or len(sides[-1]) > 1:
            sides[:-1] = [
                [replace(operand, expr=build("define", operand.expr)) for operand in side]
                for side in sides[:-1]
            ]
        context = operands.leader([operand for side in sides for operand in side])
        links = []
        for op, (lefts, rights) in zip(tree.ops, pairwise(sides), strict=True):
            if len(lefts) != 1:
                raise self.node.error(
                    "A list of values can stand only at the end of a comparison, after 'in'."
                )
            (left,) = lefts
            name = _COMPARISONS.get(type(op), "eq")
            link = build(
                "or", *(operands.compared(name, left, right, self.node, context) for right in rights)
            )
            links.append(build("not", link) if isinstance(op, ast.NotIn) else link)
        return operands.boolean(build("and", *links))

    def call(self, name: str, arguments: list[Operand]) -> Operand:
        if name in ("poisson", "binomial"):
            raise self.node.error(f"{name}(…) must be the whole of an entry under 'chance'. Name it there.")
        if name not in _FUNCTIONS:
            raise self.node.error(f"There is no function '{name}'.{did_you_mean(name, _FUNCTIONS)}")
        if name in ("min", "max"):
            if len(arguments) < 2:
                raise self.node.error(f"{name} takes two or more values.")
            kind, values = operands.united(arguments, self.node)
            return replace(kind, expr=build(name, *values))
        if len(arguments) != 1:
            raise self.node.error(f"{name} takes one value.")
        (operand,) = arguments
        if name == "abs":
            span = operand.span and (0, max(map(abs, operand.span)))
            return Operand(build("abs", operands.arithmetic(operand, self.node)), span=span)
        if not operand.owner or not operand.span:
            raise self.node.error(
                f"{name} takes a variable, and gives its {'next' if name == 'up' else 'previous'} value."
            )
        bound, end, shift = ("min", operand.span[1], 1) if name == "up" else ("max", operand.span[0], -1)
        return replace(operand, expr=build(bound, build("add", operand.expr, const(shift)), const(end)))
