import json
import random
import re
import subprocess
import sys

import pytest
import pytest_asyncio

from tests.lsp.homework import CORRECT, IDENTITY, MODERN, OFF_BY_ONE, UNKNOWN, java_file
from tests.lsp.session import HANG_SECONDS, start

EDITS = 600
INSERTIONS = [
    *"{}()[];\"'\\<>=!&|+-.,0a \t\r\n\f\0\ufeff\U0001f600é",
    "/*",
    "//",
    '"""',
    "if (",
    "while (true)",
    "else",
]
in_module_loop = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def troubled(tmp_path_factory):
    async with start(tmp_path_factory.mktemp("home"), module="tests.lsp.troubled_server") as session:
        yield session


def mutate(text, rng):
    start = rng.randrange(len(text) + 1)
    end = min(len(text), start + rng.choice([0, 1, 1, 3, 20]))
    elsewhere = rng.randrange(len(text) + 1)
    return rng.choice(
        [
            text[:start],
            text[:start] + text[end:],
            text[:start] + rng.choice(INSERTIONS) + text[start:],
            text[:start] + rng.choice(INSERTIONS) + text[end:],
            text[:start] + text[elsewhere : elsewhere + 30] + text[end:],
        ]
    )


@in_module_loop
async def test_random_edits_give_no_crash_hang_or_range_outside_the_document(editor):
    rng = random.Random(0)
    originals = [java_file(IDENTITY, UNKNOWN, CORRECT), java_file(MODERN, IDENTITY, OFF_BY_ONE).replace("\n", "\r\n")]
    file = await editor.open("")
    hints = 0
    for number in range(EDITS):
        found = await file.edit(mutate(file.text if number % 3 else rng.choice(originals), rng))
        hints += len(found)
        places = [diagnostic.range for diagnostic in found] + [lens.range for lens in await file.lenses()]
        places += [related.location.range for diagnostic in found for related in diagnostic.related_information or ()]
        if hover := await file.hover(file.position(rng.randrange(len(file.text) + 1))):
            places.append(hover.range)
        for place in places:
            file.covered(place)
        if found:
            await file.fixed(rng.choice(found))
        assert editor.messages == [], file.text
    assert hints > EDITS / 4


@in_module_loop
async def test_a_long_analysis_blocks_no_request_no_other_file_and_no_typing(troubled):
    other = await troubled.open(java_file(UNKNOWN))
    slow = troubled.open_without_waiting("// stall\n" + java_file(IDENTITY))
    assert await slow.hover(slow.at("==")) is None
    assert await other.hover(other.at("+="))
    assert len(await other.edit(java_file(IDENTITY))) == 1
    assert len(await slow.edit(java_file(IDENTITY))) == 1


@in_module_loop
async def test_a_result_that_comes_too_late_is_not_published(troubled):
    file = troubled.open_without_waiting("// finish late\n" + java_file(IDENTITY))
    await file.hover(file.at("=="))
    assert await file.edit(java_file(UNKNOWN)) == []


@in_module_loop
async def test_a_bug_in_the_analysis_costs_one_version(troubled):
    file = await troubled.open("// crash\n" + java_file(IDENTITY))
    assert file.diagnostics == []
    assert len(await file.edit(java_file(IDENTITY))) == 1
    [message] = troubled.messages
    assert "not in your code" in message


@in_module_loop
async def test_printing_does_not_reach_the_protocol(troubled):
    file = await troubled.open("// chatter\n" + java_file(IDENTITY))
    assert len(file.diagnostics) == 1


def test_malformed_messages_are_survived_and_closing_the_input_ends_an_analysis():
    stalling = {"uri": "untitled:A", "languageId": "java", "version": 1, "text": "// stall"}
    messages = [
        {"id": 1, "method": "initialize", "params": {"capabilities": {}}},
        {"method": "textDocument/didOpen", "params": {"textDocument": stalling}},
        {"id": 2, "method": "textDocument/hover", "params": {"position": "here"}},
        {"id": 3, "method": "no/suchMethod"},
        {"method": "textDocument/didChange", "params": None},
        {"id": 4, "method": "workspace/executeCommand", "params": {"command": "kc.dismissHint", "arguments": []}},
    ]
    bodies = [json.dumps({"jsonrpc": "2.0", **message}).encode() for message in messages]
    bodies[2:2] = [b"{not JSON", b"[]", b"\xff\xfe\xfd"]
    sent = b"".join(b"Content-Length: %d\r\n\r\n%s" % (len(body), body) for body in bodies)
    command = [sys.executable, "-m", "tests.lsp.troubled_server"]
    finished = subprocess.run(command, input=sent, capture_output=True, timeout=HANG_SECONDS, check=False)
    replies = [json.loads(body) for body in re.split(rb"Content-Length: .*?\r\n\r\n", finished.stdout, flags=re.S)[1:]]
    assert [(reply["id"], "error" in reply) for reply in replies] == [(1, False), (2, True), (3, True), (4, True)]
    assert finished.returncode == 1  # as the protocol asks, without a shutdown
