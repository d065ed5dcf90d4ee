"""Making objects: `new`, enum constants, and the calls from one constructor to another."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from kc_core.interpreter.callbacks import to_string
from kc_core.interpreter.classes import ClassTable
from kc_core.interpreter.compiler.calls import arguments_of, invocation_of
from kc_core.interpreter.compiler.context import Context, known
from kc_core.interpreter.compiler.operands import Operand, constant, local, new_frame
from kc_core.interpreter.compiler.variables import enclosing_frame, enclosing_object
from kc_core.interpreter.library_classes import class_key, library_runtime_class
from kc_core.interpreter.machine import Code, Frame, Machine
from kc_core.interpreter.program_classes import ProgramClass
from kc_core.interpreter.stops import null_pointer
from kc_core.interpreter.values import Throwable
from kc_core.java.declared import ClassSymbol, MethodSymbol
from kc_core.java.libraries import library_class
from kc_core.java.rejections import Unsupported
from kc_core.java.syntax import Node
from kc_core.java.typed import Call, TypedTree
from kc_core.java.types import NULL, OBJECT, PRIMITIVES, STRING, Type, boxed, unboxed

Link = Callable[[Frame, Any], None]  # ties a new object to its surroundings
Constructor = Callable[[Frame, Node | None], Any]  # takes a frame that holds the object and the arguments

_WITHOUT_STATE = frozenset({"java.lang.Object", "java.lang.Enum", "java.lang.Record", "java.lang.Number"})
_WRAPPERS = [boxed(primitive) for primitive in PRIMITIVES.values()]
_NO_OBJECT_YET = constant(None, NULL)


def creation(context: Context, node: Node) -> Operand:
    outer = None if node.children[0].kind == "new" else context.expression(node.children[0])
    return Operand(_create(context, node, outer, None), context.type_of(node))


def enum_constant(context: Context, node: Node, ordinal: int) -> Code:
    name = node["name"].text

    def label(f: Frame, instance: Any) -> None:
        instance.name, instance.ordinal = name, ordinal

    return _create(context, node, None, label)


def _create(context: Context, node: Node, outer: Operand | None, label: Link | None) -> Code:
    call, written, body = context.typed.call(node), node.get("arguments"), node.children[-1]
    anonymous = known(context.typed.named_class(body), body) if body.kind == "class_body" else None
    call = super_call(anonymous) if anonymous and anonymous.interfaces else known(call, node)
    operands = arguments_of(context, call, written.named if written else [], node)
    if unboxed(call.method.owner.type).is_primitive and not _compares_wrappers(context.typed):
        same = (m for m in call.method.owner.methods["valueOf"] if m.parameter_types == call.method.parameter_types)
        return invocation_of(context.classes, next(same, call.method), operands, node)
    links = [label] if label else []
    links += surroundings(context, call.method.owner, outer, node)
    if anonymous:
        links += surroundings(context, anonymous, None, node)
    return construction(context.classes, call.method, operands, node, links, anonymous)


def _compares_wrappers(typed: TypedTree) -> bool:
    """Unless `==` could tell them apart, `new Integer(1)` does what `Integer.valueOf(1)` does."""

    def may_be_wrapper(java_type: Type) -> bool:
        return java_type.is_reference and any(typed.hierarchy.is_subtype(box, java_type.erasure) for box in _WRAPPERS)

    comparisons = (n for n in typed.types if n.kind == "binary_expression" and n["operator"].kind in ("==", "!="))
    return any(all(may_be_wrapper(typed.type_of(n[side])) for side in ("left", "right")) for n in comparisons)


def construction(
    classes: ClassTable,
    constructor: MethodSymbol,
    operands: Sequence[Operand],
    node: Node | None,
    links: Sequence[Link] = (),
    anonymous: ClassSymbol | None = None,
) -> Code:
    """For an anonymous class, `constructor` is its superclass's."""
    symbol = anonymous or constructor.owner
    if symbol.is_library:
        return _library_construction(classes, constructor, operands, node)
    if classes.program_class(symbol).only_fills:
        return _filled_collection(
            classes, symbol, _library_construction(classes, constructor, operands, node), links, node
        )
    cls, statics = classes.program_class(symbol), classes.machine.statics
    construct, build = _constructor(classes, constructor, node), new_frame([_NO_OBJECT_YET, *operands])
    initialise = classes.initialiser(anonymous, False).enter if anonymous and cls.has_instance_code else None
    kind, defaults, has_static_code = cls.kind, cls.defaults, cls.has_static_code

    def create(f: Frame) -> Any:
        if has_static_code and cls not in statics:
            classes.initialise(cls)
        instance = kind(cls, defaults.copy())
        for link in links:
            link(f, instance)
        frame = build(f)
        frame[0] = instance
        construct(frame, node)
        if initialise:
            initialise([instance], node)
        return instance

    return create


def _filled_collection(
    classes: ClassTable, symbol: ClassSymbol, construct: Code, links: Sequence[Link], node: Node | None
) -> Code:
    """Makes the library's own object. The initialiser's `this` holds it in a last field, and passes calls on."""
    cls, initialise = classes.program_class(symbol), classes.initialiser(symbol, False).enter

    def create(f: Frame) -> Any:
        stand_in = cls.kind(cls, [*cls.defaults, construct(f)])
        for link in links:
            link(f, stand_in)
        initialise([stand_in], node)
        return stand_in.fields[-1]

    return create


