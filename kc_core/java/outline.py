"""The methods of a file or of bare method text, each with what it uses, found without building the whole tree."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

import tree_sitter
from rapidfuzz.distance import Prefix

from kc_core.java.grammar import concrete_tree
from kc_core.java.survey import NOT_CODE
from kc_core.java.syntax import CLASS_KINDS, Span, check_size
from kc_core.java.units import Unit

_FIELDS = frozenset({"field_declaration", "local_variable_declaration", "constant_declaration"})
_SET_UP = frozenset({"constructor_declaration", "static_initializer", "block"})
_MENTION = re.compile(r"([\w$]+)\s*+(\(?)")
_EXTENDS = re.compile(r"\bclass\s+([\w$]+)\s+extends\s+([\w$]+)")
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
    in_interface: bool = False

    def unit(self) -> Unit | None:
        """None where the method or one of its helpers is half-typed."""
        return Unit.parse(self.unit_text, self.owner, self.in_interface)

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
    in_interface: bool = False
    parameters: tuple[bytes | None, ...] = ()  # their types as written, to tell an overload from an overriding method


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
        if edited is None or "{" not in old[edited.start : start]:  # its parameters decide what it overrides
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
            return replace(m, name_span=moved(m.name_span), span=pieces[0], pieces=pieces, unit_text=unit_text)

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
    declarers = _declarers(text, members)
    declared = frozenset(name for _, name in declarers)

    def reach(member: _Member) -> list[_Member]:
        used, queue = {member}, [member]
        for user in queue:
            for name in mentions[user] & declared:
                new = [other for other in declarers.get((member.owner, name), ()) if other not in used]
                used.update(new)
                queue += new
        return queue

    # A constructor or initialiser belongs to every unit that uses a field which it, or a method it calls, may set.
    fields = _field_names(members)
    set_up = {each: [mentions[used] & fields for used in reach(each)] for each in members if not each.declares}
    for member, names in set_up.items():
        for name in frozenset().union(*names):
            declarers.setdefault((member.owner, name), []).append(member)
    callers: dict[tuple[str, str], set[str]] = {}
    for member in members:
        for name in mentions[member] - member.declares:
            if member.name_span and name[-1] == "(":
                callers.setdefault((member.owner, name[:-1]), set()).add(text[slice(*member.name_span)])
    methods = []
    for member in members:
        if member.name_span:
            pieces = (member.span, *sorted(other.span for other in reach(member)[1:]))
            name, place = text[slice(*member.name_span)], (member.name_span, member.span, member.owner)
            called_by = frozenset(callers.get((member.owner, name), ()))
            methods.append(Method(name, *place, pieces, _joined(text, pieces), called_by, member.in_interface))
    return methods


def _declarers(text: str, members: list[_Member]) -> dict[tuple[str, str], list[_Member]]:
    """By class and name. A class also has what it inherits from one in this file that needs no setting up."""
    by_owner: dict[str, list[_Member]] = {}
    for member in members:
        by_owner.setdefault(member.owner, []).append(member)
    parents = dict(_EXTENDS.findall(NOT_CODE.sub(" ", text))) if "extends" in text else {}
    found: dict[tuple[str, str], list[_Member]] = {}
    for owner in by_owner:
        lineage = [owner]
        while (parent := parents.get(lineage[-1])) in by_owner and parent not in lineage:
            if not all(member.declares for member in by_owner[parent]):
                break
            lineage.append(parent)
        for member in (member for above in lineage for member in by_owner[above]):
            for name in member.declares:
                nearer = found.setdefault((owner, name), [])
                if not any(other.owner != member.owner and other.parameters == member.parameters for other in nearer):
                    nearer.append(member)
    return found


def _joined(text: str, pieces: tuple[Span, ...]) -> str:
    return "\n".join(text[start:end] for start, end in pieces)


def _field_names(members: list[_Member]) -> frozenset[str]:
    return frozenset(name for member in members if not member.name_span for name in member.declares)


@lru_cache(maxsize=1024)
def _mentions(member_text: str) -> frozenset[str]:
    return frozenset(name + call for name, call in _MENTION.findall(NOT_CODE.sub(" ", member_text)))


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
                declares = frozenset({text[slice(*span(name))] + "("})
                in_interface, parameters = body.type == "interface_body", _parameter_types(node)
                found.append(_Member(owner, declares, span(node), span(name), in_interface, parameters))
            elif kind in CLASS_KINDS and name and inside:
                stack.append((inside, text[slice(*span(name))]))
            elif kind in ("enum_body_declarations", "ERROR"):
                stack.append((node, owner))
            elif kind in _FIELDS and not node.has_error:
                names = (part.child_by_field_name("name") for part in node.children_by_field_name("declarator"))
                found.append(_Member(owner, frozenset(text[slice(*span(n))] for n in names if n), span(node)))
            elif kind in _SET_UP and owner:
                found.append(_Member(owner, frozenset(), span(node)))
    return iter(sorted(found, key=lambda member: member.span))


def _parameter_types(method: tree_sitter.Node) -> tuple[bytes | None, ...]:
    parameters = method.child_by_field_name("parameters")
    written = (each.child_by_field_name("type") for each in (parameters.named_children if parameters else ()))
    return tuple(each.text for each in written if each)


def _recover(text: str, members: list[_Member]) -> list[_Member]:
    """Split at method headers, because one unclosed brace makes the parser swallow the methods after it."""
    code = NOT_CODE.sub(lambda match: re.sub(r"[^\r\n]", " ", match[0]), text).replace("\r", "\n")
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
