"""What pointing at code shows: the story of a hint, the state of a method, or the KC that working code shows."""

from lsprotocol import types

from kc_core.hints.results import Hint, MethodReport
from kc_core.java.syntax import Span
from kc_core.model.manifest import Depth
from kc_lsp.documents import Checked
from kc_lsp.lenses import state_line
from kc_lsp.markup import Page


def hover(checked: Checked, position: types.Position, markdown: bool) -> types.Hover | None:
    page = Page(markdown)
    span = _describe(checked, checked.ranges.offset(position), page)
    return types.Hover(page.content(), checked.ranges.range(span)) if span else None


def _describe(checked: Checked, offset: int, page: Page) -> Span | None:
    here = Span(offset, offset)
    if not checked.loaded:
        return None
    for hint in checked.hints:
        if hint.span.contains(here):
            method = next(method for method in checked.analysis.methods if hint in method.hints)
            _describe_hint(hint, method, checked.loaded.depth, page)
            return hint.span
    for method in checked.analysis.methods:
        if method.name_span.contains(here):
            page.paragraph(state_line(checked, method))
            return method.name_span
        if method.span.contains(here) and (found := checked.loaded.hover_hinter.kc_at(checked.ranges.text, offset)):
            span, kc = found
            page.paragraph(kc.description, lead=f"{kc.name}:")
            return span
    return None


def _describe_hint(hint: Hint, method: MethodReport, depth: Depth, page: Page) -> None:
    page.paragraph(hint.kc.description, lead=f"{hint.kc.name}:")
    if hint.example:
        page.quote("What goes wrong:", hint.example)
    if hint.pattern and hint.pattern_source != "kc":  # that one is from other code, like the worked example
        page.paragraph("A pattern to try:")
        page.java(hint.pattern)
    # A worked example shows the pattern, and one from the same problem could be the answer.
    worked = next((example for example in hint.kc.examples if example.problem != method.problem), None)
    if worked and depth.allows(Depth.PATTERN):
        page.paragraph(f"The same idea in another problem, {worked.problem}:")
        page.java(worked.code)