def surroundings(context: Context, symbol: ClassSymbol, outer: Operand | None, node: Node | None) -> list[Link]:
    """What gives an inner class's object its outer object, and a local class's the variables around it."""
    if symbol.is_library:
        return []
    cls, links = context.classes.program_class(symbol), []
    if symbol.has_outer_instance:
        links.append(field_link(cls.outer_slot, (outer or _outer_object(context, symbol, node)).code, node))
    if symbol.is_local and symbol.node and (declarer := context.classes.routine_at(symbol.node)):
        try:
            frame = enclosing_frame(context, declarer, node)
            links.append(field_link(cls.frame_slot, lambda f: frame(f).copy(), node))
        except Unsupported:
            if symbol.captured:
                raise
    return links


def field_link(slot: int, code: Code, node: Node | None) -> Link:
    def link(f: Frame, instance: Any) -> None:
        instance.fields[slot] = value = code(f)
        if value is None:
            raise null_pointer(node)

    return link


def _outer_object(context: Context, inner: ClassSymbol, node: Node | None) -> Operand:
    """The nearest enclosing object of the inner class's outer class. One under construction is not its own."""
    current: ClassSymbol | None = context.routine.owner
    if current and (node is None or node.kind == "explicit_constructor_invocation"):
        current = current.outer
    while current and inner.outer not in context.routine.typed.hierarchy.lineage(current):
        current = current.outer
    return enclosing_object(context, inner.outer if inner.is_local and inner.outer else current or inner, node)


def super_call(symbol: ClassSymbol) -> Call:
    """The call of the superclass's constructor that Java adds where none is written."""
    above = symbol.super_constructor
    if above is None and symbol.superclass and symbol.superclass.name in _WITHOUT_STATE:
        root = library_class(OBJECT.name)
        above = root.constructors[0] if root else None
    if above is None:
        raise Unsupported(f"the superclass of {symbol.simple_name} is declared elsewhere, if at all", symbol.node)
    return Call(above, above.parameter_types, above.is_varargs)


def constructor_call(context: Context, node: Node) -> Code:
    """`this(...)` or `super(...)`."""
    call = known(context.typed.call(node), node)
    operands = arguments_of(context, call, node["arguments"].named, node)
    outer = node.get("object")
    return chained(context, call.method, operands, context.expression(outer) if outer else None, node)


def chained(
    context: Context, callee: MethodSymbol, operands: Sequence[Operand], outer: Operand | None, node: Node | None
) -> Code:
    """Runs another constructor on `this`; after the superclass's, this class's own initialisers too."""
    classes, owner = context.classes, context.routine.owner
    is_super = callee.owner is not owner
    links = surroundings(context, callee.owner, outer, node) if is_super else []
    construct, build = _constructor(classes, callee, node), new_frame([local(0, OBJECT), *operands])
    has_initialisers = is_super and classes.program_class(owner).has_instance_code
    initialise = classes.initialiser(owner, False).enter if has_initialisers else None

    def run(f: Frame) -> None:
        for link in links:
            link(f, f[0])
        if construct is not _nothing:
            construct(build(f), node)
        if initialise:
            initialise([f[0]], node)

    return run


def _nothing(frame: Frame, node: Node | None) -> None:
    return None


def _constructor(classes: ClassTable, constructor: MethodSymbol, node: Node | None) -> Constructor:
    owner = constructor.owner
    if not owner.is_library:
        return classes.routine(constructor).enter
    if owner.name in _WITHOUT_STATE:
        return _nothing
    if "Throwable" not in library_runtime_class(class_key(owner.name)).supertypes:
        raise Unsupported(f"extending {owner.simple_name} is not supported", node)
    return _exception_constructor(classes.machine, constructor, node)


def _exception_constructor(machine: Machine, constructor: MethodSymbol, node: Node | None) -> Constructor:
    wanted = [parameter.erasure for parameter in constructor.parameter_types]
    has_message = wanted[:1] == [STRING]
    rest = [library_runtime_class(class_key(other.name)).lineage for other in wanted[has_message:]]
    if len(rest) > 1 or (rest and rest[0] != ("Object",) and "Throwable" not in rest[0]):
        raise Unsupported(f"this constructor of {constructor.owner.simple_name} is not supported", node)

    def construct(frame: Frame, node: Node | None) -> None:
        exception, last = frame[0], frame[-1]
        if rest and isinstance(last, Throwable):
            exception.cause = last
        if has_message:
            exception.message = frame[1]
        elif rest and (last is not None or wanted == [OBJECT]):
            exception.message = to_string(machine, last)

    return construct


def _library_construction(
    classes: ClassTable, constructor: MethodSymbol, operands: Sequence[Operand], node: Node | None
) -> Code:
    cls = library_runtime_class(class_key(constructor.owner.name))
    if "Throwable" not in cls.supertypes:
        return invocation_of(classes, constructor, operands, node)
    construct = _exception_constructor(classes.machine, constructor, node)
    build = new_frame([Operand(lambda f: Throwable(cls, []), OBJECT), *operands])

    def create(f: Frame) -> Any:
        frame = build(f)
        construct(frame, node)
        return frame[0]

    return create


def blank_object(classes: ClassTable, cls: ProgramClass) -> Code:
    """An object that has had its initialisers run, and no constructor."""
    initialise = classes.initialiser(cls.symbol, False).enter

    def create(f: Frame) -> Any:
        classes.initialise(cls)
        instance = cls.kind(cls, cls.defaults.copy())
        initialise([instance], None)
        return instance

    return create


EXPRESSION_RULES = {"object_creation_expression": creation}
STATEMENT_RULES = {"explicit_constructor_invocation": constructor_call}
