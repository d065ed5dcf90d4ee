"""Checks one version of a document with its project. It runs in the analysis thread, so it touches no document."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from kc_core.errors import KcError, LimitError
from kc_core.hints.hinter import Abandoned
from kc_core.java.survey import survey
from kc_core.java.syntax import check_size
from kc_core.model.manifest import Depth
from kc_core.problems.folders import FoundProject, ProjectFinder, stamps
from kc_core.problems.projects import ProjectFiles
from kc_lsp.decisions import load_decisions
from kc_lsp.documents import Checked
from kc_lsp.models import ModelSource, load

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Request:
    blank: Checked
    path: Path | None
    open_texts: Mapping[Path, str]
    source: ModelSource
    depth: Depth | None
    run: bool
    with_traces: bool


def check(request: Request, interrupted: Callable[[], bool]) -> Checked:
    blank = request.blank
    try:
        return _analysed(request, interrupted)
    except Abandoned:
        return blank
    except LimitError as error:
        return replace(blank, trouble=f"This file was skipped: {error}.")
    except KcError as error:
        return replace(blank, trouble=f"No hints can be given: {error}.")
    except Exception:
        logger.exception("Could not check %s", blank.uri)
        return replace(blank, trouble="A fault in kc-lsp, not in your code, stopped the hints. Its log has more.")


def _analysed(request: Request, interrupted: Callable[[], bool]) -> Checked:
    checked = replace(request.blank, loaded=(loaded := load(request.source, request.depth, request.run)))
    check_size(checked.ranges.text)
    files, name, choices = ProjectFiles.of_text(checked.ranges.text), "", checked.decisions.problems
    if request.path:
        project = ProjectFinder(request.open_texts).project_of(request.path)
        files, name = project.files, project.name_of(request.path)
        choices = _choices_elsewhere(project, name) | choices
        checked = replace(checked, project=project, stamps=stamps(project.paths - request.open_texts.keys()))
    if name not in files.sources:  # it is a test
        return checked
    analysis = loaded.hinter.analyse_file(files, name, choices, interrupted)
    traces = loaded.hinter.traces(files, name, choices) if request.with_traces else []
    return replace(checked, analysis=analysis, traces=tuple(trace for _, trace in traces))


def _choices_elsewhere(project: FoundProject, own: str) -> dict[str, str | None]:
    """Which problem the program solves may have been said at a class of another file."""
    others = ((name, text) for name, text in project.files.sources.items() if name != own)
    said = ((survey(text).classes, load_decisions(project.root / name).problems) for name, text in others)
    return {name: key for classes, problems in said for name, key in problems.items() if name in classes}
