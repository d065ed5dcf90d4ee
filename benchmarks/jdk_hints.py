"""Whether kc's fixes hold on the JDK, and whether the right programs that get a hint are in fact wrong.

python -m benchmarks.jdk_hints LIST [--model FOLDER] [--samples FOLDER]

LIST is a CSV file with the columns `folder` (from the file's own), `problem` and `truth`. A program's truth is
`reference` (it passed, and is not checked), `right` (it passed, and is checked) or anything else (it is checked).
`--samples` has a subfolder of `.in` files for each problem. Each difference goes to standard error. It needs JDK 17.
"""

from __future__ import annotations

import csv
import json
import shutil
import subprocess
import sys
import tempfile
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any

from benchmarks.jdk.projects import reaches_outside, sources_in
from benchmarks.jdk.trials import Trial, driver_of_example, fresh_trials
from benchmarks.jdk.witnesses import Subject, compare, run_on_jdk
from benchmarks.timing import KC, Row, show
from kc_core.course.console.typist import Input
from kc_core.files import decode
from kc_core.model.folder import load_model
from kc_core.model.model import Model
from kc_core.problems.console.differences import opening
from kc_core.problems.console.sessions import Session

WITNESSES = 5  # passing programs, which must all agree
_MOST_STEPS = 6

Json = dict[str, Any]


@dataclass(eq=False)
class Entry:
    folder: Path
    problem: str
    truth: str
    hints: list[Json] = field(default_factory=list)
    fixed: Subject | None = None
    hinted: Subject | None = None  # a right program that got a hint, as it is
    examples: list[Trial] = field(default_factory=list)  # of its hints
    witnesses: list[Subject] = field(default_factory=list)


def measure(listing: Path, model: Path | None = None, samples: Path | None = None) -> list[Row]:
    rows = csv.DictReader(decode(listing.read_bytes()).splitlines())
    entries = [Entry(listing.parent / row["folder"], row["problem"], row["truth"]) for row in rows]
    entries = [entry for entry in entries if not reaches_outside(sources_in(entry.folder))]
    checked = [entry for entry in entries if entry.truth != "reference"]
    _follow_fixes(checked, model)
    loaded = load_model(model)
    subjects: list[Subject] = []
    for problem in dict.fromkeys(entry.problem for entry in checked if entry.fixed or entry.hinted):
        texts = [decode(path.read_bytes()) for path in sorted((samples / problem).glob("*.in"))] if samples else []
        subjects += _prepared([entry for entry in entries if entry.problem == problem], texts, loaded)
    run_on_jdk(subjects)
    fixes = {entry: _verdict(entry, entry.fixed, "fixed") for entry in checked if entry.fixed}
    alarms = Counter(_verdict(entry, entry.hinted, "hinted") for entry in checked if entry.hinted)
    # A rule mends its own mistake, and does not claim that the program then passes.
    by_example = [said for entry, said in fixes.items() if any(hint["example"] and hint["fix"] for hint in entry.hints)]
    return [
        Row("Programs checked", len(checked), ""),
        *_fix_rows("Fixes", Counter(fixes.values())),
        *_fix_rows("Fixes for a failing example", Counter(by_example)),
        Row("Right programs", sum(entry.truth == "right" for entry in checked), ""),
        Row("Right programs with a hint", alarms.total(), ""),
        *(Row(f"Of those, the ones that {verdict}", count, "") for verdict, count in sorted(alarms.items())),
    ]


def _fix_rows(what: str, verdicts: Counter[str]) -> Iterator[Row]:
    yield Row(what, verdicts.total(), "")
    yield from (Row(f"{what} that {verdict}", count, "") for verdict, count in sorted(verdicts.items()))
    if compared := verdicts.total() - verdicts["are not compared"]:
        yield Row(f"{what} that compile and agree, of those compared", 100 * verdicts["agree"] / compared, "%")


def _follow_fixes(entries: Sequence[Entry], model: Path | None) -> None:
    """Takes each program's first fix, in a copy, and goes on while the hints say that there is more to do."""
    with tempfile.TemporaryDirectory() as scratch:
        copies = {e: Path(scratch, str(n), *e.folder.resolve().parts[-2:]) for n, e in enumerate(entries)}
        for entry, copy in copies.items():
            shutil.copytree(entry.folder, copy, copy_function=shutil.copyfile)
        pending, changed = list(entries), set()
        for step in range(_MOST_STEPS):
            files, earlier, pending = _check([copies[entry] for entry in pending], model), pending, []
            for entry in earlier:
                own = (file for file in files if file["file"].startswith(f"{copies[entry]}/"))
                hints = [hint | {"methods": file["methods"]} for file in own for hint in file["hints"]]
                entry.hints = entry.hints if step else hints
                if fixes := [hint["fix"] for hint in hints if hint["fix"]]:
                    _apply(fixes[0])
                    changed.add(entry)
                    pending += [entry] * (fixes[0]["steps_left"] > 0 or len(fixes) > 1)
        for entry, copy in copies.items():
            entry.fixed = Subject(sources_in(copy)) if entry in changed else None
            entry.hinted = Subject(sources_in(entry.folder)) if entry.hints and entry.truth == "right" else None


