"""Runs units on the evaluator and on the JDK, all in one JVM, and lists where the two differ.

The JDK runs the code with the user's rights, so it gets only the calls that the evaluator found to be pure Java.
"""

from __future__ import annotations

import json
import re
import subprocess
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from kc_core.behaviour import types
from kc_core.behaviour.program import Unsupported, WouldNotCompile, compile_unit
from kc_core.interpreter.outcome import Outcome
from kc_core.interpreter.shapes import Value
from kc_core.java.units import Unit
from kc_core.problems.examples import same_value
from kc_core.problems.notation import call_text

Calls = Sequence[Sequence[Value]]

_JAVA = ("java", "-Xmx700m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Duser.language=en", "-Duser.country=US")
_INEXACT = re.compile(r"Math\.(a?(sin|cos|tan)|exp|log|pow|hypot)")  # Java lets the last bit of these vary
_MILLISECONDS = {True: 150, False: 20_000}  # that the JDK gets, by whether the call is said to be endless


@dataclass
class Comparison:
    counts: Counter[str] = field(default_factory=Counter)
    disagreements: list[str] = field(default_factory=list)
    abstentions: Counter[str] = field(default_factory=Counter)  # by reason


def compare(jobs: Iterable[tuple[Unit, Calls]], steps: int = 200_000) -> Comparison:
    comparison, lines = Comparison(), []
    asked: list[tuple[Unit, str | None, list[tuple[Sequence[Value], Outcome]]]] = []
    for unit, calls in jobs:
        comparison.counts["units"] += 1
        try:
            rejection, ran = None, _run(unit, calls, steps, comparison)
        except WouldNotCompile as error:
            rejection, ran = str(error), []
            comparison.counts["would not compile"] += 1
        except Unsupported as error:
            comparison.abstentions[str(error)] += 1
            continue
        asked.append((unit, rejection, ran))
        parameters = unit.signature.parameters
        lines.append(f"unit {_hexadecimal(unit.signature.name)} {len(parameters)} {_hexadecimal(unit.text)}")
        for arguments, outcome in ran:
            words = (word for pair in zip(arguments, parameters, strict=True) for word in _words(*pair))
            lines.append(" ".join(("call", str(_MILLISECONDS[outcome.endless]), *words)))
    command = [*_JAVA, str(Path(__file__).with_name("Judge.java"))]
    judged = subprocess.run(command, input="\n".join(lines), capture_output=True, encoding="ascii", errors="replace")
    if judged.returncode:
        raise RuntimeError(f"the judge failed:\n{judged.stderr}")
    for (unit, rejection, ran), answer in zip(asked, map(json.loads, judged.stdout.splitlines()), strict=True):
        if (rejection is None) != (answer["error"] is None):
            comparison.disagreements.append(f"{unit.text}\nevaluator: {rejection}\njavac: {answer['error']}")
            continue
        for (arguments, outcome), theirs in zip(ran, answer["calls"], strict=True):
            if not _same(unit, arguments, outcome, theirs):
                call = call_text(unit.signature, arguments)
                comparison.disagreements.append(f"{unit.text}\n{call}\nevaluator: {outcome}\nJDK: {theirs}")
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
    return known


def _same(unit: Unit, arguments: Sequence[Value], ours: Outcome, theirs: dict[str, Any]) -> bool:
    if ours.endless or "endless" in theirs:
        return ours.endless and "endless" in theirs
    if ours.exception != theirs.get("exception"):
        return False
    if ours.exception != "StackOverflowError" and not _same_printing(ours.printed, theirs["printed"]):
        return False
    if ours.exception:
        return True
    if _INEXACT.search(unit.text):
        return same_value(ours.result, theirs["result"], unit.signature.returns)
    return json.dumps([ours.result, ours.after or arguments]) == json.dumps([theirs["result"], theirs["after"]])


def _same_printing(ours: str, theirs: str) -> bool:
    """Up to the first thing that the evaluator does not claim to know."""
    known, unknown, _ = ours.encode("utf-8", "replace").decode().partition("\ufffd")
    return theirs.startswith(known) if unknown else known == theirs


def _hexadecimal(text: str) -> str:
    return "x" + text.encode("utf-16-be", "surrogatepass").hex()


def _words(value: Value, java_type: str) -> Iterator[str]:
    name, inner = types.split(java_type)
    if value is None or not inner:
        is_text = isinstance(value, str) and types.unboxed(java_type) not in types.FLOATING
        yield _hexadecimal(value) if is_text else json.dumps(value).strip('"')
        return
    yield str(len(value))
    for element in value:
        for part, part_type in zip(element if name in types.MAPS else [element], inner, strict=True):
            yield from _words(part, part_type)
