"""The knowledge components: what each is called, and which one any piece of code shows."""

from __future__ import annotations

import re
import zlib
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import msgspec

from kc_core.errors import ModelError
from kc_core.files import replace_file
from kc_core.java.syntax import Node
from kc_core.java.units import Unit
from kc_core.model.features.construct_rules import construct_of
from kc_core.model.features.constructs import lineage
from kc_core.model.features.subtrees import shape_of, subtree_at
from kc_core.model.folder import NAMES, load_model
from kc_core.terminal import printable

KCS = "kcs.json"
MAX_NAME_CHARACTERS = 100
_NAME_LINE = re.compile(r"([0-9]{1,9})\s*[:\s](.*)")
_NAMES_HEADER = "# The names that students and instructors see. Change the words; keep the numbers. Save as UTF-8.\n"


class WorkedExample(msgspec.Struct, frozen=True):
    problem: str  # a `Problem.key`; empty where the model no longer has the problem
    code: str  # a short piece of readable Java that several passing solutions share


class KnowledgeComponent(msgspec.Struct, frozen=True):
    id: int  # stays the same when a model is trained from this one
    name: str
    description: str = ""  # one sentence for a student
    patterns: tuple[str, ...] = ()  # in `java.patterns` form, commonest first; empty if the class has not met it
    problems: tuple[str, ...] = ()
    examples: tuple[WorkedExample, ...] = ()


class KcTable(msgspec.Struct, frozen=True):
    """kcs.json. Code is looked up by its shape, then by its construct and the wider ones above it."""

    components: tuple[KnowledgeComponent, ...]
    by_construct: dict[str, int]  # has every topic, so that the search always ends
    by_shape: dict[int, int] = {}  # keyed by `shape_key`


class KnowledgeComponents:
    def __init__(self, table: KcTable) -> None:
        self.table = table
        self._by_id = {component.id: component for component in table.components}

    @staticmethod
    def from_files(files: Mapping[str, bytes]) -> KnowledgeComponents:
        stored = KnowledgeComponents(msgspec.json.decode(files[KCS], type=KcTable))
        return stored.renamed(_read_names(files.get(NAMES, b"")))

    def to_files(self) -> dict[str, bytes]:
        lines = "".join(f"{component.id}: {component.name}\n" for component in self)
        return {KCS: msgspec.json.encode(self.table), NAMES: (_NAMES_HEADER + lines).encode()}

    def __iter__(self) -> Iterator[KnowledgeComponent]:
        return iter(self.table.components)

    def __len__(self) -> int:
        return len(self.table.components)

    def get(self, id: int) -> KnowledgeComponent:
        if id not in self._by_id:
            raise ModelError(f"the model has no KC numbered {id}; `kc kcs` lists them")
        return self._by_id[id]

    def of(self, node: Node, unit: Unit) -> KnowledgeComponent:
        """The KC that any node of any unit shows, whether or not the model knows the problem."""
        by_shape = self.table.by_shape
        if by_shape and (found := by_shape.get(shape_key(shape_of(subtree_at(node), unit)))) is not None:
            return self._by_id[found]
        return self.of_construct(construct_of(node, unit))

    def of_construct(self, construct: str) -> KnowledgeComponent:
        known = self.table.by_construct
        return self._by_id[next(known[key] for key in lineage(construct) if key in known)]

    def keeping(self, problem_keys: Collection[str]) -> KnowledgeComponents:
        """The same KCs for a model with only these problems. The others' examples stay, under no problem."""
        components = tuple(
            msgspec.structs.replace(
                kc,
                problems=tuple(key for key in kc.problems if key in problem_keys),
                examples=tuple(e if e.problem in problem_keys else WorkedExample("", e.code) for e in kc.examples),
            )
            for kc in self
        )
        return KnowledgeComponents(msgspec.structs.replace(self.table, components=components))

    def renamed(self, names: Mapping[int, str]) -> KnowledgeComponents:
        if unknown := sorted(names.keys() - self._by_id.keys()):
            raise ModelError(f"{NAMES}: the model has no KC numbered {unknown[0]}")
        components = tuple(msgspec.structs.replace(kc, name=" ".join(names.get(kc.id, kc.name).split())) for kc in self)
        _check_names(components)
        return KnowledgeComponents(msgspec.structs.replace(self.table, components=components))


def shape_key(shape: Sequence[str]) -> int:
    return zlib.crc32(" ".join(shape).encode(errors="replace"))


def rename_kc(folder: Path, id: int, name: str) -> None:
    """Change one name in the model's kc-names.txt, which is replaced whole or not at all."""
    content = load_model(folder).kcs.renamed({id: name}).to_files()[NAMES]
    try:
        replace_file(folder / NAMES, content)
    except OSError as error:
        raise ModelError(f"cannot write {folder / NAMES}: {error.strerror}") from error


def _read_names(content: bytes) -> dict[int, str]:
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise ModelError(f"{NAMES} is not UTF-8 text; save it again as UTF-8") from error
    names: dict[int, str] = {}
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if line and not line.startswith("#"):
            match = _NAME_LINE.fullmatch(line)
            if not match:
                raise ModelError(f"{NAMES}, line {number}: expected a number, a colon and a name")
            if int(match[1]) in names:
                raise ModelError(f"{NAMES}, line {number}: KC {match[1]} is named twice")
            names[int(match[1])] = match[2]
    return names


def _check_names(components: Iterable[KnowledgeComponent]) -> None:
    owners: dict[str, int] = {}
    for kc in components:
        if not 0 < len(kc.name) <= MAX_NAME_CHARACTERS or printable(kc.name) != kc.name:
            raise ModelError(f"{NAMES}: KC {kc.id} needs a name of 1 to {MAX_NAME_CHARACTERS} printable characters")
        if (owner := owners.setdefault(kc.name.casefold(), kc.id)) != kc.id:
            raise ModelError(f'{NAMES}: KCs {owner} and {kc.id} would both be called "{kc.name}"')
