"""Reading a file's rules again with other values for its defines, which the first reading folded away."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from tutor.errors import DomainError
from tutor.model.document import Node, parse_document
from tutor.model.domain import Domain
from tutor.model.parameters import Adjustable, Parameter, Setting, names_of
from tutor.model.reader.behaviour import read_rules
from tutor.model.reader.namespace import Namespace
from tutor.model.variables import State


@dataclass(frozen=True, eq=False)
class FileRecipe:
    content: bytes
    source: str
    numbers: tuple[str, ...]  # the defines that are numbers, fixed or read off the state
    switches: tuple[str, ...]  # those that are plainly true or false

    @staticmethod
    def of(content: bytes, source: str, names: Namespace) -> "FileRecipe":
        known = names.compiled_defines().items()
        numbers = [
            name
            for name, operand in known
            if not (
                operand.names
                or operand.is_bool
                or operand.expr.indices("action")
                or operand.expr.indices("draw")
            )
        ]
        switches = [name for name, operand in known if operand.is_bool and not operand.expr.reads]
        return FileRecipe(content, source, tuple(numbers), tuple(switches))

    def adjustables(self, domain: Domain, state: State) -> Iterator[Adjustable]:
        scope = domain.scope(state)
        for name in (*self.numbers, *self.switches):
            expr = domain.rules.defines[name]
            yield Adjustable(
                Parameter("define", name),
                float(scope(expr)),
                names_of(domain, "defines", name),
                is_switch=name in self.switches,
                varies=bool(expr.reads),
            )

    def rebuilt(self, domain: Domain, settings: Mapping[Parameter, Setting]) -> Domain:
        entries = {key.text(): (key, node) for key, node in self._top["define"].entries()}
        for parameter, value in settings.items():
            key, node = entries[parameter.name]
            entries[parameter.name] = key, replace(node, content=repr(value))
        top = self._top | {"define": replace(self._top["define"], content=entries)}
        try:
            return replace(domain, rules=read_rules(top, Namespace(domain.variables, domain.horizon, top)))
        except DomainError as error:
            raise DomainError(
                error.file, error.line, f"The model can't take that value. {error.cause}"
            ) from error

    @cached_property
    def _top(self) -> dict[str, Node]:
        root = parse_document(self.content, self.source)
        return root.fields(*dict(root.items()))
