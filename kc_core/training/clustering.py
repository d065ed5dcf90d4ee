"""k-means, with as many clusters as it takes to account for the code."""

from dataclasses import dataclass

import numpy as np
from sklearn.cluster import KMeans
from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

from kc_core.model.clusters import directions, nearest
from kc_core.model.embeddings import Floats, Ints

TRIED = (1, *range(2, 21, 2), *range(24, 61, 4), *range(66, 97, 6))
UNEXPLAINED = 0.11  # of the variance. At the elbow there are so few clusters that each is a construct, never a plan
_STARTS = 10
_NEGLIGIBLE = 0.005  # of the first inertia; smaller gains would look large on a log scale


@dataclass(frozen=True)
class Partition:
    centres: Floats
    inertias: dict[int, float]  # for each k tried: the elbow plot

    def nearest(self, vectors: Floats) -> Ints:
        return nearest(directions(vectors), self.centres)[0]


def cluster(vectors: Floats, k: int | None = None, seed: int = 0, weights: Floats | None = None) -> Partition:
    """Clusters vectors by direction. `k` is lowered to the number of distinct vectors."""
    points, copies = np.unique(directions(vectors).round(4), axis=0, return_inverse=True)
    totals = np.bincount(copies, weights)

    def k_means(size: int, starts: int) -> KMeans:
        return KMeans(size, n_init=starts, random_state=seed).fit(points, sample_weight=totals)

    with threadpool_limits(1):  # the same sums in the same order on any machine
        inertias = {size: float(k_means(size, 1).inertia_) for size in TRIED if size <= len(points)}
        enough = next(
            (size for size in inertias if inertias[size] <= UNEXPLAINED * max(inertias.values())), max(inertias)
        )
        return Partition(k_means(min(k or enough, len(points)), _STARTS).cluster_centers_, inertias)


def elbow(inertias: dict[int, float]) -> int:
    """The k at which the curve, on a log scale, lies furthest below the line between its ends."""
    if len(inertias) < 3:
        return max(inertias, default=1)
    sizes, values = np.array(list(inertias)), np.array(list(inertias.values()))
    values = np.log(values + _NEGLIGIBLE * values[0])
    return int(sizes[np.argmax(np.interp(sizes, sizes[[0, -1]], values[[0, -1]]) - values)])
