"""Rules about how far a loop runs, and which indices it reaches."""

from collections.abc import Iterator
from dataclasses import dataclass

from kc_core.hints.rules.violation import Violation, offset_form, written_names
from kc_core.java.edits import Edits, TextEdit
from kc_core.java.layout import delete_statement, operator_of, statements_of
from kc_core.java.libraries import parse_type
from kc_core.java.patterns import one_line
from kc_core.java.syntax import Node, unwrap
from kc_core.java.types import is_immutable
from kc_core.java.units import Unit, is_literal

_ORDERINGS = ("<", "<=", ">", ">=")


@dataclass(frozen=True)
class _Count:
    """A for loop that steps one variable by one, and whose body leaves that variable alone."""

    name: str
    start: Node
    condition: Node
    rises: bool

    @property
    def last(self) -> tuple[str, int]:
        term, constant = offset_form(self.condition["right"])
        return term, constant + {"<": -1, ">": 1}.get(operator_of(self.condition), 0)


def index_out_of_range(node: Node, unit: Unit) -> Iterator[Violation]:
    count = _count(node)
    if count is None or count.rises != (operator_of(count.condition)[0] == "<"):
        return
    body = node["body"]
    is_search = any(inner.kind == "break_statement" for inner in body.walk())  # it may always stop in time
    first, last = offset_form(count.start), count.last
    low, high = (first, last) if count.rises else (last, first)
    overruns, underruns = [0], [0]
    for access, length, index, reach in _accesses(body):
        term, shift = offset_form(index)
        if (
            term == count.name
            and not _is_guarded(access, body, count.name)
            and length.split(".")[0] not in _reassigned(body)
        ):
            overruns.append(high[1] + shift - reach if high[0] == length else 0)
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


def index_of_length(node: Node, unit: Unit) -> Iterator[Violation]:
    for _, length, index, reach in _access(node):
        term, shift = offset_form(index)
        if term == length and shift > reach:
            remark = "This index is past the end: the last index is one less than the length."
            yield Violation(index, remark, _narrowed(index, reach - shift))


def wrong_direction(node: Node, unit: Unit) -> Iterator[Violation]:
    count = _count(node)
    if count and count.rises != (operator_of(count.condition)[0] == "<") and not _leaves(node["body"]):
        remark = f"{count.name} moves away from this limit, so the loop either never starts or does not stop in time."
        usual = "for (int i = 0; i < n; i++)" if count.rises else "for (int i = n - 1; i >= 0; i--)"
        yield Violation(count.condition, remark, pattern=usual)


def single_pass(node: Node, unit: Unit) -> Iterator[Violation]:
    body = node["body"]
    if node.kind == "while_statement" and not written_names(node):
        return  # an `if` spelled `while`, which works
    if any(inner.kind == "continue_statement" for inner in body.walk()) or not (leaving := _last_exit(body)):
        return
    holder = (
        leaving.parent
        if leaving.parent and leaving.parent.kind == "block" and len(leaving.parent.named) == 1
        else leaving
    )
    siblings = node.parent.named if node.parent else []
    after = siblings[-1] if siblings and siblings[-1] is not node else None
    repeated = after is not None and one_line(after) == one_line(leaving) and len(siblings) - 2 == siblings.index(node)
    edits = delete_statement(holder) if repeated and holder is not body and holder.field != "consequence" else ()
    remark = "Every path through this loop's body leaves the loop, so it never gets to a second pass."
    yield Violation(leaving, remark, edits, "for (...) { if (found) { return true; } } return false;")


def overwritten_answer(node: Node, unit: Unit) -> Iterator[Violation]:
    """`if (...) found = true; else found = false;` as a loop's whole body keeps only the last pass's answer."""
    inside = statements_of(node["body"])
    if len(inside) != 1 or not (targets := _assigned_on_every_path(inside[0])) or inside[0].kind != "if_statement":
        return
    name = targets[0].text
    if all(t.text == name for t in targets) and sum(token.text == name for token in node.tokens()) == len(targets):
        remark = f"Every pass sets {name} again, so only the last pass decides it."
        yield Violation(targets[-1], remark, pattern="for (...) { if (condition) { found = true; } }")


