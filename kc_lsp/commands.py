"""What a student can tell the server: dismiss or restore a hint, show a run, say which problem the code solves."""

from collections.abc import Callable

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from kc_core.hints.results import Hint, MethodReport
from kc_core.model.problems import Problem
from kc_core.problems.notation import java_literal
from kc_lsp.documents import Checked, Document
from kc_lsp.server import KcServer

DISMISS_HINT = "kc.dismissHint"
RESTORE_HINTS = "kc.restoreHints"
CHOOSE_PROBLEM = "kc.chooseProblem"
SET_PROBLEM = "kc.setProblem"
SHOW_TRACE = "kc.showTrace"

_NO_PROBLEM = "None of these"
_AUTOMATIC = "Work it out for me"


def dismiss_command(checked: Checked, hint: Hint) -> types.Command:
    return types.Command("Dismiss this hint", DISMISS_HINT, arguments=[checked.uri, checked.key_of(hint)])


def restore_command(checked: Checked, method: MethodReport) -> types.Command | None:
    keys = sorted({key for hint in method.hints for key in checked.dismissals_of(hint)})
    title = f"Show {len(keys)} dismissed hint{'s' * (len(keys) > 1)}"
    return types.Command(title, RESTORE_HINTS, arguments=[checked.uri, *keys]) if keys else None


def trace_command(checked: Checked) -> types.Command:
    title = "Hide the run" if checked.traces else "Show the failing run, line by line"
    return types.Command(title, SHOW_TRACE, arguments=[checked.uri, not checked.traces])


def choose_problem_command(checked: Checked, method: MethodReport, title: str) -> types.Command | None:
    """None where there is nothing to choose."""
    if _choices(method) or method.name in checked.decisions.problems:
        return types.Command(title, CHOOSE_PROBLEM, arguments=[checked.uri, method.name])
    return None


def _dismiss_hint(ls: KcServer, uri: str, key: str) -> None:
    document = _document(ls, uri)
    document.decisions.dismissed.add(key)
    ls.apply_decisions(document)


def _restore_hints(ls: KcServer, uri: str, *keys: str) -> None:
    """Without keys, all of the document's."""
    document = _document(ls, uri)
    document.decisions.dismissed -= set(keys) or document.decisions.dismissed
    ls.apply_decisions(document)


def _show_trace(ls: KcServer, uri: str, is_shown: bool) -> None:
    document = _document(ls, uri)
    document.shows_trace = is_shown
    ls.scheduler.request(document)


async def _set_problem(ls: KcServer, uri: str, method: str, key: str | None) -> None:
    document = _document(ls, uri)
    if key is not None and key not in [problem.key for problem in await _problems_for(document, method)]:
        raise JsonRpcInvalidParams(f"{method} cannot be a solution of a problem called {key}")
    document.decisions.problems[method] = key
    ls.apply_decisions(document)


async def _choose_problem(ls: KcServer, uri: str, method: str) -> None:
    document = _document(ls, uri)
    keys = {_label(problem): problem.key for problem in await _problems_for(document, method)}
    answers = [types.MessageActionItem(title) for title in (*keys, _NO_PROBLEM, _AUTOMATIC)]
    question = types.ShowMessageRequestParams(types.MessageType.Info, f"Which problem does {method} solve?", answers)
    answer = await ls.window_show_message_request_async(question)
    if answer and ls.documents.get(uri) is document:
        if answer.title == _AUTOMATIC:
            document.decisions.problems.pop(method, None)
        else:
            document.decisions.problems[method] = keys.get(answer.title)
        ls.apply_decisions(document)


def _document(ls: KcServer, uri: str) -> Document:
    if uri not in ls.documents:
        raise JsonRpcInvalidParams(f"{uri} is not an open Java file")
    return ls.documents[uri]


def _choices(method: MethodReport) -> list[str]:
    return [key for key in (method.problem, *method.candidates) if key]


async def _problems_for(document: Document, name: str) -> list[Problem]:
    checked = await document.current(None)
    if not checked or not checked.loaded:
        return []
    keys = (key for method in checked.analysis.methods if method.name == name for key in _choices(method))
    return [checked.loaded.model.problems[key] for key in dict.fromkeys(keys)]


def _label(problem: Problem) -> str:
    """A key such as "solve-2" means little to a student, so an example goes with it."""
    signature = problem.signature
    if not problem.examples or signature.returns == "void":
        return problem.key
    example = problem.examples[0]
    arguments = ", ".join(map(java_literal, example.arguments, signature.parameters))
    return f"{problem.key}: {signature.name}({arguments}) returns {java_literal(example.result, signature.returns)}"


HANDLERS: dict[str, Callable[..., object]] = {
    DISMISS_HINT: _dismiss_hint,
    RESTORE_HINTS: _restore_hints,
    CHOOSE_PROBLEM: _choose_problem,
    SET_PROBLEM: _set_problem,
    SHOW_TRACE: _show_trace,
}
