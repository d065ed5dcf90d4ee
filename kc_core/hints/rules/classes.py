"""Rules about fields, constructors, and the methods that the library calls."""

from collections.abc import Iterator

from kc_core.hints.rules.facts import Facts, method_around
from kc_core.hints.rules.values import printed_values
from kc_core.hints.rules.violation import Violation
from kc_core.java.declared import ClassSymbol, VariableSymbol
from kc_core.java.edits import TextEdit, insert
from kc_core.java.layout import operator_of
from kc_core.java.syntax import Node, Span
from kc_core.java.types import OBJECT, VOID

_HASHED = (".HashSet", ".HashMap", ".LinkedHashSet", ".LinkedHashMap")
_SEARCHES = frozenset({"contains", "containsKey", "containsValue", "indexOf", "lastIndexOf", "remove", "frequency"})


def _hidden_field(variable: VariableSymbol | None, node: Node, facts: Facts) -> VariableSymbol | None:
    """The field that a local or a parameter has the name of, if the code there could use it."""
    method = facts.typed.method(method_around(node))
    field = facts.typed.hierarchy.field(method.owner.type, variable.name) if method and variable else None
    return field if method and field and field is not variable and (field.is_static or not method.is_static) else None


def field_not_set(node: Node, facts: Facts) -> Iterator[Violation]:
    """`name = name;` and `name = this.name;`, where `this.name = name;` is meant."""
    left, right = node["left"], node["right"]
    target, source = facts.variable(left), facts.variable(right)
    if operator_of(node) != "=" or target is None or source is None:
        return
    field, member = _hidden_field(target, node, facts), method_around(node)
    if source is target and field and not facts.writes(field, member):
        remark = f"Both sides mean the same variable {target.name}, so the field of that name is not set."
        is_fixable = not field.is_static and member.kind != "compact_constructor_declaration"
        yield Violation(node, remark, (insert(left.start, "this."),) if is_fixable else (), "this.name = name;")
    elif source is target and target.kind == "field" and not facts.writes(target)[1:]:
        remark = f"Both sides mean the field {target.name}, so nothing changes. Check the parameter's name."
        yield Violation(node, remark, pattern="this.name = name;")
    elif target.kind == "parameter" and source.kind == "field" and not facts.is_read(target):
        is_settable = source.type is target.type and "final" not in source.modifiers
        if is_settable and not facts.writes(source, member):
            remark = "This copies the field into the parameter, so the field is not set."
            yield Violation(node, remark, (TextEdit(node.span, f"{right.text} = {left.text}"),))


def local_hides_field(node: Node, facts: Facts) -> Iterator[Violation]:
    """A constructor declares a local where it means to set the field."""
    declarators, member = node.all("declarator"), method_around(node)
    variable, value = facts.typed.variable(declarators[0].children[0]), declarators[0].get("value")
    field = _hidden_field(variable, node, facts)
    if not variable or not field or not value or field.type is not variable.type or field.initialiser:
        return
    is_constructor = member.kind == "constructor_declaration"
    is_all_here = facts.unit.is_whole or is_constructor
    if facts.writes(field, member) or not facts.is_read(field):
        return
    is_never_set = is_all_here and not facts.writes(field)
    if (is_never_set and is_constructor) or (not facts.is_read(variable) and (is_constructor or is_never_set)):
        remark = f"The type makes {variable.name} a new local variable, so the field of that name is not set."
        is_fixable = len(declarators) == 1 and value.kind != "array_initializer" and "final" not in field.modifiers
        edits = (TextEdit(Span(node.start, declarators[0].start), ""),) if is_fixable else ()
        yield Violation(node, remark, edits, "this.items = ...;")


def constructor_with_type(node: Node, facts: Facts) -> Iterator[Violation]:
    method = facts.typed.method(node)
    if method and method.name == method.owner.simple_name and method.returns is VOID and not method.is_static:
        is_called = any(facts.typed.method(call) is method for call in facts.by_kind["method_invocation"])
        keys = (constructor.parameter_types for constructor in method.owner.constructors if constructor.node)
        sets_fields = facts.within(node, "assignment_expression")
        if facts.unit.is_whole and sets_fields and not is_called and method.parameter_types not in keys:
            remark = "With void, this is an ordinary method and no constructor, so new does not run it."
            yield Violation(node, remark, (TextEdit(Span(node["type"].start, node["name"].start), ""),))


def _inherits_from_object(symbol: ClassSymbol, key: str, facts: Facts) -> bool:
    """Whether the class, and every one that extends it, surely has Object's own method."""
    hierarchy = facts.typed.hierarchy
    if symbol.kind != "class" or "abstract" in symbol.modifiers or hierarchy.is_open(symbol.type):
        return False
    if not facts.may_spend(len(facts.typed.classes)):
        return False
    below = [each for each in facts.typed.classes.values() if symbol.name in hierarchy.ancestors(each.type)]
    methods = (member.method for each in below for member in hierarchy.members(each.type, key.partition("(")[0]))
    return bool(below) and all(method.owner.type is OBJECT for method in methods if method.key == key)


def equals_not_used(node: Node, facts: Facts) -> Iterator[Violation]:
    """The library would not call this `equals`, and the program relies on it to."""
    method = facts.typed.method(node)
    if method is None or method.name != "equals" or len(method.parameter_types) != 1 or method.is_static:
        return
    owner, is_hashed = method.owner, _is_hashed(method.owner, facts)
    if method.parameter_types[0].erasure is owner.type.erasure:
        if _inherits_from_object(owner, "equals(Object)", facts) and (is_hashed or _is_sought(owner, facts)):
            remark = f"Lists, sets and maps call equals(Object), never this equals({owner.simple_name})."
            yield Violation(node, remark, pattern="@Override public boolean equals(Object other)")
    elif method.key == "equals(Object)" and is_hashed and _inherits_from_object(owner, "hashCode()", facts):
        remark = "Hash sets and hash maps find equal objects only if their class has a hashCode too."
        yield Violation(node, remark, pattern="@Override public int hashCode() { return Objects.hash(...); }")


def _is_sought(symbol: ClassSymbol, facts: Facts) -> bool:
    searches = (call for call in facts.affordable("method_invocation") if facts.library_call(call)[1] in _SEARCHES)
    return any(facts.typed.type_of(each).name == symbol.name for call in searches for each in call["arguments"].named)


def _is_hashed(symbol: ClassSymbol, facts: Facts) -> bool:
    made = map(facts.typed.type_of, facts.affordable("object_creation_expression"))
    return any(each.name.endswith(_HASHED) and each.arguments[:1] == (symbol.type,) for each in made)


def printed_without_to_string(node: Node, facts: Facts) -> Iterator[Violation]:
    for value in printed_values(node, facts):
        symbol = facts.typed.classes.get(facts.typed.type_of(value).name)
        if symbol and _inherits_from_object(symbol, "toString()", facts):
            misspelt = [each for name, all_ in symbol.methods.items() if name.lower() == "tostring" for each in all_]
            place = misspelt[0].node if misspelt and misspelt[0].node else value
            remark = f"{symbol.simple_name} has no method toString(), spelt just so, and is printed as an address."
            yield Violation(place, remark, pattern="@Override public String toString()")
