"""The line above each method that says what is known about it, so that silence is never a mystery."""

from lsprotocol import types

from kc_core.hints.results import MethodReport
from kc_core.java.syntax import Span
from kc_lsp import commands
from kc_lsp.documents import Checked


def lenses(checked: Checked) -> list[types.CodeLens]:
    if checked.trouble:
        return [types.CodeLens(checked.ranges.range(Span(0, 0)), types.Command(checked.trouble, ""))]
    found = []
    for method in checked.analysis.methods:
        place = checked.ranges.range(method.name_span)
        title = state_line(checked, method)
        choose = commands.choose_problem_command(checked, method, title)
        found.append(types.CodeLens(place, choose or types.Command(title, "")))
        if restore := commands.restore_command(checked, method):
            found.append(types.CodeLens(place, restore))
        if any(hint.example and not checked.dismissals_of(hint) for hint in method.hints):
            found.append(types.CodeLens(place, commands.trace_command(checked)))
    return found


def state_line(checked: Checked, method: MethodReport) -> str:
    shown = sum(not checked.dismissals_of(hint) for hint in method.hints)
    return f"{method.summary} · {shown} hint{'s' * (shown > 1)}" if shown else method.summary
