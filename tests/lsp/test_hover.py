import pytest
from lsprotocol import types
from markdown_it import MarkdownIt

from kc_core.model.folder import load_model
from kc_core.model.kc_editing import rename_kc
from kc_core.model.manifest import Depth
from tests.lsp.homework import CORRECT, OFF_BY_ONE, java_file
from tests.lsp.session import copy_model, start

pytestmark = pytest.mark.asyncio(loop_scope="module")
TEXT = ("text", "code_inline")


def rendered(hover):
    """The words and the blocks of code that an editor would show."""
    blocks = MarkdownIt().parse(hover.contents.value)
    words = "".join(part.content for block in blocks for part in block.children or () if part.type in TEXT)
    return words, [block.content.strip() for block in blocks if block.type == "fence"]


def kc_named(name):
    return next(kc for kc in load_model().kcs if kc.name == name)


async def test_a_hint_explains_its_kc_and_repeats_nothing_of_its_message(editor):
    file = await editor.open(java_file(OFF_BY_ONE))
    [found] = file.diagnostics
    hover = await file.hover(found.range.start)
    kc = kc_named(found.data["kc"])
    assert hover.range == found.range
    assert rendered(hover) == (f"{kc.skill}: {kc.description}", [])
    assert "returns 19; expected 20" in found.message


async def test_working_code_names_its_kc(editor):
    file = await editor.open(java_file(CORRECT))
    hover = await file.hover(file.at("&&"))
    assert "&&" in file.covered(hover.range)
    assert any(rendered(hover)[0].startswith(kc.skill) for kc in load_model().kcs)


async def test_a_methods_name_shows_what_its_lens_does(editor):
    file = await editor.open(java_file(CORRECT))
    assert [rendered(await file.hover(file.at("sortaSum")))[0]] == await file.lens_titles()


@pytest.mark.parametrize("position", [(0, 2), (0, 900), (900, 0)])
async def test_outside_any_method_there_is_nothing(editor, position):
    file = await editor.open(java_file(OFF_BY_ONE))
    assert await file.hover(types.Position(*position)) is None


async def test_a_kcs_name_stays_text(editor, tmp_path):
    name = "*a* <b>x</b> [y](command:z) `q` a[i] &amp; ![](x)"
    file = await editor.open(java_file(OFF_BY_ONE))
    rename_kc(copy_model(tmp_path / "model", Depth.FIX), kc_named(file.diagnostics[0].data["kc"]).id, name)
    editor.configure(file, model=str(tmp_path / "model"))
    [found] = await file.published()
    assert name in rendered(await file.hover(found.range.start))[0]


async def test_an_editor_without_markdown_gets_plain_text(tmp_path):
    async with start(tmp_path, markup="plaintext") as editor:
        file = await editor.open(java_file(OFF_BY_ONE))
        [found] = file.diagnostics
        contents = (await file.hover(found.range.start)).contents
    assert contents.kind == types.MarkupKind.PlainText
    assert contents.value.startswith(kc_named(found.data["kc"]).skill)
    assert "```" not in contents.value
