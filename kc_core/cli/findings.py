"""The steps that `kc export` and `kc report` share: check the destination, analyse the class, say what was left out."""

import sys
from dataclasses import dataclass
from pathlib import Path

import typer

from kc_core.cli.progress import showing_progress
from kc_core.exports.reader import ReadOptions, read_export
from kc_core.mastery.analysis import analyse_class, check_known
from kc_core.mastery.results import ClassAnalysis
from kc_core.model.folder import load_model, shipped_folder
from kc_core.model.kcs import KnowledgeComponents
from kc_core.presentation.legend import remarks
from kc_core.presentation.output import check_outside
from kc_core.presentation.privacy import aliases
from kc_core.progress import silent
from kc_core.terminal import printable


@dataclass(frozen=True)
class Findings:
    analysis: ClassAnalysis
    kcs: KnowledgeComponents
    hide_names: bool = False

    @property
    def names(self) -> dict[str, str]:
        """What to call each student, in the order to list them."""
        return aliases(self.analysis.students) if self.hide_names else {name: name for name in self.analysis.students}


def find(export: Path, options: ReadOptions, model_folder: Path | None, out: Path, hide_names: bool) -> Findings:
    check_outside(out, export, options.scores, options.starter, model_folder or shipped_folder())
    submissions = read_export(export, options)
    model = load_model(model_folder)
    with showing_progress() as progress:
        analysis = analyse_class(submissions, model, progress if sys.stderr.isatty() else silent)
    for remark in remarks(analysis):
        typer.echo(printable(remark), err=True)
    check_known(analysis)
    return Findings(analysis, model.kcs, hide_names)
