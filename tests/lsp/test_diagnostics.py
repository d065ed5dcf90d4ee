import pytest
from lsprotocol import types

from kc_core.java.syntax import MAX_NESTING, MAX_SOURCE_CHARACTERS
from tests.lsp.homework import CORRECT, IDENTITY, MODERN, OFF_BY_ONE, UNKNOWN, java_file
from tests.lsp.session import start

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_a_failing_method_gets_a_warning_with_its_kc_and_pattern(editor):
    file = await editor.open(java_file(OFF_BY_ONE))
    [found] = file.diagnostics
    assert (found.severity, found.source) == (types.DiagnosticSeverity.Warning, "kc")
    assert file.covered(found.range) in "total >= 10 && total < 19"
    assert "returns 19; expected 20" in found.message
    skill, _, _class_code = found.data["kc"].partition(", as in ")
    assert f"Skill: {skill}." in found.message
    assert found.data["pattern"] in found.message
    assert (await file.lens_titles())[0].endswith("1 hint")
    assert editor.statuses[file.uri].hints == 1


@pytest.mark.parametrize("text", [java_file(CORRECT, UNKNOWN, MODERN), "", "not Java at all \0"], ids=len)
async def test_nothing_to_say_is_published_too(editor, text):
    assert (await editor.open(text)).diagnostics == []


async def test_the_surest_hint_comes_first(editor):
    file = await editor.open(java_file(IDENTITY, OFF_BY_ONE))
    assert [found.data["basis"] for found in file.diagnostics] == ["example", "rule"]


async def test_of_a_burst_of_typing_only_the_last_version_is_published(editor):
    file = await editor.open(java_file(CORRECT))
    for length in range(len(IDENTITY) + 1):
        file.type(java_file(IDENTITY[:length]))
    assert len(await file.published()) == 1


async def test_saving_does_not_publish_a_version_again(editor):
    file = await editor.open(java_file(IDENTITY))
    file.save()
    await file.lenses()
    assert await file.edit(java_file(UNKNOWN)) == []


async def test_closing_clears_and_drops_a_waiting_change(editor):
    file = await editor.open(java_file(IDENTITY))
    file.type(java_file(IDENTITY, UNKNOWN))
    assert await file.close() == []
    assert (await editor.open(java_file(UNKNOWN), file.uri)).diagnostics == []


async def test_files_opened_at_once_are_each_published_once(editor):
    files = [editor.open_without_waiting(java_file(OFF_BY_ONE.replace("total", f"sum{n}"))) for n in range(4)]
    assert [len(await file.published()) for file in files] == [1, 1, 1, 1]


@pytest.mark.parametrize("cut", ["if (total >= ", "if (total >= 10 && total < 19) {", "int total = a"])
async def test_half_typed_code_silences_that_method_only(editor, cut):
    half = OFF_BY_ONE[: OFF_BY_ONE.index(cut) + len(cut)] + "\n    }\n"
    file = await editor.open(java_file(half, IDENTITY))
    [found] = file.diagnostics
    assert "==" in file.covered(found.range)


async def test_java_21_does_not_hide_a_fault(editor):
    file = await editor.open(java_file(MODERN, OFF_BY_ONE))
    assert len(file.diagnostics) == 1


@pytest.mark.parametrize(
    "uri", ["untitled:Untitled-1", "file:///c%3A/Users/Zo%C3%AB/My%20Work/Homework.java", "file:///no%20such/A%25.java"]
)
async def test_any_uri_is_answered_as_it_was_spelled(editor, uri):
    file = await editor.open(java_file(UNKNOWN), uri)
    [found] = await file.edit(java_file(IDENTITY))
    assert "equals" in await file.fixed(found)


async def test_a_file_past_the_size_limit_is_skipped_with_one_reason(editor):
    file = await editor.open(java_file(IDENTITY) + " " * MAX_SOURCE_CHARACTERS)
    assert await file.edit(file.text + " ") == []
    [reason] = await file.lens_titles()
    assert f"{MAX_SOURCE_CHARACTERS:,}" in reason
    assert editor.messages == [reason]
    assert len(await file.edit(java_file(IDENTITY))) == 1


async def test_a_method_past_the_nesting_limit_is_skipped_with_a_reason(editor):
    deep = "    int deep() { return " + "(" * 5000 + "1" + ")" * 5000 + "; }\n"
    file = await editor.open(java_file(deep, IDENTITY))
    assert len(file.diagnostics) == 1
    assert str(MAX_NESTING) in (await file.lens_titles())[0]
    [message] = editor.messages
    assert str(MAX_NESTING) in message


async def test_without_running_a_hint_is_only_information(tmp_path):
    wrong = ["if (a > b) { return a - b; } return b * 2;", "int total = a * b; return total;", "return a - b + 20;"]
    async with start(tmp_path, "--no-run", "--stdio", "--clientProcessId=1") as editor:
        files = [await editor.open(java_file(f"public int sortaSum(int a, int b) {{ {body} }}")) for body in wrong]
        files.append(await editor.open(java_file(OFF_BY_ONE)))
    found = {(found.data["basis"], found.severity) for file in files for found in file.diagnostics}
    assert found == {("learned", types.DiagnosticSeverity.Information)}
