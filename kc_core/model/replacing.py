"""Writing over a model without losing anyone's work."""

from pathlib import Path

from kc_core.errors import ModelError
from kc_core.model.folder import MANIFEST, check_destination, load_model
from kc_core.model.kcs import KnowledgeComponents
from kc_core.model.manifest import NAMES
from kc_core.model.model import Model
from kc_core.model.problem import Edits

KCS_EDITED = "kcs_edited"  # in the manifest's data, once training has taken an instructor's KC edits into kcs.json


def model_in(folder: Path) -> Model | None:
    """None where there is none, or it cannot be read."""
    try:
        return load_model(folder)
    except ModelError:
        return None


def check_nothing_lost(folder: Path, source: Model | None, remedy: str) -> None:
    """Refuse to put a model made from `source` in the place of another that cannot simply be made again."""
    check_destination(folder)
    present = model_in(folder)
    if present and source and present.fingerprint == source.fingerprint:
        return
    try:
        work = _work_in(present) if present else ["a damaged model"] if (folder / MANIFEST).exists() else []
    except ModelError:
        work = [f"an edited {NAMES}"]
    if work:
        raise ModelError(
            f"{folder} holds {' and '.join(work)}, which would be lost: {remedy}, or replace it with --force"
        )


def has_kc_edits(model: Model) -> bool:
    as_trained = KnowledgeComponents.from_files({**model.files, NAMES: b""})
    return bool(model.manifest.data.get(KCS_EDITED)) or model.kcs.to_files()[NAMES] != as_trained.to_files()[NAMES]


def _work_in(model: Model) -> list[str]:
    work = []
    if not all(problem.from_reference for problem in model.problems):
        work.append("a model learned from a class")
    if any(problem.edits != Edits() for problem in model.problems):
        work.append("your changes to examples")
    if has_kc_edits(model):
        work.append("your changes to KCs")
    return work
