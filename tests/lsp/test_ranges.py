import pytest

from tests.lsp.homework import IDENTITY, OFF_BY_ONE, java_file
from tests.lsp.session import UNITS, start

DRESSINGS = [
    lambda text: text.replace("\n", "\r\n"),
    lambda text: text.replace("\n", "\r"),
    lambda text: text.replace("    ", "\t"),
    lambda text: "\ufeff" + text.replace("\n", " "),
    lambda text: text.replace("        ", "    /* \U0001f600 é 漢 \u2028 \x85 */\f"),
    lambda text: "\ufeff// \U0001f600\r\n\f\n" + text.replace("        ", "\t/* \ud83d */ "),
]


@pytest.mark.parametrize("encoding", UNITS)
async def test_ranges_cover_the_same_code_however_the_file_is_dressed(tmp_path, encoding):
    async with start(tmp_path, encoding=encoding) as editor:
        clean = await editor.open(java_file(OFF_BY_ONE, IDENTITY))
        assert len(clean.diagnostics) == 2
        for dress in DRESSINGS:
            file = await editor.open(dress(clean.text))
            assert [file.covered(lens.range) for lens in await file.lenses()] == ["sortaSum", "sortaSum", "saysYes"]
            for found, expected in zip(file.diagnostics, clean.diagnostics, strict=True):
                assert file.covered(found.range) == clean.covered(expected.range)
                assert await file.fixed(found) == dress(await clean.fixed(expected))
                assert (await file.hover(found.range.start)).range == found.range