def unchanging_condition(node: Node, unit: Unit) -> Iterator[Violation]:
    if _leaves(node["body"]):
        return
    condition = unwrap(node["condition"])
    variables = [
        unit.variables.get(token)
        for token in condition.tokens()
        if token.kind == "identifier" and token.field not in ("name", "field")
    ]
    steady = all(v and v.role != "field" and is_immutable(parse_type(v.type)) for v in variables)
    calls_helper = any(n.kind == "method_invocation" and not n.get("object") for n in condition.walk())
    if variables and steady and not calls_helper and not {v.name for v in variables if v} & written_names(node):
        remark = "Nothing in the loop changes this condition, so once the loop starts it never ends."
        yield Violation(condition, remark, pattern="while (i < n) { ...; i++; }")


def _count(loop: Node) -> _Count | None:
    init, condition, updates = loop.get("init"), loop.get("condition"), loop.all("update")
    declarator = init.get("declarator") if init else None
    if not (declarator and condition and len(updates) == 1 and updates[0].kind == "update_expression"):
        return None
    name, start = declarator["name"].text, declarator.get("value")
    is_counter = operator_of(condition) in _ORDERINGS and condition["left"].text == name == updates[0].named[0].text
    if start and is_counter and name not in written_names(loop["body"]):
        return _Count(name, start, condition, "++" in updates[0].text)
    return None


def _accesses(body: Node) -> Iterator[tuple[Node, str, Node, int]]:
    return (access for node in body.walk() for access in _access(node))


def _access(node: Node) -> Iterator[tuple[Node, str, Node, int]]:
    """An indexing, the length that limits it, its index, and how far beyond the length the index may go."""
    if node.kind == "array_access":
        yield node, one_line(node["array"]) + ".length", node["index"], -1
    elif node.kind == "method_invocation" and (receiver := node.get("object")):
        name = node["name"].text
        if name in ("charAt", "substring", "get"):
            for index in node["arguments"].named:
                size = ".size()" if name == "get" else ".length()"
                yield node, one_line(receiver) + size, index, 0 if name == "substring" else -1


def _is_guarded(access: Node, body: Node, name: str) -> bool:
    """Whether anything before the access compares the counter or a length, or could catch the exception."""
    for node in body.walk():
        if node.start < access.start and operator_of(node) in (*_ORDERINGS, "==", "!="):
            terms = [offset_form(node[side])[0] for side in ("left", "right")]
            if any(name in term.replace("(", " ").replace(")", " ").split() and "." not in term for term in terms):
                return True
    return any(above.kind == "try_statement" for above in access.ancestors())


def _reassigned(body: Node) -> set[str]:
    return {node["left"].text for node in body.walk() if node.kind == "assignment_expression"}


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


def _leaves(body: Node) -> bool:
    return any(node.kind in ("return_statement", "break_statement", "throw_statement") for node in body.walk())


def _last_exit(statement: Node) -> Node | None:
    """The last return or break of a statement that always ends in one."""
    if statement.kind == "block":
        return next(filter(None, map(_last_exit, statement.named)), None)
    if statement.kind == "if_statement" and (alternative := statement.get("alternative")):
        return _last_exit(statement["consequence"]) and _last_exit(alternative)
    return statement if statement.kind in ("return_statement", "break_statement") else None


def _assigned_on_every_path(statement: Node) -> list[Node]:
    """The targets, where each path through the statement is one assignment of a literal; else empty."""
    inside = statements_of(statement)
    only = inside[0] if len(inside) == 1 else statement
    if only.kind == "if_statement" and (alternative := only.get("alternative")):
        branches = [_assigned_on_every_path(only["consequence"]), _assigned_on_every_path(alternative)]
        return branches[0] + branches[1] if all(branches) else []
    assignment = only.children[0] if only.kind == "expression_statement" else only
    is_plain = operator_of(assignment) == "=" and assignment["left"].kind == "identifier"
    return [assignment["left"]] if is_plain and is_literal(assignment["right"]) else []
