"""Random Java methods. With `slips` above zero they also hold mistakes of type, scope and flow."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random

from kc_core.java.units import Unit

_LITERALS = {
    "int": ("0", "1", "2", "3", "7", "-1", "-5", "31", "33", "200", "0x7fffffff", "-2147483648", "017", "1_000_000"),
    "long": ("0L", "-3L", "64L", "4294967297L", "Long.MAX_VALUE", "Long.MIN_VALUE"),
    "double": ("0.0", "-0.0", "0.1", "2.5", "-7.75", "1e10", "1e-5", "3d", "Double.NaN"),
    "float": ("0f", "0.1f", "-2.5f", "1e6f"),
    "char": ("'a'", "'Z'", "'0'", "'\\n'", "' '"),
    "short": ("(short) 300", "(short) -1"),
    "byte": ("(byte) 100", "(byte) -128"),
    "boolean": ("true", "false"),
    "String": ('""', '"a"', '"ab"', '"b"', '"Ab c"'),
    "Integer": ("Integer.valueOf(5)", "Integer.valueOf(-1)"),
    "int[]": ("new int[] {3, 1, 2}", "new int[4]"),
    "StringBuilder": ('new StringBuilder("xy")',),
    "ArrayList<Integer>": ("new ArrayList<Integer>(List.of(4, 0, 4))",),
}
# <type> is an expression of that type and <$type> a variable; N is any number's type and W any whole number's.
_NARROWED = ("(#) <N>", "<$#>++", "(<$#> += <N>)", "(<boolean> ? <#> : <#>)")
_FORMS = {
    "int": (
        *(f"(<int> {symbol} <S>)" for symbol in ("+", "-", "*", "/", "%", "&", "|", "^")),
        *(f"(<S> {symbol} <W>)" for symbol in ("<<", ">>", ">>>")),
        *(
            "(-<S>)",
            "(~<S>)",
            "((long) <$int>++ > 0 ? 1 : 2)",
            "(int) <N>",
            "<$int>++",
            "(--<$int>)",
            "(<$int> = <S>)",
            "(<int> % 3)",
            "(<int> / 2)",
        ),
        *("<String>.length()", "<String>.indexOf(<String>)", "<int[]>.length", "<$int[]>[<I>]", "<$int[]>[<I>]++"),
        *("Math.abs(<S>)", "Math.max(<int>, <S>)", "twice(<int>)", "(<boolean> ? <S> : <int>)", "(total += <int>)"),
        "(switch (<int>) { case 0, 1 -> <int>; case 2 -> { yield <int>; } default -> <S>; })",
        "<ArrayList<Integer>>.size()",
        "(<int> - <S> * <S> % 7 << 1 ^ <int> & 12 | <$int>++ - -<S>)",
        "((int) <double> * <int> + (<$int>) - <int> / (char) -<int>)",
        "(b || <int> < 2 == !b && b ? <int> : b ? 1 : ~<int> + 2)",
    ),
    "long": (
        *(f"(<long> {symbol} <W>)" for symbol in ("+", "-", "*", "/", "%", "&", "<<", ">>", ">>>")),
        *("(-<long>)", "Math.round(<double>)", "twice(<long>)", *_NARROWED),
    ),
    "double": (*(f"(<double> {symbol} <N>)" for symbol in "+-*/%"), "(-<double>)", "Math.sqrt(<N>)", *_NARROWED),
    "float": (*(f"(<W> {symbol} <float>)" for symbol in "+-*/%"), *_NARROWED),
    "char": ("<String>.charAt(<I>)", "(<boolean> ? <char> : 66)", *_NARROWED),
    "short": _NARROWED,
    "byte": _NARROWED,
    "boolean": (
        *(f"(<N> {symbol} <N>)" for symbol in ("<", "<=", ">", ">=", "==", "!=")),
        *(f"(<boolean> {symbol} <boolean>)" for symbol in ("&&", "&&", "||", "||", "&", "^", "==")),
        *("(!<boolean>)", "(<String> == <String>)", "(<String> != <String>)", "<String>.equals(<any>)"),
        *("(<Integer> == <Integer>)", "(<$boolean> = <boolean>)", "(<boolean> ? <boolean> : <boolean>)"),
        *("<ArrayList<Integer>>.contains(<N>)", "(<Integer> == null)"),
    ),
    "String": (
        *("(<String> + <any>)", "(<any> + <String>)", "(<String> + <String>)", "(b ? <String> : null)"),
        *("<String>.substring(<I>)", "<String>.substring(<I>, <I>)", "<String>.toLowerCase()", "<String>.trim()"),
        *("<String>.concat(<String>)", "String.valueOf(<any>)", "<StringBuilder>.toString()", "(<$String> += <any>)"),
        "<String>.replace(<String>, <String>)",
    ),
    "Integer": ("((Integer) <int>)", "<ArrayList<Integer>>.get(<I>)", "(b ? <Integer> : null)", "<$Integer>++"),
    "int[]": ("(new int[] {<int>, <S>})", "(new int[<I>])", "<int[]>.clone()"),
    "StringBuilder": ("<StringBuilder>.append(<any>)", "<StringBuilder>.reverse()"),
    "ArrayList<Integer>": (),
}
_GROUPS = {
    "N": ("int", "int", "long", "double", "float", "char", "short", "byte", "Integer"),
    "W": ("int", "long", "char", "byte"),
    "S": ("int", "int", "int", "char", "short", "byte", "Integer"),
    "any": ("int", "long", "double", "char", "boolean", "String", "Integer", "ArrayList<Integer>"),
}
_EFFECTS = (
    *(f"<$int> {symbol}= <N>;" for symbol in "+-*/%"),
    *("<$long> <<= <W>;", "<$byte> >>>= <W>;", "<$char> ^= <W>;", "<$int>++;", "<$double>--;", "<$String> += <any>;"),
    *("<$int[]>[<I>] = <S>;", "<$int[]>[<I>] *= <N>;", "<$boolean> &= <boolean>;", "<$StringBuilder>.append(<any>);"),
    *("<$ArrayList<Integer>>.add(<int>);", "<$ArrayList<Integer>>.remove(<S>);", "System.out.println(<any>);"),
)
_EXCEPTIONS = (
    *("Exception", "ArithmeticException", "ConcurrentModificationException", "IllegalArgumentException"),
    *("IndexOutOfBoundsException", "ArrayIndexOutOfBoundsException", "StringIndexOutOfBoundsException"),
    *("NegativeArraySizeException", "NullPointerException"),
)
_PARAMETERS = {"i": "int", "j": "int", "s": "String", "b": "boolean", "d": "double", "a": "int[]", "c": "char"}
_HELPERS = """int total = 1;
int twice(int n) { total++; return n * 2; }
static long twice(long n) { return n + n; }"""


def generated_units(seed: int, count: int, slips: float = 0.0) -> Iterator[Unit]:
    for number in range(count):
        if unit := Unit.parse(MethodWriter(Random(f"{seed} {number}"), slips).method()):  # a few slips break the syntax
            yield unit


def mutated(unit: Unit, donor: Unit, random: Random) -> Unit | None:
    """The unit with one node replaced by one of the donor's, or left out; None where that breaks the syntax."""
    old, nodes = random.choice(list(unit.entry["body"].walk())), list(donor.root.walk())
    alike = [node for node in nodes if node.is_named == old.is_named and bool(node.children) == bool(old.children)]
    new = random.choice(random.choice((alike, alike, nodes)) or nodes).text if random.random() < 0.9 else ""
    return Unit.parse(f"{unit.text[: old.start]} {new} {unit.text[old.end :]}")


