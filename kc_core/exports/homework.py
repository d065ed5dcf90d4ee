"""Which problem an attempt is at. Homework may solve several, a file or a method for each; a program is one."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import combinations

from kc_core.errors import LimitError
from kc_core.exports.projects import links, set_files
from kc_core.exports.records import Account, Covers, Record, label, natural, squashed
from kc_core.exports.sketch import sketch
from kc_core.exports.submissions import Person
from kc_core.java.outline import outline

NUMBERED = re.compile(
    r"(?:q|p|ex|hw|ps|pa|a|question|problem|prob|exercise|task|part|item|lab|homework|assignment|week|project|quiz)?"
    r"[\W_]*(?:\d[\d\W_]*[a-z]?|\b[a-z])",
    re.I,
)
_DRIVERS = frozenset({"Main", "App", "Driver", "Runner", "Demo", "Program", "MainProgram", "Solution"})
_SAMPLED_STUDENTS = 24
_USUAL_SHARE = 0.25  # of the students: a file name that fewer have is their own invention
_NO_PARAMETERS = re.compile(r"\s*\(\s*\)")
_SPLIT = "Each is scored by the tests that name it, or else only where the whole has full marks."


def split_by_file(records: Sequence[Record], export: str, account: Account) -> list[Record]:
    """Files that use each other are one problem, which is named after one of them."""
    tasks = _by_task(record for record in records if record.covers in (Covers.ASSIGNMENT, Covers.COURSE))
    split = [record for record in records if record.covers not in (Covers.ASSIGNMENT, Covers.COURSE)]
    for (assignment, problem), own in tasks.items():
        whole = problem or assignment or export
        groups = _usual_groups(own)
        labels = sorted(set(groups.values()), key=natural)
        if not _holds_several(own, groups):
            is_named = len(labels) == 1 and labels[0] not in _DRIVERS and (len(groups) == 1 or not assignment)
            name = problem or (labels[0] if is_named else whole)
            split += [replace(record, problem=name, wholes=(whole,)) for record in own]
            continue
        account.notes.append(
            f"{whole} is read as a problem for each file, with the files that it uses: {', '.join(labels)}."
        )
        for record in own:
            parts = _parts(record, groups)
            record.assignment = assignment or problem
            projects: defaultdict[str, dict[str, str]] = defaultdict(dict)
            for file, name in sorted(parts.items()):
                projects[name][file] = record.files[file]
            starter = {file: record.files[file] for file in record.starter}
            for name in projects or labels:
                split.append(
                    set_files(_part(record, name, name, whole, labels), projects[name] | starter, record.starter)
                )
    return split


def split_by_method(records: Sequence[Record], account: Account) -> list[Record]:
    """Independent methods are a problem each, unless they make up a class or a program that reads input."""
    found = {}
    for task, own in _by_task(record for record in records if record.covers is not Covers.PROBLEM).items():
        latest = {record.student: record.code for record in own if record.code}
        names = _own_methods([latest[student] for student in sorted(latest)[:_SAMPLED_STUDENTS]])
        if len(names) > 1 and squashed(task[1]) not in map(squashed, names):
            found[task] = names
            account.notes.append(
                f"{task[1]} is read as a problem for each of its methods: {', '.join(names)}. {_SPLIT}"
            )
    uses = Counter([*{record.problem for record in records}, *(name for names in found.values() for name in names)])
    split = []
    for record in records:
        names = found.get((record.assignment, record.problem), [])
        for name in names:
            part = _part(record, name if uses[name] == 1 else f"{record.problem} {name}", name, record.problem, names)
            split.append(replace(part, assignment=record.assignment or record.problem))
        if not names:
            split.append(record)
    return split


def tell_namesakes_apart(records: Sequence[Record], account: Account) -> None:
    """Q1 of two assignments is two problems. A problem with a real name may be set, or tried, twice."""
    uses: defaultdict[str, list[list[Record]]] = defaultdict(list)
    for (assignment, problem), own in _by_task(records).items():
        if assignment:
            uses[problem].append(own)
    for problem, tasks in uses.items():
        if len(tasks) < 2:
            continue
        marks = [mark for own in tasks if (mark := _marks(own))]
        differ = any(one.isdisjoint(other) for one, other in combinations(marks, 2))
        is_local = NUMBERED.fullmatch(problem) or any(own[0].covers is Covers.ASSIGNMENT for own in tasks)
        if differ or (is_local and not account.labels_are_unique):
            for record in (record for own in tasks for record in own):
                record.problem = f"{record.assignment} {problem}"


def _by_task(records: Iterable[Record]) -> dict[tuple[str, str], list[Record]]:
    tasks = defaultdict(list)
    for record in records:
        tasks[record.assignment, record.problem].append(record)
    return tasks


def _marks(records: Sequence[Record]) -> set[str]:
    """What the code of one problem has in common, and that of another lacks."""
    sketches = [sketch(record.code) for record in records[-_SAMPLED_STUDENTS:]]
    return {name for found in sketches for name in found.methods} or {
        text for found in sketches for text in found.texts
    }


def _part(record: Record, problem: str, name: str, whole: str, names: Sequence[str]) -> Record:
    """It keeps only its own tests: testSumEven is about sumEven, not sum."""
    others = names if record.tests else ()
    longer = [squashed(other) for other in others if squashed(name) in squashed(other) and len(other) > len(name)]
    tests = tuple(test for test in record.tests if not any(other in squashed(test.name) for other in longer))
    return replace(record, problem=problem, part=name, wholes=(whole, *record.wholes), tests=tests)


def _stem(file: str, who: Person) -> str:
    """The file's name, without the student's: AnnReed_Sum.java is Sum."""
    stem = label(file.rpartition("/")[2].removesuffix(".java"))
    own = [word for word in re.split(r"[\W_]+", f"{who.name} {who.id}") if len(word) > 1]
    if not own:
        return stem
    name = rf"(?:[-_ ]?(?i:{'|'.join(map(re.escape, own))}))+"
    return re.sub(rf"^{name}(?:[-_ ]|(?=[A-Z]))|(?:(?=[-_ ])|(?<=[a-z\d])(?=[A-Z])){name}$", "", stem) or stem


def _own_files(record: Record) -> dict[str, str]:
    return {file: _stem(file, record.who) for file in record.files if file not in record.starter}


def _usual_groups(records: Sequence[Record]) -> dict[str, str]:
    """The problem of each file name that the class has in common."""
    holders: defaultdict[str, set[str]] = defaultdict(set)
    for record in records:
        for stem in _own_files(record).values():
            holders[stem].add(record.student)
    students = len({record.student for record in records})
    least = min(2, students) if records[0].covers is Covers.COURSE else max(min(2, students), _USUAL_SHARE * students)
    usual = sorted((s for s in holders if len(holders[s]) >= least), key=lambda s: (s in _DRIVERS, -len(holders[s]), s))
    groups = {stem: stem for stem in usual}
    votes: Counter[tuple[str, str]] = Counter()
    for record in list({record.student: record for record in records if record.files}.values())[:_SAMPLED_STUDENTS]:
        stems, linked = {file: stem for file, stem in _own_files(record).items() if stem in groups}, links(record.files)
        votes.update({(stems[file], stems[other]) for file in stems for other in linked[file] if other in stems})
    for (stem, other_stem), count in sorted(votes.items()):
        if groups[stem] != groups[other_stem] and 2 * count >= min(
            len(holders[stem] & holders[other_stem]), _SAMPLED_STUDENTS
        ):
            kept, dropped = sorted((groups[stem], groups[other_stem]), key=usual.index)
            groups = {name: kept if group == dropped else group for name, group in groups.items()}
    real = set(groups.values()) - _DRIVERS
    return dict.fromkeys(groups, min(real)) if len(real) == 1 else groups


def _holds_several(records: Sequence[Record], groups: Mapping[str, str]) -> bool:
    """Not where students merely name their one program differently."""
    parts: defaultdict[str, set[str]] = defaultdict(set)
    for record in records:
        if record.files:
            parts[record.student].update(_parts(record, groups).values())
    holders = Counter(name for own in parts.values() for name in own - _DRIVERS)
    usual = sum(count >= max(min(2, len(parts)), _USUAL_SHARE * len(parts)) for count in holders.values())
    most_have_several = 2 * sum(len(own) > 1 for own in parts.values()) > len(parts)
    if records[0].covers is Covers.ASSIGNMENT:
        return most_have_several and usual > 1
    return most_have_several or usual > 1


def _parts(record: Record, groups: Mapping[str, str]) -> dict[str, str]:
    """The problem of each of the student's own files."""
    stems = _own_files(record)
    parts: dict[str, str] = {file: groups[stem] for file, stem in stems.items() if stem in groups}
    linked = links({file: record.files[file] for file in stems})
    usual = {squashed(problem): problem for problem in groups.values()}
    for first in [*parts, *stems]:
        problem = parts.setdefault(first, usual.get(squashed(stems[first]), stems[first]))
        reached = [first]
        while reached:
            new = linked[reached.pop()].difference(parts)
            parts.update(dict.fromkeys(sorted(new), problem))
            reached += new
    return parts


def _own_methods(sources: Sequence[str]) -> list[str]:
    """The methods that take arguments and that most students have, but for helpers and what nobody changed."""
    if 2 * sum(found.reads_input or found.has_state for found in map(sketch, sources)) >= len(sources):
        return []
    versions: defaultdict[str, list[str]] = defaultdict(list)
    for source in sources:
        try:
            methods = outline(source)
        except LimitError:
            continue
        workers = {m.name: m for m in methods if m.name != "main" and not _NO_PARAMETERS.match(source, m.name_span.end)}
        for name, method in workers.items():
            if not (method.callers - {name}) & workers.keys():
                versions[name].append("".join(method.unit_text.split()))
    shared = [name for name, texts in versions.items() if 2 * len(texts) > len(sources)]
    return [name for name in shared if len(set(versions[name])) > 1 or len(sources) == 1]