def _check(folders: Sequence[Path], model: Path | None) -> list[Json]:
    command = [*KC, "check", "--format", "json", *(("--model", str(model)) if model else ()), *map(str, folders)]
    return list(json.loads(subprocess.run(command, stdout=subprocess.PIPE).stdout)) if folders else []


def _apply(fix: Json) -> None:
    for edit in reversed(fix["edits"]):
        path = Path(edit["file"])
        text = decode(path.read_bytes())
        lines = text.encode().splitlines(keepends=True)  # bytes split only where Java's lines end
        start, end = (
            len(b"".join(lines[: place["line"] - 1]).decode()) + place["column"] - 1 for place in edit["range"].values()
        )
        path.write_bytes((text[:start] + edit["text"] + text[end:]).encode())


def _prepared(entries: Sequence[Entry], samples: Sequence[str], model: Model) -> list[Subject]:
    """Gives one problem's programs their trials and witnesses. No program is its own witness."""
    passed = sorted((e for e in entries if e.truth in ("reference", "right")), key=lambda e: e.truth != "reference")
    witnesses: dict[Entry, Subject] = {}
    for entry in passed:
        if len(witnesses) < WITNESSES and (subject := Subject(sources_in(entry.folder))).program:
            witnesses[entry] = subject
    programs = [subject.program for subject in witnesses.values() if subject.program]
    known = {(s.typed, tuple(s.files.items())) for s in _sessions(model, entries[0].problem)}
    made = fresh_trials(programs, samples, Random(f"fresh {entries[0].problem}")) if programs else []
    fresh = [t for t in made if not isinstance(t, Input) or (t.typed, t.files) not in known]
    fresh += [t for t in made if t == Input("") and t not in fresh]  # it is all that a program without input has
    subjects = []
    for number, entry in enumerate(entries):
        entry.witnesses = [subject for other, subject in witnesses.items() if other is not entry]
        entry.examples = list(_examples(entry, f"Example{number}", model))
        for judged, trials in ((entry.fixed, fresh), (entry.hinted, [*entry.examples, *fresh])):
            if judged:
                judged.assign(trials)
                subjects.append(judged)
    for subject in witnesses.values():
        subject.assign([*fresh, *(example for entry in entries for example in entry.examples)])
    return [*subjects, *witnesses.values()]


def _sessions(model: Model, key: str | None) -> list[Session]:
    console = problem.console if key and (problem := model.problems.get(key)) else None
    return [*console.sessions, *console.confirmations] if console else []


def _examples(entry: Entry, name: str, model: Model) -> Iterator[Trial]:
    hint = next((hint for hint in entry.hints if hint["example"]), None)
    if not (hint and entry.hinted and entry.hinted.program):
        return
    for session in (session for report in hint["methods"] for session in _sessions(model, report["problem"])):
        if hint["example"].lower().startswith(opening(session.typed, session.files).lower() + " "):
            yield Input(session.typed, tuple(session.files.items()))
    if driver := driver_of_example(hint["example"], name, entry.hinted.program.unit):
        yield driver


def _verdict(entry: Entry, subject: Subject, what: str) -> str:
    witnesses = [witness for witness in entry.witnesses if not witness.javac_error]
    compared, differences = compare(subject, witnesses) if len(witnesses) > 1 else (0, [])
    on_example = [each for each in differences if what == "hinted" and each.trial in entry.examples]
    ordinary = [each for each in differences if not (isinstance(each.trial, Input) and each.trial.is_odd)]
    if subject.javac_error:
        verdict = "do not compile"
    elif on_example:
        verdict = "differ on the hint's example"
    elif differences:
        verdict = "differ on fresh input" if ordinary else "differ only on unusual input, such as a negative number"
    else:
        verdict = "agree" if compared else "are not compared"
    if verdict != "agree" or what == "hinted":
        shown = min((each.words for each in on_example or ordinary or differences), key=len, default="")
        about = f"{what} {entry.folder} ({entry.truth}): {verdict} ({compared} compared)"
        print(f"{about}\n  hint: {entry.hints[0]['message']!a}\n  {subject.javac_error or shown!a}", file=sys.stderr)
    return verdict


if __name__ == "__main__":
    parser = ArgumentParser()
    parser.add_argument("listing", type=Path)
    parser.add_argument("--model", type=Path)
    parser.add_argument("--samples", type=Path)
    show(measure(**vars(parser.parse_args())))
