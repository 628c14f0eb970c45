import shutil
from pathlib import Path

import pytest

import cluster

ROOT = Path(__file__).parents[3]


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """A working directory with a copy of the examples."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture(scope="session")
def crew():
    with cluster.cluster(workers=2) as started:
        yield started
