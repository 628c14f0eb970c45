"""Parameters that hold content: maps, masks, templates, graphs and dungeons."""

import json
from collections.abc import Sequence

import numpy as np

from . import _native
from ._arguments import FILE, file_of, grid
from ._description import Declaration
from ._errors import warn
from ._level import Level
from ._reading import from_tiles

KINDS = ("map", "stencil", "lines")


def content(generator: str, param: Declaration, given: object) -> object:
    """The lines of a path, bytes, text of several lines, a level or an array. All else stays."""
    name, kind = param["name"], param["kind"]
    if isinstance(given, np.ndarray) and given.dtype.kind == "U" and given.ndim == 2:
        return ["".join(row) for row in given]
    if kind != "lines" and _is_grid(given):
        if kind == "stencil":
            return _mask(name, given)
        given = from_tiles(grid(name, given, 0, 3))
    source: str | bytes
    if isinstance(given, Level):
        source = given.to_bytes("jsonl")
    elif isinstance(given, FILE) and given != param["unset"]:
        source = file_of(name, given)
    else:
        return given
    lines, notes = _native.content(generator, name, source)
    warn(notes)
    return json.loads(lines)


def _is_grid(given: object) -> bool:
    if isinstance(given, list | tuple):
        return bool(given) and isinstance(given[0], list | tuple | np.ndarray)
    return isinstance(given, np.ndarray) and given.dtype.kind != "U"


def _mask(name: str, given: object) -> Sequence[str]:
    """Numbers are places in `MARKS`. Of booleans, False stays wall and True is free."""
    cells = grid(name, given, 0, len(_native.MARKS) - 1)
    symbols = "#?" if cells.dtype == bool else _native.MARKS
    rows = np.frombuffer(symbols.encode(), np.uint8)[cells.astype(np.uint8)]
    return [row.tobytes().decode() for row in rows]
