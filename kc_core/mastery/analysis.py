"""From an export and a model to everything that an instructor sees."""

from kc_core.collector import collected_once
from kc_core.errors import KcError
from kc_core.exports.submissions import Export
from kc_core.mastery.evidence import gather_evidence
from kc_core.mastery.results import ClassAnalysis
from kc_core.mastery.summary import summarise
from kc_core.mastery.trajectories import add_trajectories
from kc_core.model.model import Model
from kc_core.progress import Progress, silent


@collected_once()
def analyse_class(export: Export, model: Model, progress: Progress = silent, cache: bool = True) -> ClassAnalysis:
    """Within `parallel.workers`, submissions are read on several cores."""
    evidence = gather_evidence(export, model, progress, cache)
    return summarise(export, *add_trajectories(evidence, model, cache))


def check_known(analysis: ClassAnalysis) -> None:
    if not analysis.knows_any_problem:
        raise KcError(
            "the model knows none of this export's problems, so any mastery would be made up; "
            "run `kc train EXPORT --out MODEL`, then give --model MODEL"
        )


@collected_once()
def for_assignment(analysis: ClassAnalysis, assignment: str) -> ClassAnalysis:
    """The analysis of one assignment's attempts alone. Predictions still draw on all that came before."""
    attempts = {
        name: own
        for name, student in analysis.students.items()
        if (own := [attempt for attempt in student.attempts if attempt.submission.assignment == assignment])
    }
    chances = {name: analysis.students[name].chances for name in attempts}
    return summarise(analysis.export, attempts, chances, analysis.no_trajectory)
