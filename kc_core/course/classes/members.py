"""The constructors and methods that a problem's solutions share, which is what its statement must have asked for."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from kc_core.course.evidence import ByAuthor
from kc_core.course.inputs import can_generate, element_type
from kc_core.java.declared import ClassSymbol, MethodSymbol
from kc_core.java.patterns import MIN_STORED_STUDENTS
from kc_core.java.syntax import Node, unwrap
from kc_core.java.units import Unit
from kc_core.problems.sequences.members import Member, find, methods_of, named_classes, spelled

POLLED = 40
SHARED = 0.65  # of the authors. Where any passed without a member, it is optional
FEWEST_TO_REQUIRE_HELPERS = 6  # authors; fewer may have split their work alike by chance
_COMPARING_CALLS = frozenset({"equals", "equalsIgnoreCase", "contains", "startsWith", "endsWith", "indexOf"})
_NEVER_CALLED = frozenset({"main", "hashCode", "values", "valueOf"})


@dataclass(frozen=True)
class Parameter:
    """What most solutions say of one."""

    name: str
    is_signed: bool  # they compare it with 0, so they expect it on both sides


@dataclass(frozen=True)
class Design:
    members: Sequence[Member]
    parameters: Sequence[Sequence[Parameter]]  # of each member
    kinds: dict[str, set[str]]  # each class with its own name and its supertypes'
    enums: dict[str, list[str]]  # their constants
    keywords: set[str]  # the texts that the solutions compare others with


def shared_members(passing: ByAuthor) -> list[Member]:
    return list(shared_design(passing).members)


def shared_design(passing: ByAuthor) -> Design:
    units = [own[0] for own in passing.values()][:POLLED]
    fewest = max(len(units) / 2, min(len(units), MIN_STORED_STUDENTS))
    declared = Counter(member for unit in units for member in dict.fromkeys(_declared(unit, len(units))))
    found = {member: [find(member, unit) for unit in units] for member, count in declared.items() if count >= fewest}
    shared = {member: methods for member, methods in found.items() if sum(map(bool, methods)) >= SHARED * len(units)}
    enums = _enums(units, fewest)
    kinds = {symbol.simple_name: _kinds(symbol, unit) for unit in reversed(units) for symbol in named_classes(unit)}
    members, parameters = [], []
    for member in _callable(list(shared), kinds, enums):
        methods = [(method, unit) for method, unit in zip(shared[member], units, strict=True) if method]
        may_be_helper = len(units) < FEWEST_TO_REQUIRE_HELPERS and all(_is_helper(*pair) for pair in methods)
        returns = member.owner if member.is_constructor else _result([method for method, _ in methods])
        members.append(replace(member, returns=returns, is_optional=may_be_helper or len(methods) < len(units)))
        parameters.append([_parameter([m for m, _ in methods], at) for at in range(len(member.parameters))])
    return Design(members, parameters, kinds, enums, {text for unit in units for text in _keywords(unit)})


def _declared(unit: Unit, authors: int) -> Iterator[Member]:
    """Without their results, in which solutions may differ."""
    classes = named_classes(unit)
    for symbol in classes:
        is_driver = "main" in symbol.methods and len(classes) > 1 and authors < MIN_STORED_STUDENTS
        can_be_made = symbol.kind in ("class", "record") and "abstract" not in symbol.modifiers
        for method in methods_of(symbol, unit):
            is_hidden = "private" in method.modifiers or "protected" in method.modifiers
            if is_hidden or (method.name in _NEVER_CALLED and (method.is_static or method.name == "hashCode")):
                continue
            if (method.is_static and is_driver) or (method.is_constructor and not can_be_made):
                continue
            parameters = tuple(map(spelled, method.parameter_types))
            yield Member(symbol.simple_name, method.name, parameters, is_static=method.is_static)


def _callable(members: Sequence[Member], kinds: dict[str, set[str]], enums: dict[str, list[str]]) -> list[Member]:
    """Those whose receiver and arguments can be made, and that are of use."""
    made: set[str] = {"Object", *enums}

    def can_make(java_type: str) -> bool:
        if java_type in kinds or java_type == "Object":
            return java_type in made
        element = element_type(java_type)
        return can_make(element) if element else can_generate(java_type)

    for _ in kinds:
        for member in members:
            if member.is_constructor and all(map(can_make, member.parameters)):
                made |= kinds[member.owner]
    usable = [m for m in members if all(map(can_make, m.parameters)) and (m.is_static or m.owner in made - set(enums))]
    methods = [member for member in usable if not member.is_constructor]
    wanted = {m.owner for m in methods if not m.is_static}
    wanted |= {element_type(each) or each for member in usable for each in member.parameters}
    # A class that only holds `main` has a constructor too, though nobody wrote it.
    return [m for m in usable if not m.is_constructor or m.parameters or kinds[m.owner] & wanted]


def _kinds(symbol: ClassSymbol, unit: Unit) -> set[str]:
    return {above.simple_name for above in unit.project.typed.hierarchy.lineage(symbol) if not above.is_library}


def _enums(units: Sequence[Unit], fewest: float) -> dict[str, list[str]]:
    classes = (symbol for unit in units for symbol in named_classes(unit))
    counts = Counter((symbol.simple_name, each.name) for symbol in classes for each in symbol.enum_constants)
    enums: dict[str, list[str]] = {}
    for (enum, constant), count in counts.items():
        if count >= max(fewest, SHARED * len(units)):
            enums.setdefault(enum, []).append(constant)
    return enums


def _keywords(unit: Unit) -> Iterator[str]:
    for token in unit.root.tokens():
        if token.kind == "string_literal" and token.parent:
            user = token.parent.parent if token.parent.kind == "argument_list" else token.parent
            name = user.get("name") if user else None
            if token.parent.kind == "switch_label" or (name and name.text in _COMPARING_CALLS):
                yield token.text[1:-1]


def _result(methods: Sequence[MethodSymbol]) -> str:
    """Void if any passed without returning anything."""
    results = Counter(spelled(method.returns) for method in methods)
    commonest, count = results.most_common(1)[0]
    return "void" if "void" in results or count < min(len(methods), MIN_STORED_STUDENTS) - 1 else commonest


def _is_helper(method: MethodSymbol, unit: Unit) -> bool:
    """Whether the solution calls it from anywhere but `main`. What Java itself calls is never one."""
    typed = unit.project.typed
    if method.is_constructor or typed.hierarchy.overridden(method):
        return False
    callers = (each for each in unit.methods if each is not method.node and each["name"].text != "main")
    return any(typed.method(node) is method for caller in callers for node in caller.walk())


def _parameter(methods: Sequence[MethodSymbol], position: int) -> Parameter:
    written = [
        (method.parameters[position].name, method.node) for method in methods if method.node and method.parameters
    ]
    names = Counter(name for name, _ in written).most_common(1)
    signed = sum(_tests_sign(name, node) for name, node in written)
    return Parameter(names[0][0] if names else "", 2 * signed > len(methods))


def _tests_sign(name: str, method: Node) -> bool:
    for node in method.walk():
        if node.kind == "binary_expression" and node["operator"].kind in ("<", "<=", ">", ">="):
            sides = {unwrap(node[side]).text.removesuffix(".0") for side in ("left", "right")}
            holder = next(
                above
                for above in node.ancestors()
                if not above.kind.endswith(("binary_expression", "parenthesized_expression"))
            )
            if sides == {name, "0"} and holder.kind in ("if_statement", "ternary_expression"):
                return True
    return False
