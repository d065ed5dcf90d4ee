"""Decides which document is checked when: one at a time, and the one that was touched last goes first."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from threading import Event

from kc_lsp.documents import Document

logger = logging.getLogger(__name__)


class Scheduler:
    """`check` should give up soon after its event is set; the document's turn then comes again."""

    def __init__(self, check: Callable[[Document, Event], Awaitable[None]]) -> None:
        self._check = check
        self._timers: dict[Document, asyncio.TimerHandle] = {}
        self._due: list[Document] = []  # the last goes first
        self._running: Document | None = None
        self._interrupt = Event()
        self._worker: asyncio.Task[None] | None = None

    def request(self, document: Document, delay: float = 0) -> None:
        """Forget what is known of the document, and check it once it has been left alone for `delay` seconds."""
        self.cancel(document)
        document.outdate()
        if delay:
            self._timers[document] = asyncio.get_running_loop().call_later(delay, self.hurry, document)
        else:
            self._start(document)

    def request_later(self, document: Document) -> None:
        """For a document that was not touched itself: it is checked after all those that were."""
        if document.checked:
            document.outdate()
            self._due.insert(0, document)
            self._wake()

    def hurry(self, document: Document) -> None:
        """End the document's delay, if it has one."""
        if timer := self._timers.pop(document, None):
            timer.cancel()
            self._start(document)

    def cancel(self, document: Document) -> None:
        if timer := self._timers.pop(document, None):
            timer.cancel()
        if document in self._due:
            self._due.remove(document)
        if document is self._running:
            self._running = None
            self._interrupt.set()

    def _start(self, document: Document) -> None:
        if self._running:  # it loses little: the methods that it finished are cached
            self._due.append(self._running)
            self._running = None
            self._interrupt.set()
        self._due.append(document)
        self._wake()

    def _wake(self) -> None:
        if not self._worker or self._worker.done():
            self._worker = asyncio.create_task(self._work())

    async def _work(self) -> None:
        while self._due:
            self._running, self._interrupt = self._due.pop(), Event()
            try:
                await self._check(self._running, self._interrupt)
            except Exception:
                logger.exception("A check failed")
            finally:
                self._running = None
                self._interrupt.set()  # when the server stops, its thread must too
