"""Times the Python package on one thread.

Reads lines of a job, a generator, its parameters as JSON and a count, with tabs between them, and
answers each with the seconds that it took.
"""

import json
import sys
import time

import levelsmith


def main() -> None:
    levelsmith.set_threads(1)
    for line in sys.stdin:
        job, generator, given, number = line.rstrip("\n").split("\t")
        params, count = json.loads(given), int(number)
        started = time.perf_counter()
        if job == "batch":
            levelsmith.batch(generator, count, 0, **params)
        elif job == "each":
            for seed in range(count):
                _ = levelsmith.generate(generator, seed, **params).tiles
        else:
            sys.exit(f"unknown job {job!r}")
        print(time.perf_counter() - started, flush=True)


if __name__ == "__main__":
    main()
