"""The knowledge components: what each is called, its topic, and which one any piece of code shows."""

from __future__ import annotations

import zlib
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec.structs import replace

from kc_core.errors import ModelError
from kc_core.java.syntax import Node
from kc_core.java.units import Unit
from kc_core.model.features.construct_rules import construct_of
from kc_core.model.features.constructs import CONSTRUCTS, TOPICS, in_format_1, lineage
from kc_core.model.features.subtrees import shape_of, subtree_at
from kc_core.model.kc_names import as_named_in, checked, names_file
from kc_core.model.kc_table import KCS, KcTable, KnowledgeComponent, WorkedExample
from kc_core.model.manifest import NAMES

if TYPE_CHECKING:
    from kc_core.model.clusters import Clusters

__all__ = ["KcTable", "KnowledgeComponent", "KnowledgeComponents", "WorkedExample"]

CLUSTERS = "clusters-{}.weights"  # numbered from 1
_NO_TOPIC = "other code"


class KnowledgeComponents:
    """Iterating gives every KC that `of` can, by number: the hidden ones too, but none that was merged away."""

    def __init__(self, table: KcTable, clusters: Sequence[bytes] = ()) -> None:
        """`clusters` has the saved `Clusters` for each entry of `table.by_cluster`."""
        self.table = replace(table, components=checked(_with_topics(table)))
        self.saved_clusters = tuple(clusters)
        self._by_id = _merged(self.table.components)

    @staticmethod
    def from_files(files: Mapping[str, bytes]) -> KnowledgeComponents:
        table = msgspec.json.decode(files[KCS], type=KcTable)
        components = tuple(as_named_in(files.get(NAMES, b""), _with_topics(table)))
        clusters = [files[CLUSTERS.format(number + 1)] for number in range(len(table.by_cluster))]
        return KnowledgeComponents(replace(table, components=components), clusters)

    def to_files(self) -> dict[str, bytes]:
        clusters = {CLUSTERS.format(number): content for number, content in enumerate(self.saved_clusters, 1)}
        return {KCS: msgspec.json.encode(self.table), NAMES: names_file(self.table.components), **clusters}

    def __iter__(self) -> Iterator[KnowledgeComponent]:
        return (kc for id, kc in sorted(self._by_id.items()) if kc.id == id)

    def __len__(self) -> int:
        return len(self._by_id) - len(self.merges)

    @cached_property
    def merges(self) -> dict[int, int]:
        """The KC that stands for each that was merged away. No other edit changes what `of` finds."""
        return {id: kc.id for id, kc in sorted(self._by_id.items()) if kc.id != id}

    @cached_property
    def topics(self) -> dict[str, list[KnowledgeComponent]]:
        """The KCs that are not hidden, by topic, in the order of kc-names.txt."""
        topics: dict[str, list[KnowledgeComponent]] = {}
        for kc in self.table.components:
            if kc.merged_into is None and not kc.hidden:
                topics.setdefault(kc.topic, []).append(self._by_id[kc.id])
        return topics

    def get(self, id: int) -> KnowledgeComponent:
        """The KC with this number, or the one that it was merged into."""
        if id not in self._by_id:
            raise _no_such_kc(id)
        return self._by_id[id]

    def of(self, node: Node, unit: Unit) -> KnowledgeComponent:
        """The KC that any node of any unit shows, whether or not the model knows the problem."""
        return self.of_all([(node, unit)])[0]

    def of_all(self, places: Iterable[tuple[Node, Unit]]) -> list[KnowledgeComponent]:
        """`of` for many nodes. It is quickest with each unit's nodes together."""
        return [self._by_id[id] for id in self.unmerged_ids(places)]

    def unmerged_ids(self, places: Iterable[tuple[Node, Unit]]) -> list[int]:
        """As `of_all`, but as if nothing had been merged."""
        subtrees = [(subtree_at(node), unit) for node, unit in places]
        found = zip(self.claims(subtrees), subtrees, strict=True)
        return [self._id_of_construct(construct_of(*place)) if id is None else id for id, place in found]

    def claims(self, subtrees: Sequence[tuple[Node, Unit]]) -> list[int | None]:
        """The number of the KC that takes each subtree in; None where it falls to its topic."""
        ids = [self._fixed_id(*place) for place in subtrees]
        for clusters, kcs in zip(self._clusters, self.table.by_cluster, strict=True):
            unclaimed = [position for position, id in enumerate(ids) if id is None]
            for position, found in zip(unclaimed, clusters.find([subtrees[at] for at in unclaimed]), strict=True):
                ids[position] = None if found is None else kcs[found]
        return ids

    def of_construct(self, construct: str) -> KnowledgeComponent:
        """The KC of such code when it is far from every cluster."""
        return self._by_id[self._id_of_construct(construct)]

    def keeping(self, problem_keys: Collection[str]) -> KnowledgeComponents:
        """The same KCs for a model with only these problems. The others' examples stay, under no problem."""
        return self.with_components(
            replace(
                kc,
                problems=tuple(key for key in kc.problems if key in problem_keys),
                examples=tuple(e if e.problem in problem_keys else WorkedExample("", e.code) for e in kc.examples),
            )
            for kc in self.table.components
        )

    def renamed(self, names: Mapping[int, str]) -> KnowledgeComponents:
        return self._changed({id: {"name": name} for id, name in names.items()})

    def regrouped(self, ids: Iterable[int], topic: str) -> KnowledgeComponents:
        return self._changed({id: {"topic": topic} for id in ids})

    def hiding(self, ids: Iterable[int]) -> KnowledgeComponents:
        return self._changed({self.get(id).id: {"hidden": True} for id in ids})

    def merging(self, ids: Iterable[int], into: int) -> KnowledgeComponents:
        return self._changed({id: {"merged_into": into, "hidden": False} for id in ids if id != into})

    def restoring(self, ids: Iterable[int]) -> KnowledgeComponents:
        """With these KCs neither hidden nor merged."""
        return self._changed({id: {"merged_into": None, "hidden": False} for id in ids})

    def with_components(self, components: Iterable[KnowledgeComponent]) -> KnowledgeComponents:
        return KnowledgeComponents(replace(self.table, components=tuple(components)), self.saved_clusters)

    def _changed(self, changes: Mapping[int, Mapping[str, Any]]) -> KnowledgeComponents:
        if unknown := sorted(changes.keys() - self._by_id.keys()):
            raise _no_such_kc(unknown[0])
        return self.with_components(replace(kc, **changes.get(kc.id, {})) for kc in self.table.components)

    @cached_property
    def _clusters(self) -> list[Clusters]:
        if not self.saved_clusters:
            return []
        from kc_core.model.clusters import Clusters  # numpy is slow to import, and working code needs no KC

        return [Clusters.from_bytes(content) for content in self.saved_clusters]

    def _fixed_id(self, subtree: Node, unit: Unit) -> int | None:
        if self.table.by_shape:
            return self.table.by_shape.get(shape_key(shape_of(subtree, unit)))
        if self.table.settled and (construct := construct_of(subtree, unit)) in self.table.settled:
            return self._id_of_construct(construct)
        return None

    def _id_of_construct(self, construct: str) -> int:
        known = self.table.by_construct
        if not all(topic in known for topic in TOPICS):
            construct = in_format_1(construct)
        return next(known[key] for key in lineage(construct) if key in known)


