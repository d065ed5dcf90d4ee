"""Asks what an export leaves ambiguous."""

from dataclasses import replace

from textual.app import App

from kc_core.exports.options import BEST, AmbiguousDates, AmbiguousScale, DateOrder, ReadOptions, parse_max_score
from kc_tui.screens.dialogs import ChoiceDialog, TextDialog


async def settle(app: App[Exception], doubt: AmbiguousScale | AmbiguousDates, options: ReadOptions) -> ReadOptions:
    """The options with the instructor's answer. Raises `doubt` if there is none."""
    if isinstance(doubt, AmbiguousDates):
        question = f"The export has dates such as {doubt.date}. Which comes first?"
        chosen = await app.push_screen_wait(ChoiceDialog(question, ["The day", "The month"]))
        if chosen is not None:
            return replace(options, date_order=(DateOrder.DAY_FIRST, DateOrder.MONTH_FIRST)[chosen])
        raise doubt
    question = f"The scores go up to {doubt.highest:g}, and the export does not say what full marks are."
    choices = [f"{doubt.highest:g} on every problem", "The highest score on each problem", "Another number..."]
    chosen = await app.push_screen_wait(ChoiceDialog(question, choices))
    if chosen in (0, 1):
        return replace(options, max_score=BEST if chosen else doubt.highest)
    if chosen and (answer := await app.push_screen_wait(TextDialog("Full marks are", "", parse_max_score))):
        return replace(options, max_score=parse_max_score(answer))
    raise doubt
