"""A method for each entry of the evaluator's library, which calls it on its own arguments."""

from __future__ import annotations

import re
from collections.abc import Iterator
from random import Random

from kc_core.behaviour import types
from kc_core.behaviour.library import CLASSES
from kc_core.behaviour.library.members import Member, read_member
from kc_core.java.units import Unit

_CHOICES = {
    "Text": ("int", "char", "double", "String", "Boolean"),
    "Tagged": ("long", "String"),
    "CharSequence": ("String", "StringBuilder"),
}
_ELEMENTS = ("Integer", "String", "Double", "Character")
_ARRAY_ELEMENTS = ("int", "String", "double", "int[]")
_ANY_TYPES = (*sorted(types.PRIMITIVE), *_ELEMENTS, "StringBuilder", "int[]", "char[]", "String[]", "List<Integer>")
_MAKERS = {"Collection": ("ArrayList", "HashSet", "TreeSet"), "List": ("ArrayList",), "Map": ("HashMap", "TreeMap")}


def library_units() -> Iterator[Unit]:
    texts: dict[str, None] = {}
    for owner, declared in CLASSES.items():
        for declaration, function in declared.items():
            if function and owner not in types.EXCEPTIONS and owner not in ("Map.Entry", "Iterator"):
                member = read_member(declaration, function)
                of_arrays = owner == "[]" or any(parameter == "T[]" for parameter in member.parameters[:1])
                for variant in range(5):
                    element = (_ARRAY_ELEMENTS if of_arrays and not member.is_variadic else _ELEMENTS)[variant % 4]
                    texts[_method(owner, member, element, variant)] = None
    return filter(None, map(Unit.parse, texts))


def mistyped_units(seed: int, count: int) -> Iterator[Unit]:
    """The same methods with the type of one parameter changed, which may select another overload or none."""
    random = Random(seed)
    units = [unit for unit in library_units() if "p0" in unit.parameter_names]
    for unit in random.choices(units, k=count):
        old = random.choice(unit.entry["parameters"].named)["type"]
        if changed := Unit.parse(unit.text[: old.start] + random.choice(_ANY_TYPES) + unit.text[old.end :]):
            yield changed


def _method(owner: str, member: Member, element: str, variant: int) -> str:
    def concrete(java_type: str) -> str:
        java_type = re.sub(r"^Like<(.*)>$", "String" if variant == 4 else r"\1", java_type)
        for stand_in, choices in _CHOICES.items():
            java_type = java_type.replace(stand_in, choices[variant % len(choices)])
        return re.sub(r"\bV\b", "Integer", re.sub(r"\b[EKT]\b", element, java_type)).replace("Collection<", "List<")

    wanted = [concrete(parameter) for parameter in member.parameters]
    if member.is_variadic and "Tagged" in member.parameters[-1]:
        wanted[-1] = wanted[-1][:-2]
    parameters = [f"{java_type} p{position}" for position, java_type in enumerate(wanted)]
    arguments = ", ".join(f"p{position}" for position in range(len(wanted)))
    inner = f"<{element},Integer>" if owner.endswith("Map") else f"<{element}>" if types.is_generic(owner) else ""
    before = after = ""
    if member.name == "new":
        call = f"new {owner}{inner}({arguments})"
    elif member.is_static:
        call = f"{owner}.{member.name}({arguments})"
    elif owner in _MAKERS:
        parameters.append(f"{element}[] items")
        adds = "put(item, it.size())" if owner == "Map" else "add(item)"
        maker = _MAKERS[owner][variant % len(_MAKERS[owner])]
        before = f"{owner}{inner} it = new {maker}<>(); for ({element} item : items) it.{adds};"
        call, after = f"it.{member.name}({arguments})", "System.out.println(it);"
    else:
        parameters.append(f"{element + '[]' if owner == '[]' else owner} it")
        call = f"it.{member.name}({arguments})"
    head = f"f({', '.join(parameters)}) {{ {before}"
    if member.returns == "void":
        return f"void {head} {call}; {after} }}"
    if member.returns == "String":  # is it a new object?
        same = " + (r == it)" * (owner == "String" and not member.is_static)
        return f'String {head} String r = {call}; return r + (r == ""){same}; }}'
    if member.returns in types.FLOATING or member.returns.endswith("[]") or owner == "[]":
        return f"{concrete(member.returns.replace('Self', 'T[]'))} {head} return {call}; }}"
    return f'String {head} String r = "" + {call}; {after} return r; }}'
