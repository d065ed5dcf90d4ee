"""KCs learned from simulated console programs and classes, asked about a program that they never saw."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from sklearn.metrics import adjusted_rand_score

from benchmarks.simulation.exercises import PROGRAM_WEEKS, load_exercises
from benchmarks.simulation.students import simulate
from kc_core.course.corpus import build_corpus
from kc_core.java.project import Project
from kc_core.java.units import Unit
from kc_core.model.features.construct_truth import constructs_shown
from kc_core.model.folder import load_model
from kc_core.model.kcs import KnowledgeComponents
from kc_core.training.discovery import discover_kcs
from kc_core.training.recipes import KcSettings
from kc_core.training.solutions import read_solutions

UNSEEN = """
import java.util.*;
public class Tank {
    private int litres;
    void drain(int wanted) { if (wanted <= this.litres) { this.litres -= wanted; } }
    public static void main(String[] args) {
        Scanner keys = new Scanner(System.in);
        int top = 0;
        while (true) {
            int depth = Integer.valueOf(keys.nextLine());
            if (depth == 999) { break; }
            if (depth > top) { top = depth; }
        }
        if (top == 7) { System.out.println("lucky"); }
        if (top > 50) { System.out.println("deep"); }
        for (int i = 0; i < top; i++) { new BitSet().flip(i); }
    }
}"""
ODD = """
import java.util.*;
import java.util.function.*;
sealed interface Shape permits Box { int SIDES = 4; }
record Box(int w, int... rest) implements Shape { Box { if (w < 0) throw new IllegalArgumentException("w"); } }
enum Level { LOW(1), UP(2) { int n() { return 3; } }; final int v; Level(int v) { this.v = v; } int n() { return v; } }
class Odd<T> extends Missing {
    static int[] table = {1, 2}, other;
    static { table[0]++; }
    Runnable task = new Runnable() { int runs; public void run() { runs += 1; } };
    Odd() { super(); }
    int f(Object o, T t) {
        Function<Integer, Integer> twice = x -> { return x * 2; };
        outer: for (;;) { do { continue outer; } while (o instanceof Box b && b.w() > 1); }
        try (var in = new Scanner("a")) { while (in.hasNext()) unknown.call(in.next()); } catch (Exception e) { }
        return switch (o.hashCode()) { case 1, 2 -> (table[1] = 2); default -> { yield !(o == null) ? -1 : ~1; } };
    }
}"""


def whole(text):
    return Unit.whole(Project.parse({"Main.java": text}))


def kc_of(kcs, text):
    unit = whole(UNSEEN)
    return kcs.of(next(node for node in unit.root.walk() if node.text == text), unit)


@pytest.fixture(scope="module")
def networks(tmp_path_factory):
    """Any will do for the attention, and this one never changes."""
    folder = tmp_path_factory.mktemp("saved")
    shutil.unpack_archive(Path(__file__).parents[1] / "formats" / "format-1.zip", folder)
    return load_model(folder).networks


@pytest.fixture(scope="module")
def corpus():
    export = simulate(8, exercises=load_exercises(PROGRAM_WEEKS)).export
    return build_corpus(replace(export, submissions=tuple(one for one in export.submissions if one.passed)))


@pytest.fixture(scope="module")
def solutions(corpus, networks):
    return read_solutions(corpus.samples, networks.sann_for("sortaSum"))


@pytest.fixture(scope="module")
def discover(corpus, solutions):
    def discover(chosen=solutions, **options):
        kcs, _ = discover_kcs(chosen, None, corpus.problems, KcSettings(), **options)
        return KnowledgeComponents.from_files(kcs.to_files())

    return discover


@pytest.fixture(scope="module")
def kcs(discover):
    return discover()


@pytest.fixture(scope="module")
def places(solutions):
    return [(node, one.reading.table.unit) for one in solutions for node in one.reading.subtrees]


def test_plans_are_told_apart_where_the_construct_is_the_same(kcs):
    sentinel, maximum, guard = (kc_of(kcs, text) for text in ("depth == 999", "depth > top", "wanted <= this.litres"))
    assert not any(kc.is_topic for kc in (sentinel, maximum, guard))
    assert sentinel != kc_of(kcs, "top == 7")
    assert len({maximum, guard, kc_of(kcs, "top > 50"), kc_of(kcs, "i < top")}) == 4
    assert "RainGauge" in sentinel.problems
    assert {"ColdestNight", "LongJump"} <= set(maximum.problems)
    assert "Battery" in guard.problems


def test_strange_code_falls_to_its_topic(kcs):
    assert kc_of(kcs, "new BitSet().flip(i)") == kcs.of_construct("methods")


def test_names_are_true_and_give_no_constant_away(kcs, places):
    true = [not set(constructs_shown(*place)).isdisjoint(kcs.of(*place).constructs) for place in places]
    assert sum(true) > 0.85 * len(true)
    assert not any(secret in kc.name for kc in kcs for secret in ("250", "400", "quit", "Command"))


def test_the_constructs_have_no_say_in_the_clusters(discover, kcs, places, monkeypatch):
    monkeypatch.setattr("kc_core.training.solutions.constructs_shown", lambda *_: ("logic",))
    assert discover().claims(places) == kcs.claims(places)


def test_another_seed_finds_much_the_same(discover, kcs, places):
    assert adjusted_rand_score(discover(seed=1).unmerged_ids(places), kcs.unmerged_ids(places)) > 0.7


def test_a_later_week_adds_kcs_and_changes_none(discover, solutions, places):
    first = discover([one for one in solutions if one.reading.table.unit.has_main])
    kept, merged, hidden = [kc.id for kc in first if not kc.is_topic][:3]
    objects = first.of_construct("objects").id
    first = first.renamed({kept: "mine"}).merging([merged], kept).hiding([hidden]).regrouped([objects], "Week 7")
    later = discover(previous=first)
    assert all(old in (None, new) for old, new in zip(first.claims(places), later.claims(places), strict=True))
    assert (later.get(merged).name, later.get(hidden).hidden) == ("mine", True)
    assert len(first.topics["Week 7"]) < len(later.topics["Week 7"])


@pytest.mark.parametrize("text", [ODD, "class A { private int a; }", "interface A { }"], ids=["odd", "field", "bare"])
def test_any_node_of_any_program_has_a_kc_and_a_reading(kcs, networks, text):
    unit = whole(text)
    nodes = list(unit.root.walk())
    assert set(kcs.of_all((node, unit) for node in nodes)) <= set(kcs)
    [reading] = networks.read([(unit, "sortaSum")])
    assert 0 <= reading.place.start < reading.place.end <= len(unit.text)
    assert len(networks.suggest(unit, "sortaSum", nodes, 2)) == len(nodes)
