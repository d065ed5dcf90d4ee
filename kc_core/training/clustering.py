"""k-means, with k at the elbow."""

from dataclasses import dataclass

import numpy as np
from sklearn.cluster import KMeans
from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

from kc_core.model.embeddings import Floats, Ints

TRIED = range(2, 81, 2)
_NEGLIGIBLE = 0.005  # of the first inertia; smaller gains would look large on a log scale


@dataclass(frozen=True)
class Clusters:
    centres: Floats
    inertias: dict[int, float]  # for each k tried: the elbow plot

    def nearest(self, vectors: Floats) -> Ints:
        distances = np.square(self.centres).sum(1) - 2 * _directions(vectors) @ self.centres.T
        return np.asarray(distances.argmin(1))


def cluster(vectors: Floats, k: int | None = None, seed: int = 0) -> Clusters:
    """Clusters vectors by direction. `k` is lowered to the number of distinct vectors."""
    points, counts = np.unique(_directions(vectors).round(4), axis=0, return_counts=True)

    def k_means(size: int, starts: int) -> KMeans:
        return KMeans(size, n_init=starts, random_state=seed).fit(points, sample_weight=counts)

    with threadpool_limits(1):  # the same sums in the same order on any machine
        inertias = {size: float(k_means(size, 1).inertia_) for size in TRIED if size <= len(points)}
        return Clusters(k_means(min(k or elbow(inertias), len(points)), 10).cluster_centers_, inertias)


def elbow(inertias: dict[int, float]) -> int:
    """The k at which the curve, on a log scale, lies furthest below the line between its ends."""
    if len(inertias) < 3:
        return max(inertias, default=1)
    sizes, values = np.array(list(inertias)), np.array(list(inertias.values()))
    values = np.log(values + _NEGLIGIBLE * values[0])
    return int(sizes[np.argmax(np.interp(sizes, sizes[[0, -1]], values[[0, -1]]) - values)])


def _directions(vectors: Floats) -> Floats:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9))
