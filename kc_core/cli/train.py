"""kc train: make a model from a class export, reference solutions or both."""

import shlex
from enum import StrEnum
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from kc_core.cli.example_listing import example_line
from kc_core.cli.examples import ForceOption
from kc_core.cli.progress import showing_progress
from kc_core.errors import KcError
from kc_core.exports.options import ReadOptions
from kc_core.exports.records import counted
from kc_core.model.folder import check_destination, load_model
from kc_core.model.manifest import Depth
from kc_core.model.model import Model
from kc_core.model.replacing import KCS_EDITED, check_nothing_lost, has_kc_edits, model_in
from kc_core.parallel import workers
from kc_core.presentation.export_options import reads_export
from kc_core.presentation.options import ClusterOption, JobsOption
from kc_core.presentation.output import check_outside
from kc_core.problems.phrases import shortened
from kc_core.terminal import printable

app = typer.Typer()
_TRAIN_EXTRA = ("torch", "sklearn", "javalang")
MAX_SEED = 2**31
MOST_QUESTIONS = 12


class RecipeName(StrEnum):
    DEFAULT = "default"
    PAPER = "paper"
    PAPER_SPARSE = "paper-sparse"


class Device(StrEnum):
    AUTO = "auto"
    CPU = "cpu"
    CUDA = "cuda"


@app.command()
@reads_export
def train(
    read_options: ReadOptions,
    out: Annotated[Path, typer.Option(metavar="MODEL", help="The model folder to write.", show_default=False)],
    export: Annotated[
        Path | None, typer.Argument(metavar="[EXPORT]", help="A class export to learn from.", show_default=False)
    ] = None,
    solutions: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Reference solutions: a subfolder of .java files a problem.")
    ] = None,
    tests: Annotated[
        Path | None,
        typer.Option(
            metavar="FOLDER", help="JUnit files or .in and .out pairs: a subfolder a problem. Students can read them."
        ),
    ] = None,
    earlier: Annotated[
        Path | None, typer.Option("--from", metavar="MODEL", help="Keep this model's problems, KCs, names and depth.")
    ] = None,
    depth: Annotated[
        Depth | None, typer.Option(help="How much a hint may give away.", show_default="pattern, or that of --from")
    ] = None,
    recipe: Annotated[RecipeName, typer.Option(help="paper: the paper's settings.")] = RecipeName.DEFAULT,
    seed: Annotated[int, typer.Option(min=0, max=MAX_SEED, help="The same seed gives the same model.")] = 0,
    device: Annotated[Device, typer.Option(help="auto: CUDA when there is one.")] = Device.AUTO,
    force: ForceOption = False,
    jobs: JobsOption = 0,
    cluster: ClusterOption = None,
) -> None:
    """Learn a model from a class's submissions, reference solutions or tests, alone or together."""
    if not (export or solutions or tests or (earlier and depth)):
        raise KcError("there is nothing to learn from: name a class export, --solutions FOLDER or --tests FOLDER")
    from kc_core.course.references import read_references
    from kc_core.course.saving import save_trained
    from kc_core.course.solutions import add_references

    if export:
        _check_train_extra()
        check_outside(out, export)
    check_destination(out)
    model = load_model(earlier) if earlier else None
    kcs_edited = bool(model and has_kc_edits(model))  # a mistake in kc-names.txt stops the run now, not at its end
    if not force:
        check_nothing_lost(out, model, f"build on it with --from {out}")
    at_start = model_in(out)
    builds_on_it = bool(model and at_start and model.fingerprint == at_start.fingerprint)
    references = read_references(solutions, tests)
    if export:
        from kc_core.exports.reader import read_export

        submissions = read_export(export, read_options)
        typer.echo(
            printable("\n".join([f"Read {counted(len(submissions.submissions), 'submission')}.", *submissions.remarks]))
        )
    with workers(jobs, cluster), showing_progress() as progress:
        if export:
            from kc_core.training.fitting import choose_device
            from kc_core.training.pipeline import train_model
            from kc_core.training.recipes import RECIPES

            model = train_model(
                submissions, RECIPES[recipe], seed, choose_device(device), progress, model, tests=references.tests
            )
        if solutions or tests:
            model = add_references(references, model or load_model(), model is not None, seed, progress)
    assert model
    model = model.updated(depth=depth or (model.manifest.depth if export or earlier else Depth.PATTERN))
    if kcs_edited:
        model = model.updated(data={**model.manifest.data, KCS_EDITED: True})
    save_trained(model, out, at_start, builds_on_it)
    learned = [*(_learned(model) if export else []), *(f"Left out {each}" for each in references.skipped)]
    if tests:
        learned.append("The tests are in the model as they were written: students who have the model can read them.")
    typer.echo(
        printable("\n".join([*learned, *_contents(model), f"Saved the model in {out}.", *_questions(model, out)]))
    )


