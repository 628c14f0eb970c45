"""A real Dask scheduler and its workers, each a process of its own, on 127.0.0.1 alone."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from distributed import Client

# Even with no dashboard each has a web server, which by default listens everywhere.
LOCAL = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]

PATIENCE = 300


class Cluster:
    def __init__(self, folder: Path) -> None:
        self.scheduler_file = folder / "scheduler.json"
        self.processes: list[subprocess.Popen[bytes]] = []

    def start(self, workers: int) -> None:
        """With no nanny, a worker that is killed stays dead."""
        self.scheduler = self._start("scheduler", "--port", "0")
        flags = (
            "--nthreads",
            "1",
            "--no-nanny",
            "--local-directory",
            str(self.scheduler_file.parent),
        )
        self.workers = [self._start("worker", *flags) for _ in range(workers)]

    def kill(self) -> None:
        while self.processes:
            self.processes[-1].kill()
            self.processes.pop().wait()

    def _start(self, role: str, *flags: str) -> subprocess.Popen[bytes]:
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *LOCAL, *flags]
        with self.scheduler_file.with_name("log").open("ab") as log:
            command += ["--scheduler-file", str(self.scheduler_file)]
            self.processes.append(subprocess.Popen(command, stdout=log, stderr=log))
        return self.processes[-1]

    def connect(self) -> Client:
        """A client, once every worker that lives is there."""
        client = Client(scheduler_file=str(self.scheduler_file), timeout=PATIENCE)
        client.wait_for_workers(sum(one.poll() is None for one in self.workers), PATIENCE)
        return client


@contextmanager
def cluster(workers: int) -> Iterator[Cluster]:
    with TemporaryDirectory() as folder:
        started = Cluster(Path(folder))
        try:
            started.start(workers)
            yield started
        finally:
            started.kill()
