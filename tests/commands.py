"""Runs `kc` in this process."""

import contextlib
import io
from typing import NamedTuple

import pytest

from kc_core.cli.app import main


class Ran(NamedTuple):
    code: int
    out: str
    err: str


def kc(*arguments):
    out, err = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err), pytest.raises(SystemExit) as stopped:
        main(list(map(str, arguments)))
    return Ran(stopped.value.code, out.getvalue(), err.getvalue())


def succeeds(*arguments):
    ran = kc(*arguments)
    assert ran.code == 0, ran.err
    return ran.out


def refused(*arguments):
    ran = kc(*arguments)
    assert ran.code == 2, ran.out
    return ran.err
