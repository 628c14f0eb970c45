"""Guards for a game loop."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import TYPE_CHECKING, Unpack, cast

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import seed_of, settle, whole
from ._description import HUNTING
from ._errors import InputError, mistyped
from ._kinds import Path, Seed, Whole
from ._level import Level
from ._reports import Stance
from ._verbs import level_of

if TYPE_CHECKING:
    from ._declared import HuntingSettings

Position = Sequence[Whole] | NDArray[np.integer]


class Guards:
    """The guards of any level. They are never told more than `report` says.

    A position is `(x, y)`, the top of a column, or `(x, y, z)`, the wall that one clings to there.
    """

    __module__ = "levelsmith"

    def __init__(
        self, level: Level | Path, *, seed: Seed | None = None, **hunting: Unpack[HuntingSettings]
    ) -> None:
        raw, drawn = level_of(level)._raw, seed_of(seed)
        self._raw = settle(HUNTING, hunting, lambda given: _native.Guards(raw, drawn, given))

    def tick(self, milliseconds: Whole) -> None:
        """Lets whole milliseconds pass."""
        self._raw.tick(whole("milliseconds", milliseconds))

    def sees(self, position: Position) -> bool:
        """Whether some guard sees that position. Ask it of the player's after each tick."""
        return self._raw.witness(self._tile(position)) is not None

    def report(self, position: Position) -> None:
        """The intruder is there now: seen, or heard, or caught by an alarm."""
        self._raw.report(self._tile(position))

    def captor(self, position: Position) -> int | None:
        """The number of a guard who is there or beside it."""
        return self._raw.captor(self._tile(position))

    @property
    def alarmed(self) -> bool:
        """Whether a sighting was reported, and they have not given up on it."""
        return self._raw.is_alarmed()

    @property
    def now(self) -> int:
        """Milliseconds since the patrols began."""
        return self._raw.now()

    @property
    def stances(self) -> list[Stance]:
        """Each guard, as a game draws it."""
        return cast(list[Stance], json.loads(self._raw.stances()))

    def field(self) -> NDArray[np.float32]:
        """At `[y, x]`, the seconds for which the intruder could have been there unseen, or -1."""
        return self._raw.field()

    def sight(self) -> NDArray[np.bool_]:
        """At `[y, x]`, whether a guard sees the top of that column."""
        return self._raw.sight().view(np.bool_)

    def _tile(self, position: Position) -> int:
        if isinstance(position, str) or not isinstance(position, Sequence | np.ndarray):
            raise mistyped("position", "(x, y) or (x, y, z)", position)
        if len(position) not in (2, 3):
            raise InputError(f"`position`: expected 2 or 3 numbers, not {len(position)}")
        x, y, *z = (whole("position", axis, -(2**31), 2**31 - 1) for axis in position)
        return self._raw.tile(x, y, z[0] if z else None)
