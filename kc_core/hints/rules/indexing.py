"""Rules about which indices code reaches, and in which array, string or list."""

from collections.abc import Iterator
from dataclasses import dataclass

from kc_core.hints.rules.facts import Facts, method_around
from kc_core.hints.rules.forms import arguments_of, offset_form, split_offset, user_of
from kc_core.hints.rules.violation import Violation
from kc_core.java.declared import VariableSymbol
from kc_core.java.edits import Edits, TextEdit
from kc_core.java.folding import COMPARISONS
from kc_core.java.layout import operator_of
from kc_core.java.patterns import one_line
from kc_core.java.syntax import Node, unwrap

_ORDERINGS = ("<", "<=", ">", ">=")


@dataclass(frozen=True)
class Count:
    """A for loop that steps one variable by one, and whose body leaves that variable alone."""

    variable: VariableSymbol
    start: Node
    condition: Node
    rises: bool

    @property
    def goes_towards_limit(self) -> bool:
        return self.rises == (operator_of(self.condition)[0] == "<")

    @property
    def last(self) -> tuple[str, int]:
        term, constant = offset_form(self.condition["right"])
        return term, constant + {"<": -1, ">": 1}.get(operator_of(self.condition), 0)


@dataclass(frozen=True)
class _Access:
    node: Node
    container: Node
    index: Node
    size: str  # how its length is asked for
    reach: int  # how far beyond the length the index may go

    @property
    def length(self) -> str:
        return one_line(self.container) + self.size


def count_of(loop: Node, facts: Facts) -> Count | None:
    init, condition, updates = loop.get("init"), loop.get("condition"), loop.all("update")
    if not (init and condition and len(updates) == 1 and updates[0].kind == "update_expression"):
        return None
    first = init.get("declarator") or init
    variable, start = facts.variable(first.children[0]), first.get("value") or first.get("right")
    if not (variable and start and operator_of(condition) in _ORDERINGS) or facts.writes(variable, loop["body"]):
        return None
    is_counter = facts.variable(condition["left"]) is variable is facts.variable(updates[0].named[0])
    return Count(variable, start, condition, "++" in updates[0].text) if is_counter else None


def _accesses_at(node: Node, facts: Facts) -> list[_Access]:
    if node.kind == "array_access":
        return [_Access(node, node["array"], node["index"], ".length", -1)]
    owner, name = facts.library_call(node)
    is_list = owner.endswith("List") and name in ("get", "set")
    if not node.get("object") or not (is_list or name in ("charAt", "substring")):
        return []
    indices = arguments_of(node) if name == "substring" else arguments_of(node)[:1]
    size, reach = ".size()" if is_list else ".length()", 0 if name == "substring" else -1
    return [_Access(node, node["object"], index, size, reach) for index in indices]


def _indexed_by(count: Count, body: Node, facts: Facts) -> Iterator[tuple[_Access, int]]:
    """The accesses at the counter plus a constant, with that constant."""
    for mention in facts.mentions(count.variable, body):
        for above in mention.ancestors():
            if above.kind not in ("binary_expression", "parenthesized_expression", "argument_list"):
                for access in _accesses_at(above, facts):
                    term, shift = split_offset(access.index)
                    if term is mention:
                        yield access, shift
                break


def index_out_of_range(node: Node, facts: Facts) -> Iterator[Violation]:
    count = count_of(node, facts)
    if count is None or not count.goes_towards_limit or any(up.kind.startswith("try_") for up in node.ancestors()):
        return
    body = node["body"]
    is_search = bool(facts.within(body, "break_statement"))  # it may always stop in time
    first, last = offset_form(count.start), count.last
    low, high = (first, last) if count.rises else (last, first)
    guard = _first_guard(count, body, facts)
    overruns, underruns = [0], [0]
    for access, shift in _indexed_by(count, body, facts):
        container = facts.typed.variable(access.container)
        if access.node.start < guard and not (container and facts.writes(container, body)):
            overruns.append(high[1] + shift - access.reach if high[0] == access.length else 0)
            underruns.append(-(low[1] + shift) if not low[0] else 0)
    for excess, at_top in ((max(overruns), True), (max(underruns), False)):
        on_last_pass = at_top == count.rises
        if excess > 0 and not (is_search and on_last_pass):
            place = count.condition if on_last_pass else count.start
            remark = f"On the loop's {'last' if on_last_pass else 'first'} pass an index is "
            remark += (
                "past the end: the last index is one less than the length." if at_top else "below 0, the first index."
            )
            yield Violation(place, remark, _narrowed(place, -excess if at_top else excess))


