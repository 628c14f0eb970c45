"""Runs the Python blocks of a Markdown page, in order, in the working directory."""

import re
import sys
from pathlib import Path


def run(page):
    text, names = Path(page).read_text(encoding="utf-8"), {"__name__": "example"}
    blocks = list(re.finditer(r"^```python\n(.*?)^```", text, re.MULTILINE | re.DOTALL))
    assert blocks, f"{page} has no examples"
    for block in blocks:
        # A traceback then has the page's own line numbers.
        above = "\n" * text.count("\n", 0, block.start(1))
        exec(compile(above + block[1], str(page), "exec"), names)


if __name__ == "__main__":
    run(sys.argv[1])
