"""Hints and notes as diagnostics, and the file's state for a status bar."""

from lsprotocol import types

from kc_core.hints.results import Basis, Hint, State
from kc_core.model.folder import shipped_folder
from kc_lsp.documents import Checked

SOURCE = "kc"


def diagnostics(checked: Checked) -> types.PublishDiagnosticsParams:
    notes = [
        types.Diagnostic(checked.ranges.range(note.span), note.message, types.DiagnosticSeverity.Hint, source=SOURCE)
        for note in checked.analysis.notes
    ]
    hints = [diagnostic(checked, hint) for hint in checked.hints]
    return types.PublishDiagnosticsParams(checked.uri, hints + notes, checked.version)


def diagnostic(checked: Checked, hint: Hint) -> types.Diagnostic:
    """Never an error: red is left to the compiler."""
    unsure = hint.basis is Basis.LEARNED
    related = [
        types.DiagnosticRelatedInformation(types.Location(checked.uri, checked.ranges.range(span)), "Look here too.")
        for span in hint.related
    ]
    return types.Diagnostic(
        range=checked.ranges.range(hint.span),
        message=hint.message,
        severity=types.DiagnosticSeverity.Information if unsure else types.DiagnosticSeverity.Warning,
        source=SOURCE,
        related_information=related or None,
        data={"key": checked.key_of(hint), "basis": hint.basis.value, "kc": hint.kc.name, "pattern": hint.pattern},
    )


def status(checked: Checked) -> dict[str, object]:
    """The parameters of our own `kc/status` notification."""
    if not checked.loaded:
        return {"uri": checked.uri, "hints": None, "detail": checked.trouble}
    folder = checked.loaded.folder
    model = "the built-in model" if folder == shipped_folder() else f"the model in {folder}"
    detail = f"Hints come from {model}, and go as far as the {checked.loaded.depth}."
    states = {method.state for method in checked.analysis.methods}
    verdict = "does not compile" if checked.analysis.errors else "fails" if State.FAILS in states else None
    return {"uri": checked.uri, "hints": len(checked.hints), "verdict": verdict, "detail": detail}
