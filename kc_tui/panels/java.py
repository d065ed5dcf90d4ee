"""Java in the theme's colours, character for character, so that spans of the source still apply."""

from pygments.lexers.jvm import JavaLexer
from pygments.token import Token
from textual.content import Content, Span

from kc_core.terminal import printable
from kc_tui.text import MUTED

_STYLES = {Token.Keyword: "$primary", Token.Literal: "$success", Token.Comment: f"italic {MUTED}"}
_LONGEST_COLOURED = 20_000  # the lexer is slow on huge input
_LEXER = JavaLexer()


def highlighted(code: str) -> Content:
    spans = [
        Span(start, start + len(token), style)
        for start, kind, token in _LEXER.get_tokens_unprocessed(code[:_LONGEST_COLOURED])
        for family, style in _STYLES.items()
        if kind[: len(family)] == family
    ]
    return Content(printable(code), spans)
