"""Chooses the reader for an export by its marks. Only plain tables and folders are guessed at."""

from collections.abc import Callable, Collection, Mapping
from pathlib import Path

from kc_core.errors import ExportError
from kc_core.exports.files import Files, has_suffix
from kc_core.exports.folders import read_folders
from kc_core.exports.one_table import read_one_table
from kc_core.exports.options import ReadOptions
from kc_core.exports.platforms.blackboard import read_blackboard
from kc_core.exports.platforms.canvas import read_canvas
from kc_core.exports.platforms.classroom import read_classroom
from kc_core.exports.platforms.moodle import read_moodle
from kc_core.exports.platforms.progsnap2 import MAIN_TABLE, read_progsnap2
from kc_core.exports.platforms.vpl import read_vpl
from kc_core.exports.records import Account, Record
from kc_core.exports.score_tables import ScoreTable, tables_beside
from kc_core.exports.tables import TABLE_SUFFIXES, read_tables

_GRADESCOPE = "submission_metadata.yml"
_MAY_HOLD_CODE = (".rar", ".7z", ".tar", ".gz", ".tgz", ".pdf", ".doc", ".docx", ".odt", ".rtf", ".java.txt")


def export_root(path: Path) -> Path:
    """A ProgSnap2 or Gradescope export may be given by its main file, and is then that file's folder."""
    return path.parent if path.name.lower() in (MAIN_TABLE, _GRADESCOPE) and path.is_file() else path


def read_source(
    files: Files, path: Path, name: str, known: Collection[str], options: ReadOptions, account: Account
) -> tuple[list[Record], list[ScoreTable]]:
    """The attempts, and the tables of scores that lie among them. `known` are students' squashed names and ids."""
    if not _named(files, MAIN_TABLE):
        files.open_inner_archives()
    if mains := _named(files, MAIN_TABLE):
        if len(mains) > 1:
            raise ExportError(
                f"{path} holds several ProgSnap2 exports ({', '.join(mains[:5])}); give the folder of one"
            )
        return read_progsnap2(files, mains[0], name, options, account), []
    if metadata := _named(files, _GRADESCOPE):
        from kc_core.exports.platforms.gradescope import read_gradescope  # yaml takes a while to import

        return read_gradescope(files, metadata, name, account), []
    if java := files.texts(file for file in files.names if has_suffix(file, ".java")):
        if unread := sum(has_suffix(file, *_MAY_HOLD_CODE) for file in files.names):
            account.left_out["a document, or an archive other than a zip"] += unread
        records = [] if options.layout else _downloads(java, files, name, account)
        records = records or read_folders(java, name, options.layout, known, account)
        return records, [] if options.scores else tables_beside(files, records, options, account)
    alone = files.names == [path.name] and path.is_file()
    names = [file for file in files.names if alone or has_suffix(file, *TABLE_SUFFIXES)]
    if not names:
        raise ExportError(f"{path} has no MainTable.csv, no {_GRADESCOPE}, no table and no Java file")
    tables = [table for file in names for table in read_tables(files, file, options.columns)]
    with_code = [table for table in tables if table.has("student") and table.has("code")]
    account.notes += [f"{t.name} has no students' code and was not read." for t in tables if t not in with_code]
    return read_one_table(with_code or [max(tables, key=lambda table: len(table.columns))], options, account), []


def _named(files: Files, name: str) -> list[str]:
    return [file for file in files.names if file.rpartition("/")[2].lower() == name]


def _downloads(java: Mapping[str, str], files: Files, name: str, account: Account) -> list[Record]:
    """The attempts of the platform that marked most of the files. Canvas comes last, since its mark is the plainest."""
    readers: dict[str, Callable[[], tuple[list[Record], set[str]]]] = {
        "Moodle": lambda: read_moodle(java, account),
        "Moodle VPL": lambda: read_vpl(java, files),
        "Blackboard": lambda: read_blackboard(java, files),
        "GitHub Classroom": lambda: read_classroom(java, name),
        "Canvas": lambda: read_canvas(java),
    }
    for platform, read in readers.items():
        records, taken = read()
        if 2 * len(taken) > len(java):
            account.notes.append(f"Read as a download from {platform}.")
            if stray := len(java) - len(taken):
                account.left_out[f"a Java file that is not named as {platform} names them"] += stray
            return records
    return []
