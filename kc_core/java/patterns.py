"""Patterns: code with its variables renamed by role and order, so that different students' code compares equal.

`$p0` is the method's first parameter, `$index_0` a for loop's counter, `$int_0` or `$String_1` another variable
of that type, and `$call_0` a helper method. Operators, literals and library calls stay.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from kc_core.java.syntax import Node
from kc_core.java.units import Unit, Variable

MAX_STORED_TOKENS = 30
MIN_STORED_STUDENTS = 3
PLACEHOLDER = re.compile(r"""("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|(\$\w+)""")

_READABLE = {
    "index": "ijk",
    "int": ("n", "m", "k"),
    "double": "xyz",
    "boolean": ("flag", "found", "done"),
    "char": ("ch", "other"),
    "String": ("text", "part", "rest"),
    "StringBuilder": ("builder",),
    "call": ("helper",),
}
_NO_SPACE_BEFORE = frozenset({")", "]", "[", ";", ",", "."})
_NO_SPACE_AFTER = frozenset({"(", "[", "."})
_TIGHT_PARENTS = frozenset({"unary_expression", "update_expression", "type_arguments"})


def kind_of(variable: Variable) -> str:
    """The word in a variable's placeholder."""
    return "index" if variable.role == "index" else type_word(variable.type)


def type_word(java_type: str) -> str:
    return re.sub(r"[\W_]", "", java_type.replace("[]", "Array"))


def pattern_of(node: Node, unit: Unit, names: dict[str, str] | None = None) -> str:
    return join_tokens(*zip(*pattern_tokens(node, unit, names), strict=True))


def pattern_tokens(node: Node, unit: Unit, names: dict[str, str] | None = None) -> list[tuple[Node, str]]:
    """Each token of `node` with its spelling in the pattern. Patterns that share `names` share placeholders."""
    names = {} if names is None else names
    spelled = []
    for token in node.tokens():
        word = token.text
        if token.kind == "identifier":
            variable = unit.variables.get(token)
            if variable and variable.role == "parameter" and word in unit.parameter_names:
                word = f"$p{unit.parameter_names.index(word)}"
            elif variable or _names_helper(token, unit):
                prefix = f"${kind_of(variable) if variable else 'call'}_"
                if prefix + word not in names:
                    names[prefix + word] = f"{prefix}{sum(name.startswith(prefix) for name in names)}"
                word = names[prefix + word]
        spelled.append((token, word))
    return spelled


def join_tokens(tokens: Sequence[Node], words: Sequence[str]) -> str:
    """The words on one line, spaced as Java is usually written."""
    parts = [words[0]]
    for before, token, word in zip(tokens, tokens[1:], words[1:], strict=False):
        parts.append(word if _touches(before, token) else " " + word)
    return "".join(parts)


def one_line(node: Node) -> str:
    """The node's own code without comments or line breaks."""
    tokens = node.tokens()
    return join_tokens(tokens, [token.text for token in tokens])


def placeholders(pattern: str) -> list[str]:
    """The pattern's distinct placeholders in order of first use."""
    return list(dict.fromkeys(match[2] for match in PLACEHOLDER.finditer(pattern) if match[2]))


def fill(pattern: str, names: Mapping[str, str]) -> str:
    return PLACEHOLDER.sub(lambda match: match[1] or names.get(match[2], match[2]), pattern)


def readable(pattern: str, parameter_names: Sequence[str] = (), known: Mapping[str, str] | None = None) -> str:
    """The pattern as ordinary Java, with the given parameter names, those `known`, and plain names for the rest."""
    names = {f"$p{position}": name for position, name in enumerate(parameter_names)} | dict(known or {})
    for placeholder in placeholders(pattern):
        if placeholder not in names:
            kind = placeholder[1:].rpartition("_")[0]
            usual = _READABLE.get(kind, ("items",) if "Array" in kind or "List" in kind else "abcd")
            spare = (f"{usual[0]}{number}" for number in range(2, len(names) + 3))
            names[placeholder] = next(name for name in (*usual, *spare) if name not in names.values())
    return fill(pattern, names)


def may_store(node: Node) -> bool:
    """Whether a model may hold this node's pattern, once enough students wrote it: short, and not a whole body."""
    size = len(node.tokens())
    method = next((above for above in (node, *node.ancestors()) if above.kind == "method_declaration"), None)
    if size > MAX_STORED_TOKENS or node is method:
        return False
    body = method.get("body") if method else None
    if body is None:
        return True
    # `return x;` is the whole body, and so in effect is its `x`.
    rest = (token.kind for token in body.tokens() if not node.span.contains(token.span))
    return any(kind not in ("{", "}", "(", ")", "return", ";") for kind in rest)


def _names_helper(token: Node, unit: Unit) -> bool:
    parent = token.parent
    if token.field != "name" or parent is None:
        return False
    receiver = parent.get("object")
    return receiver is None or receiver.text in ("this", unit.owner)


def _touches(before: Node, token: Node) -> bool:
    if token.kind in _NO_SPACE_BEFORE or before.kind in _NO_SPACE_AFTER:
        return True
    assert before.parent and token.parent
    if token.kind == "(" and token.parent.kind in ("argument_list", "formal_parameters"):
        return True
    if not before.is_named and before.parent.kind in _TIGHT_PARENTS and before is before.parent.children[0]:
        return not (before.kind in "+-" and token.kind[0] == before.kind)
    if token.parent.kind == "type_arguments":
        return not token.is_named
    return token.kind in ("++", "--") and token is not token.parent.children[0]