def _check_train_extra() -> None:
    if not all(map(find_spec, _TRAIN_EXTRA)):
        raise KcError(
            'learning from an export needs the train extra: run pip install ".[train]" in the checkout. '
            "`kc train --solutions FOLDER` works without it."
        )


def _learned(model: Model) -> list[str]:
    data, scores = model.manifest.data, model.manifest.validation
    lines = [f"Learned from {counted(data['submissions'], 'submission')} by {counted(data['students'], 'student')}."]
    lines += [f"Left out {count:,} {reason}." for reason, count in data["left_out"].items()]
    if anomalous := data["anomalous_students"]:
        lines.append(
            f"KC discovery left out {counted(anomalous, 'student')} whose results leapt from failing to flawless."
        )
    if scores.get("sann_auc") is not None:
        lines.append(
            f"On held-out students, SANN alone caught {scores['sann_caught']:.0%} of failing code "
            f"with {scores['sann_false_alarms']:.0%} false alarms (AUC {scores['sann_auc']:.2f})."
        )
    if scores.get("tracer_auc") is None:
        return [*lines, "There is too little attempt history for KC-DKT, so there will be no trajectories."]
    return [
        *lines,
        f"KC-DKT's AUC is {scores['tracer_auc']:.2f}; each problem's mean gives {scores['problem_mean_auc']:.2f}.",
    ]


def _contents(model: Model) -> list[str]:
    problems = list(model.problems)
    left_alone = [problem for problem in problems if not problem.has_examples]
    checked = len(problems) - len(left_alone)
    return [
        f"The model has {counted(len(problems), 'problem')} ({checked} with examples) "
        f"and {counted(len(model.kcs), 'KC')}; its hint depth is {model.manifest.depth}.",
        *(f"  {problem.key}: {problem.note}" for problem in problems if problem.note and problem.has_examples),
        *(["These are left alone, so their code gets only the hints that hold for any Java:"] if left_alone else []),
        *(f"  {problem.key}: {problem.note or 'all its examples were removed'}" for problem in left_alone),
    ]


def _questions(model: Model, out: Path) -> list[str]:
    """Every problem's first question comes before any problem's second."""
    asked = [(rank, problem, each) for problem in model.problems for rank, each in enumerate(problem.questions)]
    if not asked:
        return []
    shown = sorted(sorted(asked, key=lambda row: row[0])[:MOST_QUESTIONS], key=lambda row: row[1].key)
    lines = [f"  {p.key}: {shortened(example_line(p, each.example), 90)}  ({each.reason})" for _, p, each in shown]
    if len(asked) > len(shown):
        lines.append(f"  and {len(asked) - len(shown)} more, which `kc examples list PROBLEM` shows")
    where = f"--model {shlex.quote(str(out))}"
    return [
        "",
        "Are these inputs part of the problem? Until you rule on them, they give students a note at most.",
        *lines,
        f"If one is:       kc examples add PROBLEM CALL RESULT {where}",
        f"If all are:      kc examples accept PROBLEM {where}",
        f"If they are not: kc examples narrow PROBLEM CONDITION {where}",
    ]
