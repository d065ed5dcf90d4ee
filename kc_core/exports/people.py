"""Who is who. A student is their id or email; a name joins two lists only where nobody else bears it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from kc_core.exports.records import Account, Record, is_blank, label, number, squashed
from kc_core.exports.submissions import Person
from kc_core.exports.tables import Table

_SECTIONS = re.compile(r"\s*;\s*|,? and (?=.*\d)|(?<=\d), ")  # Canvas writes "S1, S2, and S3"
_PARTICIPANT = re.compile(r"(?:Participant|Teilnehmer\S*|Participante|Deelnemer) ?(\d+)")  # in Moodle's worksheet
_NAMES_LIKE_BLANKS = ("Na", "Nan", "Nat")
_NO_NAMES = frozenset({"", "student", "participant", "anon", "group", "team"})
_OTHER_IDS = ("SIS User ID", "SIS Login ID", "ID number", "Student ID", "roster_identifier", "Username")


class Matches(NamedTuple):
    students: dict[Person, str]
    unclear: list[Person]  # those who could be more than one student, or share a student's name with another


def people_of(table: Table) -> list[Person]:
    """Whom each row is about."""
    ids = _ids(table)
    cells = {role: table.cells(role) for role in ("login", "email", "name", "first", "last", "section", "ta")}
    if all(ids) and len(set(zip(ids, map(squashed, cells["name"]), strict=True))) >= 2 * len(set(ids)):
        cells["name"] = [""] * len(ids)  # each student has several, so they name something else, such as the problem
    rows = list(zip(ids, *cells.values(), *map(table.headed, _OTHER_IDS), strict=True))
    people = {
        row: _person(*("" if is_blank(cell) and cell not in _NAMES_LIKE_BLANKS else label(cell) for cell in row))
        for row in set(rows)
    }
    return [people[row] for row in rows]


def _person(
    key: str, login: str, email: str, name: str, first: str, last: str, section: str, ta: str, *ids: str
) -> Person:
    if participant := _PARTICIPANT.fullmatch(key):
        key = participant[1]
    name = f"{first} {last}".strip() if first and last else name or last
    logins = tuple(dict.fromkeys(other for other in (login, *ids) if other and other != key))
    return Person(key, name, email.lower(), logins, tuple(filter(None, _SECTIONS.split(section))), ta)


def _ids(table: Table) -> list[str]:
    """A column headed just "ID" may number the students, or only the rows."""
    plain, names = table.headed("ID"), table.cells("name")
    if "sisloginid" in map(squashed, table.headings) and any(plain):  # Canvas's own id, which its file names carry
        return plain
    if "student" in table.columns or not any(plain) or any(map(number, names)):
        return table.cells("student")
    others = list(zip(names, *map(table.cells, ("last", "email", "login")), strict=True))
    one_each = len(set(zip(plain, others, strict=True))) == len(set(plain))
    repeats = len(set(plain)) < len(plain)
    has_row_for_each_student = not table.columns.keys() & {"code", "problem", "attempt"}
    return plain if one_each and (repeats or has_row_for_each_student) else table.cells("student")


def identify(records: Sequence[Record], account: Account) -> None:
    """Gives each record its student's key. Rows that lack an id join those that share their email, login or name."""
    bearers: defaultdict[str, set[tuple[str, str]]] = defaultdict(set)
    people = list(dict.fromkeys(record.who for record in records))
    for person in people:
        if person.id and person.email:
            bearers[person.id].add((person.email, person.name))
    # An id that people with different names and addresses share is a placeholder.
    shared = {key for key, found in bearers.items() if all(len(set(side)) > 1 for side in zip(*found, strict=True))}
    keys = {person: person.id for person in people if person.id and person.id not in shared}
    for token in (lambda p: p.email, lambda p: "".join(p.logins[:1]), lambda p: p.name):
        known: defaultdict[str, set[str]] = defaultdict(set)
        for person, key in keys.items():
            known[token(person)].add(key)
        for person in people:
            if person not in keys and (own := token(person)):
                keys[person] = min(known[own]) if len(known[own]) == 1 else own
    for person, key in keys.items():
        account.people[key] = merged(
            account.people.get(key, Person()), replace(person, id="") if person.id in shared else person
        )
    for record in records:
        record.student = keys.get(record.who, "")


