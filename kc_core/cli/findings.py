"""The steps that `kc export` and `kc report` share: check the destination, analyse the class, say what was left out."""

import sys
from dataclasses import dataclass
from pathlib import Path

import typer

from kc_core.cli.progress import showing_progress
from kc_core.exports.reader import ReadOptions, read_export
from kc_core.exports.roster import in_section
from kc_core.exports.submissions import Export
from kc_core.mastery.analysis import analyse_class, check_known
from kc_core.mastery.results import ClassAnalysis
from kc_core.model.folder import load_model, shipped_folder
from kc_core.model.kcs import KnowledgeComponents
from kc_core.presentation.legend import remarks
from kc_core.presentation.output import check_outside
from kc_core.presentation.privacy import Disguise
from kc_core.progress import silent
from kc_core.terminal import printable


@dataclass(frozen=True)
class Findings:
    analysis: ClassAnalysis
    kcs: KnowledgeComponents

    @property
    def names(self) -> dict[str, str]:
        """What to call each student, in the order to list them."""
        return {student: self.analysis.export.name_of(student) for student in self.analysis.students}


def find(
    export: Path,
    options: ReadOptions,
    model_folder: Path | None,
    out: Path,
    hide_names: bool,
    section: str | None = None,
) -> Findings:
    check_outside(out, model_folder or shipped_folder())
    submissions, disguise = _read(export, options, out, hide_names, section)
    model = load_model(model_folder)
    with showing_progress() as progress:
        analysis = analyse_class(submissions, model, progress if sys.stderr.isatty() else silent)
    analysis = disguise.masked(analysis) if disguise else analysis
    _say(remarks(analysis))
    check_known(analysis)
    return Findings(analysis, model.kcs)


def find_attempts(export: Path, options: ReadOptions, out: Path, hide_names: bool, section: str | None) -> Export:
    submissions, disguise = _read(export, options, out, hide_names, section)
    submissions = disguise.masked(submissions) if disguise else submissions
    _say(submissions.remarks)
    return submissions


def _read(
    path: Path, options: ReadOptions, out: Path, hide_names: bool, section: str | None
) -> tuple[Export, Disguise | None]:
    check_outside(out, path, options.scores, options.starter, options.roster)
    export = read_export(path, options)
    disguise = Disguise(export, renumber=True) if hide_names else None
    return in_section(disguise.export if disguise else export, section), disguise


def _say(sentences: list[str]) -> None:
    for sentence in sentences:
        typer.echo(printable(sentence), err=True)
