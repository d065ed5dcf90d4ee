"""The methods of a file or of bare method text, each with what it uses, found without building the whole tree."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache

import tree_sitter
from rapidfuzz.distance import Prefix

from kc_core.java.grammar import concrete_tree
from kc_core.java.syntax import Span, check_size
from kc_core.java.units import Unit

_TYPES = frozenset({"class_declaration", "enum_declaration", "record_declaration", "interface_declaration"})
_FIELDS = frozenset({"field_declaration", "local_variable_declaration", "constant_declaration"})
_SET_UP = frozenset({"constructor_declaration", "static_initializer", "block"})
_NOT_CODE = re.compile(r"""//[^\r\n]*|/\*.*?\*/|\"\"\".*?\"\"\"|"(?:\\.|[^"\\\r\n])*"|'(?:\\.|[^'\\\r\n])*'""", re.S)
_MENTION = re.compile(r"([\w$]+)\s*+(\(?)")
_HEADER = re.compile(
    r"^[ \t]*+(?!(?:else|return|new|throw)\b)(?:[\w<>\[\],.?]++[ \t]++){1,8}(?!(?:if|for|while|switch|catch)\b)"
    r"(?P<name>[\w$]++)\s*+\([^(){};]*+\)[\w\s,.]*+\{",
    re.M,
)


@dataclass(frozen=True)
class Method:
    """A method where it stands in a file. Its `unit_text` stays the same while other parts of the file change."""

    name: str
    name_span: Span
    span: Span
    owner: str
    pieces: tuple[Span, ...]  # the file's stretches that make up the unit, the method first
    unit_text: str
    callers: frozenset[str]  # the other methods that call it

    def unit(self) -> Unit | None:
        """None where the method or one of its helpers is half-typed."""
        return Unit.parse(self.unit_text, self.owner)

    def to_file(self, span: Span) -> Span:
        """Where a span of the unit's text stands in the file."""
        start = 0
        for piece in self.pieces:
            end = start + piece.end - piece.start
            if span.start <= end:
                return Span(piece.start + span.start - start, piece.start + min(span.end, end) - start)
            start = end + 1
        raise ValueError(f"{span} is outside the unit")


@dataclass(frozen=True, eq=False)
class _Member:
    owner: str
    declares: frozenset[str]  # a method is "name(", a field "name"
    span: Span
    name_span: Span | None = None  # methods only


class Outliner:
    """Outlines one text after another. After an edit within one method, only that method is parsed again."""

    def __init__(self) -> None:
        self._text = ""
        self._methods: list[Method] = []  # empty where the text had a syntax error
        self._declared: frozenset[str] = frozenset()

    def outline(self, text: str) -> list[Method]:
        """Every method with a body, in source order. Raises LimitError for text past the size limit."""
        check_size(text)
        text = text.replace("\ufeff", " ", 1)
        methods, is_broken = self._methods if text == self._text else self._shifted(text), False
        if not methods:
            root, offset = concrete_tree(text)
            members, is_broken = list(_members(root, offset, text, "")), root.has_error
            methods = _link(text, _recover(text, members) if is_broken else members)
            self._declared = frozenset(name for member in members for name in member.declares)
        self._text, self._methods = text, [] if is_broken else methods
        return methods

    def _shifted(self, text: str) -> list[Method]:
        """The last outline moved along, if one method changed and still uses the same members."""
        old, growth = self._text, len(text) - len(self._text)
        start = Prefix.similarity(old, text)
        edited = next((m.span for m in self._methods if m.name_span.end < start < m.span.end), None)
        if edited is None:
            return []
        span = Span(edited.start, edited.end + growth)
        if span.end <= start or text[span.end :] != old[edited.end :] or not _is_one_method(text, span):
            return []
        if (_mentions(text[slice(*span)]) ^ _mentions(old[slice(*edited)])) & self._declared:
            return []

        def moved(span: Span) -> Span:
            return Span(span.start + growth * (span.start > start), span.end + growth * (span.end > start))

        def updated(m: Method) -> Method:
            pieces = tuple(map(moved, m.pieces))
            unit_text = _joined(text, pieces) if edited in m.pieces else m.unit_text
            return Method(m.name, moved(m.name_span), pieces[0], m.owner, pieces, unit_text, m.callers)

        return [m if max(m.pieces).end <= start else updated(m) for m in self._methods]


def outline(text: str) -> list[Method]:
    return Outliner().outline(text)


def _is_one_method(text: str, span: Span) -> bool:
    root, offset = concrete_tree(text[span.start : span.end])
    only = root.children[0] if root.child_count == 1 and not root.has_error else None
    return bool(only and only.child_by_field_name("body") and offset(only.end_byte) == span.end - span.start)


