"""Lambdas and method references."""

from __future__ import annotations

from functools import cached_property

from kc_core.java.declared import CONSTRUCTOR
from kc_core.java.hierarchy import Hierarchy, Member
from kc_core.java.resolver import overloads
from kc_core.java.resolver.exceptions import require_declared
from kc_core.java.resolver.inference import Inference
from kc_core.java.resolver.names import qualifier
from kc_core.java.resolver.overloads import Argument, Choice
from kc_core.java.resolver.scopes import Body, Results, Scope
from kc_core.java.resolver.state import Resolver
from kc_core.java.resolver.variables import declare, declare_parameters
from kc_core.java.syntax import STATEMENT_EXPRESSIONS, Node, unwrap
from kc_core.java.typed import Function, TypedTree
from kc_core.java.types import OBJECT, UNKNOWN, VOID, Type


class _FunctionArgument(Argument):
    waits = True
    node: Node

    def __init__(self, r: Resolver, node: Node, scope: Scope) -> None:
        super().__init__(node, UNKNOWN)
        self.hierarchy = r.hierarchy
        self.resolver = r
        self.scope = scope
        self.results: list[Node] = []  # those that are still to be converted

    def suits(self, hierarchy: Hierarchy, parameter: Type, may_box: bool) -> bool:
        target = hierarchy.functional_method(parameter)
        return self.has_shape_of(target) if target else _may_be_functional(hierarchy, parameter)

    def has_shape_of(self, target: Member) -> bool:
        raise NotImplementedError

    def resolve(self, r: Resolver, function: Function | None, target: Member | None, inference: Inference) -> None:
        raise NotImplementedError

    def is_ready(self, parameter: Type, inference: Inference) -> bool:
        target = self.hierarchy.functional_method(parameter)
        return target is None or not any(inference.solve(each).has_unknown for each in target.parameter_types)

    def complete(self, r: Resolver, parameter: Type, inference: Inference) -> None:
        if parameter in inference.variables:
            parameter, inference = inference.solve(parameter), Inference(r.hierarchy, ())
        target = r.hierarchy.functional_method(parameter)
        function = None
        if target and self.has_shape_of(target):
            types = tuple(map(inference.solve, target.parameter_types))
            function = r.typed.functions[self.node] = Function(parameter, target.method, types, target.returns)
        elif target:
            r.error(self.node, "function-shape", parameter.erasure, len(target.parameter_types))
        elif _may_be_functional(r.hierarchy, parameter):
            r.gap(self.node)
        else:
            r.error(self.node, "not-functional", parameter)
        before = len(r.thrown)
        self.resolve(r, function, target if function else None, inference)
        require_declared(r, before, target.method.throws if target else (UNKNOWN,))

    def settle(self, r: Resolver, parameter: Type) -> None:
        function, target = r.typed.functions.get(self.node), r.hierarchy.functional_method(parameter)
        if function and target:
            function.interface = r.typed.types[self.node] = r.hierarchy.without_wildcards(parameter)
            function.returns = OBJECT if target.returns is UNKNOWN else target.returns
            for result in self.results:
                r.typed.conversions[result] = function.returns
                if not r.fits(result, r.typed.types[result], function.returns):
                    r.unsure(result)


def _may_be_functional(hierarchy: Hierarchy, java_type: Type) -> bool:
    return java_type.kind in ("unknown", "variable") or (java_type.kind == "class" and hierarchy.is_open(java_type))


class _Lambda(_FunctionArgument):
    def _parameters(self) -> list[Node]:
        written = self.node.children[0]
        return written.named if written.children else [written]

    def has_shape_of(self, target: Member) -> bool:
        body = self.node.children[-1]
        if target.returns is VOID and body.kind not in ("block", *STATEMENT_EXPRESSIONS):
            return False
        return len(self._parameters()) == len(target.parameter_types)

    def prefers(self, hierarchy: Hierarchy, parameter: Type) -> bool:
        target = hierarchy.functional_method(parameter)
        return target is not None and (target.returns is not VOID) == self._has_result

    @cached_property
    def _has_result(self) -> bool:
        body = self.node.children[-1]
        if body.kind == "block":
            return any(each.kind == "return_statement" and each.named for each in body.walk())
        if self._parameters() or any(each.kind in ("lambda_expression", "class_body") for each in body.walk()):
            return True
        trial = Resolver(TypedTree(self.hierarchy), self.resolver.rules, self.resolver)
        return trial.expression(body, self.scope) is not VOID

    def resolve(self, r: Resolver, function: Function | None, target: Member | None, inference: Inference) -> None:
        written, body, around = self._parameters(), self.node.children[-1], self.scope
        if written and written[0].children and written[0].children[-2].text != "var":
            parameters = declare_parameters(r, self.node.children[0], around)
            for declared, parameter in zip(target.parameter_types if target else (), parameters, strict=False):
                inference.gives(declared, parameter.type)
        else:
            types = function.parameter_types if function else (UNKNOWN,) * len(written)
            names = (each.get("name") or each for each in written)
            parameters = [declare(r, name, each, around, "parameter") for name, each in zip(names, types, strict=True)]
        if function:
            function.parameters, function.parameter_types = tuple(parameters), tuple(p.type for p in parameters)
        returns = target.returns if target else UNKNOWN
        is_inferred = inference.mentions(returns) or returns is UNKNOWN
        results = Results(inference.guide(returns), self.results if is_inferred else None)
        outer = around.body
        inside = Body(outer.imports, outer.owner, outer.is_static, outer.method, results)
        inside.function, inside.around = function or outer.function, around
        scope = r.scopes[body] = Scope(inside, around.variables, around.types).with_variables(parameters)
        if body.kind == "block":
            r.statement(body, scope)
        elif returns is VOID or target is None:
            r.expression(body, scope)
        else:
            give_result(r, body, scope, results)
        for result in self.results:
            inference.takes(returns, r.typed.types[result])


