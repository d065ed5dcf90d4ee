"""kc-lsp with an analysis that misbehaves when the text asks it to."""

import os
import time

from kc_core.hints.hinter import Abandoned, Hinter
from kc_lsp.__main__ import main

analyse = Hinter.analyse_file


def troubled(hinter, files, name, choices, interrupted):
    text = files.sources[name]
    if "// chatter" in text:
        print("Content-Length: 3\r\n\r\nPython", flush=True)
        os.write(1, b"Content-Length: 3\r\n\r\nnative")
    if "// crash" in text:
        raise RuntimeError("a bug")
    if "// stall" in text or "// finish late" in text:
        while not interrupted():
            time.sleep(0.005)
        if "// stall" in text:
            raise Abandoned
    return analyse(hinter, files, name, choices)


if __name__ == "__main__":
    Hinter.analyse_file = troubled
    main()
