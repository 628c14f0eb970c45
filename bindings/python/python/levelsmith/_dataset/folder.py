"""A data set on the client's disk. Its shards are the record of how far a run has come."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from .. import _native
from .._errors import InputError

# Readers of Parquet pass over names that begin with `_` or `.`.
_MANIFEST = "_dataset.json"
_DRAFTS = ".levelsmith-*"

_ANOTHER = "give another folder, or delete this one"


class Folder:
    """Shard `n` is `n.parquet` in every split's folder, with the levels of its range of seeds."""

    def __init__(
        self, path: Path, settings: dict[str, Any], wanted: int, tell: Callable[[int, int], object]
    ) -> None:
        self.path, self._settings, self._wanted, self._tell = path, settings, wanted, tell
        self.shard_size: int = settings["shard_size"]
        self.counts: dict[str, int] = {name: 0 for name, _ in settings["splits"]}
        self.shards = 0
        # The shard in which a run ended, and which lacks the rest of its seeds.
        self._short: int | None = None
        if (path / _MANIFEST).exists():
            self._read_manifest()
        else:
            path.mkdir(parents=True, exist_ok=True)
            if any(not file.name.startswith(".") for file in path.iterdir()):
                raise InputError(f"{path} holds other files, and no data set", _ANOTHER)
            self.record(is_complete=False)

    @property
    def written(self) -> int:
        return sum(self.counts.values())

    def _read_manifest(self) -> None:
        manifest = self.path / _MANIFEST
        try:
            found = json.loads(manifest.read_bytes())
            theirs = {**found["settings"]["params"], **found["settings"]}
            self._short = found["short_shard"]
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(f"{manifest} is damaged: {error!r}", _ANOTHER) from None
        ours = {"generator": None, **self._settings["params"], **self._settings}
        for key, value in ours.items():
            if key != "params" and theirs.get(key) != value:
                message = f"{self.path} holds a data set whose `{key}` is {theirs.get(key)}"
                raise InputError(f"{message:.200}, not {value!s:.80}", _ANOTHER, key)

    def _files(self, shard: int) -> list[Path]:
        return [self.path / name / f"{shard:06}.parquet" for name in self.counts]

    def resume(self) -> Iterator[tuple[bytes, list[int]]]:
        """The keys and the seeds of each shard that need not be made again."""
        while (parts := self._read(self.shards)) is not None:
            levels = self.written + sum(part.num_rows for part in parts)
            if levels > self._wanted:
                message = f"{self.path} holds more than {self._wanted:,} levels already"
                raise InputError(message, _ANOTHER, "count")
            if self.shards == self._short and levels < self._wanted:
                break
            self._count([part.num_rows for part in parts])
            shard = pa.concat_tables(parts)
            yield bytes.fromhex("".join(shard["key"].to_pylist())), shard["seed"].to_pylist()
        if self.written < self._wanted:
            self._clear_the_rest()
        self._tell(self.written, self._wanted)

    def _clear_the_rest(self) -> None:
        self.record(is_complete=False)
        for folder in (self.path / name for name in self.counts):
            folder.mkdir(exist_ok=True)
            shards = (file for file in folder.glob("*.parquet") if file.stem.isdecimal())
            later = [file for file in shards if int(file.stem) >= self.shards]
            for stale in (*later, *folder.glob(_DRAFTS), *self.path.glob(_DRAFTS)):
                stale.unlink()
        self.expect_short(None)

    def expect_short(self, shard: int | None) -> None:
        """It is recorded before that shard is written, so that it never passes for a full one."""
        self._short = shard
        self.record(is_complete=False)

    def _read(self, shard: int) -> list[pa.Table] | None:
        """None if a file is missing, or was cut short by a loss of power."""
        try:
            files = map(pq.ParquetFile, self._files(shard))
            return [file.read(["seed", "key"], use_threads=False) for file in files]
        except (FileNotFoundError, pa.ArrowInvalid):
            return None

    def add(self, files: list[tuple[int, bytes]]) -> None:
        """Writes the next shard."""
        for path, (_, data) in zip(self._files(self.shards), files, strict=True):
            _native.write_whole(str(path), data)
        self._count([levels for levels, _ in files])
        self._tell(self.written, self._wanted)

    def _count(self, levels: list[int]) -> None:
        self.shards += 1
        for name, more in zip(self.counts, levels, strict=True):
            self.counts[name] += more

    def record(self, is_complete: bool) -> None:
        manifest = {
            "complete": is_complete,
            "counts": self.counts if is_complete else None,
            "short_shard": self._short,
            "settings": self._settings,
        }
        text = json.dumps(manifest, indent=2) + "\n"
        _native.write_whole(str(self.path / _MANIFEST), text.encode())
