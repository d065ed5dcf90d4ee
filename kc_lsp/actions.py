"""Quick fixes, and the commands that stand beside them in the editor's menu."""

from lsprotocol import types

from kc_core.hints.results import Fix, Hint
from kc_lsp import commands
from kc_lsp.diagnostics import diagnostic
from kc_lsp.documents import Checked

_KIND = types.CodeActionKind.QuickFix


def code_actions(checked: Checked, params: types.CodeActionParams, versioned: bool) -> list[types.CodeAction]:
    if params.context.only and not {_KIND, types.CodeActionKind.Empty} & set(params.context.only):
        return []
    fixes, others = [], []
    for hint in _hints_asked_about(checked, params):
        about = [diagnostic(checked, hint)]
        if hint.fix:
            edit = _workspace_edit(checked, hint.fix, versioned)
            fixes.append(types.CodeAction(hint.fix.title, _KIND, about, is_preferred=True, edit=edit))
        dismiss = commands.dismiss_command(checked, hint)
        others.append(types.CodeAction(dismiss.title, _KIND, about, command=dismiss))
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
    return [hint for hint in near if hint.key in keys] or near


def _share_a_line(one: types.Range, other: types.Range) -> bool:
    return one.start.line <= other.end.line and other.start.line <= one.end.line


def _workspace_edit(checked: Checked, fix: Fix, versioned: bool) -> types.WorkspaceEdit:
    edits = [types.TextEdit(checked.ranges.range(edit.span), edit.text) for edit in fix.edits]
    if not versioned:
        return types.WorkspaceEdit(changes={checked.uri: edits})
    document = types.OptionalVersionedTextDocumentIdentifier(uri=checked.uri, version=checked.version)
    return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(document, edits)])