class MethodWriter:
    def __init__(self, random: Random, slips: float, results: Sequence[str] = tuple(_LITERALS)) -> None:
        self.random = random
        self.slips = slips
        self.scope = dict(_PARAMETERS)
        self.names = 0
        self.returns = random.choice(results)

    def method(self) -> str:
        parameters = ", ".join(f"{java_type} {name}" for name, java_type in _PARAMETERS.items())
        body = [self.declaration() for _ in range(3)] + [
            self.statement(3, ()) for _ in range(self.random.randint(1, 3))
        ]
        shown = [name for name, java_type in self.scope.items() if java_type != "int[]" and not self.slips]
        body += [f"System.out.println({name});" for name in shown]
        body += [] if self.slipped(5) else [f"return {self.expression(self.returns, 2)};"]
        return f"{self.returns} f({parameters}) {{\n" + "\n".join(body) + f"\n}}\n{_HELPERS}"

    def slipped(self, weight: float = 1) -> bool:
        return self.random.random() < self.slips * weight

    def variable(self, java_type: str) -> str | None:
        names = [name for name, found in self.scope.items() if found == java_type]
        if self.slipped(0.3):
            return f"v{self.random.randint(1, max(self.names, 1))}"
        return self.random.choice(names) if names else None

    def expression(self, java_type: str, depth: int) -> str:
        random = self.random
        if java_type == "I":
            return random.choice(("0", "0", "1", "2", "i", "(j & 1)"))
        java_type = random.choice(list(_LITERALS) if self.slipped(0.5) else _GROUPS.get(java_type, (java_type,)))
        if depth > 0 and _FORMS[java_type] and random.random() < 0.7:
            filled = self.fill(random.choice(_FORMS[java_type]).replace("#", java_type), depth - 1)
            if filled:
                return filled if filled.startswith("(") and not filled.startswith(f"({java_type})") else f"({filled})"
        literal = random.choice(_LITERALS[java_type])
        return (random.random() < 0.65 and self.variable(java_type)) or (
            literal if literal[0] not in "-n" else f"({literal})"
        )

    def fill(self, form: str, depth: int) -> str | None:
        """None where the form needs a variable of a type that none in scope has."""
        for java_type in (*reversed(_LITERALS), *_GROUPS, "I"):
            for mark in (f"<${java_type}>", f"<{java_type}>"):
                while mark in form:
                    text = self.variable(java_type) if "$" in mark else self.expression(java_type, depth)
                    if text is None:
                        return None
                    form = form.replace(mark, text.replace("<", "\0"), 1)
        return form.replace("\0", "<")

    def declare(self, java_type: str) -> str:
        self.names += 1
        name = self.random.choice(list(self.scope)) if self.slipped(0.5) else f"v{self.names}"
        self.scope[name] = java_type
        return name

    def declaration(self) -> str:
        java_type = self.random.choice(list(_LITERALS))
        value = self.expression(java_type, 2)
        name = self.declare(java_type)
        if self.slipped(12):
            return f"{java_type} {name};" + self.random.choice(
                ("", f" if (b) {name} = {value};", f" {name} = {value};")
            )
        return f"{'final ' * self.slipped(5)}{'var' if self.random.random() < 0.1 else java_type} {name} = {value};"

    def block(self, depth: int, jumps: tuple[str, ...]) -> str:
        outside = dict(self.scope)
        statements = [self.statement(depth - 1, jumps) for _ in range(self.random.randint(1, 2))]
        self.scope = outside
        return "{ " + "\n".join(statements) + " }"

    def statement(self, depth: int, jumps: tuple[str, ...]) -> str:
        random = self.random
        kind = random.randrange(10 if depth > 0 else 5)
        if kind == 0:
            return self.declaration()
        if kind == 1:
            name = random.choice([name for name, java_type in self.scope.items() if java_type != "counter"])
            return f"{name} = {self.expression(self.scope[name], 2)};"
        if kind in (2, 3):
            return self.fill(random.choice(_EFFECTS), 2) or ";"
        if kind == 4:
            leave = random.choice((*jumps, *jumps, f"return {self.expression(self.returns, 1)};"))
            leave = random.choice(("break;", "continue;", "throw new Exception();")) if self.slipped(3) else leave
            return leave if self.slipped(15) else f"if ({self.expression('boolean', 2)}) {leave}"
        if kind in (5, 6):
            text = f"if ({self.expression('boolean', 2)}) {self.block(depth, jumps)}"
            return text + (f" else {self.block(depth, jumps)}" if random.random() < 0.6 else "")
        if kind == 7:
            return self.loop(depth, jumps)
        return self.switch(depth, jumps) if kind == 8 else self.attempt(depth, jumps)

    def loop(self, depth: int, jumps: tuple[str, ...]) -> str:
        outside = dict(self.scope)
        source = self.expression(self.random.choice(("int[]", "ArrayList<Integer>")), 1)
        test = self.expression("boolean", 1)
        form = self.random.randrange(5)
        n = self.declare("long" if form == 0 else "counter")
        label = f"loop{self.names}"
        body = self.block(depth, (*jumps, "break;", "continue;", f"break {label};", f"continue {label};"))
        self.scope = outside
        if self.slipped(10):
            return f"{label}: while ({self.random.choice(('true', 'false', '1 < 2'))}) {body}"
        return (
            f"{label}: for (long {n} : {source}) {body}",
            f"{label}: for (int {n} = 0; {n} < 3; {n}++) {body}",
            f"{{ int {n} = 0; {label}: while ({n}++ < 4 && {test}) {body} }}",
            f"{{ int {n} = 0; {label}: do {body} while (++{n} < 3); }}",
            f"{{ int {n} = 0; {label}: for (;;) {{ if ({n}++ > 1) break; {body} }} }}",
        )[form]

    def switch(self, depth: int, jumps: tuple[str, ...]) -> str:
        java_type = self.random.choice(("int", "char", "String"))
        selector = self.expression(java_type, 1)
        labels = [f"case {literal}" for literal in self.random.sample(_LITERALS[java_type][:5], 2)] + ["default"]
        self.random.shuffle(labels)
        arrows = self.random.random() < 0.4
        arms = [
            f"{label} {'->' if arrows else ':'} {self.block(depth, (*jumps, 'break;'))}"
            + " break;" * (not arrows and self.random.random() < 0.5)
            for label in labels[: self.random.randint(2, 3)]
        ]
        return f"switch ({selector}) {{ {' '.join(arms)} }}"

    def attempt(self, depth: int, jumps: tuple[str, ...]) -> str:
        text = f"try {self.block(depth, jumps)}"
        for exception in self.random.sample(_EXCEPTIONS, 1 + self.slipped(20)):
            self.names += 1
            caught = self.random.choice((exception, "RuntimeException"))
            text += f" catch ({caught} e{self.names}) {self.block(depth, jumps)}"
        return text + (f" finally {self.block(depth, jumps)}" if self.random.random() < 0.4 else "")
