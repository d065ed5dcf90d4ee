"""Names for the mistakes that lie within one expression."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from kc_core.hints.rules.forms import offset_form
from kc_core.java.edits import apply, words
from kc_core.java.layout import LOOPS, is_statement, operator_of
from kc_core.java.patterns import one_line
from kc_core.java.syntax import Node, parse_expression, unwrap
from kc_core.java.units import Unit, is_literal
from kc_core.mastery.blame.changes import Change, edits_of

_LOGIC = ("&&", "||")
_ORDERINGS = ("<", "<=", ">", ">=")
_EQUALITIES = ("==", "!=")
_ARITHMETIC = ("+", "-", "*", "/", "%")
_SIZES = frozenset({"length", "size", "isEmpty", '""'})
_SEARCHES = frozenset({"indexOf", "lastIndexOf", "contains", "containsKey"})
_TEXT_TESTS = frozenset({"charAt", "equals", "equalsIgnoreCase", "startsWith", "endsWith", "substring"})
_POSITIONS = frozenset({"substring", "charAt", "get", "remove"})
_PRINTS = frozenset({"print", "println", "printf"})
_OPPOSITE = "test the opposite of what they mean"


def name_expression_changes(changes: Sequence[Change], unit: Unit) -> str:
    """For the changes in one statement: what each alone is, if they agree, or else what they are together."""
    names = {_name_within([change], unit) for change in changes}
    return names.pop() if len(names) == 1 and (len(changes) == 1 or "" not in names) else _name_within(changes, unit)


def _name_within(changes: Sequence[Change], unit: Unit) -> str:
    """Looks at ever wider expressions around the changes, before and after, until one of them tells."""
    for old, new in _widening(changes, unit):
        if name := _name_pair(unwrap(old), unwrap(new), old):
            return name
    only = changes[0]
    if len(changes) == len(only.old) == len(only.new) == 1:
        return _name_swap(only.old[0], only.new[0], unit)
    return ""


def name_missing_test(condition: Node) -> str:
    """By what the test is about, since an added `if`, `&&` or `||` may all cover the same case."""
    tests = _tests(condition)
    spelled = {token.text for token in condition.tokens()}
    if "null" in spelled:
        return "forget to check for null"
    if spelled & _SEARCHES:
        return "forget the case where a search finds nothing"
    if any(_is_size_test(test) for test in tests):
        return "forget to check the length first"
    if spelled & _TEXT_TESTS:
        return "check only part of what the text must match"
    if any(operator_of(test) == "==" and operator_of(unwrap(test["left"])) == "%" for test in tests):
        return "forget to check the remainder of a division"
    if all(_is_flag(test) for test in tests):
        return "forget a boolean that changes the answer"
    compared = [test for test in tests if operator_of(test) in _ORDERINGS + _EQUALITIES and not _is_flag(test)]
    if any(operator_of(test) in _ORDERINGS and _has_constant(test) for test in compared):
        return "forget the case where a value is past a limit"
    if any(_has_constant(test) for test in compared):
        return "forget a special value"
    if any(operator_of(unwrap(test[side])) or unwrap(test[side]).kind == "method_invocation"
           for test in compared for side in ("left", "right")):  # fmt: skip
        return "cover only some of the ways that a condition can hold"
    if any(operator_of(test) in _EQUALITIES for test in compared):
        return "forget the case where values are equal"
    return "assume which of two values is the larger" if compared else ""


def _widening(changes: Sequence[Change], unit: Unit) -> Iterator[tuple[Node, Node]]:
    old = changes[0].old
    first = old[0] if len(old) == 1 and old[0].is_named else changes[0].parent
    for node in (first, *first.ancestors()):
        if is_statement(node) or node.kind.endswith(("_declaration", "_declarator")):
            break
        is_around = node.field != "name" and all(node.span.contains(change.span) for change in changes)
        if is_around and (new := parse_expression(apply(unit.text, edits_of(changes), node.span))):
            yield node, new


def _name_pair(old: Node, new: Node, place: Node) -> str:
    before, after = operator_of(old), operator_of(new)
    if _same(old, new):
        return ""
    if before in _ORDERINGS + _EQUALITIES and (name := _name_comparison(old, new)):
        return name
    if (after == "!" and _same(new["operand"], old)) or (before == "!" and _same(old["operand"], new)):
        return _OPPOSITE
    if before == "=" and (after == "==" or _same(old["left"], new)):
        return "write = where == is needed"
    if after in _LOGIC and (name := _name_logic(old, new)):
        return name
    if before in _LOGIC and set(_spellings(new)) < set(_spellings(old)):
        return "put a test into a condition that does not belong there"
    if after == "=" and place.parent and place.parent.kind == "expression_statement" and _same(new["right"], old):
        return "throw away the result of a call"
    if before == "=" and after in ("+=", "-=", "*=", "=") and _builds_up(new) and not _builds_up(old):
        return "overwrite a value that they should add to"
    if new.kind == "method_invocation" and (name := _name_call(old, new)):
        return name
    if new.kind == "cast_expression" or (before == after == "/" and _floats(new) and not _floats(old)):
        return "divide whole numbers and lose the fraction" if _floats(new) else "leave out a cast"
    if before in _ARITHMETIC and after in _ARITHMETIC and _bare(old) == _bare(new):
        return "leave out the parentheses that a calculation needs"
    return _name_position(old, new, place)


def _name_comparison(old: Node, new: Node) -> str:
    before, after = operator_of(old), operator_of(new)
    if before in _EQUALITIES and "equals" in words(one_line(new)) and "equals" not in words(one_line(old)):
        return "compare strings with == where equals is needed"
    if after not in _ORDERINGS + _EQUALITIES:
        return ""
    (left, right, gap), (new_left, new_right, new_gap) = _difference(old), _difference(new)
    if (left, right) == (new_right, new_left) and before in _ORDERINGS and after in _ORDERINGS:
        return "compare two values the wrong way round"
    if {left, right} != {new_left, new_right}:
        return ""
    if before in _EQUALITIES and after in _EQUALITIES:
        return _OPPOSITE if before != after else "compare with the wrong number"
    if before in _EQUALITIES or after in _EQUALITIES:
        return "test for one value where a range is meant" if before == "==" else ""
    if _is_loop_test(old):
        return "stop a loop too early" if new_gap > gap else "run a loop past the last item"
    if abs(new_gap - gap) == 1:
        return "stop a range one short" if new_gap > gap else "let a range take in one value too many"
    return "compare with the wrong number" if new_gap != gap else ""


def _difference(comparison: Node) -> tuple[str, str, int]:
    """`a + 1 < b` as ("a", "b", -2), which says that a - b is at most -2."""
    operator = operator_of(comparison)
    sides = [offset_form(comparison["left"]), offset_form(comparison["right"])]
    (low, low_offset), (high, high_offset) = sides[::-1] if operator[0] == ">" else sides
    return low, high, high_offset - low_offset - (operator in ("<", ">"))


def _name_logic(old: Node, new: Node) -> str:
    before, after = _spellings(old), _spellings(new)
    if before == after and _bare(old) == _bare(new):
        return "mix && and || without the parentheses that they need"
    if before == after:
        return "mix up && and ||"
    added = [test for test, spelling in zip(_tests(new), after, strict=True) if spelling not in before]
    if added and set(before) < set(after):
        return name_missing_test(added[0])
    return "test the parts of a condition in the wrong order" if sorted(before) == sorted(after) else ""


def _name_call(old: Node, new: Node) -> str:
    name, parts = new["name"].text, [part for part in (new.get("object"), *new["arguments"].named) if part]
    if name in ("toLowerCase", "toUpperCase", "equalsIgnoreCase") and name not in words(one_line(old)):
        return "forget that upper and lower case differ"
    if any(_same(part, old) for part in parts):
        return "forget that a difference can be negative" if name == "abs" else f"leave out a call of {name}"
    if old.kind == "method_invocation" and old["name"].text != name and _same(old["arguments"], new["arguments"]):
        return f"call {old['name'].text} where {name} is needed"
    return ""


def _name_position(old: Node, new: Node, place: Node) -> str:
    """A change to a whole index, argument or counter."""
    parent = place.parent
    if parent is None:
        return ""
    if place.field == "update":
        return "step a loop's counter by the wrong amount"
    if any(above.field == "init" for above in (place, *place.ancestors())):
        return "start a loop at the wrong position"
    is_shift = offset_form(old)[0] == offset_form(new)[0]
    if place.field == "index":
        return "are off by a step in an array index" if is_shift else "use the wrong index into an array"
    called = parent.parent["name"].text if parent.parent and parent.parent.kind == "method_invocation" else ""
    if parent.kind == "argument_list" and called in _POSITIONS:
        return f"are off by a step in a position for {called}" if is_shift else f"give {called} the wrong position"
    if place.kind == "method_invocation" and new.kind == place.kind and place["name"].text in _PRINTS:
        texts = [[t.text for t in side.tokens() if t.kind != "string_literal"] for side in (old, new)]
        return "print different text from what is asked" if texts[0] == texts[1] else "print the wrong value"
    return ""


def _name_swap(old: Node, new: Node, unit: Unit) -> str:
    """One token or small expression for another, where nothing around it said more."""
    parent = old.parent
    if parent is None:
        return ""
    if old.field == "operator":
        return f"write {old.text} where {new.text} is needed"
    if parent.kind == "return_statement" and is_literal(old) and is_literal(new) and _is_last_resort(parent):
        return "give the wrong answer when no other case applies"
    if old in unit.variables and new.kind == "identifier" and new.text != old.text:
        return "use the wrong variable"
    if parent.kind == "variable_declarator":
        return "give a variable the wrong starting value"
    if {old.kind, new.kind} == {"true", "false"}:
        return _OPPOSITE if operator_of(parent) in _EQUALITIES else "get true and false the wrong way round"
    if old.kind in ("true", "false") and parent.kind == "return_statement" and _is_last_resort(parent):
        return name_missing_test(new)
    if parent.kind == "return_statement":
        is_fixed = is_literal(old) and not is_literal(new)
        return "return a fixed value where it must be worked out" if is_fixed else "return the wrong value for a case"
    return "use the wrong constant" if is_literal(old) and is_literal(new) else ""


def _is_last_resort(statement: Node) -> bool:
    """Whether it is a final `else`, or ends a method after other statements."""
    block = statement.parent
    if block is None or block.parent is None or statement.field == "alternative":
        return statement.field == "alternative"
    return block.field == "alternative" or (block.parent.kind == "method_declaration" and len(block.named) > 1)


def _tests(condition: Node) -> list[Node]:
    """The parts that && and || join."""
    node = unwrap(condition)
    return _tests(node["left"]) + _tests(node["right"]) if operator_of(node) in _LOGIC else [node]


def _spellings(condition: Node) -> list[str]:
    return [one_line(test) for test in _tests(condition)]


def _same(one: Node, other: Node) -> bool:
    return one_line(unwrap(one)) == one_line(unwrap(other))


def _bare(node: Node) -> list[str]:
    return [token.text for token in node.tokens() if token.kind not in "()"]


def _floats(node: Node) -> bool:
    return any(token.text in ("double", "float") or "floating" in token.kind for token in node.tokens())


def _builds_up(assignment: Node) -> bool:
    target = assignment["left"].text
    return operator_of(assignment) != "=" or any(token.text == target for token in assignment["right"].tokens())


def _is_flag(test: Node) -> bool:
    if operator_of(test) == "!":
        return _is_flag(unwrap(test["operand"]))
    return test.kind == "identifier" or any(child.kind in ("true", "false") for child in test.children)


def _is_size_test(test: Node) -> bool:
    spelled = {token.text for token in test.tokens()}
    return bool(spelled & _SIZES) and not spelled & (_TEXT_TESTS - {"equals"}) and "[" not in spelled


def _has_constant(comparison: Node) -> bool:
    return any(offset_form(comparison[side])[0] == "" or is_literal(comparison[side]) for side in ("left", "right"))


def _is_loop_test(node: Node) -> bool:
    holder = next((above for above in (node, *node.ancestors()) if above.field == "condition"), None)
    return holder is not None and holder.parent is not None and holder.parent.kind in LOOPS
