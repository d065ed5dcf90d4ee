"""Which parts of a console program's output count: what was computed does, and how it was asked for does not."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

import msgspec

from kc_core.problems.console.output import Line, is_number, is_word, literal_tokens, same_number, tokens_of

_ALIKE = 0.6  # the share of words that a line has in common with a line of results, from which it is one


class Wording(msgspec.Struct, frozen=True, dict=True, omit_defaults=True):
    """What a problem's solutions agree on about their lines of results. Words are in lower case."""

    templates: tuple[str, ...] = ()  # the fixed words of each kind of line
    optional: tuple[str, ...] = ()  # those of them that a right program may leave out or put otherwise
    drawn: str = ""  # the symbols that drawings are made of
    is_exact: bool = False  # letter case, punctuation and the spelling of numbers count
    allows_remarks: bool = False  # some solution prints values on lines of its own

    @cached_property
    def fixed(self) -> frozenset[str]:
        return frozenset(word for template in self.templates for word in template.split())

    def is_value(self, token: str) -> bool:
        """Whether a token of the expected results was computed."""
        if is_word(token):
            return token.lower() not in self.fixed
        return is_number(token) or not token.strip(self.drawn + " ")

    def required(self, line: str) -> list[str]:
        return [token for token in tokens_of(line) if self._counts(token)]

    def matches(self, expected: str, got: str) -> bool:
        if expected == got:
            return True
        if is_number(expected):
            is_spelt_alike = ("." in expected) == ("." in got) or not self.is_exact
            return is_number(got) and is_spelt_alike and same_number(expected, got)
        return not self.is_exact and expected.lower() == got.lower() and got.lower() in self.fixed

    def is_found(self, required: Iterable[str], lines: Iterable[Line]) -> bool:
        """Whether the tokens come in this order, whatever stands between them."""
        tokens = (token for line in lines for token in tokens_of(line.text))
        return all(any(self.matches(expected, got) for got in tokens) for expected in required)

    def template_of(self, words: Iterable[str]) -> str | None:
        """The kind of result that a line with these fixed words is, if any, told by the words that count."""
        own = set(words)
        likeness = {text: len(own & other) / len(own | other) for text, other in self._word_sets.items()}
        best = max(likeness, key=likeness.__getitem__, default=None)
        if best is None or likeness[best] < _ALIKE:
            return None
        return " ".join(word for word in best.split() if word not in self.optional)

    @cached_property
    def _word_sets(self) -> dict[str, frozenset[str]]:
        return {template: frozenset(template.split()) for template in self.templates if template}

    def _counts(self, token: str) -> bool:
        if is_word(token):
            return token.lower() not in self.optional
        return self.is_value(token) or (self.is_exact and len(token) == 1)


class Expected:
    """One session's results, ready to be compared with."""

    def __init__(self, wording: Wording, printed: str, typed: str) -> None:
        self.wording = wording
        self.lines = printed.splitlines()
        self.required = [token for line in self.lines for token in wording.required(line)]
        self._typed = frozenset(token for line in typed.splitlines() if line.strip() for token in tokens_of(line))
        counts = [sum(map(wording.is_value, tokens_of(line))) for line in self.lines]
        self._values = sum(counts)
        self._lines_with_values = sum(map(bool, counts))
        words = ([token.lower() for token in tokens_of(line) if token.lower() in wording.fixed] for line in self.lines)
        self._templates = Counter(map(wording.template_of, words))

    def is_found_in(self, lines: Sequence[Line]) -> bool:
        return self.wording.is_found(self.required, lines)

    def surplus(self, lines: Sequence[Line], literals: frozenset[str]) -> Line | None:
        """The line at which there are more results than expected. `literals` are the program's fixed words."""
        templates: Counter[str] = Counter()
        values = computed = lines_with_values = 0
        for line in lines:
            if is_prompt(line):
                continue
            words, found = split_line(line, literals, self.wording.drawn)
            template = self.wording.template_of(words) if words else None
            if template:
                templates[template] += 1
                if templates[template] > self._templates[template]:
                    return line
            elif words and template is None and self.wording.allows_remarks:
                continue
            values += len(found)
            fresh = sum(not (words and value in self._typed) for value in found)  # a sentence may repeat the input
            computed += fresh
            lines_with_values += bool(fresh or (found and template is None))
            if values > self._values and (computed > self._values or lines_with_values > self._lines_with_values):
                return line
        return None


def is_prompt(line: Line) -> bool:
    """As far as one run shows."""
    return line.is_question or (line.is_before_input and line.is_literal)


def split_line(line: Line, literals: frozenset[str], drawn: str) -> tuple[list[str], list[str]]:
    """Its fixed words, in lower case, and the values that the program computed."""
    words, values = [], []
    for token in tokens_of(line.text):
        if is_word(token):
            if token.lower() in literals:
                words.append(token.lower())
            else:
                values.append(token)
        elif is_number(token):
            if not any(token in literal_tokens(node) for node in line.nodes):
                values.append(token)
        elif not token.strip(drawn + " "):
            values.append(token)
    return words, values
