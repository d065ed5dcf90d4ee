"""What Java text seems to do, broken or not: enough to tell problems apart, and a program from a sheet of methods."""

import re
from functools import lru_cache
from typing import NamedTuple

from kc_core.java.survey import NOT_CODE, survey

_METHOD = re.compile(r"(?<![\w$.])([\w$]++)\s*+\([^(){};]*+\)\s*+(?:throws[\w\s,.]*+)?\{")
_NOT_METHODS = frozenset({"if", "for", "while", "switch", "catch", "try", "synchronized", "main"})
_SHORT_TEXT = 5  # characters with the quotes: any problem may have "" or ", "
_INPUT = re.compile(
    r"\bSystem\s*\.\s*(?:in|console)\b|\bIO\s*\.\s*readln\b|\b(?:Scanner|JOptionPane)\b|\bargs\s*\[\s*\w"
)


class Sketch(NamedTuple):
    classes: frozenset[str]
    methods: frozenset[str]  # but for main and constructors
    texts: frozenset[str]  # its string literals
    reads_input: bool
    has_state: bool  # a constructor, or a field that is no constant


@lru_cache(maxsize=4096)
def sketch(code: str) -> Sketch:
    bare = NOT_CODE.sub(" ", code)
    classes, headers = survey(code).classes, frozenset(_METHOD.findall(bare))
    return Sketch(
        classes,
        headers - _NOT_METHODS - classes,
        frozenset(text for text in NOT_CODE.findall(code) if text[0] == '"' and len(text) > _SHORT_TEXT),
        bool(_INPUT.search(bare)),
        bool(classes) and (bool(headers & classes) or _has_variable_field(bare)),
    )


def likeness(one: frozenset[str], other: frozenset[str]) -> float:
    return len(one & other) / len(one | other) if one or other else 0


def _has_variable_field(bare: str) -> bool:
    depth = 0
    for member, end in re.findall(r"([^{};]*+)([{};]|\Z)", bare):
        declared = member.partition("=")[0].split()
        is_field = depth == 1 and len(declared) > 1 and (end == ";" or "=" in member)
        if (
            is_field
            and not {"static", "final"} <= set(declared)
            and not ("final" in declared and declared[-1].isupper())
        ):
            return True
        depth += (end == "{") - (end == "}")
    return False
