"""Results with every field, for other programs."""

from __future__ import annotations

from typing import Any

from kc_core.cli.checking.files import CheckedFile
from kc_core.hints.compile_errors import error_text
from kc_core.hints.results import Fix, Hint
from kc_core.hints.traces import Trace
from kc_core.java.edits import TextEdit
from kc_core.java.syntax import Span


def as_json(file: CheckedFile) -> dict[str, Any]:
    analysis = file.analysis
    return {
        "file": str(file.path),
        "error": file.error or next((error_text(error, file.text) for error in analysis.errors), None),
        "compile_errors": [{"range": _range(file, error.span), "message": error.sentence} for error in analysis.errors],
        "methods": [
            {
                "name": m.name,
                "range": _range(file, m.name_span),
                "state": m.state,
                "problem": m.problem,
                "summary": m.summary,
            }
            for m in analysis.methods
        ],
        "hints": [_hint(file, hint) for hint in analysis.hints],
        "notes": [{"range": _range(file, note.span), "message": note.message} for note in analysis.notes],
    } | ({"traces": [_trace(file, trace) for trace in file.traces]} if file.traces else {})


def _trace(file: CheckedFile, trace: Trace) -> dict[str, Any]:
    sources = {name: file.sibling(name) for name in {step.file for step in trace.steps}}
    steps = [(sources[step.file], step) for step in trace.steps]
    return {
        "example": trace.example,
        "steps": [
            {"file": str(source.path), "range": _range(source, step.span), "text": step.text} for source, step in steps
        ],
    }


def _range(file: CheckedFile, span: Span) -> dict[str, Any]:
    ends = zip(("start", "end"), map(file.position, span), strict=True)
    return {name: {"line": line, "column": column} for name, (line, column) in ends}


def _hint(file: CheckedFile, hint: Hint) -> dict[str, Any]:
    return {
        "range": _range(file, hint.span),
        "message": hint.message,
        "basis": hint.basis,
        "kc": {"id": hint.kc.id, "name": hint.kc.name},
        "example": hint.example,
        "condition": hint.condition,
        "values": hint.values,
        "pattern": hint.pattern,
        "pattern_source": hint.pattern_source,
        "fix": hint.fix and _fix(file, hint.fix),
        "related": [_range(file, span) for span in hint.related],
    }


def _fix(file: CheckedFile, fix: Fix) -> dict[str, Any]:
    def as_edit(target: CheckedFile, edit: TextEdit) -> dict[str, Any]:
        return {"file": str(target.path), "range": _range(target, edit.span), "text": edit.text}

    elsewhere = [as_edit(file.sibling(name), edit) for name, edits in fix.elsewhere for edit in edits]
    edits = [as_edit(file, edit) for edit in fix.edits]
    return {"title": fix.title, "edits": edits + elsewhere, "steps_left": fix.steps_left}
