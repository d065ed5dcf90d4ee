"""Several files, judged together by the tests beside them."""

import pytest
from lsprotocol import types

from tests.programs.course import CAR, CAR_TEST, TANK, write

pytestmark = pytest.mark.asyncio(loop_scope="module")
WRONG_TANK = TANK.replace("Math.min", "Math.max")
LAX_TEST = CAR_TEST.replace("assertEquals(", "assertNotEquals(-")


@pytest.fixture
def opened(editor, tmp_path):
    write(tmp_path, {"src/Car.java": CAR, "src/Tank.java": TANK, "test/CarTest.java": CAR_TEST})

    async def open_file(name, text=None):
        return await editor.open(text or (tmp_path / name).read_text(), (tmp_path / name).as_uri())

    return open_file


async def inlays(file):
    everything = types.Range(types.Position(0, 0), types.Position(99, 0))
    found = await file.session.client.text_document_inlay_hint_async(types.InlayHintParams(file.named, everything))
    return {hint.position.line: hint.label for hint in found}


async def test_an_unsaved_edit_gets_a_hint_and_a_fix_that_passes(opened):
    tank = await opened("src/Tank.java")
    assert await tank.lens_titles() == ["passes all 3 tests"]
    [found] = await tank.edit(WRONG_TANK)
    assert await tank.fixed(found) == TANK


async def test_an_edit_to_one_file_updates_the_others(opened):
    tank, test = await opened("src/Tank.java", WRONG_TANK), await opened("test/CarTest.java")
    assert await test.edit(LAX_TEST) == []
    assert await tank.published() == []
    await test.close()
    assert len(await tank.published()) == 1


async def test_a_file_that_changes_on_disk_is_taken_up(opened, tmp_path):
    tank = await opened("src/Tank.java", WRONG_TANK)
    write(tmp_path, {"test/CarTest.java": LAX_TEST})
    assert await tank.published() == []


async def test_a_compile_error_is_told_above_its_method_with_no_squiggle(opened):
    tank = await opened("src/Tank.java", WRONG_TANK.replace("return litres", "retrun litres"))
    assert tank.diagnostics == []
    assert (await tank.lens_titles())[1].startswith("does not compile: line 7: ")


async def test_the_failing_run_is_shown_line_by_line_in_each_file(editor, opened):
    tank = await opened("src/Tank.java", WRONG_TANK)
    car = await opened("src/Car.java")
    assert await inlays(tank) == {}
    await editor.execute((await tank.lenses())[-1].command)
    assert (await inlays(tank))[3] == "litres = 50"
    assert (await inlays(car))[4] == "returns 50"
    await editor.execute((await tank.lenses())[-1].command)
    assert await inlays(tank) == await inlays(car) == {}
    await car.close()
