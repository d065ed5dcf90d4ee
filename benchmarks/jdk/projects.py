"""Runs whole programs on the interpreter and on the JDK, and lists where the two differ.

A program's `main` gets any sample inputs, or else input that is made up as it reads. Its classes get a `main` of their
own, which makes objects and calls every method.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from benchmarks.jdk.drivers import drivers_for
from benchmarks.jdk.inputs import Inputs
from benchmarks.jdk.judge import MILLISECONDS, Comparison, ask_jdk, ends_alike, hexadecimal
from kc_core.course.console.formats import Formats, Kind
from kc_core.course.console.typist import Typist
from kc_core.course.console.values import MISSING_FILE
from kc_core.files import decode
from kc_core.interpreter.outcome import Outcome
from kc_core.interpreter.program import Program, compile_unit
from kc_core.interpreter.values import array_class
from kc_core.interpreter.world import ReadKind, World
from kc_core.java.declared import MethodSymbol
from kc_core.java.project import Project
from kc_core.java.rejections import Rejected, WouldNotCompile
from kc_core.java.syntax import Node
from kc_core.java.units import Unit
from kc_core.problems.folders import java_files
from kc_core.problems.projects import is_test_file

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
    world: World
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
        if with_jdk and known and not reaches_outside(files):
            comparison.counts.update({"calls": len(known), "endless": len(endless)})
            asked.append((job, known))
            lines.append(project_line(files))
            lines += [
                main_line(main.owner.binary_name, world, MILLISECONDS[ours.endless]) for main, world, ours in known
            ]
    for (job, known), answer in zip(asked, ask_jdk(lines) if lines else [], strict=True):
        if answer["error"]:
            comparison.disagreements.append(f"{job.name}\njavac: {answer['error']}")
            continue
        for (main, world, ours), theirs in zip(known, answer["calls"], strict=True):
            if not ends_alike(ours, theirs):
                comparison.disagreements.append(f"{job.name}: {main} in {world}\ninterpreter: {ours}\nJDK: {theirs}")
                break
    return comparison


def reaches_outside(files: Mapping[str, str]) -> bool:
    """Such code is kept from the JDK, though its guard would stop it."""
    return any(map(_REACHES_OUTSIDE.search, files.values()))


def project_line(files: Mapping[str, str]) -> str:
    return " ".join(["project", *(hexadecimal(text) for file in files.items() for text in file)])


def main_line(owner: str, world: World, milliseconds: int) -> str:
    texts = (owner, world.typed, *(text for file in world.files.items() for text in file))
    return " ".join(["main", str(milliseconds), *map(hexadecimal, texts)])


def sources_in(folder: Path) -> dict[str, str]:
    """Without its tests."""
    files = {path.relative_to(folder).as_posix(): decode(path.read_bytes()) for path in java_files(folder)}
    return {name: text for name, text in files.items() if not is_test_file(name, text)}


def _run(job: Job, steps: int) -> tuple[dict[str, str], list[_Run]]:
    """The files with their drivers, and what each `main` does."""
    random, project = Random(job.name), Project.parse(job.files)
    unit = Unit.whole(project)
    program = compile_unit(unit)
    inputs = Inputs(unit, random, nulls=0)
    drivers = drivers_for(project, inputs)
    runs = []
    for main in _mains(project):
        worlds = [World(typed) for typed in job.samples] or _made_up(program, main, inputs, steps)
        runs += [_Run(main, world, _outcome(program, main, world, steps)) for world in worlds]
    if drivers:
        linked = Project.parse(drivers, uses=project)
        if linked.typed.errors:
            raise Rejected(f"its driver does not compile: {linked.typed.errors[0].sentence}")
        program = program.linked(linked)
        runs += [_Run(main, World(), _outcome(program, main, World(), steps)) for main in _mains(linked)]
    return {**job.files, **drivers}, runs


def _mains(project: Project) -> list[MethodSymbol]:
    methods = (method for symbol in project.typed.classes.values() for method in symbol.methods.get("main", ()))
    return [method for method in methods if method.is_static and method.key == "main(String[])"]


def _outcome(program: Program, main: MethodSymbol, world: World, steps: int) -> Outcome:
    return program.drive(lambda machine: program.invoker(main)(array_class("String")()), world, steps)


def _made_up(program: Program, main: MethodSymbol, inputs: Inputs, steps: int) -> list[World]:
    """A program that opens a file gets one, and its name where it asks for that."""
    if program.unit.has_main and Formats(program.unit).of_files():
        typist = Typist(program, (), inputs.random, lambda _: True)
        sessions = dict.fromkeys(typist.session() for _ in range(_SESSIONS))
        if worlds := [session.world for session in sessions if session]:
            return worlds
    return [World(typed) for typed in dict.fromkeys(_typed(program, main, inputs, steps) for _ in range(_SESSIONS))]


def _typed(program: Program, main: MethodSymbol, inputs: Inputs, steps: int) -> str:
    random, lines = inputs.random, list[str]()
    formats = Formats(program.unit)

    def supply(kind: ReadKind, node: Node | None) -> str | None:
        if len(lines) == _MOST_LINES:
            return None
        number = str(random.choice(inputs.numbers) + random.choice((0, 0, 0, -1, random.randrange(12))))
        is_parsed = bool(node and node.parent and node.parent.kind == "argument_list")
        if formats.of(node).kind is Kind.FILE_NAME:
            lines.append(MISSING_FILE)
        elif kind in ("int", "long") or (is_parsed and random.random() < 0.95):
            lines.append(number)
        elif kind == "double":
            lines.append(f"{number}.{random.randrange(100)}")
        else:
            word = random.choice(inputs.pieces)
            lines.append(random.choice((word, word, number, "", f"{word},{number}", f"{word} {number} b", "true")))
        return lines[-1]

    _outcome(program, main, World(supply=supply), steps // 10)
    return "".join(line + "\n" for line in lines)
