"""Quick fixes, lenses and the commands behind them."""

import zlib

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from tests.lsp.homework import CORRECT, IDENTITY, OFF_BY_ONE, UNKNOWN, java_file
from tests.lsp.session import start

pytestmark = pytest.mark.asyncio(loop_scope="module")


def cursor(position):
    return types.Range(position, position)


@pytest.mark.parametrize("method", [OFF_BY_ONE, IDENTITY], ids=["searched", "rule"])
async def test_the_preferred_fix_changes_one_line_and_ends_the_hint(editor, method):
    file = await editor.open(java_file(method))
    fixed = await file.fixed(file.diagnostics[0])
    assert sum(old != new for old, new in zip(file.text.split("\n"), fixed.split("\n"), strict=True)) == 1
    assert await file.edit(fixed) == []


async def test_a_fix_is_offered_anywhere_on_its_line_and_names_its_version(editor):
    file = await editor.open(java_file(IDENTITY))
    fix, dismiss = await file.actions(cursor(file.at("return")))
    assert fix.edit.document_changes[0].text_document.version == file.version
    assert (fix.is_preferred, dismiss.is_preferred) == (True, None)
    assert await file.actions(cursor(file.at("class"))) == []
    assert await file.actions(cursor(file.at("return")), only=["refactor"]) == []


async def test_two_hints_on_a_line_each_get_their_own_fix(editor):
    file = await editor.open(java_file(" ".join((IDENTITY + OFF_BY_ONE).split())))
    assert ["equals" in await file.fixed(found) for found in file.diagnostics] == [False, True]


async def test_a_fix_is_never_for_older_text(editor):
    file = await editor.open(java_file(IDENTITY))
    [old] = file.diagnostics
    file.type(java_file(UNKNOWN))
    assert await file.fixed(old) is None
    await file.published()


async def test_each_method_has_a_lens_with_its_state(editor):
    file = await editor.open(java_file(CORRECT, UNKNOWN))
    known, unknown = await file.lenses()
    assert [file.covered(lens.range) for lens in (known, unknown)] == ["sortaSum", "average"]
    assert "sortaSum" in known.command.title
    assert "passes" in known.command.title
    assert "not a known problem" in unknown.command.title.lower()
    file.type(java_file(OFF_BY_ONE))
    failing, _ = await file.lens_titles()
    assert "1 hint" in failing
    await file.published()


async def test_a_dismissed_hint_stays_away_while_other_code_changes_and_can_come_back(editor):
    file = await editor.open(java_file(IDENTITY))
    refreshes = editor.lens_refreshes
    _, dismiss = await file.actions(file.diagnostics[0].range)
    await editor.execute(dismiss.command)
    assert await file.published() == []
    assert await file.edit(java_file(UNKNOWN, IDENTITY)) == []
    assert editor.lens_refreshes > refreshes
    restore = (await file.lenses())[-1].command
    assert restore.title == "Show 1 dismissed hint"
    await editor.execute(restore)
    assert len(await file.published()) == 1


async def test_a_dismissal_hides_one_place_until_its_code_changes(editor):
    twice = IDENTITY.replace("return", 'if (answer == "yes") IO.println(1);\n        return')
    file = await editor.open(java_file(twice))
    await editor.execute("kc.dismissHint", file.uri, file.diagnostics[0].data["key"])
    assert [found.range.start.line for found in await file.published()] == [3]
    assert len(await file.edit(file.text.replace("println(1)", "println(2)"))) == 2
    assert len(await file.edit(java_file(twice))) == 2


async def test_the_status_still_says_that_the_code_fails(editor):
    file = await editor.open(java_file(OFF_BY_ONE))
    await editor.execute("kc.dismissHint", file.uri, file.diagnostics[0].data["key"])
    await file.published()
    await file.lenses()
    assert (editor.statuses[file.uri].hints, editor.statuses[file.uri].verdict) == (0, "fails")


async def test_a_dismissal_as_the_first_release_saved_it_holds(editor):
    file = await editor.open(java_file(IDENTITY))
    await editor.execute("kc.dismissHint", file.uri, f"""{zlib.crc32(b'rule saysYes answer == "yes"'):08x}""")
    assert await file.published() == []


async def test_a_student_says_which_problem_a_renamed_method_solves(editor):
    file = await editor.open(java_file(OFF_BY_ONE.replace("sortaSum", "myTry")))
    assert file.diagnostics == []
    [lens] = await file.lenses()
    [action] = await file.actions(cursor(file.at("myTry")))
    assert action.command.arguments == lens.command.arguments

    await editor.execute(lens.command)  # and closes the list without choosing
    offered = [answer.title for answer in editor.questions[-1].actions]
    [editor.answer] = [title for title in offered if title.startswith("sortaSum")]
    await editor.execute(lens.command)
    assert "expected 20" in (await file.published())[0].message

    editor.answer = "Work it out for me"
    await editor.execute(lens.command)
    assert await file.published() == []


async def test_a_student_says_that_a_method_solves_no_problem_and_takes_it_back(editor):
    file = await editor.open(java_file(OFF_BY_ONE))
    editor.answer = "None of these"
    await editor.execute((await file.lenses())[0].command)
    assert await file.published() == []
    await editor.execute("kc.setProblem", file.uri, "sortaSum", "sortaSum")
    assert len(await file.published()) == 1


async def test_a_command_with_wrong_arguments_is_refused(editor):
    file = await editor.open(java_file(OFF_BY_ONE))
    with pytest.raises(JsonRpcInvalidParams, match="noSuchProblem"):
        await editor.execute("kc.setProblem", file.uri, "sortaSum", "noSuchProblem")
    with pytest.raises(JsonRpcInvalidParams, match="not an open"):
        await editor.execute("kc.dismissHint", "file:///Closed.java", "key")


async def test_decisions_outlast_the_server(editor):
    file = await editor.open(java_file(OFF_BY_ONE, IDENTITY))
    await editor.execute("kc.dismissHint", file.uri, file.diagnostics[1].data["key"])
    await file.published()
    await editor.execute("kc.setProblem", file.uri, "sortaSum", None)
    await file.published()
    async with start(editor.home) as later:
        again = await later.open(file.text, file.uri)
        assert again.diagnostics == []
        await later.execute("kc.restoreHints", file.uri)
        assert [found.data["basis"] for found in await again.published()] == ["rule"]


async def test_a_hint_can_be_dismissed_where_nothing_can_be_stored(tmp_path):
    (tmp_path / "state").write_bytes(b"a file where the folder would go")
    async with start(tmp_path) as editor:
        file = await editor.open(java_file(IDENTITY))
        await editor.execute("kc.dismissHint", file.uri, file.diagnostics[0].data["key"])
        assert await file.published() == []
