"""Strings to try solutions on: the code's own literals, near misses of them, and plain words."""

from random import Random

from kc_core.course.constants import Constants

CASE_CALLS = frozenset({"toLowerCase", "toUpperCase", "equalsIgnoreCase", "isUpperCase", "isLowerCase"})
DIGIT_CALLS = frozenset({"isDigit", "parseInt", "getNumericValue", "isLetter", "isLetterOrDigit"})
SPACE_CALLS = frozenset({"split", "trim", "strip", "isWhitespace", "isLetter", "isLetterOrDigit"})

_WORDS = ("cat", "dog", "sun", "hi", "tree", "apple", "noon", "java", "a", "go", "level", "banana", "moon", "is")
_LONGEST = 28


class TextMaker:
    def __init__(self, constants: Constants, random: Random) -> None:
        self._random = random
        self._literals = constants.texts
        self._minds_case = bool(constants.calls & CASE_CALLS)
        self._extras = ["1", "2", "7", "0"] * bool(constants.calls & DIGIT_CALLS)
        self._has_words = bool(constants.calls & SPACE_CALLS) or " " in self._literals
        self._extras += [" "] * self._has_words
        self._pieces: list[str] = []
        self._words: list[str] = []

    def begin(self) -> None:
        """Choose the few pieces from which the next input's strings are all made."""
        random = self._random
        letters = random.sample("abc" if random.random() < 0.6 else "abcdefghijklmnopqrstuvwxyz", random.randint(1, 3))
        self._words = random.sample(_WORDS, random.randint(2, 5))
        self._pieces = letters + random.sample(self._words, random.random() < 0.25)
        if self._literals:
            chosen = random.choices(self._literals, k=random.randint(1, 4))
            chosen += [self._near_miss(random.choice(chosen)) for _ in range(random.choice((0, 0, 1, 2)))]
            self._pieces = chosen + self._pieces[-random.randint(1, 3) :] * (random.random() < 0.85)
        if self._extras and random.random() < 0.6:
            self._pieces = self._pieces * (random.random() < 0.7) + random.choices(self._extras, k=2)

    def character(self) -> str:
        return self._cased(self._random.choice(self._random.choice(self._pieces) or "a"))

    def word(self) -> str:
        """An element of an array or list."""
        return self._cased(self._random.choice(self._words + self._pieces * bool(self._literals)))

    def text(self) -> str:
        random = self._random
        style = random.random()
        if style < 0.35 and self._has_words:
            return self._cased(" ".join(random.choices(self._words, k=random.randint(1, 4))))
        if style > 0.9 or (style > 0.75 and not self._literals):
            return self._cased(random.choice(self._words))
        text = "".join(random.choices(self._pieces, k=random.choice((0, 1, 2, 2, 3, 3, 3, 4, 4, 5, 5, 6, 7, 9))))
        if random.random() < 0.08:
            text = text[:4] + text[:4][::-1][random.randint(0, 1) :]
        return self._cased(text[:_LONGEST])

    def related(self, other: str) -> str:
        """A second argument that overlaps the first."""
        random = self._random
        cut, extra = random.randint(0, len(other)), self.text()[: random.randint(1, 3)]
        parts = other[cut:], other[:cut], other[cut // 2 : cut], other, other[::-1], self.varied(other)
        return self._cased(random.choice((*parts, extra + other, other + extra, extra + other + extra)))

    def varied(self, text: str) -> str:
        random = self._random
        at, piece = random.randint(0, len(text)), random.choice(self._pieces)
        head, tail = text[:at], text[at:]
        changes = head + piece + tail, head + piece + tail[1:], head + tail[1:], text + piece, piece + text, head + text
        return self._cased(random.choice((*changes, tail + head)))[:_LONGEST]

    def _near_miss(self, literal: str) -> str:
        at = self._random.randrange(len(literal))
        return self._random.choice((literal[:-1], literal[1:], literal[at], literal[:at] + "a" + literal[at + 1 :]))

    def _cased(self, text: str) -> str:
        random = self._random
        if random.random() > (0.4 if self._minds_case else 0.03):
            return text
        mixed = "".join(random.choice((letter, letter.swapcase())) for letter in text)
        return random.choice((text.capitalize(), text.capitalize(), text.upper(), mixed))
