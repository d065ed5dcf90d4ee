"""A failing example's run as inlay hints: after each line, what it did on each pass."""

from collections.abc import Iterable, Iterator

from lsprotocol import types

from kc_core.hints.traces import TraceStep
from kc_core.java.positions import Lines
from kc_core.java.syntax import Span
from kc_lsp.documents import Document

_FIRST_PASSES, _LAST_PASSES = 3, 2


def inlay_hints(document: Document, documents: Iterable[Document]) -> list[types.InlayHint]:
    """The run may have been asked for in another file of the project."""
    if not document.checked:
        return []
    ranges, lines = document.checked.ranges, Lines(document.text)
    by_line: dict[int, list[str]] = {}
    for step in (step for other in documents for step in _steps_in(document, other)):
        by_line.setdefault(lines.position(step.span.start)[0], []).append(step.text)
    found = []
    for line, passes in sorted(by_line.items()):
        end = lines.start(line) + len(lines.text(line))
        if len(passes) > _FIRST_PASSES + _LAST_PASSES:
            passes = [*passes[:_FIRST_PASSES], "…", *passes[-_LAST_PASSES:]]
        found.append(types.InlayHint(ranges.range(Span(end, end)).end, " → ".join(passes), padding_left=True))
    return found


def _steps_in(document: Document, asker: Document) -> Iterator[TraceStep]:
    checked = asker.checked
    if not checked:
        return
    steps = (step for trace in checked.traces for step in trace.steps)
    if checked.project is None:
        yield from steps if asker is document else ()
    elif document.path and checked.project.texts.get(document.path) == document.text:
        name = checked.project.name_of(document.path)
        yield from (step for step in steps if step.file == name)
