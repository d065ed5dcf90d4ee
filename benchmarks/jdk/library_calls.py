"""Compares the interpreter's library with the JDK's, on a call of every method that it has.

python -m benchmarks.jdk.library_calls [CALLS_OF_EACH]
"""

from __future__ import annotations

import re
import subprocess
import sys
from collections.abc import Iterator, Sequence
from random import Random

from benchmarks.jdk.judge import Comparison, ask_jdk, hexadecimal
from benchmarks.jdk.library_values import RECEIVERS, SHOWN_AS, VALUES
from kc_core.interpreter import natives
from kc_core.interpreter.library import CLASSES
from kc_core.interpreter.library.objects import ADDRESS_MARK
from kc_core.interpreter.library_classes import library_runtime_class
from kc_core.interpreter.program import Program, compile_unit
from kc_core.interpreter.stops import Thrown
from kc_core.java.declared import CONSTRUCTOR, ClassSymbol, MethodSymbol
from kc_core.java.hierarchy import Hierarchy
from kc_core.java.libraries import in_java_base, library_class, parse_type
from kc_core.java.literals import from_code_units
from kc_core.java.project import Project
from kc_core.java.types import VOID, Type, substitute
from kc_core.java.units import Unit

_PACKAGES = "io math nio.charset text time time.chrono time.temporal"
_PACKAGES += " util util.concurrent.atomic util.function util.regex util.stream"
_IMPORTS = "".join(f"import java.{package}.*;" for package in _PACKAGES.split())
_PER_CLASS = 500  # snippets, which keeps a class within the JVM's limits
_END, _THROWS, _MESSAGE = "\ue001", "\ue002", "\ue003"
_NULL_SHARE = 0.04
_UNREPEATABLE = {"random", "shuffle", "exit", "getClass", "wait", "notify", "notifyAll", "sleep", "now", "setDefault"}
_LAST_BIT_VARIES = re.compile(r"Math\.(a?(sin|cos|tan)|exp|log|pow|hypot)|Gaussian")


def compare_snippets(snippets: Sequence[str], members: str = "") -> Comparison:
    """Each is the body of a method that prints. What it prints and throws is compared, and the message if known."""
    files, ours, comparison = {}, {}, Comparison()
    for first in range(0, len(snippets), _PER_CLASS):
        numbers = range(first, min(first + _PER_CLASS, len(snippets)))
        methods = "\n".join(f"static void s{n}() throws Exception {{ {snippets[n]} }}" for n in numbers)
        files[f"S{first}.java"] = f"{_IMPORTS} class S{first} {{ {members}\n{methods} }}"
        project = Project.parse({f"S{first}.java": files[f"S{first}.java"]})
        program, owner = compile_unit(Unit.whole(project)), project.typed.classes[f"S{first}"]
        told = {number: _run(program, owner.methods[f"s{number}"][0], comparison) for number in numbers}
        ours |= {number: text for number, text in told.items() if text is not None}
    comparison.counts.update({"snippets": len(snippets), "calls": len(ours)})
    for (number, mine), theirs in zip(ours.items(), _ask(files, list(ours)), strict=True):
        if mine != (theirs.partition(_MESSAGE)[0] if _MESSAGE not in mine else theirs):
            comparison.disagreements.append(f"{snippets[number]}\ninterpreter: {mine!r}\nJDK:         {theirs!r}")
    return comparison


def _run(program: Program, method: MethodSymbol, comparison: Comparison) -> str | None:
    def action(machine):
        try:
            return program.invoker(method)() or ""
        except Thrown as thrown:
            exception = machine.classes.exception(thrown)
            message = "null" if exception.message is None else from_code_units(exception.message)
            return _THROWS + thrown.name + (_MESSAGE + message if exception.is_message_known else "")

    outcome = program.drive(action)
    if not outcome.returned or ADDRESS_MARK[1] in outcome.printed + outcome.result:
        comparison.abstentions[outcome.detail or "it prints what is not known"] += 1
        return None
    return (outcome.printed + outcome.result).encode(errors="replace").decode()


def _ask(files: dict[str, str], numbers: list[int]) -> list[str]:
    main = f"""public class Main {{ public static void main(String[] unused) throws Exception {{
        var out = System.out;
        for (String word : new String(System.in.readAllBytes()).split(" ")) {{
            int number = Integer.parseInt(word);
            var method = Class.forName("S" + (number - number % {_PER_CLASS})).getDeclaredMethod("s" + number);
            try {{ method.invoke(null); }} catch (java.lang.reflect.InvocationTargetException e) {{
                var thrown = e.getCause();
                out.print("{_THROWS}" + thrown.getClass().getSimpleName() + "{_MESSAGE}" + thrown.getMessage());
            }}
            System.setOut(out);
            out.print("{_END}");
        }} }} }}"""
    words = (hexadecimal(text) for file in {**files, "Main.java": main}.items() for text in file)
    run = f"main 120000 {hexadecimal('Main')} {hexadecimal(' '.join(map(str, numbers)))}"
    (answer,) = ask_jdk([" ".join(["project", *words]), run])
    if answer["error"]:
        raise ValueError(f"a snippet does not compile: {answer['error']}")
    return answer["calls"][0]["printed"].split(_END)[:-1]


def library_snippets(each: int, seed: int = 0) -> list[str]:
    random, hierarchy = Random(seed), Hierarchy()
    symbols = {key: library_class(in_java_base(key) or key) for key in RECEIVERS}
    in_jdk = _declared_by_jdk({above.binary_name for symbol in symbols.values() for above in hierarchy.lineage(symbol)})
    found = []
    for key, symbol in symbols.items():
        for method in _runnable(key, hierarchy.lineage(symbol), in_jdk):
            found += filter(None, (_snippet(key, symbol, method, random) for _ in range(each)))
    return list(dict.fromkeys(found))


