import shutil
import subprocess
from pathlib import Path

import pytest

from benchmarks.jdk.library_calls import compare_snippets, library_snippets

MEMBERS = """
static void p(Object... all) { for (Object each : all) System.out.print(each + " "); }
static void f(String form, Object... all) { System.out.printf(form, all); }
static class Plain {}
enum Suit { CLUBS, HEARTS }
static class Key implements Comparable<Key> {
    final int n;
    Key(int n) { this.n = n; }
    public boolean equals(Object other) { return other instanceof Key key && key.n == n; }
    public int hashCode() { return n / 2 * 65539; }
    public int compareTo(Key other) { return n - other.n; }
    public String toString() { return "K" + n; }
}
"""
LINES = Path(__file__).with_name("snippets.txt").read_text(encoding="utf-8").splitlines()
SNIPPETS = [line for line in LINES if line and not line.startswith("#")]


@pytest.fixture(scope="module", autouse=True)
def jdk_17():
    version = shutil.which("javac") and subprocess.run(["javac", "--version"], capture_output=True, text=True).stdout
    if not version or not version.startswith("javac 17"):
        pytest.skip("needs JDK 17, whose behaviour the library follows")


def test_the_table_of_snippets():
    comparison = compare_snippets(SNIPPETS, MEMBERS)
    assert not comparison.disagreements, "\n\n".join(comparison.disagreements)
    assert not comparison.abstentions


def test_a_call_of_every_method():
    comparison = compare_snippets(library_snippets(1))
    assert not comparison.disagreements, "\n\n".join(comparison.disagreements[:5])
    assert comparison.counts["calls"] > 0.95 * comparison.counts["snippets"] > 1000
