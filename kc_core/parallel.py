"""The one way that work on each submission is spread over processes or a Dask cluster."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from kc_core.errors import KcError

Item = TypeVar("Item")
Result = TypeVar("Result")

_IDLE_SECONDS = 20  # after which a worker gives its memory back, also where its parent was killed


@contextmanager
def workers(jobs: int = 0, cluster: str | None = None) -> Iterator[None]:
    """Within this, `map_batches` uses `jobs` processes (0: one a core), or the Dask scheduler at `cluster`."""
    import joblib

    if cluster is None:
        with joblib.parallel_config("loky", n_jobs=jobs or -1, idle_worker_timeout=_IDLE_SECONDS):
            yield
        return
    try:
        from distributed import Client
    except ImportError as error:
        raise KcError('--cluster needs the cluster extra: run pip install ".[cluster]" in the checkout') from error
    try:
        client = Client(cluster)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise KcError(f"--cluster {cluster} is not the address of a running Dask scheduler: {error}") from error
    with client, joblib.parallel_config(backend="dask", n_jobs=jobs or -1):
        yield


def map_batches(
    work: Callable[[Sequence[Item]], Sequence[Result]], items: Sequence[Item], size: int
) -> Iterator[Result]:
    """`work`'s results for `items`, in order, `size` at a time. Outside `workers` it all runs in this process."""
    if len(items) <= size:
        yield from work(items)
        return
    import joblib

    tasks = (joblib.delayed(work)(items[start : start + size]) for start in range(0, len(items), size))
    for results in joblib.Parallel(return_as="generator")(tasks):
        yield from results
