"""Data sets of distinct levels, as Parquet. pyarrow is imported only once one is made or read."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from .. import _kinds
from .._arguments import MOST_U64, path_of, seed_of, whole
from .._description import DESCRIPTION
from .._errors import InputError, mistyped
from .._level import Level
from .._plan import Plan, plan_of
from .._reading import loads

if TYPE_CHECKING:
    import pyarrow as pa
    from distributed import Client

Progress = Callable[[int, int], object]

_SPLITS = ("train", "validation", "test")

# A shard has at most this many seeds, and about this many bytes before it is compressed.
_SHARD_SEEDS, _SHARD_BYTES = 10_000, 1 << 25


@dataclass(frozen=True)
class Dataset:
    """A finished data set: a folder of shards for each split."""

    path: Path
    counts: dict[str, int]
    """The levels in each split."""
    skipped: int
    """The seeds that gave a duplicate, or no level."""

    def __len__(self) -> int:
        return sum(self.counts.values())

    def files(self, split: str | None = None) -> list[Path]:
        """The shards of one split, or of all, in order."""
        from .folder import shards_in

        if split is not None and split not in self.counts:
            raise InputError(f"unknown split `{split}`", f"choose from {', '.join(self.counts)}")
        splits = self.counts if split is None else [split]
        return [file for name in splits for file in shards_in(self.path / name).values()]

    def table(self, split: str | None = None, columns: Sequence[str] | None = None) -> pa.Table:
        """Those shards as one table, in memory."""
        import pyarrow.parquet as pq

        if columns is not None:
            columns = [columns] if isinstance(columns, str) else [*columns]
        # Or else a folder above it with a name such as `seed=0` would become a column.
        return pq.read_table(self.files(split), columns=columns, partitioning=None)

    def levels(self, split: str | None = None) -> Iterator[Level]:
        """Their levels, one by one."""
        import pyarrow.parquet as pq

        for file in self.files(split):
            yield from map(loads, pq.ParquetFile(file).read(["level"])["level"].to_pylist())


def dataset(
    generator: str | Plan,
    count: _kinds.Whole,
    path: _kinds.Path,
    *,
    seed: _kinds.Seed = 0,
    splits: Sequence[float] | Mapping[str, float] = (0.8, 0.1, 0.1),
    client: Client | None = None,
    workers: _kinds.Whole | None = None,
    shard_size: _kinds.Whole | None = None,
    patience: _kinds.Whole = 1000,
    progress: bool | Progress = True,
    **params: object,
) -> Dataset:
    """Writes the first `count` distinct levels from `seed` on into the folder `path`, as Parquet.

    No level appears twice, turned or mirrored, and no map lies in two splits. The data is the same
    on any number of workers. The same call resumes a run that was cut short, and one with a larger
    `count` adds to it.

    Args:
        generator: A generator's name, with its parameters as further keywords, or a `Plan`.
        splits: The shares of train, validation and test, or a dict of your own names and shares.
        client: A Dask client, whose workers then make the levels. They need no shared disk.
        workers: Without a client, the threads to use. By default, one for each core.
        shard_size: The seeds of a shard, over all splits. By default 10,000, or fewer if large.
        patience: The seeds in a row with no new level after which it gives up.
        progress: Whether to show a bar on stderr, or a function of the levels written and `count`.

    Raises:
        TooFewLevels: If it gives up. The levels that were found are written.
    """
    from .crew import Crew
    from .folder import Folder
    from .run import write
    from .tasks import Order

    plan, wanted = plan_of(generator, params), whole("count", count, 1, MOST_U64)
    if seed is None:
        raise mistyped("seed", "a number or text, by which a run can be resumed", seed)
    if not (isinstance(progress, bool) or callable(progress)):
        raise mistyped("progress", "True, False or a function", progress)
    if shard_size is None:
        row_bytes = 2 * math.prod(plan.size) + 2 * len(plan._raw.recipe()) + 1024
        shard_size = max(1, min(_SHARD_SEEDS, _SHARD_BYTES // row_bytes))
    shares, first, patience = _shares(splits), seed_of(seed), whole("patience", patience, 1)
    settings: dict[str, Any] = {
        **json.loads(plan._raw.recipe()),
        "seed": str(first),
        "splits": [[name, share] for name, share in shares.items()],
        "shard_size": whole("shard_size", shard_size, 1),
        "version": DESCRIPTION["version"],
    }
    bounds = list(zip(shares, accumulate(shares.values()), strict=True))
    order = Order(plan._raw.recipe(), first, bounds, DESCRIPTION["version"])
    tell = progress if callable(progress) else lambda *_: None
    with Crew(client, workers) as crew, Folder(_local(path), settings, wanted, tell) as folder:
        skipped = write(order, wanted, patience, crew, folder, has_bar=progress is True)
    return Dataset(folder.path, folder.counts, skipped)


def _local(path: object) -> Path:
    """Since it is made with its parents, a slip must not become a folder named `~` or `s3:`."""
    name = path_of("path", path)
    if re.match(r"\w{2,}://", name):
        message = f"`path`: {name} is no folder of this machine"
        raise InputError(message, "write to a folder, and upload that", "path")
    return Path(name).expanduser()


def _shares(splits: object) -> dict[str, float]:
    """Those that are above 0, by name. The order decides which map goes where, so it is fixed."""
    if isinstance(splits, Sequence | np.ndarray) and not isinstance(splits, str):
        if len(splits) != len(_SPLITS):
            raise InputError(f"`splits`: expected the shares of {', '.join(_SPLITS)}")
        splits = dict(zip(_SPLITS, splits, strict=True))
    if not isinstance(splits, Mapping):
        raise mistyped("splits", "three shares or a dict", splits)
    for name, share in splits.items():
        if isinstance(share, bool) or not isinstance(share, int | float | np.integer | np.floating):
            raise mistyped("splits", "numbers", share)
        if not (isinstance(name, str) and re.fullmatch("[a-z0-9][a-z0-9_-]{0,63}", name)):
            message = f"`splits`: {name!r} cannot name a folder"
            raise InputError(message, "use small letters, digits, - and _", "splits")
    shares = [*splits.values()]
    if not (all(share >= 0 for share in shares) and abs(sum(shares) - 1) < 1e-6):
        raise InputError(f"`splits`: the shares must be from 0 up and add up to 1, not {shares}")
    names = [name for name in _SPLITS if name in splits] + sorted(splits.keys() - _SPLITS)
    return {name: float(str(splits[name])) for name in names if splits[name] > 0}
