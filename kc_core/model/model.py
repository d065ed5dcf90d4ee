"""A model in memory: its manifest and files, and each part decoded on first use."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import msgspec

from kc_core.model.manifest import Manifest

if TYPE_CHECKING:
    from kc_core.model.ingredients import FixIngredients
    from kc_core.model.kcs import KnowledgeComponents
    from kc_core.model.networks import Networks
    from kc_core.model.problems import Problems
    from kc_core.model.tracer import Tracer


@dataclass(frozen=True, eq=False)
class Model:
    """Parts are imported on first use, so that a command pays for numpy only if it needs them."""

    manifest: Manifest
    files: Mapping[str, bytes]

    def __reduce__(self) -> tuple[object, tuple[Manifest, dict[str, bytes]]]:
        return Model, (self.manifest, dict(self.files))  # worker processes decode the parts themselves

    def updated(self, files: Mapping[str, bytes] | None = None, **manifest_changes: Any) -> Model:
        """A copy with some files added or replaced and some manifest fields changed."""
        return Model(msgspec.structs.replace(self.manifest, **manifest_changes), {**self.files, **(files or {})})

    @cached_property
    def fingerprint(self) -> str:
        """Changes whenever anything in the model does."""
        digest = hashlib.sha256(msgspec.json.encode(msgspec.structs.replace(self.manifest, checksums={})))
        for name in sorted(self.files):
            digest.update(name.encode() + self.files[name])
        return digest.hexdigest()

    @cached_property
    def problems(self) -> Problems:
        from kc_core.model.problems import Problems

        return Problems.from_files(self.files)

    @cached_property
    def ingredients(self) -> FixIngredients:
        from kc_core.model.ingredients import FixIngredients

        return FixIngredients.from_files(self.files)

    @cached_property
    def kcs(self) -> KnowledgeComponents:
        from kc_core.model.kcs import KnowledgeComponents

        return KnowledgeComponents.from_files(self.files)

    @cached_property
    def networks(self) -> Networks:
        from kc_core.model.networks import Networks

        return Networks.from_files(self.files)

    @cached_property
    def tracer(self) -> Tracer | None:
        """KC-DKT, where the model was trained on attempt histories."""
        from kc_core.model.tracer import Tracer

        return Tracer.from_files(self.files)
