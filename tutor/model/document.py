"""A YAML file as a tree of text with line numbers. Scalars stay text until the schema asks for more."""

import builtins
import math
import re
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches

import yaml

from tutor import limits
from tutor.errors import DomainError, did_you_mean
from tutor.model.variables import TRUTHS

_QUOTE_HINT = " If this is the tail of a value with a comma in it, put that whole value in quotes."
_TOO_DEEP = f"The nesting is over the limit of {limits.YAML_NESTING} levels."
_NULLS = ("~", "null")
# Long text counts as several entries, or aliases could multiply it without limit.
_CHARACTERS_IN_ENTRY = 40

# Is told of a fault that reading can carry on after. It may raise it, or keep it for later.
Reporter = Callable[[DomainError], None]


def _raise(error: DomainError) -> None:
    raise error


@dataclass(eq=False, slots=True)
class Node:
    file: str
    line: int
    # A mapping holds each key's own node too.
    content: "str | builtins.list[Node] | dict[str, tuple[Node, Node]]"
    report: Reporter = _raise
    size: int = 1  # with aliases expanded

    def error(self, cause: str) -> DomainError:
        return DomainError(self.file, self.line, cause)

    @contextmanager
    def noting(self) -> Iterator[None]:
        """Report a fault in the block, and carry on after it."""
        try:
            yield
        except DomainError as error:
            self.report(error)

    @property
    def is_text(self) -> bool:
        return isinstance(self.content, str)

    @property
    def is_list(self) -> bool:
        return isinstance(self.content, list)

    @property
    def is_empty(self) -> bool:
        return self.content in ("", *_NULLS)

    def _mismatch(self, wanted: str) -> DomainError:
        found = "a list" if self.is_list else f"'{self.content!s:.60}'" if self.is_text else "a mapping"
        return self.error(f"Expected {wanted}, but found {'nothing' if self.content == '' else found}.")

    def text(self) -> str:
        if not isinstance(self.content, str):
            raise self._mismatch("a single value (quote it if it holds ': ' or starts with a bracket)")
        return self.content

    def words(self) -> str:
        """The text as one tidy line."""
        return " ".join(self.text().split())

    def number(self) -> float:
        try:
            number = float(self.content) if isinstance(self.content, str) else math.nan
        except ValueError:
            number = math.nan
        if not math.isfinite(number):
            raise self._mismatch("a number")
        return number

    def whole(self, least: int | None = None) -> int:
        number = self.number()
        if not number.is_integer() or (least is not None and number < least):
            raise self._mismatch("a whole number" + ("" if least is None else f" of at least {least}"))
        return int(number)

    def truth(self) -> bool:
        if self.text().lower() not in TRUTHS:
            raise self._mismatch("true or false")
        return TRUTHS[self.text().lower()]

    def list(self) -> "builtins.list[Node]":
        """The entries of a list. A lone value counts as a list of one."""
        return self.content if isinstance(self.content, list) else [] if self.is_empty else [self]

    def entries(self) -> "Collection[tuple[Node, Node]]":
        """The keys and values of a mapping."""
        if isinstance(self.content, dict):
            return self.content.values()
        if self.is_empty:
            return ()
        raise self._mismatch("a mapping of names to values")

    def items(self) -> "Collection[tuple[str, Node]]":
        return [(key.text(), value) for key, value in self.entries()]

    def fields(self, *known: str, required: Collection[str] = ()) -> "dict[str, Node]":
        """A mapping whose keys must be among `known` and `required`. A null one counts as left out."""
        allowed = (*required, *known)
        found = {name: value for name, value in self.items() if name in allowed}
        for key, value in self.entries():
            if key.text() not in allowed:
                hint = _QUOTE_HINT if value.content == "" else ""
                self.report(
                    key.error(f"Unknown key '{key.text()}'.{did_you_mean(key.text(), allowed)}{hint}")
                )
                # Read as what was meant, a misspelt key causes no further errors.
                for meant in get_close_matches(key.text()[:100].lower(), allowed, n=1):
                    found.setdefault(meant, value)
        for name in required:
            if name not in found:
                raise self.error(f"The key '{name}' is missing.")
        return {
            name: value for name, value in found.items() if name in required or value.content not in _NULLS
        }


def _ends_in_digit(node: Node, line: int) -> bool:
    return node.is_text and node.line == line and node.text()[-1:].isdigit()