def _link(text: str, members: list[_Member]) -> list[Method]:
    """The methods, each with the members that it uses, directly or through others."""
    mentions = {member: _mentions(text[slice(*member.span)]) for member in members}
    declarers: dict[tuple[str, str], list[_Member]] = {}
    callers: dict[tuple[str, str], set[str]] = {}
    for member in members:
        # A constructor or initialiser belongs to every unit that uses a field which it may set.
        for name in member.declares or mentions[member] & _field_names(members):
            declarers.setdefault((member.owner, name), []).append(member)
        if member.name_span:
            for name in mentions[member] - member.declares:
                if name[-1] == "(":
                    callers.setdefault((member.owner, name[:-1]), set()).add(text[slice(*member.name_span)])
    declared = frozenset(name for _, name in declarers)
    methods = []
    for member in members:
        if member.name_span:
            used = {member: None}
            queue = [member]
            for user in queue:
                for name in mentions[user] & declared:
                    new = [other for other in declarers.get((member.owner, name), ()) if other not in used]
                    used.update(dict.fromkeys(new))
                    queue += new
            pieces = (member.span, *sorted(other.span for other in queue[1:]))
            name = text[slice(*member.name_span)]
            unit_text = _joined(text, pieces)
            called_by = frozenset(callers.get((member.owner, name), ()))
            methods.append(Method(name, member.name_span, member.span, member.owner, pieces, unit_text, called_by))
    return methods


def _joined(text: str, pieces: tuple[Span, ...]) -> str:
    return "\n".join(text[start:end] for start, end in pieces)


def _field_names(members: list[_Member]) -> frozenset[str]:
    return frozenset(name for member in members if not member.name_span for name in member.declares)


@lru_cache(maxsize=1024)
def _mentions(member_text: str) -> frozenset[str]:
    return frozenset(name + call for name, call in _MENTION.findall(_NOT_CODE.sub(" ", member_text)))


def _members(body: tree_sitter.Node, offset: Callable[[int], int], text: str, owner: str) -> Iterator[_Member]:
    def span(node: tree_sitter.Node) -> Span:
        return Span(offset(node.start_byte), offset(node.end_byte))

    stack = [(body, owner)]
    found = []
    while stack:
        body, owner = stack.pop()
        for node in body.named_children:
            kind, name, inside = node.type, node.child_by_field_name("name"), node.child_by_field_name("body")
            if kind == "method_declaration" and name and inside:
                found.append(_Member(owner, frozenset({text[slice(*span(name))] + "("}), span(node), span(name)))
            elif kind in _TYPES and name and inside:
                stack.append((inside, text[slice(*span(name))]))
            elif kind in ("enum_body_declarations", "ERROR"):
                stack.append((node, owner))
            elif kind in _FIELDS and not node.has_error:
                names = (part.child_by_field_name("name") for part in node.children_by_field_name("declarator"))
                found.append(_Member(owner, frozenset(text[slice(*span(n))] for n in names if n), span(node)))
            elif kind in _SET_UP and owner:
                found.append(_Member(owner, frozenset(), span(node)))
    return iter(sorted(found, key=lambda member: member.span))


def _recover(text: str, members: list[_Member]) -> list[_Member]:
    """Split at method headers, because one unclosed brace makes the parser swallow the methods after it."""
    code = _NOT_CODE.sub(lambda match: re.sub(r"[^\r\n]", " ", match[0]), text)
    owner = next((member.owner for member in members), "")
    owners = {member.name_span: member.owner for member in members}
    set_up = {member.span.start for member in members if not member.declares}
    headers = list(_HEADER.finditer(code))
    methods = []
    for header, limit in zip(headers, [h.start() for h in headers[1:]] + [len(code)], strict=False):
        start, end, depth = header.end() - len(header[0].lstrip()), limit, 0
        for brace in re.compile(r"[{}]").finditer(code, header.end() - 1, limit):
            depth += 1 if brace[0] == "{" else -1
            if not depth:
                end = brace.end()
                break
        name_span = Span(*header.span("name"))
        if start not in set_up:
            owner = owners.get(name_span, owner)
            methods.append(_Member(owner, frozenset({header["name"] + "("}), Span(start, end), name_span))
    # Locals of a broken method can look like fields; methods that share a line have no header of their own.
    others = [m for m in members if not any(m.span.start < n.span.end and n.span.start < m.span.end for n in methods)]
    return sorted(methods + others, key=lambda member: member.span)
