"""Class analysis: how well mastery tracks the simulator's true skills, and how long a class takes."""

import sys
import tempfile
from collections import Counter
from pathlib import Path
from statistics import correlation, fmean
from unittest.mock import patch

from benchmarks.simulation.students import SimulatedClass, distinct_submissions, simulate
from benchmarks.timing import Row, median_seconds, show
from kc_core.exports.reader import read_export
from kc_core.exports.submissions import Export
from kc_core.java.outline import outline
from kc_core.mastery.analysis import analyse_class, first_look
from kc_core.mastery.results import ClassAnalysis
from kc_core.model.folder import load_model
from kc_core.model.model import Model
from kc_core.parallel import workers

SIZE = 6_000


def skill_correlations(simulated: SimulatedClass, model: Model) -> tuple[float, float]:
    """Over every student and skill, the correlation of true skill with mastery, and with the overall pass rate.

    Mastery is taken less the class's mean in the KC: it also holds how hard the KC is, and a simulated skill does not.
    """
    analysis = analyse_class(simulated.export, model, cache=False)
    skill_of = _skills_of_kcs(simulated, analysis)
    rows = []
    for name, student in analysis.students.items():
        for skill, truth in simulated.skills[name].items():
            own = {kc: mastery for kc, mastery in student.mastery.items() if skill_of.get(kc) == skill}
            if own:
                leads = [(one.value or 0.0) - analysis.kcs[kc].mean for kc, one in own.items()]
                estimate = fmean(leads, [len(one.opportunities) for one in own.values()])
                rows.append((truth, estimate, student.pass_rate or 0.0))
    truths, estimates, pass_rates = zip(*rows, strict=True)
    return correlation(truths, estimates), correlation(truths, pass_rates)


def _skills_of_kcs(simulated: SimulatedClass, analysis: ClassAnalysis) -> dict[int, str]:
    """The skill whose places a KC's subtrees most often overlap. Nobody's ability enters into it."""
    uses = dict(zip(simulated.export.submissions, simulated.uses, strict=True))
    votes: dict[int, Counter[str]] = {}
    for student in analysis.students.values():
        for attempt in student.attempts:
            for focus in attempt.focus:
                here = uses[attempt.submission]
                skills = {
                    use.skill for use in here if use.span.start < focus.span.end and focus.span.start < use.span.end
                }
                if len(skills) == 1:
                    votes.setdefault(focus.kc, Counter()).update(skills)
    return {kc: tally.most_common(1)[0][0] for kc, tally in votes.items()}


def measure(export: Export | None = None) -> list[Row]:
    model = load_model()
    export = export or distinct_submissions(SIZE)
    size = f"{len(export.submissions):,} submissions"
    mastery, pass_rate = skill_correlations(simulate(), model)
    parsing = median_seconds(lambda: [[m.unit() for m in outline(one.code)] and 0 for one in export.submissions], 1)
    with tempfile.TemporaryDirectory() as folder, patch("kc_core.mastery.cache.cache_folder", lambda: Path(folder)):
        with workers():
            first = median_seconds(lambda: first_look(export, model), 1)
            cold = median_seconds(lambda: analyse_class(export, model), 1)
        reopened = median_seconds(lambda: first_look(export, model))
    return [
        Row("mastery against the simulator's true skill", mastery, "r", "overall pass rate", pass_rate),
        Row(f"first look at a class, {size}", first, "s", "parsing them, on one core", parsing),
        Row(f"class analysis with checked blame, {size}", cold, "s", "parsing them, on one core", parsing),
        Row(f"class analysis reopened, {size}", reopened, "s", "the first time", cold),
    ]


if __name__ == "__main__":
    show(measure(read_export(Path(sys.argv[1])) if sys.argv[1:] else None))