def merged(person: Person, other: Person) -> Person:
    """What either says, with `other`'s name. The old name is kept among the logins, so that it can be hidden."""
    old_name = person.name if other.name not in ("", person.name) else ""
    key, email = person.id or other.id, person.email or other.email
    logins = (*person.logins, *other.logins, other.id, other.email, old_name)
    return Person(
        key,
        other.name or person.name,
        email,
        tuple(dict.fromkeys(login for login in logins if login not in ("", key, email))),
        tuple(dict.fromkeys((*person.sections, *other.sections))),
        other.ta or person.ta,
    )


def match(rows: Iterable[Person], people: Mapping[str, Person]) -> Matches:
    """The student that each of `rows` is: by id, email or login, or else by name."""
    by_id, by_name = defaultdict[str, set[str]](set), defaultdict[str, set[str]](set)
    for key, person in people.items():
        for token in _identifiers(person):
            by_id[token].add(key)
        for token in spellings(person):
            by_name[token].add(key)
    found = Matches({}, [])
    named: dict[Person, set[str]] = {}
    for row in dict.fromkeys(rows):
        # Each list may number people in its own way, so an address outranks a number.
        same = by_id.get(row.email) or {key for token in _identifiers(row) for key in by_id.get(token, ())}
        namesakes = {key for token in spellings(row) for key in by_name.get(token, ())}
        if len(same) > 1 and same & namesakes:
            same &= namesakes
        if len(same) > 1 or (
            same and namesakes and not same & namesakes and people[min(same)].name and not by_id.get(row.email)
        ):
            found.unclear.append(row)
        elif same:
            found.students[row] = min(same)
        else:
            named[row] = {key for key in namesakes if not (row.email and people[key].email)}
    taken = set(found.students.values())
    claims = Counter(key for _, keys in {(_tag(row), frozenset(keys)) for row, keys in named.items()} for key in keys)
    for row, keys in named.items():
        free = keys - taken if row.id or row.email or row.logins else keys
        if len(free) == 1 and claims[min(free)] == 1:
            found.students[row] = min(free)
        elif free:
            found.unclear.append(row)
    return found


def spellings(person: Person) -> set[str]:
    """The forms that platforms and people give to a name: 'Wren, Ida' is 'Ida Wren', 'ida_wren' and 'wrenida'."""
    forms = {person.email.partition("@")[0], *(login.partition("@")[0] for login in person.logins)}
    for name in (person.name, person.id.partition("@")[0], *(login for login in person.logins if " " in login)):
        words = re.split(r"[\s,_.]+", name)[:8]
        forms.update("".join(words[at:] + words[:at]) for at in range(len(words)))
    return {form for form in map(squashed, forms) if form and not form.isdigit()}


def name_forms(person: Person) -> set[str]:
    """Every squashed word that would give the student away, if it stood in code."""
    names = [person.name, person.id, *person.logins]
    addresses = [person.email, *(name for name in names if "@" in name)]
    parts = [part for name in (*names, person.email) for part in re.split(r"[\W_]+", name.partition("@")[0])]
    forms = spellings(person) | set(map(squashed, (*names, *addresses, *parts)))
    if len(words := (person.name or person.id).replace(",", " ").split()) > 1:  # a login made of an initial and a name
        ends = squashed(words[0]), squashed(words[-1])
        forms |= {one[:size] + other for one, other in (ends, ends[::-1]) for size in (1, len(one)) if len(other) > 3}
    return forms - _NO_NAMES


def _identifiers(person: Person) -> set[str]:
    """A spreadsheet drops the zeros that an id starts with. A lone word in a column of names may be an id too."""
    tokens = [person.id, person.email, *person.logins]
    if not any(tokens) and " " not in person.name:
        tokens = [person.name]
    return {
        token.lstrip("0") or "0" if token.isdigit() else token.casefold()
        for token in tokens
        if token and " " not in token
    }


def _tag(person: Person) -> str:
    return person.id or person.email or "".join(person.logins[:1]) or squashed(person.name)
