"""Method calls, `new`, and a constructor's call of another."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from kc_core.java.declared import ClassSymbol, MethodSymbol
from kc_core.java.hierarchy import Member
from kc_core.java.resolver import names, overloads, type_names
from kc_core.java.resolver.functions import constructors, function_argument
from kc_core.java.resolver.inference import Inference
from kc_core.java.resolver.overloads import Argument, Choice
from kc_core.java.resolver.scopes import Scope
from kc_core.java.resolver.state import Resolver
from kc_core.java.resolver.type_names import enclosing
from kc_core.java.syntax import KEYWORDS, Node, unwrap
from kc_core.java.types import OBJECT, UNKNOWN, Type, class_type, substitute, wildcard


class _GenericCall(Argument):
    """A call whose type arguments depend on the parameter that it is given to."""

    waits = True
    node: Node

    def __init__(self, node: Node, choice: Choice) -> None:
        super().__init__(node, substitute(choice.member.returns, dict.fromkeys(choice.variables, UNKNOWN)))
        self.choice = choice

    def complete(self, r: Resolver, parameter: Type, inference: Inference) -> None:
        self.type = r.typed.types[self.node] = overloads.complete(r, self.node, self.choice, inference.solve(parameter))
        r.guessed.add(self.node)
        inference.takes(parameter, self.type)


def arguments_of(r: Resolver, node: Node, scope: Scope) -> list[Argument]:
    written = node.get("arguments")
    return [_argument(r, each, scope) for each in written.children if each.is_named] if written else []


def _argument(r: Resolver, node: Node, scope: Scope) -> Argument:
    kind = unwrap(node).kind
    if kind in ("lambda_expression", "method_reference"):
        return function_argument(r, node, scope)
    if node.kind == "method_invocation":
        choice = _choose_method(r, node, scope)
    elif node.kind == "object_creation_expression" and node.children[-1].kind != "class_body":
        choice = _choose_constructor(r, node, scope)
    else:
        if kind in ("ternary_expression", "switch_expression", "object_creation_expression", "method_invocation"):
            r.guessed.add(unwrap(node))
        return Argument(node, r.value(node, scope, UNKNOWN))
    if choice and choice.variables:
        returns = choice.member.returns
        if returns.kind == "class" and Inference(r.hierarchy, choice.variables).mentions(returns):
            return _GenericCall(node, choice)
        r.guessed.add(node)
    java_type = r.typed.types[node] = _finish(r, node, choice, None)
    return Argument(node, r.error(node, "no-value") if java_type.kind == "void" else java_type)


def _finish(r: Resolver, node: Node, choice: Choice | None, wanted: Type | None) -> Type:
    return overloads.complete(r, node, choice, wanted) if choice else r.typed.type_of(node)


def _call(r: Resolver, node: Node, scope: Scope, wanted: Type | None) -> Type:
    return _finish(r, node, _choose_method(r, node, scope), wanted)


def _choose_method(r: Resolver, node: Node, scope: Scope) -> Choice | None:
    left, name = node.children[0], node.children[-2]
    if left is name:
        return _choose_unqualified(r, node, scope)
    receiver = names.receiver_of(r, node, scope)
    arguments, text = arguments_of(r, node, scope), name.text
    if receiver.kind in ("class", "variable", "array"):
        members = r.hierarchy.members(OBJECT if receiver.is_array else receiver, text)
    else:
        members = []
    if not members:
        _no_such_method(r, name, receiver)
        overloads.abandon(r, arguments)
        return None
    if text == "getClass" or (text == "clone" and receiver.is_array):
        own_class = class_type("java.lang.Class", (wildcard("extends", receiver.erasure),))
        special = Member(replace(members[0].method, throws=()), (), receiver if text == "clone" else own_class)
        if not arguments:
            return Choice(special, False, arguments)
    choice = choose(r, name, members, arguments, scope, receiver)
    if choice:
        method = choice.member.method
        if left in r.typed.named_classes and not method.is_static:
            r.error(name, "instance-through-class", text, receiver)
        elif left.kind == "super" and method.is_abstract:
            r.error(name, "abstract-super-call", text)
        if node.children[-3].kind == "type_arguments":
            given = type_names.type_arguments(r, node.children[-3], scope)
            choice.given, choice.variables = dict(zip(choice.variables, given, strict=False)), ()
    return choice


def _no_such_method(r: Resolver, name: Node, receiver: Type) -> None:
    if receiver is UNKNOWN:
        r.gap(name)
    elif receiver.is_array and name.text in ("length", "size"):
        r.error(name, "array-length", name.text)
    elif receiver.kind not in ("class", "variable"):
        r.error(name, "no-members" if receiver.is_primitive else "no-such-method", receiver, name.text)
    elif r.hierarchy.is_open(receiver):
        r.unsure(name)
    elif meant := _nearest_method(r, name.text, receiver):
        r.error(name, "misspelt-name", name.text, meant)
    else:
        r.error(name, "no-such-method", receiver, name.text)


def _nearest_method(r: Resolver, name: str, receiver: Type) -> str | None:
    symbol = None if r.has_said_enough else r.hierarchy.symbol(receiver)
    return type_names.nearest(
        name, (n for above in (r.hierarchy.lineage(symbol) if symbol else ()) for n in above.methods)
    )


def _choose_unqualified(r: Resolver, node: Node, scope: Scope) -> Choice | None:
    name, arguments = node.children[0], arguments_of(r, node, scope)
    text, is_static = name.text, False
    for inside, owner in enclosing(r, scope):
        is_static = is_static or inside.body.is_static
        members = r.hierarchy.members(owner.type, text)
        # A superclass's private method is not inherited, so the name may mean one of a class further out.
        is_hidden = all("private" in m.method.modifiers and m.method.owner is not owner for m in members)
        if members and not (is_hidden and owner.outer):
            choice = choose(r, name, members, arguments, scope, owner.type)
            if choice and not choice.member.method.is_static:
                r.typed.receivers[node] = owner
                if is_static:
                    r.error(name, "instance-from-static", text)
            return choice
        if owner.outer and r.hierarchy.is_open(owner.type):
            break
    imported = [owner for owner, member in scope.body.imports.statics if member in (text, "*")]
    members = [m for owner in dict.fromkeys(imported) for m in r.hierarchy.members(owner, text) if m.method.is_static]
    if members:
        return choose(r, name, members, arguments, scope, members[0].method.owner.type)
    if text in KEYWORDS:
        r.error(name, "else-without-if" if text == "else" else "misplaced", text)
    elif type_names.may_be_inherited(r, scope, text):
        r.unsure(name)
    elif type_names.find_type(r, text, scope):
        r.error(name, "missing-new", text)
    elif scope.body.owner and (meant := _nearest_method(r, text, scope.body.owner.type)):
        r.error(name, "misspelt-name", text, meant)
    else:
        r.error(name, "no-such-own-method", text)
    overloads.abandon(r, arguments)
    return None


def choose(
    r: Resolver, place: Node, members: Sequence[Member], arguments: Sequence[Argument], scope: Scope, receiver: Type
) -> Choice | None:
    """Reports why there is none, and then leaves no argument waiting."""
    usable = [member for member in members if names.is_accessible(r, member.method, scope)]
    choices = overloads.applicable(r.hierarchy, usable, arguments)
    if len(choices) == 1:
        return choices[0]
    name = _name_of(members[0].method) if members else str(receiver)
    given = _listed([argument.type for argument in arguments])
    if choices:
        if r.typed.unknown or any(each.waits or each.type.has_unknown or each.node in r.guessed for each in arguments):
            r.gap(place)
        else:
            r.error(place, "ambiguous-call", name, given)
    elif r.hierarchy.is_open(receiver):
        r.unsure(place)
    elif hidden := overloads.applicable(r.hierarchy, members, arguments):
        method = hidden[0].member.method
        r.error(place, "no-access", name, method.owner.simple_name, names.access_word(method))
    else:
        _wrong_arguments(r, place, name, usable, arguments)
    overloads.abandon(r, arguments)
    return None


def _wrong_arguments(
    r: Resolver, place: Node, name: str, members: Sequence[Member], arguments: Sequence[Argument]
) -> None:
    same_count = [member for member in members if len(member.parameter_types) == len(arguments)]
    if len(same_count) == 1:
        for argument, parameter in zip(arguments, same_count[0].parameter_types, strict=True):
            if argument.node and not argument.suits(r.hierarchy, parameter, True):
                if argument.type is UNKNOWN:
                    r.error(argument.node, "wrong-function", name)
                else:
                    r.error(argument.node, "wrong-argument", name, parameter, argument.type)
                return
    given = _listed([argument.type for argument in arguments])
    if len(members) == 1:
        r.error(place, "argument-count", name, _listed(members[0].parameter_types), given)
    else:
        r.error(place, "no-such-overload", name, given)


def _name_of(method: MethodSymbol) -> str:
    return method.owner.simple_name if method.is_constructor else method.name


def _listed(types: Sequence[Type]) -> str:
    return f"`({', '.join(map(str, types))})`" if types else "no arguments"


def _new(r: Resolver, node: Node, scope: Scope, wanted: Type | None) -> Type:
    made = _finish(r, node, _choose_constructor(r, node, scope), wanted)
    body = node.children[-1]
    if body.kind != "class_body":
        return made
    symbol = r.hierarchy.symbol(made)
    if symbol and len(made.arguments) < len(symbol.type_parameters) and node["type"].kind == "generic_type":
        inference = Inference(r.hierarchy, symbol.type_parameters)
        inference.should_give(symbol.type, wanted or UNKNOWN)
        made = inference.solve(symbol.type)
    return r.rules.local_class(r, body, scope, made).type


def _choose_constructor(r: Resolver, node: Node, scope: Scope) -> Choice | None:
    """Where there is none to choose, the node still gets its type."""
    written, has_body = node["type"], node.children[-1].kind == "class_body"
    if node.children[0].is_named:
        outer = r.value(node.children[0], scope)
        made = type_names.member_class(r, outer, written.tokens()[0].text) or r.gap(written)
        r.typed.types[written] = made
    else:
        made = type_names.value_type(r, written, scope)
    r.typed.types[node] = made
    arguments = arguments_of(r, node, scope)
    symbol = r.hierarchy.symbol(made) if made.kind == "class" else None
    if symbol is None:
        if made is not UNKNOWN:
            r.error(node, "cannot-instantiate", made)
        r.gap(node)
    elif symbol.kind == "enum" or (not has_body and (symbol.is_interface or "abstract" in symbol.modifiers)):
        r.error(node, "cannot-instantiate", made.erasure)
    elif not symbol.is_interface:
        if not node.children[0].is_named:
            _find_surroundings(r, node, symbol, scope)
        is_diamond = written.kind == "generic_type" and not made.arguments
        members = constructors(r.hierarchy, made, is_diamond)
        if has_body:  # its superclass's protected constructors are an anonymous class's to use
            choices = overloads.applicable(r.hierarchy, members, arguments)
            choice = choices[0] if len(choices) == 1 else choose(r, node, members, arguments, scope, made)
        else:
            choice = choose(r, node, members, arguments, scope, made)
        if choice and is_diamond:
            choice.variables += symbol.type_parameters
        return choice
    overloads.abandon(r, arguments)
    return None


def _find_surroundings(r: Resolver, node: Node, made: ClassSymbol, scope: Scope) -> None:
    """What a new object takes from where it is made: an outer object, and the locals that its class uses."""
    if made.has_outer_instance and made.outer:
        names.enclosing_instance(r, node, scope, made.outer.type, subclass_will_do=not made.is_local)
    for variable in list(made.captured):
        names.capture(r, variable, scope)


def construct(r: Resolver, node: Node, made: Type, scope: Scope) -> None:
    """For an enum constant, `this(...)` and `super(...)`."""
    arguments = arguments_of(r, node, scope)
    if made is UNKNOWN:
        r.gap(node)
        overloads.abandon(r, arguments)
    elif choice := choose(r, node, constructors(r.hierarchy, made, False), arguments, scope, made):
        overloads.complete(r, node, choice, None)


def _constructor_call(r: Resolver, node: Node, scope: Scope) -> None:
    owner, keyword = scope.body.owner, node["constructor"]
    if owner is None or node.parent is None or node.parent.kind != "constructor_body":
        r.error(keyword, "constructor-call-misplaced", keyword.text)
        return
    made = owner.type if keyword.kind == "this" else owner.superclass or OBJECT
    symbol = r.hierarchy.symbol(made)
    if outer := node.get("object"):
        r.value(outer, scope)
    elif symbol and symbol is not owner:
        _find_surroundings(r, node, symbol, r.declared_in[owner])
    construct(r, node, made, scope)


EXPRESSIONS = {"method_invocation": _call, "object_creation_expression": _new}
STATEMENTS = {"explicit_constructor_invocation": _constructor_call}
