"""Arguments for a method: the edges of each type, small values, and the method's own literals."""

from __future__ import annotations

from random import Random

from kc_core.interpreter.shapes import Value, shape_of
from kc_core.java import types
from kc_core.java.libraries import parse_type
from kc_core.java.literals import to_float
from kc_core.java.units import Unit

_DOUBLES = (0.0, -0.0, 0.5, -0.5, 1.0, -1.0, 2.5, -2.5, 0.1, 1e-4, 1e7, 3e9, 1e19, "NaN", "Infinity", "-Infinity")
_PIECES = ("a", "b", "A", "ab", "1", "-", " ", ",", ".")


def calls_for(unit: Unit, random: Random, count: int, nulls: float = 0.01) -> list[list[Value]]:
    inputs = Inputs(unit, random, nulls)
    return [[inputs.value(parse_type(java_type)) for java_type in unit.signature.parameters] for _ in range(count)]


class Inputs:
    def __init__(self, unit: Unit, random: Random, nulls: float) -> None:
        self.random = random
        self.nulls = nulls
        self.numbers = [0, 1, 2, 3]
        self.pieces = list(_PIECES)
        for node in unit.root.walk():
            if node.kind == "decimal_integer_literal" and node.text.isdigit() and len(node.text) < 10:
                self.numbers.append(int(node.text))
            elif node.kind in ("string_literal", "character_literal") and 2 < len(node.text) < 10:
                self.pieces += [node.text[1:-1]] * 3

    def value(self, java_type: types.Type) -> Value:
        random, plain = self.random, types.unboxed(java_type)
        shape, inner = shape_of(java_type), java_type.arguments
        if not java_type.is_primitive and random.random() < self.nulls:
            return None
        if shape in ("map", "set"):
            keys = sorted(
                {self.value(inner[0]) for _ in range(random.randrange(5))} - {None, "NaN", "Infinity", "-Infinity"}
            )
            return [[key, self.value(inner[1])] for key in keys] if shape == "map" else keys
        if inner:
            return [self.value(inner[0]) for _ in range(random.randrange(7))]
        if plain is types.BOOLEAN:
            return random.random() < 0.5
        if plain is types.CHAR:
            return random.choice("aAbz09 .\t")
        if plain in types.FLOATING:
            number = random.choice((random.choice(_DOUBLES), random.uniform(-9, 9), random.randint(-999, 999) / 8))
            return to_float(number) if plain is types.FLOAT and isinstance(number, float) else number
        if plain in types.INTEGRAL:
            low, high = types.RANGES[plain]
            if random.random() < 0.05:
                return random.choice((low, high, random.randint(low, high)))
            return min(random.choice(self.numbers) + random.choice((-1, 0, 0, 1, random.randint(-9, 30))), high)
        return "".join(random.choices(self.pieces, k=random.randrange(6)))
