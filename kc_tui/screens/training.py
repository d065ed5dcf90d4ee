"""Offers to train on problems that the model does not know, and runs `kc train` with its progress."""

import asyncio
import os
import re
import sys
from collections import deque
from dataclasses import replace
from pathlib import Path

from textual import work
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Input, Static

from kc_core.errors import KcError
from kc_core.exports.records import counted
from kc_core.model.folder import check_destination
from kc_core.presentation.export_options import as_arguments
from kc_core.presentation.output import check_outside
from kc_tui.classroom import Classroom
from kc_tui.panels.progress import progress_line
from kc_tui.screens.page import Page, Reopen
from kc_tui.text import MUTED, lines, text

KC_COMMAND = (sys.executable, "-P", "-m", "kc_core.cli")  # -P: never import from the folder that holds the export
_PROGRESS = re.compile(r"(.+?):? (\d+)/(\d+)")


class TrainingScreen(Page):
    AUTO_FOCUS = "Input"

    def compose_body(self) -> ComposeResult:
        with VerticalScroll(id="offer", can_focus=False):
            yield Static(id="reason")
            yield Input(str(_suggested_folder(self.classroom)), compact=True, select_on_focus=False)
            yield Static(id="progress")

    def draw(self) -> None:
        whole = self.classroom.whole
        self.set_title("Train", (whole.export.name, "bold"), " · ", counted(len(whole.students), "student"))
        unknown = whole.unknown_problems
        heading = f"The model does not know {len(unknown)} of the {len(whole.problems)} problems in this export."
        reason = lines(
            (heading if whole.knows_any_problem else "The model knows none of the problems in this export.", "bold"),
            (", ".join(unknown[:12]) + (", ..." if len(unknown) > 12 else ""), MUTED),
            "",
            "Any mastery shown for them would be made up. A model can be trained on your students' submissions now. "
            "It takes a few minutes, and nothing leaves this computer.",
            "",
            text(
                ("Enter", "bold $primary"),
                " trains, and saves the model in this folder. ",
                ("Esc", "bold $primary"),
                " declines.",
            ),
        )
        self.query_one("#reason", Static).update(reason)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self._train(Path(os.path.expanduser(event.value.strip())))  # noqa: PTH111 (Path's raises on an unknown user)

    @work(exclusive=True)
    async def _train(self, folder: Path) -> None:
        field, progress = self.query_one(Input), self.query_one("#progress", Static)
        field.disabled = True
        try:
            check_outside(folder, self.classroom.request.export)
            check_destination(folder)
            progress.update(progress_line("Starting", 0, 0))
            await self._run(folder, progress)
        except (KcError, OSError) as error:
            progress.update(lines(("No model was trained.", "bold $error"), str(error)))
            field.disabled = False
            field.focus()
        else:
            self.app.notify(f"Next time, add --model {folder}", title="The model is saved", markup=False, timeout=20)
            self.app.post_message(Reopen(replace(self.classroom.request, model=folder)))

    async def _run(self, folder: Path, progress: Static) -> None:
        request = self.classroom.request
        arguments = [f"--out={folder}", f"--jobs={request.jobs}", *as_arguments(request.options)]
        if self.classroom.whole.knows_any_problem:
            arguments.append(f"--from={self.classroom.model_folder}")
        process = await asyncio.create_subprocess_exec(
            *KC_COMMAND,
            "train",
            *arguments,
            request.export.absolute(),
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.DEVNULL,
            stderr=asyncio.subprocess.PIPE,
            env={**os.environ, "PYTHONIOENCODING": "utf-8"},
        )
        assert process.stderr
        said: deque[str] = deque(maxlen=4)
        try:
            async for raw in process.stderr:
                line = raw.decode(errors="replace").strip()
                if step := _PROGRESS.fullmatch(line):
                    said.clear()
                    progress.update(lines(progress_line(step[1], int(step[2]), int(step[3])), ("Esc stops", MUTED)))
                else:
                    said.append(line.removeprefix("kc: "))
            if await process.wait():
                raise KcError("\n".join(said) or f"kc train stopped with status {process.returncode}")
        finally:
            if process.returncode is None:  # the instructor left; a model is only ever saved whole
                process.terminate()
                await process.communicate()

    def action_back(self) -> None:
        if self.classroom.whole.knows_any_problem:
            self.app.pop_screen()
        else:
            self.app.exit()


def _suggested_folder(classroom: Classroom) -> Path:
    """A new folder beside the export, so that no model is replaced unasked."""
    export = classroom.request.export.resolve()
    names = (f"{export.stem}-model" + (f"-{number}" if number > 1 else "") for number in range(1, 1000))
    return next(folder for name in names if not (folder := export.parent / name).exists())
