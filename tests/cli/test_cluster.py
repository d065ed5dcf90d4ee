"""--cluster, against a Dask cluster that the test starts on this machine."""

import subprocess
import sys
import warnings

import pytest

from benchmarks.simulation.progsnap import write_export
from benchmarks.simulation.students import distinct_submissions
from tests.commands import refused, succeeds


@pytest.fixture
def cluster():
    with warnings.catch_warnings(action="ignore"):  # Dask's own deprecations
        from distributed import LocalCluster

        with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as started:
            yield started


def test_a_cluster_does_the_work_and_gives_the_same_table(cluster, tmp_path, monkeypatch):
    export = write_export(distinct_submissions(900), tmp_path / "class.zip")
    succeeds("export", "mastery", export, "--out", tmp_path / "here.csv", "--jobs", 1)
    for name in ("XDG_CACHE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "cache"))
    arguments = ["export", "mastery", export, "--out", tmp_path / "there.csv", "--cluster", cluster.scheduler_address]
    subprocess.run([sys.executable, "-m", "kc_core.cli", *arguments], check=True)
    assert (tmp_path / "there.csv").read_bytes() == (tmp_path / "here.csv").read_bytes()
    assert cluster.scheduler.n_tasks > 0


def test_an_address_that_is_none_is_named(tmp_path):
    assert "--cluster" in refused("report", tmp_path, "--out", tmp_path / "x", "--cluster", "gopher://")
