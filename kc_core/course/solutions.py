"""A model from an instructor's reference solutions. They give examples only, so the model cannot leak them."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from kc_core.course.build import learn_examples
from kc_core.course.corpus import new_key
from kc_core.course.evidence import Evidence
from kc_core.errors import KcError, LimitError
from kc_core.exports.submissions import Submission
from kc_core.files import decode
from kc_core.java.outline import outline
from kc_core.java.syntax import MAX_SOURCE_CHARACTERS
from kc_core.java.units import Unit
from kc_core.model.model import Model
from kc_core.model.own_method import find_unit, loosened, shared_signatures
from kc_core.model.problems import Problem, Problems
from kc_core.model.recognition import name_points
from kc_core.model.tracer import tracer_files
from kc_core.progress import Progress, silent

LAYOUT = "it needs one subfolder of .java files for each problem"


class SolutionsError(KcError):
    """A folder of reference solutions cannot be used."""


def add_solutions(folder: Path, base: Model, keep_problems: bool, seed: int = 0, progress: Progress = silent) -> Model:
    """`base` with the folder's problems, beside its own or in place of them. Each `Problem.note` is for the user."""
    kept = base.problems if keep_problems else Problems()
    tasks: dict[str, Evidence] = {}
    for name, groups in read_solutions(folder).items():
        for units in groups:
            problem = _problem_of(name, units, base.problems, keep_problems, set(tasks))
            if problem.from_reference:
                tasks[problem.key] = Evidence(problem, {str(at): [u] for at, u in enumerate(units)}, {}, seed)
    problems = Problems([*kept, *learn_examples(list(tasks.values()), progress)])
    if not any(problem.examples for problem in problems):
        reasons = "; ".join(f"{problem.key}: {problem.note}" for problem in problems)
        raise SolutionsError(f"no examples can be made from {folder}: {reasons}")
    references = sum(problem.solutions for problem in problems if problem.from_reference)
    data = {**base.manifest.data, "reference_solutions": references}
    model = base if keep_problems else _only_for(base, problems.keys)
    return model.updated(problems.to_files(), problems=problems.keys, data=data)


def _only_for(model: Model, keys: Sequence[str]) -> Model:
    """Without what it learned of other problems, since a later problem may be given one of their keys."""
    networks = model.networks.keeping(keys)
    files = networks.to_files() | model.kcs.keeping(keys).to_files() | model.repertoire.keeping(keys).to_files()
    if any(map(networks.knows, keys)):
        files |= tracer_files(model.files)
    return Model(replace(model.manifest, validation={}), files)


def read_solutions(folder: Path) -> dict[str, list[list[Unit]]]:
    """By subfolder: the solutions of each of its own methods, of which there is usually one."""
    if not folder.is_dir():
        raise SolutionsError(f"{folder} is not a folder: {LAYOUT}")
    files = {child.name: _java_files(child) for child in sorted(folder.iterdir()) if child.is_dir()}
    # A file that stands alone can only be a problem of its own.
    files |= {path.stem: [*files.get(path.stem, ()), path] for path in _java_files(folder) if path.parent == folder}
    found = {name: _solutions(name, paths) for name, paths in files.items() if paths and not name.startswith(".")}
    if not found:
        raise SolutionsError(f"{folder} has no .java files: {LAYOUT}")
    return found


def _java_files(folder: Path) -> list[Path]:
    paths = (path for path in folder.rglob("*") if path.suffix.lower() == ".java" and path.is_file())
    return sorted(path for path in paths if not any(part[0] == "." for part in path.relative_to(folder).parts))


def _solutions(name: str, paths: Sequence[Path]) -> list[list[Unit]]:
    texts = [_read(path) for path in paths]
    signatures = shared_signatures([Submission(str(at), name, 1, text, 1.0, True) for at, text in enumerate(texts)])
    groups = [[find_unit(text, signature) for text in texts] for signature in signatures]
    solutions = [[unit for unit in group if isinstance(unit, Unit) and not unit.is_stub] for group in groups]
    if not any(solutions):
        raise SolutionsError(f"{paths[0].parent} has no finished method to learn from")
    return [group for group in solutions if group]


def _read(path: Path) -> str:
    with path.open("rb") as file:
        text = decode(file.read(4 * MAX_SOURCE_CHARACTERS + 4))
    if text is None:
        raise SolutionsError(f"{path} is not a text file")
    try:
        broken = [method.name for method in outline(text) if method.unit() is None]
    except LimitError as error:
        raise SolutionsError(f"{path}: {error}") from error
    if broken:
        raise SolutionsError(f"{path} has a syntax error in {broken[0]}")
    return text


def _problem_of(folder: str, units: Sequence[Unit], known: Problems, keep: bool, taken: set[str]) -> Problem:
    """A known problem keeps its key, under which the model's other parts know it, and any class's examples."""
    signature = units[0].signature
    fresh = Problem(signature.name, signature, units[0].parameter_names, from_reference=True, folder=folder)
    revised = (p for p in known if p.folder == folder and loosened(p.signature) == loosened(signature))
    same = next((problem for problem in revised if problem.from_reference), None) or known.solved_by(units)
    # Another subfolder's problem is another problem, however alike.
    if same and same.key not in taken and same.folder in ("", folder):
        if not keep:
            return replace(fresh, key=same.key)
        if same.examples and not same.from_reference:
            return same
        return replace(fresh, key=same.key, edits=same.edits, traits=same.traits)
    taken = taken | set(known.keys)
    name = signature.name if name_points(signature.name) and signature.name not in taken else folder
    return replace(fresh, key=new_key(name, taken))
