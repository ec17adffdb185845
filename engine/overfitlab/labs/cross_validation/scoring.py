"""Scores on points that no fit has seen: sealed test sets, and the true error behind them."""

import numpy as np

from overfitlab.arrays import Floats, Ints
from overfitlab.cache import remembered
from overfitlab.data.curves import CurveProblem
from overfitlab.data.streams import Stream, normals, uniforms
from overfitlab.labs.shared.exams import unseen_exam
from overfitlab.learners.polynomial import Polynomials

TEST_SETS = 200
TEST_SIZES: Ints = np.unique(np.geomspace(1, 1000, 61).round().astype(np.intp))


def sealed_sets(problem: CurveProblem, sets: range, size: int) -> tuple[Floats, Floats]:
    """(sets, size) x and y of generated test points, each drawn independently."""
    first, stop = 2 * sets.start, 2 * sets.stop
    x = 2 * uniforms(problem.seed, Stream.TEST, range(first, stop, 2), size) - 1
    noise = normals(problem.seed, Stream.TEST, range(first + 1, stop, 2), size)
    return x, problem.truth(x) + problem.noise * noise


def unseen_errors(problem: CurveProblem, fits: Polynomials) -> Floats | None:
    """(sets, steps) true errors; on a table, errors on the held-out rows if there are any."""
    exam = unseen_exam(problem)
    return exam.errors(fits.at(exam.x)) if exam else None


def score_spread(problem: CurveProblem, fit: Polynomials) -> Floats | None:
    """(TEST_SETS, TEST_SIZES) scores that one fit gets on test sets of each size.

    Their points are drawn from the exam's with replacement, so they average to its error.
    """
    exam = unseen_exam(problem)
    if exam is None:
        return None
    rows, noise = _test_draws(problem.seed, exam_weights=exam.weights.tobytes())
    misses = (fit.at(exam.x)[0, 0] - exam.y)[rows] - np.sqrt(exam.floor) * noise
    return np.asarray(np.cumsum(misses**2, axis=1)[:, TEST_SIZES - 1] / TEST_SIZES)


@remembered
def _test_draws(seed: int, exam_weights: bytes) -> tuple[Ints, Floats]:
    """(TEST_SETS, most) rows of an exam, and standard normal noise. Bytes can key a cache."""
    most, shares = int(TEST_SIZES[-1]), np.cumsum(np.frombuffer(exam_weights))
    picks = uniforms(seed, Stream.BOOTSTRAP, range(TEST_SETS), most)
    noise = normals(seed, Stream.BOOTSTRAP, range(TEST_SETS, 2 * TEST_SETS), most)
    return np.searchsorted(shares[:-1], picks), noise
