"""A model from an instructor's reference solutions and tests. Of the solutions, it holds only their examples."""

import re
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from kc_core.course.build import learn_examples
from kc_core.course.classes.members import shared_members
from kc_core.course.corpus import new_key, with_tests
from kc_core.course.evidence import Evidence
from kc_core.course.kinds import own_methods
from kc_core.course.references import References, SolutionsError, Tests
from kc_core.exports.submissions import Submission
from kc_core.java.survey import survey
from kc_core.java.units import Unit
from kc_core.model.model import Model
from kc_core.model.own_method import find_unit, loosened, whole_unit
from kc_core.model.problem import Problem
from kc_core.model.problems import Problems
from kc_core.model.recognition import letters, name_points
from kc_core.model.tracer import tracer_files
from kc_core.progress import Progress, silent


def add_references(
    references: References, base: Model, keep_problems: bool, seed: int = 0, progress: Progress = silent
) -> Model:
    """`base` with these problems, beside its own or in place of them. Each `Problem.note` is for the user."""
    kept = base.problems if keep_problems else Problems()
    tasks: dict[str, Evidence] = {}
    for name, solutions in references.solutions.items():
        found = list(_problems_in(name, solutions))
        if not found:
            references.skipped.append(f"{name} has no finished method to learn from")
        for fresh, units in found:
            problem = with_tests(_as_known(fresh, units, base.problems, keep_problems, set(tasks)), references.tests)
            if problem.from_reference:
                tasks[problem.key] = Evidence(problem, {str(at): [u] for at, u in enumerate(units)}, {}, seed)
    problems = _with_all_tests(Problems([*kept, *learn_examples(list(tasks.values()), progress)]), references.tests)
    if not any(problem.has_examples for problem in problems):
        reasons = [*references.skipped, *(f"{problem.key}: {problem.note}" for problem in problems)]
        raise SolutionsError(f"no examples can be made: {'; '.join(reasons)}")
    count = sum(problem.solutions for problem in problems if problem.from_reference)
    data = {**base.manifest.data, "reference_solutions": count}
    model = base if keep_problems else _only_for(base, problems.keys)
    return model.updated(problems.to_files(), problems=problems.keys, data=data)


def _only_for(model: Model, keys: Sequence[str]) -> Model:
    """Without what it learned of other problems, since a later problem may be given one of their keys."""
    networks = model.networks.keeping(keys)
    files = networks.to_files() | model.kcs.keeping(keys).to_files() | model.ingredients.keeping(keys).to_files()
    if any(map(networks.knows, keys)):
        files |= tracer_files(model.files)
    return Model(replace(model.manifest, validation={}), files)


def _problems_in(folder: str, solutions: Sequence[Submission]) -> Iterator[tuple[Problem, list[Unit]]]:
    """A whole program, or else each of the methods that the folder is about."""
    signatures = own_methods(solutions)
    if len(signatures) > 1 and _share_helpers(solutions, len(signatures)):
        signatures = []
    groups = [[find_unit(each.code, signature) for each in solutions] for signature in signatures]
    for group in groups or [[whole_unit(each) for each in solutions]]:
        if units := [unit for unit in group if isinstance(unit, Unit) and not unit.is_stub]:
            signature = units[0].signature
            key = signature.name if len(signatures) > 1 and name_points(signature.name) else folder
            fresh = Problem(key, signature, units[0].parameter_names) if signatures else Problem.of_program(key)
            yield replace(fresh, from_reference=True, folder=folder), units


def _share_helpers(solutions: Sequence[Submission], outermost: int) -> bool:
    """Then the methods are the steps of one task, and those that the others call are asked for too."""
    passing = {each.student: [unit] for each in solutions if isinstance(unit := whole_unit(each), Unit)}
    return len(passing) > 1 and len(shared_members(passing)) > outermost


def _as_known(fresh: Problem, units: Sequence[Unit], known: Problems, keep: bool, taken: set[str]) -> Problem:
    """A known problem keeps its key, under which the model's other parts know it, and any class's examples."""
    alike = (p for p in known if p.folder == fresh.folder and loosened(p.signature) == loosened(fresh.signature))
    same = next((problem for problem in alike if problem.from_reference or (keep and problem.is_whole)), None)
    same = same or (None if fresh.is_whole else known.solved_by(units))
    # Another subfolder's problem is another problem, however alike.
    if same and same.key not in taken and same.folder in ("", fresh.folder):
        if not keep:
            return replace(fresh, key=same.key)
        if same.solutions and same.has_examples and not same.from_reference:
            return same
        return replace(same.without_examples(), from_reference=True, folder=fresh.folder, signature=fresh.signature)
    taken = taken | set(known.keys)
    return replace(fresh, key=new_key(fresh.key if fresh.key not in taken else fresh.folder, taken))


def _with_all_tests(problems: Problems, tests: Mapping[str, Tests]) -> Problems:
    """Tests that belong to no whole problem make one of their own, known by the classes that they are named after."""
    found = [with_tests(problem, tests) for problem in problems]
    for name, given in tests.items():
        if not any(problem.is_whole and letters(problem.folder) == letters(name) for problem in found):
            fresh = Problem.of_program(new_key(name, [problem.key for problem in found]))
            found.append(
                with_tests(replace(fresh, folder=name, classes=_tested_classes(given), from_reference=True), tests)
            )
    return Problems(found)


def _tested_classes(tests: Tests) -> tuple[str, ...]:
    """`Cart`, where `CartTest` mentions it."""
    surveys = [survey(text) for text in tests.files.values()]
    named = {re.sub(r"Tests?$|^Test", "", name) for each in surveys for name in each.classes}
    return tuple(sorted(name for name in named if any(name in each.words - each.classes for each in surveys)))
