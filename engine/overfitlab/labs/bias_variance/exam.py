"""Where fits are tested: against the truth all along x, or on a table's held-out rows."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from overfitlab.arrays import Floats
from overfitlab.cache import remembered
from overfitlab.data.curves import CurveProblem
from overfitlab.data.targets import quadrature
from overfitlab.learners.repeats import merged

# Where curves are drawn and probed, in mapped x.
GRID: Floats = np.linspace(-1, 1, 401)

Basis = Callable[[Floats, int], Floats]


@dataclass(frozen=True, eq=False)
class Exam:
    """A fit f has the test error Σ (scale·(f(x) − wanted))² + floor."""

    x: Floats  # (places,), rising
    wanted: Floats
    scale: Floats
    floor: float  # the noise, or the scatter among held-out rows that share an x


def exam_of(problem: CurveProblem, order: int = 8) -> Exam:
    """With no rows held out, the training rows stand in, so that variance can be measured."""
    if problem.generated:
        x, weights = quadrature(order)
        return Exam(x, problem.truth(x), np.sqrt(weights), problem.noise**2)
    return _on_rows(_setting(problem))


def miss_matrix(problem: CurveProblem, basis: Basis, size: int) -> Floats:
    """(2 + size, misses): M such that the weights w of a linear model miss by [w, −1]·M.

    The misses have the same lengths and angles as those at the exam's places, and are far fewer.
    """
    return _miss_matrix(_setting(problem), basis, size)


def _setting(problem: CurveProblem) -> CurveProblem:
    """The problem without the dials that leave the exam's places and answers alone."""
    return replace(problem, n=0, noise=0.0)


@remembered
def _on_rows(problem: CurveProblem) -> Exam:
    rows = problem.held_out() if len(problem.split.test) else problem.sample()
    order = np.argsort(rows.x)
    points = merged(rows.x[None, order], rows.y[None, order])
    return Exam(points.x[0], points.y[0], np.sqrt(points.share[0]), float(points.scatter[0]))


@remembered
def _miss_matrix(problem: CurveProblem, basis: Basis, size: int) -> Floats:
    # The square of 200 waves swings three times on each piece, which needs 16 nodes.
    exam = exam_of(problem, 8 if size <= 25 else 16)
    columns = np.vstack([basis(exam.x, size), exam.wanted]) * exam.scale
    return np.ascontiguousarray(np.linalg.qr(columns.T, mode="r")).T
