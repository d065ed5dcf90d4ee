"""Saves what training made, minutes after it read the destination, with any edits made there in the meantime."""

from itertools import count
from pathlib import Path

from kc_core.course.methods.edits import with_edits
from kc_core.course.program_edits import with_program_edits
from kc_core.errors import KcError, ModelError
from kc_core.model.folder import locked, save_model, write_model
from kc_core.model.manifest import NAMES
from kc_core.model.model import Model
from kc_core.model.problems import PROBLEMS, Problems
from kc_core.model.replacing import model_in


def save_trained(trained: Model, folder: Path, at_start: Model | None, builds_on_it: bool) -> None:
    """`at_start` is what `folder` held when training began. Changes that cannot be carried over stop the save."""
    with locked(folder):
        now = model_in(folder)
        if now and (not at_start or now.fingerprint != at_start.fingerprint):
            merged = _with_changes(trained, at_start, now) if at_start and builds_on_it else None
        else:
            merged = trained
        if merged:
            write_model(merged, folder)
            return
    whole = folder.resolve()
    aside = next(path for number in count(2) if not (path := whole.with_name(f"{whole.name}-{number}")).exists())
    save_model(trained, aside)
    raise ModelError(f"{folder} changed during training and was left as it is; the new model is in {aside}")


def _with_changes(trained: Model, before: Model, now: Model) -> Model | None:
    changed = {name for name in (*before.files, *now.files) if before.files.get(name) != now.files.get(name)}
    if (
        changed - {NAMES, PROBLEMS}
        or before.problems.keys != now.problems.keys
        or before.manifest.depth != now.manifest.depth
    ):
        return None
    files = {NAMES: now.files.get(NAMES, b"")} if NAMES in changed else {}
    edited = [each for each in now.problems if each.edits != before.problems[each.key].edits]
    if PROBLEMS in changed and not edited:
        return None
    try:
        carried = [
            (with_program_edits if each.is_whole else with_edits)(trained.problems[each.key], each.edits)
            for each in edited
        ]
        merged = trained.updated(files | Problems([*trained.problems, *carried]).to_files())
        return merged.updated({NAMES: merged.kcs.to_files()[NAMES]})  # which lists the new KCs too
    except KcError:
        return None
