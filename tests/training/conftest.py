import pytest

from benchmarks.simulation.progsnap import write_export
from benchmarks.simulation.students import simulate


@pytest.fixture(scope="session")
def tiny_class(tmp_path_factory):
    """About the least that trains."""
    return write_export(simulate(12, 2).export, tmp_path_factory.mktemp("tiny") / "class.zip")
