import pytest_asyncio

from tests.lsp.session import start


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def running_editor(tmp_path_factory):
    async with start(tmp_path_factory.mktemp("home")) as session:
        yield session


@pytest_asyncio.fixture(loop_scope="module")
async def editor(running_editor):
    """An editor with no open file. A module's tests share its server, which is slow to start."""
    yield running_editor
    for file in running_editor.files.values():
        if file.version:
            await file.lenses()
            assert file.inbox.empty(), "diagnostics were published that the test did not expect"
            await file.close()
    running_editor.client.messages.clear()