def _declared_by_jdk(names: set[str]) -> set[tuple[str, str]]:
    """The typed tree knows the methods of a newer JDK than the one that judges."""
    found, owner = set(), ""
    for line in subprocess.run(["javap", *names], capture_output=True, text=True).stdout.splitlines():
        while (plain := re.sub(r"<[^<>]*>", "", line)) != line:
            line = plain
        if heading := re.search(r"(?:class|interface) ([\w.$]+)", line):
            owner = heading[1]
        elif member := re.search(r"([\w.$]+)\((.*)\)", line):
            parameters = re.sub(r"\b[A-Z]\b", "Object", re.sub(r"\b[a-z.]+\.(?=[A-Z])| ", "", member[2]))
            name = CONSTRUCTOR if member[1] == owner else member[1]
            found.add((owner, f"{name}({parameters.replace('...', '[]').replace('$', '.')})"))
    return found


def _runnable(key: str, lineage: list[ClassSymbol], in_jdk: set[tuple[str, str]]) -> Iterator[MethodSymbol]:
    seen = set()
    for above in lineage:
        for name in sorted(above.methods.keys() - _UNREPEATABLE) if above.name != "java.lang.Object" else ():
            for method in above.methods[name]:
                is_own = above is lineage[0] or not (method.is_static or method.is_constructor)
                if is_own and "public" in method.modifiers and (above.binary_name, method.key) in in_jdk:
                    classes = (key,) if method.is_constructor else library_runtime_class(key).lineage
                    if method.key not in seen and natives.find(
                        CLASSES, classes, method.key.replace(CONSTRUCTOR, "new")
                    ):
                        seen.add(method.key)
                        yield method


def _snippet(key: str, symbol: ClassSymbol, method: MethodSymbol, random: Random) -> str | None:
    """Every type variable stands for one class of elements."""
    element = random.choice(("String", "Integer"))
    variables = (*method.owner.type_parameters, *method.type_parameters)
    bounds = {bound.name for variable in variables for bound in variable.bounds}
    if bounds - {"java.lang.Object", "java.lang.Comparable"} or (symbol.is_interface and method.is_constructor):
        return None
    bindings = dict.fromkeys(variables, parse_type(element))
    if not symbol.type_parameters and method.owner.type_parameters:
        bindings |= dict.fromkeys(method.owner.type_parameters, symbol.type)  # as in Comparable<String>
    values = [_value(substitute(wanted, bindings), element, random) for wanted in method.parameter_types]
    has_receiver = not method.is_static and not method.is_constructor
    if None in values or (has_receiver and not RECEIVERS[key]):
        return None
    lines = [f"{java_type} a{at} = {text};" for at, (java_type, text) in enumerate(values)]
    arguments = ", ".join(f"a{at}" for at in range(len(values)))
    inside = f"<{','.join(element for _ in symbol.type_parameters)}>" if symbol.type_parameters else ""
    if method.is_constructor:
        call, returns = f"new {key}{inside}({arguments})", key
    else:
        given = f"<{','.join(element for _ in method.type_parameters)}>" if method.type_parameters else ""
        call, returns = (
            f"{'it' if has_receiver else key}.{given}{method.name}({arguments})",
            str(method.returns.erasure),
        )
    if has_receiver:
        lines.insert(0, f"{key}{inside} it = {_filled(random.choice(RECEIVERS[key]), element, random)};")
    if _LAST_BIT_VARIES.search(call):
        call = f"(float) {call}"
    lines.append(f"{call};" if method.returns is VOID and not method.is_constructor else _printing(returns, call))
    changed = [(key, "it")] if has_receiver and "Stream" not in key else []
    changed += [(str(method.parameter_types[0].erasure), "a0")] if key in ("Arrays", "Collections") and values else []
    return " ".join([*lines, *(_printing(*each) for each in changed)])


def _value(wanted: Type, element: str, random: Random) -> tuple[str, str] | None:
    spelled = (
        re.sub(r"\? ?(extends|super) ?", "", str(wanted)).replace("?", element).replace("Comparable<String>", "String")
    )
    name = spelled.partition("<")[0] if not wanted.is_array else spelled
    if name not in VALUES or re.search(r"<.*<|\[\]>", spelled) or (name == "Comparator" and element not in spelled):
        return None
    if "<" in spelled and set(re.findall(r"\w+", spelled)[1:]) != {element}:
        return None
    is_null = name in ("String", "Object", "Integer", "int[]", "Collection") and random.random() < _NULL_SHARE
    return spelled, "null" if is_null else _filled(random.choice(VALUES[name]), element, random)


def _filled(template: str, element: str, random: Random) -> str:
    """`#` is an element, and `#*` a few; `$int` is a value of that type, and `$E` the class of the elements."""

    def fill(match: re.Match[str]) -> str:
        if match[0] == "$E":
            return element
        count = random.choice((0, 1, 2, 3, 5, 8, 14)) if match[0].endswith("*") else 1
        return ", ".join(random.choice(VALUES[match[1] or element]) for _ in range(count))

    return re.sub(r"(?:\$([a-zA-Z]+)|#(?=[*,)]|$))\*?", fill, template)


def _printing(java_type: str, expression: str) -> str:
    shown = SHOWN_AS.get(java_type, "Arrays.toString({})" if java_type.endswith("[]") else "{}")
    return f'System.out.print({shown.replace("{}", expression)} + ";");'


if __name__ == "__main__":
    result = compare_snippets(library_snippets(int(sys.argv[1]) if sys.argv[1:] else 4))
    print(*result.disagreements, sep="\n\n")
    print(
        dict(result.counts), f"{len(result.disagreements)} disagreements", *result.abstentions.most_common(), sep="\n"
    )