def give_result(r: Resolver, value: Node, scope: Scope, results: Results) -> None:
    if results.inferred is None:
        r.assign(value, scope, results.wanted or UNKNOWN)
    else:
        r.value(value, scope, results.wanted)
        results.inferred.append(value)


class _Reference(_FunctionArgument):
    def __init__(self, r: Resolver, node: Node, scope: Scope) -> None:
        super().__init__(r, node, scope)
        left, name = node.children[0], node.children[-1].text
        self.owner = qualifier(r, left, scope)
        self.is_class = left in r.typed.named_classes or left.kind == "array_type"
        self.name = CONSTRUCTOR if name == "new" else name
        self.members = self._members(self.owner)

    def _members(self, owner: Type) -> list[Member]:
        if owner is UNKNOWN:
            return []
        if self.name == CONSTRUCTOR:
            return constructors(self.hierarchy, owner, is_diamond=not owner.arguments)
        return self.hierarchy.members(OBJECT if owner.is_array else owner, self.name)

    def _is_unbound(self, member: Member) -> bool:
        return self.is_class and not member.method.is_static and self.name != CONSTRUCTOR

    def has_shape_of(self, target: Member) -> bool:
        count = len(target.parameter_types)
        return not self.members or any(
            member.method.is_varargs or len(member.parameter_types) + self._is_unbound(member) == count
            for member in self.members
        )

    def prefers(self, hierarchy: Hierarchy, parameter: Type) -> bool:
        target = hierarchy.functional_method(parameter)
        if target is None or len(self.members) != 1:
            return False
        return (target.returns is VOID) == (self.members[0].returns is VOID and self.name != CONSTRUCTOR)

    def resolve(self, r: Resolver, function: Function | None, target: Member | None, inference: Inference) -> None:
        if function is None or target is None:
            return
        if self.owner.is_array and self.name == CONSTRUCTOR:
            function.form, result = "array", self.owner
        elif choice := self._choose(r, function, target, inference):
            method = choice.member.method
            if method.is_constructor:
                function.form = "new"
                choice.variables += () if self.owner.arguments else method.owner.type_parameters
            elif not self._is_unbound(choice.member):
                function.form = "static" if method.is_static else "bound"
            result = overloads.complete(r, self.node, choice, inference.guide(target.returns))
        else:
            return
        inference.takes(target.returns, result)
        if target.returns is not VOID and not r.hierarchy.is_assignable(result, inference.solve(target.returns)):
            r.unsure(self.node)

    def _choose(self, r: Resolver, function: Function, target: Member, inference: Inference) -> Choice | None:
        if len(self.members) == 1 and not self.members[0].method.is_varargs:  # then it tells the parameters' types
            only = self.members[0]
            own = (self.owner,) * self._is_unbound(only) + only.parameter_types
            for declared, java_type in zip(target.parameter_types, own, strict=False):
                if not java_type.has_variable and inference.solve(declared) is UNKNOWN:
                    inference.gives(declared, java_type)
            function.parameter_types = tuple(map(inference.solve, target.parameter_types))
        arguments = [Argument(None, each) for each in function.parameter_types]
        direct = [member for member in self.members if not self._is_unbound(member)]
        choices = overloads.applicable(r.hierarchy, direct, arguments)
        if not choices and arguments and r.hierarchy.is_assignable(arguments[0].type, self.owner.erasure):
            receiver = r.hierarchy.as_super(arguments[0].type, self.owner.name) or self.owner
            unbound = [member for member in self._members(receiver) if self._is_unbound(member)]
            choices, function.form = overloads.applicable(r.hierarchy, unbound, arguments[1:]), "unbound"
        if len(choices) == 1:
            return choices[0]
        if self.members or self.owner is UNKNOWN or r.hierarchy.is_open(self.owner):
            r.gap(self.node)
        else:
            r.error(self.node, "no-such-method", self.owner, self.name)
        return None


def constructors(hierarchy: Hierarchy, made: Type, is_diamond: bool) -> list[Member]:
    """Each as a method that returns the new object."""
    symbol = hierarchy.symbol(made)
    made = symbol.type if symbol and is_diamond else made
    return [member._replace(returns=made) for member in hierarchy.members(made, CONSTRUCTOR)]


def function_argument(r: Resolver, node: Node, scope: Scope) -> Argument:
    node = unwrap(node)
    return (_Lambda if node.kind == "lambda_expression" else _Reference)(r, node, scope)


def _function(r: Resolver, node: Node, scope: Scope, wanted: Type | None) -> Type:
    argument = function_argument(r, node, scope)
    wanted = wanted or r.error(node, "not-functional", "var")
    argument.complete(r, wanted, Inference(r.hierarchy, ()))
    argument.settle(r, wanted)
    return r.typed.type_of(node)


EXPRESSIONS = {"lambda_expression": _function, "method_reference": _function}
