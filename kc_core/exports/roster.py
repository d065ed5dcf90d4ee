"""The class list: real names, sections and TAs, and the students who submitted nothing."""

from dataclasses import replace
from pathlib import Path

from kc_core.errors import ExportError
from kc_core.exports.gradebooks import without_preamble
from kc_core.exports.people import match, merged, people_of
from kc_core.exports.records import Account, natural, squashed
from kc_core.exports.submissions import Export, Person
from kc_core.exports.tables import tables_at

_STAFF = frozenset({"teacher", "noneditingteacher", "instructor", "ta", "teachingassistant", "observer", "designer"})


def read_roster(path: Path, size_limit: int, account: Account) -> list[Person]:
    tables = [without_preamble(table) for table in tables_at(path, size_limit, {})]
    if not any(table.has("student") for table in tables):
        found = ", ".join(repr(heading[:40]) for heading in tables[0].headings[:40] if heading)
        raise ExportError(
            f"--roster: {tables[0].name} needs a column headed Student ID, Email, Username or Name; it has {found}"
        )
    people = []
    for table in tables:
        for person, role in zip(people_of(table), table.headed("Role"), strict=True):
            if squashed(role) in _STAFF:
                account.left_out["staff on the roster"] += 1
            elif str(person):
                people.append(person)
            else:
                account.left_out["a row of the roster with no id, email or name"] += 1
    return people


def join_roster(roster: list[Person], name: str, account: Account) -> None:
    submitters = dict(account.people)
    students, unclear = match(roster, submitters)
    if not students:
        example = f": it has {roster[0]} where the export has {next(iter(submitters.values()))}" if roster else ""
        raise ExportError(
            f"no row of {name} matches a student{example}; give it a column with the export's ids or emails"
        )
    for person in roster:
        if person not in unclear:
            key = students.get(person) or person.id or person.email or "".join(person.logins[:1]) or person.name
            if person not in students and key in submitters:
                key = str(person)
            account.people[key] = merged(account.people.get(key, Person()), person)
    listed = set(students.values())
    account.unmatched[f"Rows of {name} that fit no one student"] = tuple(unclear)
    account.unmatched["Not on the roster"] = tuple(person for key, person in submitters.items() if key not in listed)


def in_section(export: Export, section: str | None) -> Export:
    """The export of one section's students, or all of it where none is named."""
    if section is None:
        return export
    chosen = [name for name in export.sections if _spelling(name) == _spelling(section)]
    if not export.sections:
        raise ExportError("--section: no student has a section; give --roster TABLE with a column headed Section")
    if not chosen:
        raise ExportError(f"--section {section}: the sections are {', '.join(sorted(export.sections, key=natural))}")
    people = {key: person for key, person in export.people.items() if set(chosen) & set(person.sections)}
    submissions = tuple(submission for submission in export.submissions if submission.student in people)
    if not submissions:
        raise ExportError(f"--section {section}: none of its students has submitted anything")
    return replace(export, name=f"{export.name}, section {chosen[0]}", submissions=submissions, people=people)


def _spelling(section: str) -> str:
    """A spreadsheet writes the section 001 as 1."""
    return section.casefold().strip(" .").lstrip("0")
