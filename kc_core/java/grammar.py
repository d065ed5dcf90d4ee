"""Runs tree-sitter's Java grammar, which stops at Java 21 and has gaps.

What it cannot read is shown to it as something of the same length that it can. Nodes take their text from the original.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import accumulate

import tree_sitter
import tree_sitter_java

LANGUAGE = tree_sitter.Language(tree_sitter_java.language())

_LONE_RETURN = re.compile(r"\r(?!\n)")
_DISGUISES: list[tuple[re.Pattern[str], Callable[[str], str]]] = [
    (re.compile(r"(?<=[0-9a-fA-F])__+(?=[0-9a-fA-F])|(?<=\b0)_(?=\d)"), lambda text: "0" * len(text)),  # 9__000
    (re.compile(r"(?<![\w.])0(?=\d+\.)"), lambda text: "1"),  # 08.5
    (re.compile(r"\\(?=u+[0-9a-fA-F]{4})"), lambda text: "_"),  # an escape in a name
    (re.compile(r"\bcase\s+final\b"), lambda text: text.replace("final", "     ")),
    (re.compile(r"\bimport\s+module\b(?!\.)"), lambda text: text.replace("module", "static")),
    (re.compile(r"(?<![\w$.])(?:super|this)(?=\s*\()"), lambda text: "$" + text[1:]),  # after other statements
    (re.compile(r"\b(?:case|instanceof)\s+[A-Z][\w.]*\("), lambda text: text.replace(".", "$")),  # Shape.Dot(int x)
    (re.compile(r"(?<= _)(?:, *[\w.]+ _)+(?= *(?:->|:|when\b))"), lambda text: " " * len(text)),  # case A _, B _
]


def concrete_tree(text: str) -> tuple[tree_sitter.Node, Callable[[int], int]]:
    """tree-sitter's own tree, and the map from its byte offsets to string offsets."""
    plain = _with_plain_spaces(text)
    root, encoded = parse_exactly(plain)
    if root.has_error and (other := disguised(text)) != plain:
        root, encoded = parse_exactly(other)
    if len(encoded) == len(text):
        return root, int
    starts_character = (byte & 0xC0 != 0x80 for byte in encoded)
    return root, list(accumulate(starts_character, initial=0)).__getitem__


def parse_exactly(text: str) -> tuple[tree_sitter.Node, bytes]:
    encoded = text.encode("utf-8", "replace")
    return tree_sitter.Parser(LANGUAGE).parse(encoded).root_node, encoded


def disguised(text: str) -> str:
    text = _with_plain_spaces(text)
    for pattern, disguise in _DISGUISES:
        text = pattern.sub(lambda match, disguise=disguise: disguise(match[0]), text)  # type: ignore[misc]
    return text


def _with_plain_spaces(text: str) -> str:
    """The grammar ends a comment only at a line feed. A byte order mark and DOS's end-of-file mark are no code."""
    return _LONE_RETURN.sub("\n", text).replace("\ufeff", " ").replace("\x1a", " ")
