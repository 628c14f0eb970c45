"""Prints Markdown rows on data sets: two Dask workers beside one, and the memory of each process.

The argument is the levels of the larger run, four million by default. The peaks need Linux.
"""

import re
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import levelsmith
from cluster import cluster

PLAN = levelsmith.Plan("cave", size=16)
ROUNDS = 3
TARGET = 1.7


def peak_mib(process: int | str) -> float:
    status = Path(f"/proc/{process}/status").read_text()
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024


def run(workers: int, count: int) -> tuple[float, list[float]]:
    """The seconds, and the peaks of client, scheduler and the larger worker."""
    with cluster(workers) as crew, crew.connect() as client, TemporaryDirectory() as folder:
        # Imports are no part of the figure.
        levelsmith.dataset(PLAN, 1000, f"{folder}/first", client=client, progress=False)
        started = time.perf_counter()
        levelsmith.dataset(PLAN, count, f"{folder}/timed", client=client, progress=False)
        seconds = time.perf_counter() - started
        largest = max(peak_mib(worker.pid) for worker in crew.workers)
        return seconds, [peak_mib("self"), peak_mib(crew.scheduler.pid), largest]


def run_afresh(workers: int, count: int) -> tuple[float, list[float]]:
    """The same with a new process as the client, whose peak is then that of this run."""
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(run, workers, count).result()


def main() -> None:
    large = int(sys.argv[1]) if sys.argv[1:] else 4_000_000
    small = large // 4
    rounds = [(run_afresh(1, small), run_afresh(2, small)) for _ in range(ROUNDS)]
    one, two = (median(pair[index][0] for pair in rounds) for index in (0, 1))
    print("| Job | Two Dask workers | One | Ratio | Target |\n|---|--:|--:|--:|--:|")
    print(
        f"| {small:,} caves of 16x16 | {two:.1f} s | {one:.1f} s | {one / two:.2f}x | {TARGET}x |"
    )

    before, (_, after) = rounds[-1][1][1], run_afresh(2, large)
    print(f"\n| Peak memory | {small:,} levels | {large:,} levels | A further level |")
    print("|---|--:|--:|--:|")
    for name, low, high in zip(["Client", "Scheduler", "A worker"], before, after, strict=True):
        growth = (high - low) * 2**20 / (large - small)
        print(f"| {name} | {low:.0f} MiB | {high:.0f} MiB | {growth:.0f} bytes |")


if __name__ == "__main__":
    main()
