"""What every kind of class export is read into."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property


@dataclass(frozen=True, slots=True)
class Person:
    """What the export and the roster say of a student; a field is empty where they say nothing."""

    id: str = ""
    name: str = ""
    email: str = ""
    logins: tuple[str, ...] = ()  # usernames, and further ids
    sections: tuple[str, ...] = ()
    ta: str = ""

    def __str__(self) -> str:
        key = self.id or self.email or "".join(self.logins[:1])
        return f"{self.name} ({key})" if self.name and key and key != self.name else self.name or key


@dataclass(frozen=True, slots=True)
class Submission:
    student: str  # a key of `Export.people`: the id or email, or the name where the export has neither
    problem: str  # the export's own label, which means nothing to a model
    attempt: int  # from 1, within this student and problem
    code: str  # the student's own files, joined by line breaks, or bare methods; empty where the export lacks it
    score: float | None  # from 0 to 1; None where the export gives none
    passed: bool | None
    assignment: str = ""
    time: datetime | None = None
    # The name and text of each file that the program needs: the student's own, then starter files. Names are relative
    # to the project, and tests are left out. Empty where the export has one unnamed piece of code.
    files: tuple[tuple[str, str], ...] = ()
    starter: tuple[str, ...] = ()  # the names of the `files` that every student was given


@dataclass(frozen=True)
class Export:
    """`submissions` are grouped by student, and each student's are in the order they were made."""

    name: str
    submissions: tuple[Submission, ...]
    left_out: dict[str, int] = field(default_factory=dict)  # why rows were not read, and how many
    notes: tuple[str, ...] = ()  # how the export was understood, in sentences for the user
    simulated: bool = False
    people: dict[str, Person] = field(default_factory=dict)  # by student, with those of a roster who submitted nothing
    unmatched: dict[str, tuple[Person, ...]] = field(default_factory=dict)  # who a join left over, under a caption
    has_roster: bool = False

    def name_of(self, student: str) -> str:
        """What to show for a student. Namesakes are told apart."""
        return self._shown.get(student, student)

    @property
    def absent(self) -> list[str]:
        """The roster's students who submitted nothing."""
        submitters = {submission.student for submission in self.submissions}
        return [student for student in self.people if student not in submitters]

    @property
    def sections(self) -> list[str]:
        return sorted({section for person in self.people.values() for section in person.sections})

    @cached_property
    def _shown(self) -> dict[str, str]:
        names = {student: person.name or student for student, person in self.people.items()}
        bearers = Counter(names.values())
        return {key: name if bearers[name] == 1 or name == key else f"{name} ({key})" for key, name in names.items()}

    @property
    def remarks(self) -> list[str]:
        """The rows left out, the notes and whoever could not be matched, as sentences."""
        lists = {caption: list(map(str, people)) for caption, people in self.unmatched.items()}
        lists = {caption: names if any(names) else [f"{len(names)}, not named"] for caption, names in lists.items()}
        lists["On the roster, with no submission"] = list(map(self.name_of, self.absent))
        return [
            *(f"Left out, {reason}: {count:,}." for reason, count in self.left_out.items()),
            *self.notes,
            *(f"{caption}: {'; '.join(names)}." for caption, names in lists.items() if names),
        ]
