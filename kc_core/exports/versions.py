"""Numbered copies of one file, such as Sum.java and Sum (1).java, as attempts."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from kc_core.exports.records import Record, natural, squashed
from kc_core.exports.sketch import sketch

ATTEMPT_WORD = r"(?:attempt|submission|sub|try|version|ver|rev|v)"
# What uploading again, a browser, a file manager or a student adds to a name.
_ADDED = re.compile(
    rf"(?:-[0-9a-f]{{8}}(?:-[0-9a-f]{{4}}){{3}}-[0-9a-f]{{12}}"
    rf"|[-_ .]*+(?:\(\d+\)|copy\b|(?:(?<![a-z]){ATTEMPT_WORD}[-_ ]?)?\d++(?:T\d++)?)){{1,8}}$",
    re.I,
)


def original_name(path: str, text: str) -> str:
    """The name without its number, where the code shows that the number is no part of it."""
    folder, slash, name = path.rpartition("/")
    stem, found = name[: -len(".java")], sketch(text)
    if stem in found.classes or not _ADDED.search(stem[-200:]):
        return path
    for declared in sorted((*found.classes, *found.methods), key=len, reverse=True):
        if stem.startswith(declared) and _ADDED.fullmatch(stem[len(declared) :]):
            return f"{folder}{slash}{declared}.java"
    rest = _ADDED.sub("", stem)
    if not rest or squashed(rest) in ("solution", "main", "code") or re.search(r"\(\d+\)$", stem):
        return f"{folder}{slash}{rest or (*sorted(found.classes), *sorted(found.methods), 'Main')[0]}.java"
    return path


def as_attempts(record: Record, files: Sequence[tuple[str, str]]) -> list[Record]:
    """`files` are oldest first. One that has a single version belongs to every attempt."""
    versions: defaultdict[str, list[str]] = defaultdict(list)
    for path, text in files:
        name = original_name(path, text)
        if name != path and versions[name] and not _are_alike(versions[name][-1], text):
            name = path
        versions[name].append(text)
    count = max(map(len, versions.values()), default=0)
    attempts = []
    for back in reversed(range(count)):
        chosen = {name: texts[max(len(texts) - 1 - back, 0)] for name, texts in versions.items()}
        attempts.append(replace(record, files=chosen, order=str(count - back) if count > 1 else record.order))
    return attempts


def oldest_first(files: Mapping[str, str]) -> list[tuple[str, str]]:
    return sorted(files.items(), key=lambda file: natural(file[0][: -len(".java")]))


def _are_alike(one: str, other: str) -> bool:
    first, second = sketch(one).methods, sketch(other).methods
    return not (first and second and first.isdisjoint(second))
