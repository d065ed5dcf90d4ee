"""What pointing at code shows: the state of a method, or the KC of a hint or of working code.

Editors show a hint's own message beside this, so none of that is said again.
"""

from lsprotocol import types

from kc_core.java.syntax import Span
from kc_core.model.kcs import KnowledgeComponent
from kc_lsp.documents import Checked
from kc_lsp.lenses import state_line
from kc_lsp.markup import paragraph


def hover(checked: Checked, position: types.Position, markdown: bool) -> types.Hover | None:
    offset = checked.ranges.offset(position)
    here = Span(offset, offset)

    def about(span: Span, kc: KnowledgeComponent) -> types.Hover:
        return types.Hover(paragraph(kc.description, markdown, f"{kc.skill}:"), checked.ranges.range(span))

    for hint in checked.hints:
        if hint.span.contains(here):
            return about(hint.span, hint.kc) if hint.is_sure else None
    for method in checked.analysis.methods:
        if method.name_span.contains(here):
            return types.Hover(paragraph(state_line(checked, method), markdown), checked.ranges.range(method.name_span))
    if checked.loaded and any(method.span.contains(here) for method in checked.analysis.methods):
        found = checked.loaded.hover_hinter.kc_at(checked.ranges.text, offset)
        return about(*found) if found else None
    return None
