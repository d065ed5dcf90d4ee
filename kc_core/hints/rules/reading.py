"""Rules about reading input."""

from collections.abc import Iterator

from kc_core.hints.rules.facts import Facts, method_around
from kc_core.hints.rules.forms import arguments_of, user_of
from kc_core.hints.rules.violation import Violation
from kc_core.java.declared import VariableSymbol
from kc_core.java.layout import LOOPS, insert_after
from kc_core.java.syntax import Node

_READ_NUMBERS = frozenset({"nextInt", "nextDouble", "nextLong", "nextFloat", "nextBoolean"})
_TAKE_APART = frozenset({"trim", "strip", "split", "substring", "isEmpty", "isBlank", "length", "replace"})
_MOST_STATEMENTS_BETWEEN = 12


def rest_of_line(node: Node, facts: Facts) -> Iterator[Violation]:
    """`nextLine` after `nextInt` gives what is left of the number's line, which is mostly nothing."""
    scanner = facts.variable(node.get("object")) if facts.library_call(node) == ("Scanner", "nextLine") else None
    if scanner is None or not _reads_keyboard(scanner, facts) or not _is_taken_as_a_line(node, facts):
        return
    statement, has_prompt = facts.statement_of(node), False
    if statement.kind in LOOPS:
        return
    for earlier in facts.before(statement, _MOST_STATEMENTS_BETWEEN):
        calls = facts.within(earlier, "method_invocation", "object_creation_expression")
        if mentions := facts.mentions(scanner, earlier):
            name = facts.library_call(user_of(mentions[-1]))[1]
            is_plain = earlier.kind in ("local_variable_declaration", "expression_statement")
            is_first = facts.mentions(scanner, statement)[0].start >= node.start
            if is_plain and is_first and (name in _READ_NUMBERS or (name == "next" and has_prompt)):
                remark = f"{name} leaves the end of its line unread, so this nextLine gives that, not the next line."
                skip = f"{node['object'].text}.nextLine();"
                # Without a prompt between them, the rest of the line may be just what is wanted.
                edits = insert_after(earlier, skip) if has_prompt else ()
                yield Violation(node, remark, edits, "n = in.nextInt(); in.nextLine(); text = in.nextLine();")
            return
        if scanner.kind == "field" and not all(facts.library_call(call)[0] for call in calls):
            return
        has_prompt = has_prompt or any(map(facts.is_print, calls))


def _reads_keyboard(scanner: VariableSymbol, facts: Facts) -> bool:
    values = facts.values_of(scanner)
    sources = [arguments_of(value)[:1] if value.kind == "object_creation_expression" else [] for value in values]
    return bool(values) and all([each.text for each in source] == ["System.in"] for source in sources)


def _is_taken_as_a_line(call: Node, facts: Facts) -> bool:
    """Not where it is thrown away, read again, or taken apart as the rest of a line would be."""
    user = user_of(call)
    if user.kind == "expression_statement" or facts.library_call(user)[1] in _TAKE_APART:
        return False
    if user.kind not in ("variable_declarator", "assignment_expression"):
        return True
    variable = facts.typed.variable(user.children[0])
    if variable is None:
        return True
    later = [each for each in facts.mentions(variable, method_around(call))[:50] if each.start > call.start]
    if not later or any(facts.library_call(user_of(each))[1] in _TAKE_APART for each in later):
        return not later and variable.kind == "field" and facts.is_read(variable)
    return later[0].field != "left" or user_of(later[0]).kind != "assignment_expression"
