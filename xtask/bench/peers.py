"""The fastest Python caves known to us: numba, with cc3d for regions and OpenCV for PNG.

Reads one job a line as JSON, and answers with the seconds that it took. Staying
alive between jobs keeps imports and compilation out of every figure.
"""

import json
import sys
import time
from pathlib import Path

import cc3d
import cv2
import numba
import numpy as np
from numpy.typing import NDArray

Cells = NDArray[np.uint8]

FILL = round(0.45 * 256)


@numba.njit(boundscheck=False)
def step(cells: Cells, following: Cells) -> None:
    """One generation of B5678/S345678. Row slices and 8-bit sums let it vectorise."""
    height, width = cells.shape
    for y in range(1, height - 1):
        above, row, below, out = cells[y - 1], cells[y], cells[y + 1], following[y]
        for x in range(width - 2):
            upper = np.uint8(above[x] + above[x + 1] + above[x + 2])
            lower = np.uint8(below[x] + below[x + 1] + below[x + 2])
            # The centre counts twice, which turns both limits into one.
            middle = np.uint8(row[x] + row[x + 1] + row[x + 1] + row[x + 2])
            out[x + 1] = np.uint8(upper + middle + lower) > np.uint8(4)


@numba.njit(boundscheck=False)
def evolve(cells: Cells, generations: int) -> Cells:
    """Turns random bytes into a walled starting field in place, then runs the rule."""
    flat = cells.reshape(-1)
    for i in range(flat.size):
        flat[i] = flat[i] < np.uint8(FILL)
    following = np.empty_like(cells)
    for grid in (cells, following):
        grid[0, :] = 0
        grid[-1, :] = 0
        grid[:, 0] = 0
        grid[:, -1] = 0
    for _ in range(generations):
        step(cells, following)
        cells, following = following, cells
    return cells


def cave(seed: int, side: int, generations: int) -> Cells:
    area = side * side
    noise = np.random.SFC64(seed).random_raw((area + 7) // 8).view(np.uint8)
    cells: Cells = evolve(noise[:area].reshape(side, side), generations)
    return cells


@numba.njit(boundscheck=False)
def keep_largest(labels: NDArray[np.uint32], count: int, cells: Cells) -> None:
    """Faster than cc3d's own `largest_k`. Four tallies keep each from waiting for the last."""
    flat, out = labels.reshape(-1), cells.reshape(-1)
    tallies = np.zeros((4, count + 1), np.uint32)
    for i in range(flat.size):
        tallies[i & 3, np.uintp(flat[i])] += np.uint32(1)
    largest = np.uint32(1 + tallies.sum(axis=0)[1:].argmax())
    for i in range(flat.size):
        out[i] = flat[i] == largest


def label(cells: Cells) -> tuple[NDArray[np.uint32], int]:
    labels, count = cc3d.connected_components(cells.view(np.bool_), connectivity=4, return_N=True)
    return labels, count


def run(job: str, side: int, generations: int, count: int, folder: str) -> float:
    given = cave(0, side, generations) if job == "label" else None
    started = time.perf_counter()
    for seed in range(count):
        cells = cave(seed, side, generations) if given is None else given
        if job == "label":
            label(cells)
        elif job == "largest":
            keep_largest(*label(cells), cells)
        elif job == "png":
            path = str(Path(folder) / f"{seed}.png")
            if not cv2.imwrite(path, cells, [cv2.IMWRITE_PNG_BILEVEL, 1]):
                raise OSError(f"cannot write {path}")
    return time.perf_counter() - started


def main() -> None:
    cv2.setNumThreads(1)
    # Like the levelsmith command, free one large block, so that glibc keeps memory for reuse.
    np.empty(30 << 20, np.uint8)
    # A peer that makes other caves than ours would make the ratios meaningless.
    for generations, known in ((2, 0.52), (10, 0.61)):
        share = cave(0, 1000, generations).mean()
        if abs(share - known) > 0.01:
            raise ValueError(f"{share} is floor after {generations} generations")
    for line in sys.stdin:
        print(run(**json.loads(line)), flush=True)


if __name__ == "__main__":
    main()
