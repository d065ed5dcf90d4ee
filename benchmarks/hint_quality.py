"""What each part of a model adds to the repair search, on an export of students outside its training.

python -m benchmarks.hint_quality EXPORT [--model MODEL] [--sample N] [--problems KEY,KEY] [--ranker FILE]
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from math import inf
from pathlib import Path
from random import Random
from statistics import fmean

import msgspec
import typer

from benchmarks.timing import Row, show
from kc_core.course.corpus import build_corpus
from kc_core.exports.reader import read_export
from kc_core.hints.repair.guidance import Guidance, guidance_for
from kc_core.hints.repair.search import search
from kc_core.interpreter.program import compile_unit
from kc_core.model.folder import load_model
from kc_core.model.ranker import UNTRAINED, Ranker, ranker_of
from kc_core.training.ranker.faults import Fault, failed_attempts

EVERYTHING = "everything"


def ablations(whole: Guidance) -> dict[str, Guidance]:
    without_networks = replace(whole, attention={}, proposals={})
    return {
        EVERYTHING: whole,
        "no attention or VAE": without_networks,
        "nor a learned ranker": replace(without_networks, ranker=UNTRAINED),
        "the ranker alone": Guidance(whole.ranker),
        "nothing learned": Guidance(UNTRAINED),
    }


def work_to_repair(fault: Fault, guidance: Guidance) -> float:
    repair = search(fault.unit, compile_unit(fault.unit), fault.suite, guidance).repair
    return repair.work if repair else inf


def compared(works: Mapping[str, Sequence[float]]) -> Iterator[Row]:
    """Each search's rate at the full budget, and the work in which the whole model reaches that rate."""
    ours = sorted(works[EVERYTHING])
    for name, theirs in works.items():
        repaired = sorted(work for work in theirs if work < inf)
        if name != EVERYTHING and repaired:
            rates = fmean(work < inf for work in ours), len(repaired) / len(theirs)
            yield Row(f"repair found, of {len(theirs)}", rates[0], "", name, rates[1])
            yield Row("work to reach the other's rate", ours[len(repaired) - 1] / 1000, "k", name, repaired[-1] / 1000)


def main(
    export: Path, model: Path | None = None, sample: int = 200, problems: str = "", ranker: Path | None = None
) -> None:
    loaded = load_model(model)
    weights = msgspec.json.decode(ranker.read_bytes(), type=Ranker) if ranker else ranker_of(loaded)
    keys = problems.split(",") if problems else loaded.problems.keys
    samples = [each for each in build_corpus(read_export(export), loaded.problems).samples if each.problem in keys]
    works = defaultdict(list)
    for fault in islice(failed_attempts(samples, loaded.problems, Random(0)), sample):
        whole = replace(guidance_for(loaded, fault.unit, fault.problem_key), ranker=weights)
        for name, guidance in ablations(whole).items():
            works[name].append(work_to_repair(fault, guidance))
    show(list(compared(works)))


if __name__ == "__main__":
    typer.run(main)
