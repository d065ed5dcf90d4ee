"""Quick fixes, and the commands that stand beside them in the editor's menu."""

from collections.abc import Mapping
from pathlib import Path

from lsprotocol import types

from kc_core.hints.results import Fix, Hint
from kc_lsp import commands
from kc_lsp.diagnostics import diagnostic
from kc_lsp.documents import Checked

_KIND = types.CodeActionKind.QuickFix

Versions = Mapping[Path | None, tuple[str, int]]  # the URI and version of each open file


def code_actions(checked: Checked, params: types.CodeActionParams, versions: Versions | None) -> list[types.CodeAction]:
    """`versions` is None for an editor that takes no versioned edits."""
    if params.context.only and not {_KIND, types.CodeActionKind.Empty} & set(params.context.only):
        return []
    fixes, others = [], []
    for hint in _hints_asked_about(checked, params):
        about = [diagnostic(checked, hint)]
        if hint.fix:
            edit = _workspace_edit(checked, hint.fix, versions)
            fixes.append(types.CodeAction(hint.fix.title, _KIND, about, is_preferred=True, edit=edit))
        dismiss = commands.dismiss_command(checked, hint)
        others.append(types.CodeAction(dismiss.title, _KIND, about, command=dismiss))
        if hint.example:
            trace = commands.trace_command(checked)
            others.append(types.CodeAction(trace.title, _KIND, about, command=trace))
    # What the lenses offer, for editors that have none.
    for method in checked.analysis.methods:
        if _share_a_line(checked.ranges.range(method.name_span), params.range):
            choose = commands.choose_problem_command(checked, method, f"Say which problem {method.name} solves")
            for command in filter(None, (choose, commands.restore_command(checked, method))):
                others.append(types.CodeAction(command.title, _KIND, command=command))
    return fixes + others


def _hints_asked_about(checked: Checked, params: types.CodeActionParams) -> list[Hint]:
    """Those that the editor names; failing that, any on the cursor's line, as a squiggle can be one character wide."""
    keys = [named.data.get("key") for named in params.context.diagnostics if isinstance(named.data, dict)]
    near = [hint for hint in checked.hints if _share_a_line(checked.ranges.range(hint.span), params.range)]
    return [hint for hint in near if checked.key_of(hint) in keys] or near


def _share_a_line(one: types.Range, other: types.Range) -> bool:
    return one.start.line <= other.end.line and other.start.line <= one.end.line


def _workspace_edit(checked: Checked, fix: Fix, versions: Versions | None) -> types.WorkspaceEdit:
    targets: list[tuple[str, int | None, list[types.TextEdit]]] = []
    targets.append(
        (checked.uri, checked.version, [types.TextEdit(checked.ranges.range(e.span), e.text) for e in fix.edits])
    )
    for name, edits in fix.elsewhere:
        assert checked.project
        path = checked.project.root / name
        ranges = checked.ranges.of(checked.project.texts[path])
        uri, version = (versions or {}).get(path, (path.as_uri(), None))
        targets.append((uri, version, [types.TextEdit(ranges.range(edit.span), edit.text) for edit in edits]))
    if versions is None:
        return types.WorkspaceEdit(changes={uri: changes for uri, _, changes in targets})
    return types.WorkspaceEdit(
        document_changes=[
            types.TextDocumentEdit(types.OptionalVersionedTextDocumentIdentifier(uri=uri, version=version), changes)
            for uri, version, changes in targets
        ]
    )
