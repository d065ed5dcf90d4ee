"""Settings, hint depth, and where the model comes from."""

import shutil

import pytest
from lsprotocol import types

from kc_core.model.manifest import Depth
from tests.lsp.homework import IDENTITY, java_file
from tests.lsp.session import copy_model, start

pytestmark = pytest.mark.asyncio(loop_scope="module")
TEXT = java_file(IDENTITY)


async def depth_shown(file):
    await file.lenses()
    while not file.inbox.empty():
        await file.published()
    [found] = file.diagnostics
    if await file.fixed(found):
        return Depth.FIX
    return Depth.PATTERN if found.data.get("pattern") else Depth.PLACE


async def open_in(editor, folder):
    return await editor.open(TEXT, (folder / "src" / "Homework.java").as_uri())


async def test_a_student_can_lower_the_depth(editor):
    file = await editor.open(TEXT)
    assert await depth_shown(file) == Depth.FIX
    editor.configure(file, depth="pattern")
    assert await depth_shown(file) == Depth.PATTERN
    editor.configure(file, depth="Place")
    assert await depth_shown(file) == Depth.PLACE
    [found] = file.diagnostics
    assert "```java" not in (await file.hover(found.range.start)).contents.value


async def test_no_setting_raises_the_depth_above_the_models(editor, tmp_path):
    copy_model(tmp_path / "week 1" / ".kc", Depth.PATTERN)
    file = await open_in(editor, tmp_path / "week 1")
    editor.configure(file, depth="fix")
    assert await depth_shown(file) == Depth.PATTERN
    assert "week 1" in editor.statuses[file.uri].detail


async def test_a_model_that_appears_changes_or_goes_is_taken_up_unasked(editor, tmp_path):
    file = await open_in(editor, tmp_path)
    copy_model(tmp_path / ".kc", Depth.PLACE)
    await file.published()
    assert await depth_shown(file) == Depth.PLACE
    copy_model(tmp_path / ".kc", Depth.FIX)
    await file.published()
    assert await depth_shown(file) == Depth.FIX
    copy_model(tmp_path / ".kc", Depth.PLACE)
    await file.published()
    shutil.rmtree(tmp_path / ".kc")
    await file.published()
    assert await depth_shown(file) == Depth.FIX
    assert editor.messages == []


async def test_a_damaged_model_gives_one_message_and_no_other_models_hints(editor, tmp_path):
    (copy_model(tmp_path / ".kc", Depth.PLACE) / "manifest.json").write_bytes(b"{")
    file = await open_in(editor, tmp_path)
    other = await editor.open(TEXT, (tmp_path / "Other.java").as_uri())
    assert await file.edit(TEXT + "\n") == other.diagnostics == []
    assert await file.lens_titles() == editor.messages
    [message] = editor.messages
    assert "damaged" in message
    assert str(tmp_path / ".kc") in message
    shutil.rmtree(tmp_path / ".kc")
    copy_model(tmp_path / ".kc", Depth.PLACE)
    assert len(await file.published()) == len(await other.published()) == 1


@pytest.mark.parametrize(
    ("settings", "named"), [({"depth": "deep"}, "'deep'"), ({"model": 7}, "kc.model"), ({"dpeth": "fix"}, "kc.dpeth")]
)
async def test_a_bad_setting_gives_one_message_and_the_default(editor, settings, named):
    file = await editor.open(TEXT)
    editor.configure(file, **settings)
    await file.edit(TEXT + "\n")
    assert await depth_shown(file) == Depth.FIX
    [message] = editor.messages
    assert named in message


async def test_a_missing_model_is_named_and_its_name_makes_no_link(editor):
    file = await editor.open(TEXT)
    editor.configure(file, model="[click](command:x)")
    assert await file.published() == []
    await file.lenses()
    [message] = editor.messages
    assert "[click] (command:x)" in message


async def test_each_workspace_folder_has_its_own_model_and_settings(tmp_path):
    first, second, third = (tmp_path / name for name in ("cs 1", "cs 10", "added later"))
    copy_model(first / ".kc", Depth.PLACE)
    copy_model(third / "models" / "new", Depth.PATTERN)
    async with start(tmp_path, folders=[first, second]) as editor:
        assert await depth_shown(await open_in(editor, first)) == Depth.PLACE
        assert await depth_shown(await open_in(editor, second)) == Depth.FIX
        assert await depth_shown(await editor.open(TEXT, "untitled:Untitled-1")) == Depth.PLACE
        added = types.WorkspaceFoldersChangeEvent([types.WorkspaceFolder(third.as_uri(), third.name)], [])
        editor.client.workspace_did_change_workspace_folders(types.DidChangeWorkspaceFoldersParams(added))
        file = await open_in(editor, third)
        editor.configure(file, model="models/new")
        assert await depth_shown(file) == Depth.PATTERN


async def test_the_courses_model_comes_before_a_setting(editor, tmp_path):
    copy_model(tmp_path / "course" / ".kc", Depth.PLACE)
    file = await open_in(editor, tmp_path / "course")
    editor.configure(file, model=str(copy_model(tmp_path / "last year", Depth.FIX)))
    assert await depth_shown(file) == Depth.PLACE


async def test_the_command_line_comes_before_settings(tmp_path):
    options = {"kc": {"model": str(copy_model(tmp_path / "set", Depth.FIX))}}
    async with start(tmp_path, "--model", copy_model(tmp_path / "given", Depth.PLACE), options=options) as editor:
        assert await depth_shown(await editor.open(TEXT)) == Depth.PLACE


async def test_an_editor_that_cannot_be_asked_sends_its_settings(tmp_path):
    async with start(tmp_path, options={"depth": "place"}, configuration=False) as editor:
        file = await editor.open(TEXT)
        for sent, depth in [({"java": {}}, Depth.PLACE), ({"kc": {"depth": "fix"}}, Depth.FIX)]:
            editor.client.workspace_did_change_configuration(types.DidChangeConfigurationParams(sent))
            assert await depth_shown(file) == depth
