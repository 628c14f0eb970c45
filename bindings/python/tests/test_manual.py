import shutil

import examples
import pytest
from conftest import ROOT


@pytest.mark.parametrize("page", ["bindings/python/README.md", "docs/python.md"])
def test_the_examples_run(page, scratch):
    examples.run(ROOT / page)


def test_the_examples_of_data_sets_run(scratch, crew):
    crew.connect().close()
    shutil.copy(crew.scheduler_file, scratch)
    examples.run(ROOT / "docs/datasets.md")