def shape_key(shape: Sequence[str]) -> int:
    return zlib.crc32(" ".join(shape).encode(errors="replace"))


def _no_such_kc(id: int) -> ModelError:
    return ModelError(f"the model has no KC numbered {id}; `kc kcs` lists them")


def _with_topics(table: KcTable) -> Iterator[KnowledgeComponent]:
    """Format 1 stored no topics: a KC's is that of its narrowest construct."""
    constructs = {id: key for key, id in sorted(table.by_construct.items(), key=lambda pair: pair[0].count("/"))}
    for kc in table.components:
        if kc.topic:
            yield kc
        elif key := constructs.get(kc.id):
            yield replace(kc, topic=CONSTRUCTS[lineage(key)[-1]].name, constructs=(key,), is_topic="/" not in key)
        else:
            yield replace(kc, topic=_NO_TOPIC)


def _merged(components: Sequence[KnowledgeComponent]) -> dict[int, KnowledgeComponent]:
    """The KC that each number stands for, with the patterns, problems and examples of all that were merged into it."""
    stored = {kc.id: kc for kc in components}
    groups: dict[int, list[KnowledgeComponent]] = {kc.id: [kc] for kc in components if kc.merged_into is None}
    for kc in components:
        route = [kc.id]
        while (into := stored[route[-1]].merged_into) is not None:
            if into not in stored:
                raise ModelError(f"{NAMES}: KC {route[-1]} cannot be merged into {into}: the model has no such KC")
            if into in route:
                raise ModelError(f"{NAMES}: KC {into} would be merged into itself")
            route.append(into)
        if kc.merged_into is not None:
            groups[route[-1]].append(kc)
    by_id: dict[int, KnowledgeComponent] = {}
    for group in groups.values():
        joined = {
            part: tuple(dict.fromkeys(chain.from_iterable(getattr(kc, part) for kc in group)))
            for part in ("patterns", "problems", "examples", "constructs")
        }
        by_id |= dict.fromkeys((kc.id for kc in group), replace(group[0], **joined))
    return by_id
