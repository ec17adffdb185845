"""Gradient descent on a line's intercept and slope, with all the points or with mini-batches."""

from dataclasses import dataclass

import numpy as np

from overfitlab.arrays import Floats, Ints
from overfitlab.learners.residual_losses import Loss

# A run stops once a weight is this large: it is far off any plot, and would soon overflow.
RUNAWAY = 1e6


@dataclass(frozen=True, eq=False)
class Descent:
    weights: Floats  # (steps + 1, 2): the intercept and slope, starting before the first step
    losses: Floats  # (steps + 1,) mean loss on all the points

    @property
    def ran_away(self) -> bool:
        return bool(np.abs(self.weights[-1]).max() > RUNAWAY)


def descend(
    x: Floats, y: Floats, loss: Loss, start: tuple[float, float], rate: float, batches: Ints
) -> Descent:
    """One step w ← w − rate·∇(mean loss) for each row of `batches`, (steps, size), of points."""
    features = np.column_stack([np.ones_like(x), x])
    path = [np.array(start, dtype=float)]
    for batch in batches:
        rows, weights = features.take(batch, axis=0), path[-1]
        gradient = -loss.derivative(y.take(batch) - rows @ weights) @ rows / len(batch)
        path.append(weights - rate * gradient)
        if np.abs(path[-1]).max() > RUNAWAY:
            break
    visited = np.array(path)
    return Descent(visited, loss.of(y - visited @ features.T).mean(axis=1))


def greatest_stable_rate(x: Floats) -> float:
    """Above 2 / (the bowl's greatest curvature), full steps on squared loss overshoot ever more."""
    mean = x.mean()
    curvature = 2 * np.array([[1, mean], [mean, np.mean(x**2)]])
    return float(2 / np.linalg.eigvalsh(curvature)[-1])
