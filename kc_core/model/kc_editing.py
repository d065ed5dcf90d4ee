"""Changes to the KCs of a saved model."""

from collections.abc import Callable
from pathlib import Path

from kc_core.errors import ModelError
from kc_core.files import replace_file
from kc_core.model.folder import load_model, locked
from kc_core.model.kcs import KnowledgeComponents
from kc_core.model.manifest import NAMES


def edit_kcs(folder: Path, change: Callable[[KnowledgeComponents], KnowledgeComponents]) -> KnowledgeComponents:
    """Change the model's kc-names.txt, which is replaced whole or not at all."""
    with locked(folder):
        changed = change(load_model(folder).kcs)
        try:
            replace_file(folder / NAMES, changed.to_files()[NAMES])
        except OSError as error:
            raise ModelError(f"cannot write {folder / NAMES}: {error.strerror}") from error
    return changed


def rename_kc(folder: Path, id: int, name: str) -> None:
    edit_kcs(folder, lambda kcs: kcs.renamed({id: name}))
