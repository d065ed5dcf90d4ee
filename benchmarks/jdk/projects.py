"""Runs whole programs on the interpreter and on the JDK, and lists where the two differ.

A program's `main` gets any sample inputs, or else input that is made up as it reads. Its classes get a `main` of their
own, which makes objects and calls every method.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import NamedTuple

from benchmarks.jdk.drivers import drivers_for
from benchmarks.jdk.inputs import Inputs
from benchmarks.jdk.judge import MILLISECONDS, Comparison, ask_jdk, ends_alike, hexadecimal
from kc_core.interpreter.outcome import Outcome
from kc_core.interpreter.program import Program, compile_unit
from kc_core.interpreter.values import array_class
from kc_core.interpreter.world import ReadKind, World
from kc_core.java.declared import MethodSymbol
from kc_core.java.project import Project
from kc_core.java.rejections import Rejected, WouldNotCompile
from kc_core.java.syntax import Node
from kc_core.java.units import Unit

_REACHES_OUTSIDE = re.compile(
    r"java\.net\b|Socket|ProcessBuilder|getRuntime|\.delete(IfExists|OnExit)?\(\s*\)|Files\.d"
)
_SESSIONS = 4
_MOST_LINES = 30


class Job(NamedTuple):
    name: str
    files: Mapping[str, str]
    samples: Sequence[str] = ()  # of input


class _Run(NamedTuple):
    main: MethodSymbol
    typed: str
    outcome: Outcome


def compare_projects(jobs: Iterable[Job], steps: int = 1_000_000, with_jdk: bool = True) -> Comparison:
    comparison, lines, asked = Comparison(), [], []
    for job in jobs:
        comparison.counts["programs"] += 1
        try:
            files, runs = _run(job, steps)
        except Rejected as rejection:
            comparison.counts["would not compile"] += isinstance(rejection, WouldNotCompile)
            comparison.abstentions[f"{job.name}: {rejection}"] += 1
            continue
        reasons = {run.outcome.detail for run in runs if run.outcome.abstained and not run.outcome.exhausted}
        comparison.abstentions.update(reasons)
        endless = [run for run in runs if run.outcome.endless][:1]  # each costs the JDK time
        known = [run for run in runs if run.outcome.returned or run.outcome.exception] + endless
        comparison.counts["run in full"] += bool(known) and not reasons
        comparison.counts["only over budget"] += bool(runs) and not known and not reasons
        if with_jdk and known and not any(map(_REACHES_OUTSIDE.search, files.values())):
            comparison.counts.update({"calls": len(known), "endless": len(endless)})
            asked.append((job, known))
            lines.append(" ".join(["project", *(hexadecimal(text) for file in files.items() for text in file)]))
            for main, typed, outcome in known:
                owner = hexadecimal(main.owner.binary_name)
                lines.append(f"main {MILLISECONDS[outcome.endless]} {owner} {hexadecimal(typed)}")
    for (job, known), answer in zip(asked, ask_jdk(lines) if lines else [], strict=True):
        if answer["error"]:
            comparison.disagreements.append(f"{job.name}\njavac: {answer['error']}")
            continue
        for (main, typed, ours), theirs in zip(known, answer["calls"], strict=True):
            if not ends_alike(ours, theirs):
                comparison.disagreements.append(f"{job.name}: {main} on {typed!r}\ninterpreter: {ours}\nJDK: {theirs}")
                break
    return comparison


def _run(job: Job, steps: int) -> tuple[dict[str, str], list[_Run]]:
    """The files with their drivers, and what each `main` does."""
    random, project = Random(job.name), Project.parse(job.files)
    unit = Unit.whole(project)
    program = compile_unit(unit)
    inputs = Inputs(unit, random, nulls=0)
    drivers = drivers_for(project, inputs)
    runs = []
    for main in _mains(project):
        for typed in job.samples or dict.fromkeys(_made_up(program, main, inputs, steps) for _ in range(_SESSIONS)):
            runs.append(_Run(main, typed, _outcome(program, main, World(typed), steps)))
    if drivers:
        linked = Project.parse(drivers, uses=project)
        if linked.typed.errors:
            raise Rejected(f"its driver does not compile: {linked.typed.errors[0].sentence}")
        program = program.linked(linked)
        runs += [_Run(main, "", _outcome(program, main, World(), steps)) for main in _mains(linked)]
    return {**job.files, **drivers}, runs


def _mains(project: Project) -> list[MethodSymbol]:
    methods = (method for symbol in project.typed.classes.values() for method in symbol.methods.get("main", ()))
    return [method for method in methods if method.is_static and method.key == "main(String[])"]


def _outcome(program: Program, main: MethodSymbol, world: World, steps: int) -> Outcome:
    return program.drive(lambda machine: program.invoker(main)(array_class("String")()), world, steps)


def _made_up(program: Program, main: MethodSymbol, inputs: Inputs, steps: int) -> str:
    random, lines = inputs.random, list[str]()

    def supply(kind: ReadKind, node: Node | None) -> str | None:
        if len(lines) == _MOST_LINES:
            return None
        number = str(random.choice(inputs.numbers) + random.choice((0, 0, 0, -1, random.randrange(12))))
        is_parsed = bool(node and node.parent and node.parent.kind == "argument_list")
        if kind in ("int", "long") or (is_parsed and random.random() < 0.95):
            lines.append(number)
        elif kind == "double":
            lines.append(f"{number}.{random.randrange(100)}")
        else:
            word = random.choice(inputs.pieces)
            lines.append(random.choice((word, word, number, "", f"{word},{number}", f"{word} {number} b", "true")))
        return lines[-1]

    _outcome(program, main, World(supply=supply), steps // 10)
    return "".join(line + "\n" for line in lines)
