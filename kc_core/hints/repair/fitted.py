"""Operators that read the failure: texts, numbers and prints fitted to what was expected."""

from __future__ import annotations

import re
from collections.abc import Iterator
from difflib import SequenceMatcher, get_close_matches
from itertools import islice, permutations

from kc_core.hints.repair.candidate import Location
from kc_core.hints.repair.idioms import OWN
from kc_core.hints.repair.ingredients import Ingredient
from kc_core.hints.repair.patch import Mutation, Patch
from kc_core.hints.repair.substitutions import gaps, inserting, replacements
from kc_core.java.edits import TextEdit, words
from kc_core.java.layout import extend_expression, is_statement
from kc_core.java.literals import quoted
from kc_core.java.syntax import Node
from kc_core.java.types import NUMERIC, STRING, unboxed
from kc_core.problems.case import Result
from kc_core.problems.console.sessions import ConsoleCase

_NUMBER = re.compile(r"-?\d{1,15}(?:\.\d{1,17})?")
_PIECE = re.compile(r"\w+|\s+|.")
_NOT_TEXT = re.compile(r"(%[-,+0 ]*\d*(?:\.\d+)?[a-z%]|\\.)")  # in a string literal: a format or an escape
_FORMAT = re.compile(r"%([-,+0 ]*\d*)(?:\.\d+)?[dfs]")
_LONGEST_COMPARED = 300  # characters
_MOST_WORDS = 4
_MOST_PRINTS = 12


def fitted_literals(location: Location) -> Iterator[Patch]:
    node, failure = location.node, location.candidate.failure
    texts = _texts(node.text[1:-1], failure) if location.type is STRING else _numbers(node.text, failure)
    fitted = [
        Ingredient(text, len(words(text)), OWN) for text in dict.fromkeys(texts) if not _writes_in_data(location, text)
    ]
    kind = "text" if location.type is STRING else "number"
    patches = list(replacements(location, fitted, range(1, 4), kind))
    if kind == "text" and not patches and fitted and fitted[0].text != node.text:
        patches = _anew(location, Mutation(node, (TextEdit(node.span, fitted[0].text),), kind))
    return iter(patches)


def missing_texts(location: Location) -> Iterator[Patch]:
    """A string with the words that its result lacks at the start or the end."""
    node, failure = location.node, location.candidate.failure
    before, found, after = failure.expected.partition(failure.got or "\n")
    for text, is_first in ((before, True), (after, False)) if found else ():
        literal = quoted(text, '"')
        if text and not _writes_in_data(location, literal):
            yield from location.candidate.attempts(
                [Mutation(node, extend_expression(node, "+", literal, is_first), "text")]
            )


def missing_prints(location: Location) -> Iterator[Patch]:
    """The expected line, with variables in place of its numbers or of one of its words."""
    expected = location.candidate.failure.expected.strip()
    numbers = [name for name, java_type in reversed(location.scope.variables) if unboxed(java_type) in NUMERIC]
    others = [
        name for name, java_type in reversed(location.scope.variables) if name not in numbers and not java_type.is_array
    ]
    fixed = _NUMBER.split(expected)
    forms = [_joined(fixed, names) for names in islice(permutations(numbers, len(fixed) - 1), _MOST_PRINTS)]
    forms += [quoted(expected, '"'), *others]
    forms += [_joined([expected.rpartition(" ")[0] + " ", ""], (name,)) for name in others if " " in expected]
    prints = (f"System.out.println({form});" for form in dict.fromkeys(forms) if not _writes_in_data(location, form))
    # Of places that would do equally, the student would write it at the outermost.
    rarity = OWN * sum(map(is_statement, location.node.ancestors())) / 2
    patches = list(inserting(location, [Ingredient(text, len(words(text)), rarity) for text in prints], "print"))
    if not patches and len(fixed) == 1 and not _writes_in_data(location, forms[0]):
        plain = f"System.out.println({forms[0]});"
        patches = [
            p for gap in gaps(location) for p in _anew(location, Mutation(location.node, gap.edits(plain), "print"))
        ]
    return iter(patches)


def _writes_in_data(location: Location, code: str) -> bool:
    """Whether the code's texts spell out something typed, or a number that only a few cases vouch for."""
    if _is_compared(location.node):
        return False
    case = location.context.cases[min(location.candidate.failing)]
    typed = re.findall(r"\w+", case.session.typed) if isinstance(case, ConsoleCase) else []
    old, new = (
        set(re.findall(r"\w+", _NOT_TEXT.sub(" ", " ".join(word for word in words(each) if word[0] == '"'))))
        for each in (location.node.text if location.type else "", code)
    )
    return any(not _is_fixed_number(location, word) if word.isdecimal() else word in typed for word in new - old)


