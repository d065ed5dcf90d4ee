# PyInstaller's recipe for one folder with kc, kc-lsp and kc-tui. A one-file program would unpack itself at each start.
import sys
import sysconfig
from importlib.metadata import PathDistribution
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, copy_metadata

PACKAGES = ["kc_core", "kc_lsp", "kc_tui"]
PROGRAMS = ["kc", "kc-lsp", "kc-tui"]
UNUSED = ["tkinter", "setuptools", "readline", "curses", "sqlite3", "numpy.f2py", "numpy.testing"]
PYTHON_LICENCES = [Path(folder, "LICENSE.txt") for folder in (sysconfig.get_path("stdlib"), sys.base_prefix)]
# Every Linux has these, as the wheels assume. The build machine's copies would need its own, newer, C library.
LEFT_TO_THE_SYSTEM = ("libstdc++.so", "libgcc_s.so")


def modules_of(distribution):
    """All but its tests: many libraries import by name, as kc does, which PyInstaller cannot follow."""
    for file in distribution.files:
        parts = file.with_suffix("").parts
        if file.suffix == ".py" and ".." not in parts and not {"test", "tests"} & set(parts):
            yield ".".join(parts).removesuffix(".__init__")


metadata = copy_metadata("kc-patterns", recursive=True)  # the version, and each library's licence
distributions = [PathDistribution(Path(folder)) for folder, _ in metadata]
analysis = Analysis(
    [str(Path(SPECPATH, "launcher.py"))],
    # numpy has a recipe of its own.
    hiddenimports=[name for each in distributions if each.name != "numpy" for name in modules_of(each)],
    datas=[
        *(file for package in [*PACKAGES, "tree_sitter_java"] for file in collect_data_files(package)),
        *metadata,
        *((str(file), "python-licence") for file in PYTHON_LICENCES if file.exists()),
    ],
    excludes=UNUSED,
    module_collection_mode={"kc_core": "pyz+py"},  # the cache of class results is keyed by the source
)
binaries = [entry for entry in analysis.binaries if not entry[0].startswith(LEFT_TO_THE_SYSTEM)]
# A zip holds no links, so each becomes a copy. Linux does without them: its wheels find their libraries themselves.
datas = [entry for entry in analysis.datas if entry[2] != "SYMLINK" or sys.platform != "linux"]
archive = PYZ(analysis.pure)
options = [("X utf8", None, "OPTION")]  # an autograder's container often has no locale
programs = [EXE(archive, analysis.scripts, options, name=name, exclude_binaries=True, upx=False) for name in PROGRAMS]
COLLECT(*programs, binaries, datas, name="kc", upx=False)
