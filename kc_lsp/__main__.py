"""The entry point of `kc-lsp`."""

import argparse
import gc
import logging
import os
import sys
from pathlib import Path
from typing import BinaryIO


def main() -> None:
    parser = argparse.ArgumentParser(prog="kc-lsp", description="Hints for Java homework, as a language server.")
    parser.add_argument(
        "--model", type=Path, help="a model folder (default: .kc/, then settings, then the shipped one)"
    )
    parser.add_argument("--no-run", action="store_true", help="use the learned models alone, and run no code")
    parser.add_argument("--stdio", action="store_true", help="talk over standard input and output, as is the default")
    parser.add_argument("--clientProcessId", help=argparse.SUPPRESS)  # editors add it; we stop when input closes
    arguments = parser.parse_args()
    if sys.stdin.isatty():
        print("kc-lsp is waiting for an editor. To see hints in a terminal, use: kc check FILE", file=sys.stderr)
    logging.basicConfig(level=logging.WARNING, format="%(levelname)s %(name)s: %(message)s")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its thread pool would only slow the start
    protocol_input, protocol_output = _reserve_stdio()

    gc.disable()  # these imports make many objects and no garbage
    from kc_lsp.features import build_server

    server = build_server(arguments.model, run=not arguments.no_run)
    gc.freeze()
    gc.enable()
    server.start_io(protocol_input, protocol_output)
    sys.exit(0 if server.was_shut_down else 1)


def _reserve_stdio() -> tuple[BinaryIO, BinaryIO]:
    """The real stdin and stdout, for the protocol alone."""
    reserved = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # on Windows, loading numpy can wait for a pending read of stdin
    os.dup2(2, 1)  # whatever prints, native libraries too, lands on stderr
    return reserved


if __name__ == "__main__":
    main()
