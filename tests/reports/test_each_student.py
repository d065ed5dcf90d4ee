"""kc report --each-student."""

import html
import re
import unicodedata
from pathlib import PureWindowsPath

import pytest

from kc_core.cli.findings import Findings
from kc_core.cli.report_page.file_names import file_names
from kc_core.cli.report_page.student_page import render_students
from kc_core.exports.submissions import Export, Person
from kc_core.model.folder import save_model
from tests.commands import kc, refused
from tests.exports.formats import table_text, write_tree
from tests.tui.fixed_class import HOSTILE, METHODS, ROSTER, fixed_analysis, fixed_model

PEOPLE = {"71": "Annika Reed", "72": "Bjorn Stone", "73": "Idris Vale"}


def words_of(page):
    return " ".join(html.unescape(re.sub(r"<style>.*</style>|<[^>]*>", " ", page, flags=re.S)).split())


def pages(**analysis):
    return dict(render_students(Findings(fixed_analysis(**analysis), fixed_model().kcs)))


def test_no_page_holds_another_students_name_or_code(tmp_path):
    """All make the same mistake, each with a variable of their own. One's name is in the label of a problem."""
    rows = [["SID", "Problem", "Code", "Score"]]
    for id, name in PEOPLE.items():
        for method in METHODS if id == "71" else METHODS[:3]:
            for sign, score in ((">", 0), (">=", 1)):
                code = f"// {name}\nboolean {method}(int own{id}, int limit) {{ return own{id} {sign} limit; }}"
                rows.append([id, method if method in METHODS[:3] else "Reed's lab", code, score])
    roster = table_text([["Student ID", "Name"], *PEOPLE.items(), ("74", "Olof Finch")])
    write_tree(tmp_path, {"Reed and Stone.csv": table_text(rows), "roster.csv": roster})
    save_model(fixed_model(), tmp_path / "model")
    options = "--roster", tmp_path / "roster.csv", "--model", tmp_path / "model", "--jobs=1"
    ran = kc("report", tmp_path / "Reed and Stone.csv", "--each-student", "--out", tmp_path / "pages", *options)
    assert ran.code == 0, ran.err
    everyone = PEOPLE | {"74": "Olof Finch"}
    assert len(list((tmp_path / "pages").iterdir())) == len(everyone)
    for id, name in everyone.items():
        page = (tmp_path / "pages" / f"{name} ({id}).html").read_text("utf-8")
        marks = {word for other in everyone for word in (*everyone[other].split(), f"own{other}")}
        assert {word for word in marks if word in page} == {*name.split(), *([f"own{id}"] if id in PEOPLE else [])}


def test_a_page_has_mastery_mistakes_and_what_to_practise():
    ada = words_of(pages()["Ada"])
    assert "What to practise next atLeast : not passed yet" in ada
    assert "You stop a range one short, in 4 problems" in ada
    assert re.search(r"comparing with a bound \d+% \d+ to \d+% weak", ada)
    assert ada.count("✗") == 12
    assert "stuck" in ada


def test_a_correction_is_shown_only_once_the_problem_is_passed():
    ada, ben = (words_of(pages()[name]) for name in ("Ada", "Ben"))
    assert "return n > limit;" in ada
    assert "return n >= limit;" not in ada
    assert "return n >= limit;" in ben


def test_a_student_who_never_submitted_is_told_so():
    assert "No submission of yours was found" in pages(**ROSTER)["Olo"]


def test_names_stay_text():
    assert not re.search("<script|\x1b", "".join(pages(names=HOSTILE).values()))


def test_file_names_are_legal_everywhere_and_distinct():
    keys = ["con", "NUL.txt", "com1", "a/b", "a\\b", "a:b", "..", "", "ann", "Ann", "ann.", "é", "e\u0301", *HOSTILE]
    keys += ["😀" * 300, "😀" * 301, "\udc80", "-rf"]
    names = file_names(Export("class", (), people={key: Person(key) for key in keys}), keys)
    assert len({unicodedata.normalize("NFC", name.lower()) for name in names.values()}) == len(keys)
    for name in names.values():
        assert re.fullmatch(r'[^-. <>:"/\\|?*\x00-\x1f][^<>:"/\\|?*\x00-\x1f]*\.html', name)
        assert PureWindowsPath(name).stem.partition(".")[0].upper() not in {"CON", "NUL", "COM1"}
        assert len(name.encode()) <= 255


@pytest.mark.parametrize(("options", "cause"), [(["--out=-"], "folder"), (["--out=x", "--hide-names"], "whose page")])
def test_what_cannot_be_sent_is_refused(tmp_path, options, cause):
    assert cause in refused("report", tmp_path, "--each-student", *options)
