import pytest

from kc_core.problems.folders import ProjectFinder
from tests.programs.course import write

MAIN = "class {} {{ public static void main(String[] args) {{ {} }} }}"
TEST = "import org.junit.Test; class CartTest { @Test public void adds() { new Cart(); } }"


def project(folder, files, name):
    found = ProjectFinder().project_of(write(folder, files) / name).files
    return sorted(found.sources), sorted(found.tests)


@pytest.mark.parametrize(
    ("source", "test"),
    [
        ("src/main/java/shop/", "src/test/java/shop/"),
        ("src/shop/", "test/shop/"),
        ("shop/", "shop/"),
        ("shop/", "tests/"),
    ],
)
@pytest.mark.parametrize("opened", [0, 1, 2])
def test_any_file_of_a_layout_finds_the_others(tmp_path, source, test, opened):
    files = {
        f"{source}Cart.java": "package shop; class Cart { Item first; }",
        f"{source}Item.java": "package shop; class Item { }",
        f"{test}CartTest.java": "package shop; " + TEST,
    }
    names = list(files)
    assert project(tmp_path, files, names[opened]) == (names[:2], names[2:])


def test_each_program_of_a_folder_has_only_the_files_that_it_uses(tmp_path):
    files = {"A.java": MAIN.format("A", "new Cart();"), "B.java": MAIN.format("B", ""), "Cart.java": "class Cart { }"}
    files |= {"CartTest.java": TEST}
    assert project(tmp_path, files, "A.java") == (["A.java", "Cart.java"], ["CartTest.java"])
    assert project(tmp_path, files, "B.java") == (["B.java"], [])


def test_files_that_declare_one_class_are_separate(tmp_path):
    files = {"ann.java": "class Solution { }", "bob.java": "class Solution { }", "bare.java": "int f() { return 1; }"}
    assert [project(tmp_path, files, name)[0] for name in files] == [[name] for name in files]


def test_a_subfolder_is_another_project(tmp_path):
    files = {"A.java": "class A { B b; }", "old/B.java": "class B { }"}
    assert project(tmp_path, files, "A.java") == (["A.java"], [])


def test_an_editors_text_stands_in_for_the_file(tmp_path):
    write(tmp_path, {"A.java": "class A { }", "B.java": "class B { }"})
    found = ProjectFinder({tmp_path / "B.java": "class B { int unsaved; }"}).project_of(tmp_path / "A.java")
    assert "unsaved" in found.files.sources["B.java"]


def test_pairs_belong_to_the_one_program_whatever_their_line_endings(tmp_path):
    write(tmp_path, {"A.java": MAIN.format("A", ""), "tests/2.in": "no output file"})
    (tmp_path / "tests/1.in").write_bytes(b"\xef\xbb\xbf4\r\n5")
    (tmp_path / "tests/1.out").write_bytes(b"9\r\n")
    [pair] = ProjectFinder().project_of(tmp_path / "A.java").files.pairs
    assert (pair.typed, pair.printed) == ("4\n5\n", "9\n")
    write(tmp_path, {"B.java": MAIN.format("B", "")})
    assert not ProjectFinder().project_of(tmp_path / "A.java").files.pairs
