"""The argument and options of every command that reads a class export."""

import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from kc_core.exports.options import BEST, SIZE_LIMIT_MB, DateOrder, ReadOptions, parse_max_score, parse_pass_mark

EXPORT_HELP = "A class export: a platform's download, ProgSnap2, a table or folders of Java files; zipped or not."

ExportArgument = Annotated[Path, typer.Argument(metavar="EXPORT", help=EXPORT_HELP)]
OutOption = Annotated[Path, typer.Option("--out", metavar="FILE", help="Where to write; - for standard output.")]
HideNamesOption = Annotated[bool, typer.Option("--hide-names", help="Number the students, and mask their names.")]
SectionOption = Annotated[
    str | None, typer.Option("--section", metavar="NAME", help="Only this section's students; see --roster.")
]


def _option(name: str, metavar: str, meaning: str) -> Any:
    return typer.Option(name, metavar=metavar, help=meaning, rich_help_panel="Reading the export", show_default=False)


def _read_options(
    column: Annotated[
        list[str] | None,
        _option("--column", "ROLE=HEADING", "Which column holds the student, problem, code, score, time and so on."),
    ] = None,
    pass_mark: Annotated[
        str | None, _option("--pass-mark", "SHARE", "The share of the maximum that passes: 0.8 or 80%. Default: all.")
    ] = None,
    max_score: Annotated[
        str | None,
        _option(
            "--max-score", "POINTS", f"Full marks, where the export does not say; '{BEST}': each problem's highest."
        ),
    ] = None,
    date_order: Annotated[
        DateOrder | None, _option("--date-order", "day-first|month-first", "How to read a date such as 01/02/2026.")
    ] = None,
    scores: Annotated[Path | None, _option("--scores", "TABLE", "A table of scores for a folder of code.")] = None,
    starter: Annotated[
        Path | None, _option("--starter", "FOLDER", "The starter code, which is no evidence of mastery.")
    ] = None,
    size_limit: Annotated[
        int, _option("--size-limit", "MB", f"Refuse an export with more tables and code. Default: {SIZE_LIMIT_MB}.")
    ] = SIZE_LIMIT_MB,
    layout: Annotated[
        str | None, _option("--layout", "LEVELS", "What each level of plain folders is, such as problem/student.")
    ] = None,
    roster: Annotated[
        Path | None, _option("--roster", "TABLE", "The students' names, sections and TAs, with their ids or emails.")
    ] = None,
) -> ReadOptions:
    pairs = [pair.partition("=") for pair in column or ()]
    if not all(equals for _, equals, _ in pairs):
        raise typer.BadParameter("write it as ROLE=HEADING, such as student=Login", param_hint="--column")
    return ReadOptions(
        {role.strip().lower(): heading for role, _, heading in pairs},
        None if pass_mark is None else parse_pass_mark(pass_mark),
        None if max_score is None else parse_max_score(max_score),
        date_order,
        scores,
        starter,
        size_limit,
        layout,
        roster,
    )


def reads_export(command: Callable[..., None]) -> Callable[..., None]:
    """Turns a command's parameter `read_options: ReadOptions` into the shared options. It goes under `@app.command`."""
    own = inspect.signature(command, eval_str=True).parameters
    shared = inspect.signature(_read_options).parameters
    parameters = [p for p in (*own.values(), *shared.values()) if p.name != "read_options"]

    @functools.wraps(command)
    def wrapper(**arguments: Any) -> None:
        read_options = _read_options(**{name: arguments.pop(name) for name in shared})
        command(read_options=read_options, **arguments)

    wrapper.__signature__ = inspect.Signature([p.replace(kind=p.KEYWORD_ONLY) for p in parameters])  # type: ignore[attr-defined]
    wrapper.__annotations__ = {p.name: p.annotation for p in parameters}
    return wrapper


def as_arguments(options: ReadOptions) -> list[str]:
    """The command line that gives `options` to another command."""
    values = {
        "--pass-mark": options.pass_mark,
        "--max-score": options.max_score,
        "--date-order": options.date_order,
        "--scores": options.scores,
        "--starter": options.starter,
        "--size-limit": options.size_limit,
        "--layout": options.layout,
        "--roster": options.roster,
    }
    columns = [f"--column={role}={heading}" for role, heading in options.columns.items()]
    return columns + [f"{name}={value}" for name, value in values.items() if value is not None]
