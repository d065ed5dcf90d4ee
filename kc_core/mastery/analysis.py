"""From an export and a model to everything that an instructor sees."""

from kc_core.collector import collected_once
from kc_core.errors import KcError, LimitError
from kc_core.exports.submissions import Export
from kc_core.java.outline import outline
from kc_core.mastery.cache import Cache
from kc_core.mastery.evidence import Evidence, Students, as_shown
from kc_core.mastery.results import ClassAnalysis
from kc_core.mastery.summary import summarise
from kc_core.mastery.trajectories import NOT_YET, Trajectories, add_trajectories
from kc_core.model.model import Model
from kc_core.progress import Progress, silent


def analyse_class(export: Export, model: Model, progress: Progress = silent, cache: bool = True) -> ClassAnalysis:
    """With every failure checked. Within `parallel.workers`, submissions are read on several cores."""
    stored = Cache.of(model) if cache else Cache()
    return _summary(export, model, add_trajectories(Evidence(export, model, progress, stored).checked(), model, stored))


@collected_once()
def first_look(export: Export, model: Model, progress: Progress = silent, cache: bool = True) -> ClassAnalysis:
    """A quick answer. Unless it `is_checked` already, from the cache, `analyse_class` should follow."""
    stored = Cache.of(model) if cache else Cache()
    evidence = Evidence(export, model, progress, stored)
    if evidence.is_checked:
        return _summary(export, model, add_trajectories(evidence.checked(), model, stored))
    return _summary(export, model, Trajectories(evidence.glanced(), {}, NOT_YET), is_checked=False)


def check_known(analysis: ClassAnalysis) -> None:
    if not analysis.knows_any_problem:
        codes = [one.code for one in analysis.export.submissions if one.code.strip()]
        if codes and not any(map(_parses, codes)):
            raise KcError("none of the export's code parses as Java, so no problem can be recognised")
        raise KcError(
            "the model knows none of this export's problems, so any mastery would be made up; "
            "run `kc train EXPORT --out MODEL`, then give --model MODEL"
        )


@collected_once()
def for_assignment(analysis: ClassAnalysis, assignment: str) -> ClassAnalysis:
    """The analysis of one assignment's attempts alone. Predictions still draw on all that came before."""
    attempts = {
        name: [attempt for attempt in student.attempts if attempt.submission.assignment == assignment]
        for name, student in analysis.students.items()
    }
    chances = {name: student.chances for name, student in analysis.students.items()}
    topics = analysis.norms.topic_of
    return summarise(analysis.export, attempts, topics, chances, analysis.no_trajectory, analysis.is_checked)


def _parses(code: str) -> bool:
    try:
        return any(method.unit() for method in outline(code))
    except LimitError:
        return False


@collected_once()
def _summary(export: Export, model: Model, found: Trajectories, is_checked: bool = True) -> ClassAnalysis:
    attempts: Students = as_shown(found.attempts, model.kcs) | {name: [] for name in export.absent}
    topics = {kc.id: topic for topic, kcs in model.kcs.topics.items() for kc in kcs}
    return summarise(export, attempts, topics, found.chances, found.why_not, is_checked)