def _is_fixed_number(location: Location, digits: str) -> bool:
    """A number belongs in a text only if every session that gets there prints it."""
    reaching = location.failing + location.passing if location.type else location.failing
    cases = (location.context.cases[number] for number in reaching)
    printed = (case.session.printed for case in cases if isinstance(case, ConsoleCase))
    return not location.context.is_weak and all(digits in re.findall(r"\d+", text) for text in printed)


def _is_compared(node: Node) -> bool:
    """A command that the program looks for is rightly something typed."""
    name = node.parent and node.parent.parent and node.parent.parent.get("name")
    return bool(name and name.text.startswith("equals"))


def _anew(location: Location, mutation: Mutation) -> list[Patch]:
    """A session's verdict depends on which words the program has in its literals, and a hole does not change those."""
    patch = location.candidate.attempt_anew(mutation) if location.candidate.unit.is_whole else None
    return [patch] if patch else []


def _texts(content: str, failure: Result) -> Iterator[str]:
    """Other string literals for one that has this content."""
    got, expected = failure.got[:_LONGEST_COMPARED], failure.expected[:_LONGEST_COMPARED]
    parts = _NOT_TEXT.split(content)
    for takes_neighbours in (False, True):
        aligned = (part if n % 2 else _aligned(part, got, expected, takes_neighbours) for n, part in enumerate(parts))
        yield f'"{"".join(aligned)}"'
    decimals = {len(number.partition(".")[2]) for number in _NUMBER.findall(expected)}
    for found in _FORMAT.finditer(content):
        for ending in (*(f".{count}f" for count in sorted(decimals)), ".2f", "d", "s"):
            yield f'"{content[: found.start()]}%{found[1]}{ending}{content[found.end() :]}"'
    if content.isalnum():  # a command, perhaps misspelt
        said = list(dict.fromkeys(re.findall(r"\w+", failure.describe())))
        yield from (f'"{word}"' for word in get_close_matches(content, said, _MOST_WORDS, 0.5))
        yield from (f'"{content.lower()}"', f'"{content.capitalize()}"')
    yield from (f'"{content} "', f'" {content}"', f'"{content.strip()}"')
    if _FORMAT.search(content):
        yield f'"{content}%n"'


def _aligned(part: str, got: str, expected: str, takes_neighbours: bool) -> str:
    """What stands in the expected text where `part` stands in the wrong one, escaped for a literal."""
    core = part.strip() or part
    start = got.find(core)
    if not core or start < 0 or not expected:
        return part
    end, old, new = start + len(core), _PIECE.findall(got), _PIECE.findall(expected)
    result, at = "", 0
    for kind, a, b, c, d in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        before, after = "".join(old[a:b]), "".join(new[c:d])
        first, last = at, at + len(before)
        if kind == "equal":
            result += got[max(first, start) : min(last, end)]
        elif (first < end and start < last) or start < first < end or (takes_neighbours and first in (start, end)):
            result += after
        at = last
    return part.replace(core, quoted(result, '"')[1:-1], 1)


def _numbers(literal: str, failure: Result) -> Iterator[str]:
    """The number moved or scaled by as much as a result is off, and the numbers of the example itself."""
    if not _NUMBER.fullmatch(literal):
        return
    own, values = float(literal), list[float]()
    for got, expected in zip(*(map(float, _NUMBER.findall(t)) for t in (failure.got, failure.expected)), strict=False):
        if got != expected:
            values += own + expected - got, own - expected + got
            values += (own * expected / got, own * got / expected) if got and expected else ()
    said = sorted(set(map(float, _NUMBER.findall(failure.describe()))), key=lambda number: abs(number - own))
    values += (number + by for number in said[:2] for by in (0, 1, -1))
    for value in values:
        if abs(value - round(value, 3)) < 1e-9 and abs(value) < 2**31:
            yield str(round(value, 3)) if "." in literal or value % 1 else str(int(value))


def _joined(fixed: list[str], names: tuple[str, ...]) -> str:
    """Texts with a name between each two, as one Java expression."""
    parts = [quoted(fixed[0], '"')] if fixed[0] else []
    for name, text in zip(names, fixed[1:], strict=True):
        parts += [name, quoted(text, '"')] if text else [name]
    return " + ".join(parts) or '""'
