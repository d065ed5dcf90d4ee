"""Runs units on the interpreter and on the JDK, all in one JVM, and lists where the two differ.

The JDK runs the code with the user's rights, so it gets only the calls that the interpreter found to be pure Java.
"""

from __future__ import annotations

import json
import re
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from kc_core.interpreter.machine import UNKNOWN_TEXT
from kc_core.interpreter.outcome import Outcome
from kc_core.interpreter.program import Unsupported, WouldNotCompile, compile_unit
from kc_core.interpreter.shapes import Value, shape_of
from kc_core.java.libraries import parse_type
from kc_core.java.types import FLOATING, Type, unboxed
from kc_core.java.units import Unit
from kc_core.problems.examples import same_value
from kc_core.problems.notation import call_text

Calls = Sequence[Sequence[Value]]

_LOCALE = ("-Duser.language=en", "-Duser.country=US", "-Dfile.encoding=UTF-8")
_JAVA = ("java", "-Xmx700m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", *_LOCALE)
_INEXACT = re.compile(r"Math\.(a?(sin|cos|tan)|exp|log|pow|hypot)")  # Java lets the last bit of these vary
MILLISECONDS = {True: 150, False: 20_000}  # that the JDK gets, by whether the call is said to be endless


@dataclass
class Comparison:
    counts: Counter[str] = field(default_factory=Counter)
    disagreements: list[str] = field(default_factory=list)
    abstentions: Counter[str] = field(default_factory=Counter)  # by reason


def compare(jobs: Iterable[tuple[Unit, Calls]], steps: int = 200_000) -> Comparison:
    comparison, lines = Comparison(), []
    asked: list[tuple[Unit, str | None, list[tuple[Sequence[Value], Outcome]]]] = []
    for unit, calls in jobs:
        comparison.counts["programs"] += 1
        try:
            rejection, ran = None, _run(unit, calls, steps, comparison)
        except WouldNotCompile as error:
            rejection, ran = str(error), []
            comparison.counts["would not compile"] += 1
        except Unsupported as error:
            comparison.abstentions[str(error)] += 1
            continue
        asked.append((unit, rejection, ran))
        parameters = [parse_type(parameter) for parameter in unit.signature.parameters]
        lines.append(f"unit {hexadecimal(unit.signature.name)} {len(parameters)} {hexadecimal(unit.text)}")
        for arguments, outcome in ran:
            words = (word for pair in zip(arguments, parameters, strict=True) for word in _words(*pair))
            lines.append(" ".join(("call", str(MILLISECONDS[outcome.endless]), *words)))
    for (unit, rejection, ran), answer in zip(asked, ask_jdk(lines), strict=True):
        if (rejection is None) != (answer["error"] is None):
            comparison.disagreements.append(f"{unit.text}\ninterpreter: {rejection}\njavac: {answer['error']}")
            continue
        for (arguments, outcome), theirs in zip(ran, answer["calls"], strict=True):
            if not _same(unit, arguments, outcome, theirs):
                call = call_text(unit.signature, arguments)
                comparison.disagreements.append(f"{unit.text}\n{call}\ninterpreter: {outcome}\nJDK: {theirs}")
                break
    return comparison


def _run(unit: Unit, calls: Calls, steps: int, comparison: Comparison) -> list[tuple[Sequence[Value], Outcome]]:
    """The calls to compare: those with a known outcome, but only the first endless one, which costs the JDK time."""
    program = compile_unit(unit)
    outcomes = [(arguments, program.run(arguments, steps)) for arguments in calls]
    reasons = [outcome.detail for _, outcome in outcomes if outcome.abstained]
    comparison.abstentions.update(set(reasons))
    endless = [pair for pair in outcomes if pair[1].endless][:1]
    known = [pair for pair in outcomes if pair[1].returned or pair[1].exception] + endless
    comparison.counts.update({"run in full": not reasons, "calls": len(known), "endless": len(endless)})
    comparison.counts["only over budget"] += bool(outcomes) and all(outcome.exhausted for _, outcome in outcomes)
    return known


def ask_jdk(lines: Sequence[str]) -> list[dict[str, Any]]:
    """The answers of Judge.java, which runs in an empty folder."""
    command = [*_JAVA, str(Path(__file__).resolve().with_name("Judge.java"))]
    with tempfile.TemporaryDirectory() as folder:
        judged = subprocess.run(
            command, input="\n".join(lines), cwd=folder, capture_output=True, encoding="ascii", errors="replace"
        )
    if judged.returncode:
        raise RuntimeError(f"the judge failed:\n{judged.stderr}")
    return [json.loads(line) for line in judged.stdout.splitlines()]


def ends_alike(ours: Outcome, theirs: dict[str, Any]) -> bool:
    """In output, exception and exit status."""
    if ours.endless or "endless" in theirs:
        return ours.endless and "endless" in theirs
    if (ours.exception, ours.exit_status) != (theirs.get("exception"), theirs.get("exit")):
        return False
    return ours.exception == "StackOverflowError" or _same_printing(ours.printed, theirs["printed"])


def _same(unit: Unit, arguments: Sequence[Value], ours: Outcome, theirs: dict[str, Any]) -> bool:
    if not ends_alike(ours, theirs):
        return False
    if not ours.returned:
        return True
    if _INEXACT.search(unit.text):
        return same_value(ours.result, theirs["result"], unit.signature.returns)
    return json.dumps([ours.result, ours.after or arguments]) == json.dumps([theirs["result"], theirs["after"]])


def _same_printing(ours: str, theirs: str) -> bool:
    """But for what the interpreter does not claim to know."""
    known = re.split(UNKNOWN_TEXT + "(?:(?<=@.)[0-9a-f]{7})?", ours.encode("utf-8", "replace").decode())
    if len(known) == 1:
        return known[0] == theirs
    if not (theirs.startswith(known[0]) and theirs.endswith(known[-1])):
        return False
    position = len(known[0])
    for piece in known[1:]:
        position = theirs.find(piece, position)
        if position < 0:
            return False
        position += len(piece)
    return True


def hexadecimal(text: str) -> str:
    return "x" + text.encode("utf-16-be", "surrogatepass").hex()


def _words(value: Value, java_type: Type) -> Iterator[str]:
    inner = java_type.arguments
    if value is None or not inner:
        is_text = isinstance(value, str) and unboxed(java_type) not in FLOATING
        yield hexadecimal(value) if is_text else json.dumps(value).strip('"')
        return
    yield str(len(value))
    for element in value:
        for part, part_type in zip(element if shape_of(java_type) == "map" else [element], inner, strict=True):
            yield from _words(part, part_type)
