"""Finds where a file stops being Java, and says why.

tree-sitter's tree shows how it recovered, which may be far from the fault. Its log shows the first token that no
program could go on with, which is also where javac stops.
"""

from __future__ import annotations

import re

import tree_sitter

from kc_core.java.errors import CompileError, error_at
from kc_core.java.grammar import LANGUAGE, disguised, parse_exactly
from kc_core.java.syntax import KEYWORDS, Node, Span

_TOKEN = re.compile(
    r"""(?P<comment>//[^\n]*|/\*.*?\*/)|(?P<unclosed_comment>/\*)
    |\"\"\"(?:\\.|[^\\])*?\"\"\"|"(?:\\.|[^"\\\n])*"|(?P<unclosed_string>")
    |'(?:\\.|[^'\\\n])*'|(?P<unclosed_character>')
    |[\w$]+|&&|\|\||\+\+|--|->|::|[-+*/%<>=!&|^]=|[-+*/%<>=!&|^~?:;,.@(){}\[\]]|(?P<illegal_character>[^ \t\r\n\f])""",
    re.S | re.X,
)
_POSITION = re.compile(r"row:(\d+), col:(\d+)")
_OFTEN_MISSING = (";", ")", "]", "(", "{", "}", ",")
_ENDS_A_VALUE = re.compile(r"""[\w$"')\]]$|\+\+|--""")


def first_syntax_error(tree: Node) -> CompileError:
    """For the tree of a file that is broken."""
    span, kind, words = _find(disguised(tree.text))
    return error_at(Span(span.start + tree.start, span.end + tree.start), kind, *words)


def _find(text: str) -> tuple[Span, str, tuple[str, ...]]:
    stop = _stop(text)
    previous = None
    for token in _TOKEN.finditer(text):
        if token.lastgroup == "comment":
            continue
        if token.lastgroup:
            return (
                Span(*token.span()),
                token.lastgroup.replace("_", "-"),
                (ascii(token[0])[1:-1] if token[0].isspace() else token[0],),
            )
        if token.end() > stop:
            return _explain(text, previous or token, token)
        previous = token
    last = Span(*previous.span()) if previous else Span(0, 0)
    return (last, "unclosed-brace", ()) if previous and previous[0] in ";{}" else (last, "missing-token", (";",))


def _stop(text: str) -> int:
    """The offset up to which the parser can read."""
    latest, furthest, has_stopped = "", (0, 0), False

    def log(_: tree_sitter.LogType, message: str) -> None:
        nonlocal latest, furthest, has_stopped
        if has_stopped:
            return
        if message.startswith("process"):
            latest = message
        elif message.startswith("detect_error") and (match := _POSITION.search(latest)):
            furthest = max(furthest, (int(match[1]), int(match[2])))
        else:
            has_stopped = message.startswith(("resume", "skip_unrecognized"))

    encoded = text.encode("utf-8", "replace")
    tree_sitter.Parser(LANGUAGE, logger=log).parse(encoded)
    if match := _POSITION.search(latest):
        furthest = max(furthest, (int(match[1]), int(match[2])))
    row, column = furthest
    start = sum(len(line) + 1 for line in encoded.split(b"\n")[:row])
    return len(encoded[: start + column].decode("utf-8", "ignore"))


def _explain(text: str, previous: re.Match[str], token: re.Match[str]) -> tuple[Span, str, tuple[str, ...]]:
    """As javac does, this puts what is missing after the token before, and what cannot start anything at itself."""
    before, here = Span(*previous.span()), Span(*token.span())
    is_new_line = "\n" in text[before.end : here.start]
    follows_value = bool(_ENDS_A_VALUE.search(previous[0]))
    if previous[0] == "else" and token[0] != "if":
        return here, "unexpected-token", (token[0],)
    if token[0] == "=" and (previous[0] == ")" or previous[0][0] in "\"'0123456789"):
        return here, "assignment-to-value", ()
    if follows_value or previous[0] == ".":
        for missing in _OFTEN_MISSING:
            if not parse_exactly(text[: before.end] + missing + text[before.end :])[0].has_error:
                return before, "missing-token", (missing,)
        if is_new_line:
            if follows_value and previous[0] not in KEYWORDS and token[0] != "{":
                return before, "missing-token", (";",)
            return before, "unfinished", (previous[0],)
    if token[0] == "}" and not parse_exactly(text[: here.start] + text[here.end :])[0].has_error:
        return here, "extra-brace", ()
    if previous[0] == "}" and not parse_exactly(text[: before.end] + ";" + text[before.end :])[0].has_error:
        return before, "missing-token", (";",)
    line_start = text.rfind("\n", 0, here.start) + 1
    if token[0] == "(" and not parse_exactly(text[:line_start] + "}" + text[line_start:])[0].has_error:
        return here, "method-in-method", ()
    return here, "unexpected-token", (token[0],)
