"""Who does the tasks: a Dask cluster, or the standard library's pool of threads."""

from __future__ import annotations

import os
import time
from collections.abc import Callable
from concurrent import futures
from typing import Any, Protocol, Self, TypeVar

from .._arguments import whole
from .._errors import ArgumentError, mistyped

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

# A cluster may grow or shrink, and is asked for its size this often.
_CENSUS_SECONDS = 2.0


class Future(Protocol[T_co]):
    def result(self) -> T_co: ...
    def done(self) -> bool: ...


class Crew:
    """Runs tasks, whose arguments may be the futures of earlier ones. One that nobody holds ends."""

    def __init__(self, client: Any, workers: object) -> None:
        if client is not None and not hasattr(client, "nthreads"):
            raise mistyped("client", "a Dask client", client)
        if client is not None and workers is not None:
            raise ArgumentError("`workers` and `client` cannot be used together")
        self._client, self._counted = client, -_CENSUS_SECONDS
        self._threads = _cores() if workers is None else whole("workers", workers, 1, 1024)
        self._pool = futures.ThreadPoolExecutor(self._threads, "levelsmith")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)

    def threads(self) -> int:
        if self._client is not None and time.monotonic() - self._counted >= _CENSUS_SECONDS:
            self._threads = max(1, sum(self._client.nthreads().values()))
            self._counted = time.monotonic()
        return self._threads

    def submit(self, task: Callable[..., T], *args: object, is_urgent: bool = False) -> Future[T]:
        """An urgent task frees memory, or is waited for."""
        if self._client is None:
            return self._pool.submit(_with_results, task, *args)
        future: Future[T] = self._client.submit(task, *args, pure=False, priority=int(is_urgent))
        return future

    def glance(self, task: Callable[[Any], T], future: Future[Any]) -> Future[T]:
        """A task on one future that takes no time, and so should hold up no thread."""
        if self._client is None:
            return _Glance(task, future)
        return self.submit(task, future, is_urgent=True)


class _Glance:
    def __init__(self, task: Callable[[Any], Any], future: Future[Any]) -> None:
        self._task, self._future = task, future

    def result(self) -> Any:
        return self._task(self._future.result())

    def done(self) -> bool:
        return self._future.done()


def _with_results(task: Callable[..., T], *args: object) -> T:
    # The pool begins tasks in order, so what this waits for is under way.
    return task(*(one.result() if isinstance(one, futures.Future) else one for one in args))


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