def _mapping(opened: Node) -> dict[str, tuple[Node, Node]]:
    parts = opened.list()
    entries: dict[str, tuple[Node, Node]] = {}
    merged: dict[str, tuple[Node, Node]] = {}
    for before, key, value in zip([opened, *parts[1::2]], parts[::2], parts[1::2], strict=False):
        name = key.text()
        if name == "<<":
            merged = {k.text(): (k, v) for other in reversed(value.list()) for k, v in other.entries()}
        elif value.content == "" and name.count(")") > name.count("("):
            raise key.error(f"A comma has split an expression before '{name}'. Put the expression in quotes.")
        elif value.content == "" and name.isdigit() and _ends_in_digit(before, key.line):
            raise key.error(f"A comma has split the number '{before.content},{name}'. Decimals take a point.")
        elif name in entries:
            key.report(
                key.error(f"The key '{name}' is repeated; it is first on line {entries[name][0].line}.")
            )
        else:
            entries[name] = (key, value)
    return merged | entries


def _compose(content: bytes, file: str, report: Reporter) -> Node:
    # Built from events, not by yaml.compose, which recurses without limit and hides an alias's size.
    documents = Node(file, 1, [])
    open_nodes = [documents]
    anchors: dict[str, Node] = {}
    count = 0
    for event in yaml.parse(content, yaml.CBaseLoader):
        if isinstance(event, yaml.CollectionEndEvent):
            node = open_nodes.pop()
            node.size += sum(part.size for part in node.list())
            if isinstance(event, yaml.MappingEndEvent):
                node.content = _mapping(node)
        elif isinstance(event, yaml.NodeEvent):
            node = Node(file, event.start_mark.line + 1, getattr(event, "value", []), report)  # type: ignore[union-attr]
            node.size += len(node.content) // _CHARACTERS_IN_ENTRY
            if tag := getattr(event, "tag", None):
                raise node.error(
                    f"YAML reads '{tag}' as a tag. Write 'not' for '!', or put the text in quotes."
                )
            if isinstance(event, yaml.AliasEvent):
                if event.anchor not in anchors or anchors[event.anchor] in open_nodes:
                    raise node.error(f"The alias '*{event.anchor}' names no finished anchor.")
                node = anchors[event.anchor]
            elif event.anchor:
                anchors[event.anchor] = node
            count += node.size
            if count > limits.YAML_NODES:
                raise node.error(
                    f"The file is over the limit of {limits.YAML_NODES:,} entries, aliases expanded."
                )
            open_nodes[-1].list().append(node)
            if isinstance(event, yaml.CollectionStartEvent):
                open_nodes.append(node)
                if len(open_nodes) > limits.YAML_NESTING:
                    raise node.error(_TOO_DEEP)
    filled = [document for document in documents.list() if not document.is_empty]
    if not filled:
        raise documents.error("The file is empty.")
    if len(filled) > 1:
        raise filled[1].error("A second YAML document starts here. Remove the '---' above it.")
    return filled[0]


def parse_document(content: bytes | str, file: str, report: Reporter = _raise) -> Node:
    raw = content if isinstance(content, bytes) else content.encode()
    if b"\0" not in raw:  # as there would be in UTF-16
        # Text copied from a web page is often indented with these, which YAML does not take for spaces.
        raw = raw.replace("\N{NO-BREAK SPACE}".encode(), b" ")
    try:
        return _compose(raw, file, report)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        line = mark.line + 1 if mark else None
        if "nesting depth" in str(error.problem):
            raise DomainError(file, line, _TOO_DEEP) from error
        cause = f"This is not valid YAML: {error.problem} {error.context or ''}".strip()
        if error.context_mark and mark and error.context_mark.line != mark.line:
            cause += f" that starts on line {error.context_mark.line + 1}"
        if re.search("cannot start any token|tab character", cause):
            cause += ". Indent with spaces, not tabs, and quote text that starts with a symbol"
        elif "mapping values" in cause:
            cause += ". Check the indentation, and quote text that holds ': '"
        raise DomainError(file, line, f"{cause}.") from error
    except yaml.reader.ReaderError as error:
        line = raw.count(b"\n", 0, error.position) + 1
        raise DomainError(
            file, line, f"This is not UTF-8 text ({error.reason}). Save it as UTF-8."
        ) from error
