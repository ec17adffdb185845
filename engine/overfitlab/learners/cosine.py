"""A sum of cosine waves, fitted by least squares or ridge: the model that shows double descent.

Wave k is cos(kπ(x + 1)/2)/(1 + k). The faster waves are smaller, so they need larger weights. With
more weights than points, the fit with the least Σw² therefore leans on the slow ones, and grows
smoother as waves are added. Shapes and conventions are those of `polynomial`.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from overfitlab.arrays import Floats
from overfitlab.learners.repeats import merged
from overfitlab.learners.ridge import nested_ridge, ridge_path, wide_ridge

# Stands in for λ = 0. It changes only what rounding has already ruined, and keeps that finite.
_LEAST_LAMBDA = 1e-30


def cosine_basis(x: Floats, waves: int) -> Floats:
    """(…, 1 + waves, points): the constant, then the waves."""
    turn = np.exp(0.5j * np.pi * (x + 1))
    # Turning round the circle step by step is several times faster than a cosine for each wave.
    basis, angle = np.ones((1 + waves, *x.shape)), np.ones_like(turn)
    for k in range(1, 1 + waves):
        angle *= turn
        np.divide(angle.real, 1 + k, out=basis[k])
    return np.moveaxis(basis, 0, -2)


def fit_waves(
    x: Floats, y: Floats, counts: Sequence[int], lambda_: float = 0.0
) -> Iterator[tuple[Floats, Floats]]:
    """The fits with each of the rising `counts` of waves, some steps of that path at a time.

    Yields weights (…, sets, steps, terms) in `cosine_basis`, and training errors (…, sets, steps).
    """
    level = y.mean(axis=-1, keepdims=True)
    points, lambda_ = merged(x, y - level), max(lambda_, _LEAST_LAMBDA)
    basis = cosine_basis(points.x, counts[-1])
    few = [count for count in counts if count < points.x.shape[1]]
    if few:
        weights, error = nested_ridge(basis[:, : 1 + few[-1]], points, lambda_)
        weights[..., 0] += level
        yield weights[..., few, :], error[..., few]
    if many := counts[len(few) :]:
        for weights, error in wide_ridge(basis[:, 1:], points, lambda_, many):
            weights[..., :1] += level
            yield weights[..., None, :], error[..., None]


def fit_lambdas(x: Floats, y: Floats, waves: int, lambdas: Floats) -> tuple[Floats, Floats]:
    """Weights (…, sets, lambdas, 1 + waves) and training errors (…, sets, lambdas)."""
    points = merged(x, y)
    features = cosine_basis(points.x, waves)[:, 1:]
    weights, error, _ = ridge_path(features, points, lambdas.clip(_LEAST_LAMBDA))
    return weights, error
