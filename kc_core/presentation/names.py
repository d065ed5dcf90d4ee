"""Finds students' names and ids in any text: in `Ann Reed`, `AnnReed_Sum.java`, `package areed` and "by ANN"."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from kc_core.exports.people import name_forms
from kc_core.exports.records import squashed
from kc_core.exports.submissions import Export, Person
from kc_core.java.survey import NOT_CODE

MASK = "·"
_RUN = re.compile(r"\d+|[^\W\d_]+")
_CAMEL = re.compile(r"A+(?=Aa)|A*a+|A+")
_LONGEST_RUN = 8  # words that can make up one name or address
_GAP = re.compile(r"[ _.,@'\u2019-]{0,2}")  # between them, as in "Reed, Ann"
_FOUND_ANYWHERE = 7  # letters: a name so long is not part of another word by chance
_SHORTEST_NUMBER = 4  # digits: a shorter id cannot be told from a constant
_COMMON_FROM = 3  # other students whose code uses a word, which makes it the course's and not one student's
_JAVA = "do if int for new try long case char else main math list string class short final public return print true"


class Names:
    def __init__(self, export: Export) -> None:
        strangers = [person for people in export.unmatched.values() for person in people]
        students = {submission.student: Person(submission.student) for submission in export.submissions} | export.people
        bearers: defaultdict[str, set[str]] = defaultdict(set)
        for student, person in (*students.items(), *(("", person) for person in strangers)):
            for form in _forms(person):
                bearers[form].add(student)
        users: defaultdict[str, dict[str, str]] = defaultdict(dict)
        written: defaultdict[str, set[str]] = defaultdict(set)
        words = cache(lambda line: {word for word, _, _ in _words(line)})
        for submission in export.submissions:
            student, code = submission.student, submission.code
            for word in set().union(*map(words, NOT_CODE.sub(" ", code).split("\n"))):
                users[word][student] = code  # the members of a group, who hand in the same code, count once
            written[student].update(*map(words, [*code.split("\n"), *dict(submission.files), submission.problem]))
        for student, own_words in written.items():
            for word in _made_from_name(own_words, students[student]):
                bearers[word].add(student)
        self._forms = {
            form
            for form, own in bearers.items()
            if form not in _JAVA.split()
            and len({code for student, code in users[form].items() if student not in own}) < _COMMON_FROM
        }
        self._starts = {form[:end] for form in self._forms for end in range(1, len(form) + 1)}
        self._masked_line = cache(self._mask_line)

    def masked(self, text: str) -> str:
        """Of the same length, so that spans still fit."""
        return "\n".join(map(self._masked_line, text.split("\n")))

    def _mask_line(self, line: str) -> str:
        words, characters = list(_words(line)), list(line)
        for first, (word, start, end) in enumerate(words):
            last = end if self._holds_name(word) else start
            run = ""
            for following, begins, ends in words[first : first + _LONGEST_RUN]:
                run += following
                if run not in self._starts or not _GAP.fullmatch(line[end:begins]):
                    break
                end, last = ends, ends if run in self._forms else last
            characters[start:last] = MASK * (last - start)
        return "".join(characters)

    def _holds_name(self, word: str) -> bool:
        """As in `annreedhomework`."""
        for start in range(len(word) - _FOUND_ANYWHERE + 1):
            end = start + _FOUND_ANYWHERE
            while end <= len(word) and word[start:end] in self._starts:
                if word[start:end] in self._forms:
                    return True
                end += 1
        return False


def _made_from_name(words: Iterable[str], person: Person) -> list[str]:
    """Those of a student's own words that hold their name, or that start or end one given only as "reedann"."""
    parts = [form for form in _forms(person) if len(form) > 3 and form.isalpha()]
    run_together = [] if " " in person.name + person.id else parts
    return [
        word
        for word in words
        if any(part in word for part in parts)
        or (len(word) > 2 and any(form.startswith(word) or form.endswith(word) for form in run_together))
    ]


def _forms(person: Person) -> set[str]:
    return {form for form in name_forms(person) if len(form) >= (_SHORTEST_NUMBER if form.isdigit() else 2)}


def _words(line: str) -> Iterator[tuple[str, int, int]]:
    """Each word, squashed, with its start and end. A capital starts a word."""
    for run in _RUN.finditer(line):
        shape = "".join("A" if character.isupper() else "a" for character in run[0])
        for word in _CAMEL.finditer(shape):
            yield squashed(run[0][word.start() : word.end()]), run.start() + word.start(), run.start() + word.end()
