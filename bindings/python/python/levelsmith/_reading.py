"""Levels from files and from arrays."""

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arguments import grid, path_of
from ._errors import InputError, mistyped, warn
from ._kinds import Path
from ._level import Level


def _read(source: str | bytes) -> list[Level]:
    levels, notes = _native.load(source)
    warn(notes)
    return [Level(raw) for raw in levels]


def _only(levels: list[Level], place: str) -> Level:
    if len(levels) != 1:
        message = f"{place} holds {len(levels)} levels, where one is needed"
        raise InputError(message, "use load_all")
    return levels[0]


def load_all(path: Path | bytes) -> list[Level]:
    """Every level in a file, given by its path or its bytes.

    It may be level JSON or JSON Lines, a text grid, a PNG, or a Tiled, Moving AI or Lightbot map.
    """
    return _read(path if isinstance(path, bytes) else path_of("path", path))


def load(path: Path) -> Level:
    """The one level in a file that `load_all` can read."""
    name = path_of("path", path)
    return _only(_read(name), name)


def loads(data: str | bytes) -> Level:
    """The one level in the text or the bytes of such a file."""
    if not isinstance(data, str | bytes | bytearray | memoryview):
        raise mistyped("data", "text or bytes", data)
    return _only(_read(data.encode() if isinstance(data, str) else bytes(data)), "the data")


def from_tiles(tiles: ArrayLike, heights: ArrayLike | None = None) -> Level:
    """A map from your own rows of `Tile` numbers or booleans, to check, save or guard."""
    cells = np.ascontiguousarray(grid("tiles", tiles, 0, 255), np.uint8)
    if heights is None:
        return Level(_native.from_tiles(cells, None))
    rises = np.ascontiguousarray(grid("heights", heights, -(2**31), 2**31 - 1), np.int32)
    if rises.shape != cells.shape:
        raise InputError(f"the heights have the shape {rises.shape}, but the tiles {cells.shape}")
    return Level(_native.from_tiles(cells, rises))
