"""A class export to a model: every stage, in order."""

from collections.abc import Mapping

from kc_core.course.anonymity import anonymised
from kc_core.course.build import learn_course
from kc_core.course.corpus import Corpus, build_corpus
from kc_core.course.ingredients import learn_ingredients
from kc_core.course.references import NO_TESTS, Tests
from kc_core.exports.submissions import Export
from kc_core.model.manifest import Depth
from kc_core.model.model import Model
from kc_core.progress import Progress, silent
from kc_core.training.admission import admitted, check_enough
from kc_core.training.fitting import repeatable
from kc_core.training.networks import fit_networks
from kc_core.training.recipes import DEFAULT, Recipe
from kc_core.training.tracing import train_tracer


def train_model(
    export: Export,
    recipe: Recipe = DEFAULT,
    seed: int = 0,
    device: str = "cpu",
    progress: Progress = silent,
    previous: Model | None = None,
    depth: Depth | None = None,
    tests: Mapping[str, Tests] = NO_TESTS,
) -> Model:
    """What `previous` knows and the export does not show is kept, as are its KCs, examples and hint depth."""
    progress("Parsing submissions", 0, 1)
    export = anonymised(export)
    corpus = admitted(build_corpus(export, previous.problems if previous else None, tests), recipe)
    progress("Parsing submissions", 1, 1)
    check_enough(corpus, recipe)
    problems = learn_course(corpus, seed, progress, previous.problems if previous else None)
    model = fit_networks(corpus.samples, problems, recipe, seed, device, progress, previous).model
    model = model.updated(
        learn_ingredients(corpus, previous.ingredients if previous else None),
        depth=depth or (previous or model).manifest.depth,
        data={**_summary(export, corpus), **model.manifest.data},
    )
    with repeatable(seed):
        files, scores = train_tracer(export, model, recipe.tracer, seed, device, progress)
    return model.updated(files, validation={**model.manifest.validation, **scores})


def _summary(export: Export, corpus: Corpus) -> dict[str, object]:
    return {
        "students": len({sample.submission.student for sample in corpus.samples}),
        "problems": len(corpus.problems),
        "submissions": len(corpus.samples),
        "passing": sum(bool(sample.submission.passed) for sample in corpus.samples),
        "left_out": corpus.left_out,
        "simulated": export.simulated,
    }
