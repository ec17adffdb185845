"""Ridge regression at every λ from one singular value decomposition.

The objective is mean (y − b − w·φ(x))² + λ·Σw². Along a singular direction of the centred
features, with singular value s, the least-squares fit is simply shrunk by s²/(s² + λ).
"""

import numpy as np

from overfitlab.arrays import Floats
from overfitlab.learners.repeats import Merged

# A singular value below this share of the largest is rounding error.
_ROUNDING = 1e-15


def ridge_path(features: Floats, points: Merged, lambdas: Floats) -> tuple[Floats, Floats, Floats]:
    """For features (sets, features, places) at the points' x. λ = 0 gives the least Σw².

    Returns the intercept and weights (…, sets, lambdas, 1 + features), the training error
    (…, sets, lambdas) and the effective degrees of freedom (sets, lambdas).
    """
    root = np.sqrt(points.share)
    means, level = np.matvec(features, points.share), np.vecdot(points.y, points.share)
    centred = (features - means[..., None]) * root[:, None]
    y = (points.y - level[..., None]) * root
    left, s, right = np.linalg.svd(centred.mT, full_matrices=False)
    # Centring uses up one of the distinct x.
    s = s * ((np.arange(s.shape[1]) < points.distinct[:, None] - 1) & (s > _ROUNDING * s[:, :1]))
    along = np.vecmat(y, left)
    across = y - np.matvec(left, along)

    gain = s[:, None] / np.where(s[:, None] > 0, s[:, None] ** 2 + lambdas[:, None], 1)
    kept = gain * s[:, None]
    weights = (gain * along[..., None, :]) @ right
    intercepts = level[..., None] - np.matvec(weights, means)
    error = np.matvec((1 - kept) ** 2, along**2)
    error += (np.vecdot(across, across) + points.scatter)[..., None]
    return np.concatenate([intercepts[..., None], weights], axis=-1), error, 1 + kept.sum(axis=-1)
