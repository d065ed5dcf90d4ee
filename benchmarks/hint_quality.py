"""What each part of a model adds to its hints, on an export of students outside its training.

python -m benchmarks.hint_quality EXPORT [--model MODEL] [--sample N]
"""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import pairwise
from pathlib import Path
from statistics import fmean

import typer

from benchmarks.timing import Row, show
from kc_core.course.corpus import Sample, build_corpus
from kc_core.exports.reader import read_export
from kc_core.hints.checking import check_examples
from kc_core.hints.findings import bare, sketch
from kc_core.hints.judging import Judge
from kc_core.hints.places import subject_after
from kc_core.hints.repair.search import search
from kc_core.hints.results import State
from kc_core.java.edits import TextEdit, distance
from kc_core.java.syntax import Node, Span
from kc_core.model.folder import load_model
from kc_core.model.model import Model

SMALL_STEP = 12  # tokens


def repair_rates(model: Model, failing: Sequence[Sample]) -> Iterator[Row]:
    """The share for which the search finds a fix that passes every example, always at the same budget."""
    judge, found = Judge(model, run=True), defaultdict(list)
    for sample in failing:
        problem = model.problems[sample.problem]
        checked = check_examples(sample.unit, problem)
        if checked.program and checked.state is State.FAILS:
            whole = judge.guidance(sample.unit, problem)
            parts = {
                "everything": whole,
                "without attention": replace(whole, attention={}),
                "without the VAE": replace(whole, suggestions={}),
                "without the class's fragments and edits": replace(whole, fragments=(), learned_edits=()),
            }
            for name, guidance in parts.items():
                found[name].append(bool(search(sample.unit, checked.program, problem, guidance, lambda: None).repair))
    everything = found.pop("everything")
    for name, results in found.items():
        yield Row(f"fix found, of {len(results)}", fmean(everything), "", name, fmean(results))


def agreement_with_students(model: Model, samples: Sequence[Sample], run: bool) -> Iterator[Row]:
    """How often a hint's KC and pattern are those of the student's own next, small and passing, edit."""
    judge = Judge(model, run)
    cases: dict[str, list[tuple[str, object, set[object]]]] = defaultdict(list)
    for before, after in pairwise(samples):
        is_next = (before.submission.student, before.problem) == (after.submission.student, after.problem)
        is_fix = is_next and after.submission.passed and not before.submission.passed
        if is_fix and 0 < distance(before.unit.text, after.unit.text) <= SMALL_STEP:
            changed = list(_changed(before, after))
            for hint in judge.judge(before.unit, model.problems[before.problem], lambda: None).findings[:1]:
                cases["KC"].append((before.problem, hint.kc.id, {model.kcs.of(n, after.unit).id for n in changed}))
                cases["pattern"].append((before.problem, bare(hint.pattern or ""), {bare(sketch(n)) for n in changed}))
    for what, rows in cases.items():
        counts: dict[str, Counter[object]] = defaultdict(Counter)
        for problem, _, theirs in rows:
            counts[problem].update(theirs)
        commonest = sum(max(count.values(), default=0) for count in counts.values()) / len(rows)
        label = f"{what} is the student's own, {'run' if run else 'not run'}, of {len(rows)}"
        yield Row(label, fmean(ours in theirs for _, ours, theirs in rows), "", "the problem's commonest", commonest)


def _changed(before: Sample, after: Sample) -> Iterator[Node]:
    old, new = before.unit.root.tokens(), after.unit.root.tokens()
    matcher = SequenceMatcher(None, [t.text for t in old], [t.text for t in new], autojunk=False)
    for kind, _, _, start, end in matcher.get_opcodes():
        if kind != "equal" and start:
            span = Span(new[start - 1].end, new[end - 1].end)
            yield subject_after(after.unit, (TextEdit(span, after.unit.text[slice(*span)]),), 0)


def main(export: Path, model: Path | None = None, sample: int = 200) -> None:
    loaded = load_model(model)
    samples = [s for s in build_corpus(read_export(export), loaded.problems).samples if loaded.problems.get(s.problem)]
    failing = [s for s in samples if not s.submission.passed]
    chosen = random.Random(0).sample(failing, min(sample, len(failing)))
    rows = [row for run in (True, False) for row in agreement_with_students(loaded, samples, run)]
    show([*rows, *repair_rates(loaded, chosen)])


if __name__ == "__main__":
    typer.run(main)
