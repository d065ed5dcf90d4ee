"""What a solution expects of a line that it reads, from what it goes on to do with it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from kc_core.java.declared import VariableSymbol
from kc_core.java.literals import Constant, from_code_units
from kc_core.java.syntax import Node, unwrap
from kc_core.java.types import CHAR
from kc_core.java.units import Unit


class Kind(Enum):
    WORD = auto()
    INT = auto()
    DECIMAL = auto()
    BOOLEAN = auto()
    FILE_NAME = auto()


KINDS_READ = {"int": Kind.INT, "long": Kind.INT, "double": Kind.DECIMAL, "boolean": Kind.BOOLEAN}
_PARSERS = {
    **dict.fromkeys(("Integer", "Long", "Short", "Byte", "BigInteger"), Kind.INT),
    **dict.fromkeys(("Double", "Float", "BigDecimal"), Kind.DECIMAL),
    **dict.fromkeys(("Paths", "Path", "File", "FileReader", "FileInputStream"), Kind.FILE_NAME),
    "Boolean": Kind.BOOLEAN,
}
_TOKEN_READS = {"nextInt": Kind.INT, "nextLong": Kind.INT, "nextDouble": Kind.DECIMAL, "next": Kind.WORD}
_LINE_READS = frozenset({"nextLine", "readLine"})
_KEEPS_VALUE = frozenset({"trim", "strip", "toLowerCase", "toUpperCase", "intValue", "toString", "charAt"})
_EQUALITY = frozenset({"equals", "equalsIgnoreCase", "contentEquals", "compareTo", "startsWith"})
_SEARCHES = frozenset({"contains", "endsWith", "indexOf"})


@dataclass(eq=False)
class Format:
    kind: Kind = Kind.WORD
    keywords: set[str] = field(default_factory=set)  # the texts and numbers that it is compared with
    bounds: set[float] = field(default_factory=set)  # the numbers that it is ordered against
    pieces: set[str] = field(default_factory=set)  # the texts that are sought in it
    is_data: bool = False  # it is used for more than choosing what to do
    separator: str = ""
    fields: dict[int, Format] = field(default_factory=dict)  # by position; -1 where a loop takes them all


class Formats:
    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self._typed = unit.project.typed
        self._uses: defaultdict[VariableSymbol, list[Node]] = defaultdict(list)
        self._calls: defaultdict[Node | None, list[Node]] = defaultdict(list)
        self._formats: dict[Node | None, Format] = {None: Format()}
        self._seen: set[tuple[Node, int]] = set()
        for node in unit.root.walk():
            if (variable := self._typed.variable(node)) and node.field != "field":
                self._uses[variable].append(node)
            elif call := self._typed.call(node):
                self._calls[call.method.node].append(node)

    def of(self, read: Node | None) -> Format:
        if read not in self._formats:
            assert read
            self._formats[read] = Format()
            self._follow(read, self._formats[read])
        return self._formats[read]

    def of_files(self) -> tuple[list[str], Format] | None:
        """The file names that are written in the code, and the format of a file's lines; None if it opens none."""
        openings = [call for call in self._calls[None] if self._parser(call) is Kind.FILE_NAME]
        if not openings:
            return None
        names = [name for call in openings for name in self._texts(*call["arguments"].named[:1])]
        for call in self._calls[None]:
            name = call["name"].text if call.kind == "method_invocation" else ""
            if name in _LINE_READS | _TOKEN_READS.keys() and not self._reads_keyboard(call):
                line = self.of(call)
                line.kind = _TOKEN_READS.get(name, line.kind) if line.kind is Kind.WORD else line.kind
                return names, line
            if name == "readAllLines":
                lines = Format()
                self._follow(call, lines, is_array=True)
                return names, lines.fields.get(-1, Format())
        return names, Format()

    def _reads_keyboard(self, call: Node) -> bool:
        """Unless its reader is seen to be made of something else."""
        reader = self._typed.variable(call["object"]) if call.get("object") else None
        made = [value.text for use in self._uses.get(reader, ()) if (value := _value_given(use))] if reader else []
        return not any(text.startswith(("new", "Files")) and "System.in" not in text for text in made)

    def _follow(self, node: Node, found: Format, is_array: bool = False) -> None:
        """`node` gives the value that `found` describes, or the array of its fields."""
        parent = node.parent
        if parent is None or (node, id(found)) in self._seen:
            return
        self._seen.add((node, id(found)))
        for holder in self._holders(node, parent):
            self._follow(holder, found, is_array)
        if is_array:
            self._follow_fields(node, parent, found)
        elif parent.kind == "method_invocation" and node.field == "object":
            self._follow_call(parent, found)
        elif parent.kind == "argument_list" and parent.parent:
            self._follow_argument(parent.parent, found)
        elif parent.kind == "binary_expression":
            self._follow_operator(parent, parent["right" if node.field == "left" else "left"], found)
        elif parent.kind == "switch_expression":
            labels = (label for label in parent["body"].walk() if label.kind == "switch_label")
            found.keywords.update(text for label in labels for text in self._texts(*label.named))
        elif parent.kind == "assignment_expression" and parent["operator"].kind != "=":
            found.is_data = True

    def _holders(self, node: Node, parent: Node) -> Iterator[Node]:
        """The other expressions that give the same value."""
        variable = None
        if parent.kind in ("parenthesized_expression", "cast_expression"):
            yield parent
        elif parent.kind in ("variable_declarator", "resource") and node.field == "value":
            variable = self._typed.variable(parent["name"])
        elif parent.kind == "assignment_expression" and node.field == "right" and parent["operator"].kind == "=":
            variable = self._typed.variable(parent["left"])
            yield parent
        elif parent.kind == "return_statement":
            method = next((above for above in parent.ancestors() if above.kind == "method_declaration"), None)
            yield from self._calls[method] if method else ()
        elif parent.kind == "argument_list" and parent.parent:
            callee = self._typed.method(parent.parent)
            declared = callee.node.get("parameters") if callee and callee.node else None
            parameter = declared.named[parent.named.index(node) :][:1] if declared else []
            name = parameter[0].get("name") if parameter else None
            variable = self._typed.variable(name) if name else None
        yield from self._uses[variable] if variable else ()

    def _follow_call(self, call: Node, found: Format) -> None:
        name, arguments = call["name"].text, call["arguments"].named
        if name in _KEEPS_VALUE:
            self._follow(call, found)
        elif name in _EQUALITY:
            found.keywords.update(texts := self._texts(*arguments))
            found.is_data |= not texts
        elif name in _SEARCHES:
            found.pieces.update(self._texts(*arguments))
        elif name in ("isEmpty", "isBlank") or (name == "length" and self._is_compared_with_zero(call)):
            found.keywords.add("")
        elif name == "split":
            pattern = next(iter(self._texts(*arguments[:1])), " ")
            found.separator = pattern.replace("\\s*", "").replace("\\s", " ").strip("[]+\\")[:2] or " "
            self._follow(call, found, is_array=True)
        else:
            found.is_data = True

    def _follow_argument(self, call: Node, found: Format) -> None:
        callee = self._typed.method(call)
        if kind := self._parser(call):
            found.kind = kind
            self._follow(call, found)
        elif callee and callee.name in _EQUALITY and call.get("object"):
            found.keywords.update(texts := self._texts(call["object"]))
            found.is_data |= not texts
        elif not (callee and callee.node):
            found.is_data = True

    def _follow_operator(self, operation: Node, other: Node, found: Format) -> None:
        operator, texts = operation["operator"].kind, self._texts(other)
        if operator in ("==", "!=") and texts:
            found.keywords.update(texts)
        elif operator in ("<", "<=", ">", ">=") and isinstance(bound := self._constant(other), int | float):
            if self._typed.type_of(other) is not CHAR:
                found.bounds.add(bound)
        elif other.kind != "null_literal":
            found.is_data = True

    def _follow_fields(self, array: Node, parent: Node, found: Format) -> None:
        if parent.kind == "array_access" and array.field == "array":
            index = self._typed.constant(parent["index"])
            self._follow(parent, found.fields.setdefault(index if isinstance(index, int) else -1, Format()))
        elif parent.kind == "enhanced_for_statement" and (variable := self._typed.variable(parent["name"])):
            for use in self._uses[variable]:
                self._follow(use, found.fields.setdefault(-1, Format()))

    def _parser(self, call: Node) -> Kind | None:
        callee = self._typed.method(call)
        if callee is None or callee.node or not call.get("arguments") or not call["arguments"].named:
            return None
        converts = call.kind == "object_creation_expression" or callee.name.startswith(
            ("parse", "valueOf", "get", "of")
        )
        return _PARSERS.get(callee.owner.simple_name) if converts else None

    def _is_compared_with_zero(self, length: Node) -> bool:
        parent = length.parent
        return bool(parent and parent.kind == "binary_expression" and parent["right"].text in ("0", "1"))

    def _texts(self, *nodes: Node) -> list[str]:
        """How the constants among the nodes would be typed."""
        texts = []
        for node in nodes:
            value = self._constant(node)
            if isinstance(value, str):
                texts.append(from_code_units(value))
            elif value is not None and not isinstance(value, bool):
                texts.append(chr(int(value)) if self._typed.type_of(node) is CHAR else f"{value:.15g}")
        return texts

    def _constant(self, node: Node) -> Constant | None:
        """Also of a variable that is given its one value where it is declared, as novices leave out `final`."""
        node = unwrap(node)
        variable = self._typed.variable(node)
        given = variable.initialiser if variable and not variable.is_reassigned else None
        return self._typed.constant(given or node)


def _value_given(use: Node) -> Node | None:
    parent = use.parent
    if parent and use.field == "name" and parent.kind in ("variable_declarator", "resource"):
        return parent.get("value")
    return parent["right"] if parent and use.field == "left" and parent.kind == "assignment_expression" else None
