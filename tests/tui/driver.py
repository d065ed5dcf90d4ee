"""Presses keys and reads the screen as text."""

import asyncio
from contextlib import asynccontextmanager
from pathlib import Path

from kc_tui.app import ClassApp
from kc_tui.classroom import Request
from tests.tui.fixed_class import fixed_classroom


def fixed_app(model_folder=None, **classroom):
    return ClassApp(Request(Path("class.csv"), model_folder), lambda request, _: fixed_classroom(request, **classroom))


class Terminal:
    def __init__(self, pilot):
        self.pilot = pilot
        self.app = pilot.app

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        return "\n".join(self.lines)

    def line_with(self, words):
        return next(line for line in self.lines if words in line)

    async def press(self, *keys):
        for key in keys:
            await self.pilot.press(key)
        await self.pilot.pause()
        while any(worker.group == "names" and not worker.is_finished for worker in self.app.workers):
            await self.pilot.pause(0.01)

    async def type(self, words):
        await self.press("end", "ctrl+u", *words, "enter")

    async def click(self, words):
        y = self.lines.index(line := [line for line in self.lines if words in line][-1])
        await self.pilot.click(offset=(line.index(words), y))
        await self.pilot.pause()

    async def shows(self, words, seconds=30):
        """Waits for work in the background."""
        try:
            async with asyncio.timeout(seconds):
                while words not in self.text:
                    await self.pilot.pause(0.02)
        except TimeoutError:
            raise AssertionError(f"{words!r} never appeared in\n{self.text}") from None


@asynccontextmanager
async def opened(app=None, first="Class mean", size=(80, 24)):
    async with (app or fixed_app()).run_test(size=size, notifications=True) as pilot:
        terminal = Terminal(pilot)
        await terminal.shows(first)
        yield terminal
