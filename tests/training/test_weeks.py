"""Three weeks of a course: each adds last week's submissions and next week's solutions to the same model."""

import csv
import io
from dataclasses import replace

from benchmarks.simulation.progsnap import write_export
from benchmarks.simulation.students import simulate
from kc_core.java.units import Unit
from kc_core.model.folder import load_model
from kc_core.model.kc_editing import rename_kc
from tests.commands import kc, succeeds
from tests.courses.lab import LAB, write_solutions

BY_NAME = {exercise.name: exercise for exercise in LAB}
WEEKS = [[BY_NAME[name] for name in week] for week in (("factorial", "average"), ("warmest",), ("diagonalSum",))]
TERM = simulate(20, exercises=[exercise for week in WEEKS for exercise in week]).export


def export_of(weeks, path):
    names = {exercise.name for week in weeks for exercise in week}
    return write_export(replace(TERM, submissions=tuple(s for s in TERM.submissions if s.problem in names)), path)


def mastery(export, folder):
    ran = kc("export", "mastery", export, "--model", folder, "--out", export.with_suffix(".csv"), "--jobs", 1)
    return list(csv.DictReader(io.StringIO(export.with_suffix(".csv").read_text(encoding="utf-8")))), ran.err


def adding_up(model):
    unit = Unit.parse("int f(int[] a) { int sum = 0; for (int i = 0; i < a.length; i++) sum += a[i]; return sum; }")
    return model.kcs.of(next(node for node in unit.root.walk() if node.text == "sum += a[i]"), unit)


def test_kcs_names_examples_and_depth_last_from_week_to_week(tmp_path):
    folder = tmp_path / "model"
    succeeds("train", "--solutions", write_solutions(tmp_path / "s1", WEEKS[0]), "--depth", "place", "--out", folder)
    succeeds("examples", "add", "factorial", "factorial(12)", "479001600", "--model", folder)
    total = adding_up(load_model(folder)).id
    rename_kc(folder, total, "adding up")
    names = {one.id: one.name for one in load_model(folder).kcs}
    whole_term = export_of(WEEKS, tmp_path / "term.zip")

    for week in 1, 2:
        # The second export holds that week alone, so the first week's problems are known only through --from.
        export = export_of(WEEKS[week - 1 : week], tmp_path / f"week{week}.zip")
        solutions = write_solutions(tmp_path / f"s{week + 1}", WEEKS[week])
        succeeds("train", export, "--solutions", solutions, "--from", folder, "--out", folder, "--jobs", 1)
        model = load_model(folder)
        assert names.items() <= {one.id: one.name for one in model.kcs}.items()
        assert model.manifest.depth == "place"
        assert [12] in [list(example.arguments) for example in model.problems["factorial"].examples]
        assert [key for key in model.problems.keys if model.problems[key].from_reference] == [WEEKS[week][0].name]
        assert model.networks.knows("average")
        assert adding_up(model).id == total

    assert any(row["adding up"] for row in mastery(whole_term, folder)[0])
