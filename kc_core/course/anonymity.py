"""Takes students' names and ids out of their code before anything learns from it, so that no model can hold one."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from kc_core.exports.people import name_forms
from kc_core.exports.submissions import Export, Person, Submission
from kc_core.java.grammar import LANGUAGE
from kc_core.java.libraries import is_library_name

SHORTEST_NAME = 3  # letters
SHORTEST_INSIDE = 6  # a shorter name inside a longer word is chance
SHORTEST_NUMBER = 5  # digits
FEWEST_SHARING = 5  # students, for a name such as Price or May to count as the assignment's own word

_TOKEN = re.compile(
    r"""//[^\r\n]*|/\*.*?\*/|(?P<text>\"{3}.*?\"{3}|"(?:\\.|[^"\\\n])*")|'(?:\\.|[^'\\\n])*'|(?P<code>\w+)""", re.S
)
_ESCAPE_OR_WORD = re.compile(r"\\.|%[a-zA-Z]|(\w+)")
_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^\W\d_]+")


def anonymised(export: Export) -> Export:
    """Each word that holds a name or id becomes one that only its writer uses. Variables keep their meaning."""
    names = _Names(export)
    numbers = {student: at for at, student in enumerate(dict.fromkeys(each.student for each in export.submissions))}
    given = _given_words(export.submissions, names)

    def cleaned(submission: Submission) -> Submission:
        stand_ins: dict[str, str] = {}

        def word(text: str) -> str:
            if not names.held_by(text) or (submission.problem, text) in given:
                return text
            if text.isdigit():
                return str(numbers[submission.student])
            return stand_ins.setdefault(
                text, f"{'X' if text[0].isupper() else 'x'}{numbers[submission.student]}_{len(stand_ins)}"
            )

        def token(match: re.Match[str]) -> str:
            if match["text"]:
                return _ESCAPE_OR_WORD.sub(lambda part: word(part[1]) if part[1] else part[0], match[0])
            return word(match[0]) if match["code"] and not _is_javas(match[0]) else match[0]

        def clean(code: str) -> str:
            return _TOKEN.sub(token, code) if any(map(names.held_by, _words(code))) else code

        return replace(
            submission,
            problem=re.sub(
                r"\w+", lambda m: "student" if word(m[0]) != m[0] and names.is_sure(m[0]) else m[0], submission.problem
            ),
            code=clean(submission.code),
            files=tuple((clean(name), clean(text)) for name, text in submission.files),
            starter=tuple(map(clean, submission.starter)),
        )

    return replace(export, submissions=tuple(map(cleaned, export.submissions)))


class _Names:
    def __init__(self, export: Export) -> None:
        people = {each.student: Person() for each in export.submissions} | export.people
        self._names = {name for key, person in people.items() for name in _names_of(key, person)}
        self._lengths = sorted({len(name) for name in self._names if len(name) >= SHORTEST_INSIDE})
        self.held_by = cache(self._held_by)

    def is_sure(self, word: str) -> bool:
        """Whether the word holds a name too long to be there by chance."""
        plain = _plain(word).casefold().replace("_", "")
        return any(plain[at : at + n] in self._names for n in self._lengths for at in range(len(plain) - n + 1))

    def _held_by(self, word: str) -> bool:
        if word.isdigit():
            return word in self._names
        parts = (part.casefold() for part in (word, *_PART.findall(_plain(word))))
        return not self._names.isdisjoint(parts) or self.is_sure(word)


def _names_of(key: str, person: Person) -> Iterator[str]:
    for name in name_forms(person) | name_forms(Person(key)):
        if len(name) >= (SHORTEST_NUMBER if name.isdigit() else SHORTEST_NAME):
            yield name


def _given_words(submissions: Sequence[Submission], names: _Names) -> set[tuple[str, str]]:
    """Words that most students wrote in a problem come from its statement, and tell nothing about anyone."""
    written: dict[tuple[str, str], set[str]] = {}
    for each in submissions:
        code = "\n".join([each.code, *(text for _, text in each.files)])
        written.setdefault((each.problem, each.student), set()).update(filter(names.held_by, _words(code)))
    students = Counter(problem for problem, _ in written)
    writers = Counter((problem, word) for (problem, _), words in written.items() for word in words)
    return {key for key, count in writers.items() if count >= FEWEST_SHARING and 2 * count > students[key[0]]}


def _words(code: str) -> set[str]:
    return set(_ESCAPE_OR_WORD.findall(code)) | set(re.findall(r"\w+", code))


def _plain(text: str) -> str:
    """Without accents, which students leave out of identifiers."""
    return "".join(letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter))


def _is_javas(word: str) -> bool:
    return LANGUAGE.id_for_node_kind(word, False) is not None or is_library_name(word)
