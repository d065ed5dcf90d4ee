"""The Python interface. Only the names in `__all__` are promised to stay."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from kc_core.errors import KcError
from kc_core.exports.options import ReadOptions
from kc_core.hints.hinter import Hinter
from kc_core.hints.results import Hint
from kc_core.java.edits import apply
from kc_core.model import folder
from kc_core.model.model import Model

__all__ = ["ClassMastery", "Hint", "KcError", "Model", "ReadOptions", "apply_fix", "hints", "load_model", "mastery"]


@dataclass(frozen=True)
class ClassMastery:
    students: dict[str, dict[str, float]]  # by student and KC name, from 0 to 1; a KC not met yet is absent
    notes: tuple[str, ...]  # what was assumed, left out or no evidence


def load_model(path: Path | str | None = None) -> Model:
    """The model in a folder, or the shipped one."""
    return folder.load_model(None if path is None else Path(path))


def hints(source: str, model: Model, run: bool = True) -> list[Hint]:
    """The hints for a Java file or bare methods, the surest first. With `run` off, the networks alone judge."""
    analysis = _hinter(model, run).analyse(source)
    if analysis.skipped:
        raise KcError(analysis.skipped)
    return analysis.hints


def apply_fix(source: str, hint: Hint) -> str:
    """The source for which `hint` was given, with its fix."""
    if hint.fix is None:
        raise KcError("this hint has no fix: none was found, or the model's hint depth allows none")
    return apply(source, hint.fix.edits)


def mastery(export: Path | str, model: Model, options: ReadOptions | None = None) -> ClassMastery:
    """Each student's mastery of each KC, as `kc export mastery` gives it."""
    from kc_core.exports.reader import read_export  # hints need neither, and they are slow to import
    from kc_core.mastery.analysis import analyse_class, check_known

    analysis = analyse_class(read_export(export, options or ReadOptions()), model)
    check_known(analysis)
    students = {
        name: {model.kcs.get(kc).name: own.value for kc, own in student.mastery.items() if own.value is not None}
        for name, student in analysis.students.items()
    }
    return ClassMastery(students, (*analysis.export.remarks, *analysis.notes))


@lru_cache(maxsize=4)
def _hinter(model: Model, run: bool) -> Hinter:
    return Hinter(model, run)