def _first_guard(count: Count, body: Node, facts: Facts) -> int:
    """The offset from which an access may be guarded: by a test of the counter or of a flag, or by a `try`."""
    guards = facts.within(body, "try_statement", "switch_expression")
    for mention in facts.mentions(count.variable, body):
        user = user_of(mention)
        while operator_of(user) in ("+", "-", "*", "/", "%"):
            user = user_of(user)
        is_passed_on = user.kind == "variable_declarator" or (
            user.kind == "argument_list" and user.parent is not None and not facts.library_call(user.parent)[0]
        )
        if operator_of(user) in COMPARISONS or (is_passed_on and facts.within(body, "if_statement")):
            guards.append(user)
    for choice in facts.within(body, "if_statement", "ternary_expression"):
        flags = (token for token in choice["condition"].tokens() if facts.typed.type_of(token).name == "boolean")
        if any((flag := facts.variable(token)) and facts.writes(flag, body) for token in flags):
            guards.append(choice)
    return min((guard.start for guard in guards), default=body.end)


def index_of_length(node: Node, facts: Facts) -> Iterator[Violation]:
    for access in _accesses_at(node, facts):
        term, shift = split_offset(access.index)
        if term and term.children and shift > access.reach and one_line(term) == access.length:
            remark = "This index is past the end: the last index is one less than the length."
            yield Violation(access.index, remark, _narrowed(access.index, access.reach - shift))


def _narrowed(place: Node, by: int) -> Edits:
    """Edits that move a bound, or a comparison's limit, by a number of steps."""
    operator = operator_of(place)
    if operator in _ORDERINGS:
        if abs(by) == 1 and operator in ("<=", ">="):
            return (TextEdit(place["operator"].span, operator[0]),)
        place = place["right"]
    term, constant = offset_form(place)
    constant += by
    tail = f" {'+' if constant > 0 else '-'} {abs(constant)}" if constant else ""
    return (TextEdit(place.span, term + tail if term else str(constant)),)


def end_of_another(node: Node, facts: Facts) -> Iterator[Violation]:
    """`b.charAt(a.length() - 1)`, where nothing ties the two lengths together."""
    for access in _accesses_at(node, facts):
        term, shift = split_offset(access.index)
        measured = _measured(term, facts) if shift < 0 else None
        if measured and _are_unrelated(measured, access.container, facts):
            remark = f"This counts from the end of {measured.text}, but the index is used in {access.container.text}."
            yield Violation(access.index, remark, pattern="text.charAt(text.length() - 1)")


def loop_over_another(node: Node, facts: Facts) -> Iterator[Violation]:
    """A loop takes its limit from one array or string, and looks only into another."""
    count = count_of(node, facts)
    limit = count and (count.condition["right"] if count.rises else count.start)
    measured = _measured(split_offset(limit)[0], facts) if limit else None
    variable = facts.variable(measured)
    if not (count and limit and measured and variable) or facts.mentions(variable, node["body"]):
        return
    access = next((access for access, _ in _indexed_by(count, node["body"], facts)), None)
    is_unguarded = access and access.node.start < _first_guard(count, node["body"], facts)
    if access and is_unguarded and _are_unrelated(measured, access.container, facts):
        remark = f"The loop goes by the length of {measured.text}, but looks into {access.container.text}."
        yield Violation(limit, remark, pattern="for (int i = 0; i < items.length; i++) { ... items[i] ... }")


def _measured(node: Node | None, facts: Facts) -> Node | None:
    """The `a` of `a.length`, `a.length()` or `a.size()`."""
    if node and node.kind == "field_access" and node["field"].text == "length":
        return node["object"]
    return node.get("object") if node and facts.library_call(node)[1] in ("length", "size") else None


def _are_unrelated(one: Node, other: Node, facts: Facts) -> bool:
    """Whether two arrays or strings come from different places, and the code never weighs the second one's length."""
    first, second = facts.variable(one), facts.variable(other)
    if not first or not second or first is second or first.type is not second.type:
        return False
    origins = _origin(first, facts), _origin(second, facts)
    if None in origins or (origins[0] == origins[1] and isinstance(origins[0], int)):
        return False
    mentions = facts.mentions(second, method_around(other))
    if not facts.may_spend(len(mentions)):
        return False
    for mention in mentions:
        user = user_of(mention)
        if facts.library_call(user)[1] in ("startsWith", "endsWith", "contains", "indexOf"):
            return False
        if _measured(user, facts) and not _is_about_itself(user, facts):
            return False
    return True


def _origin(variable: VariableSymbol, facts: Facts) -> int | str | None:
    """Its length where that is written out, "outside" for what is given or typed in, and else None."""
    if facts.writes(variable):
        return None
    value = variable.initialiser and unwrap(variable.initialiser)
    if variable.kind == "parameter" or (value and facts.library_call(value)[1] in ("nextLine", "next", "readln")):
        return "outside"
    text = facts.typed.constant(value) if value else None
    items = value and (value.get("value") or value)
    if variable.kind == "local" and items and items.kind == "array_initializer":
        return len(items.named)
    return len(text) if variable.kind == "local" and isinstance(text, str) else None


def _is_about_itself(length: Node, facts: Facts) -> bool:
    """Whether a length is only compared with a constant, or used as an index."""
    user = user_of(length)
    while operator_of(user) in ("+", "-"):
        user = user_of(user)
    if operator_of(user) in COMPARISONS:
        return any(facts.typed.constant(side) is not None for side in user.named)
    return user.kind == "array_access" or (user.parent is not None and bool(_accesses_at(user.parent, facts)))
