"""One boosting run, with all that is needed to show any of its rounds without refitting."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from overfitlab.arrays import Floats
from overfitlab.cache import remembered, resumable
from overfitlab.data.classes import ClassProblem, Labelled
from overfitlab.data.streams import Stream
from overfitlab.labs.shared.controls import ROUNDS
from overfitlab.labs.shared.rounds import rounds_per_step
from overfitlab.learners.adaboost import TIE, Round, from_logarithms
from overfitlab.learners.adaboost_variants import ALGORITHMS
from overfitlab.learners.staged import extended, join, running_totals
from overfitlab.learners.trees import Trees

MOST_ROUNDS = int(ROUNDS.high)


@dataclass(frozen=True)
class Recipe:
    algorithm: str
    weighting: str
    depth: int
    rate: float

    @property
    def resamples(self) -> bool:
        return self.weighting == "resample"

    def rounds(self, x: Floats, y: Floats, seed: int, sets: range) -> Iterator[Round]:
        """`x` is (sets, points, features) and `y` is (sets, points)."""
        bits = (np.random.PCG64([seed, int(Stream.BOOTSTRAP), index]) for index in sets)
        dice = [np.random.Generator(each) for each in bits] if self.resamples else None
        return ALGORITHMS[self.algorithm].boost(x, y, self.depth, self.rate, dice)


class Stop(Enum):
    EMPTY = "there are no points"
    PERFECT = "the last tree made no mistake"
    CHANCE = "the next tree was no better than chance"


@dataclass(frozen=True, eq=False)
class History:
    """Arrays of (rounds + 1, …) start with the state before the first round."""

    recipe: Recipe
    sample: Labelled
    held_out: Labelled
    stop: Stop | None  # why there can be no more rounds
    trees: Trees | None  # tree t − 1 is round t's, and its values are h
    epsilon: Floats  # (rounds,)
    alpha: Floats  # (rounds,)
    reach: Floats  # (rounds,) the largest vote that each tree gives
    margins: Floats  # (rounds + 1, points)
    log_total: Floats  # (rounds + 1,) ln of the weights' sum before they are scaled to 1
    train_error: Floats  # (rounds + 1,)
    test_error: Floats | None  # (rounds + 1,)
    bound: Floats  # (rounds + 1,)
    flipped_weight: Floats  # (rounds + 1,)
    draws: NDArray[np.uint16]  # (rounds, points) when resampling

    @property
    def rounds(self) -> int:
        return len(self.alpha)

    def weights(self, rounds: int) -> Floats:
        """(points,) after so many rounds."""
        if not len(self.sample.y):
            return np.empty(0)
        return from_logarithms(ALGORITHMS[self.recipe.algorithm].log_weights(self.margins[rounds]))

    def weight_by_round(self, point: int) -> Floats:
        """(rounds + 1,) for the point at this position."""
        log_weights = ALGORITHMS[self.recipe.algorithm].log_weights(self.margins[:, point])
        return np.exp(log_weights - self.log_total)


@remembered
def points_of(problem: ClassProblem) -> tuple[Labelled, Labelled]:
    """The training and test points."""
    return problem.sample(), problem.held_out()


def error_rate(scores: Floats, y: Floats) -> Floats:
    """The share of (..., points) summed votes whose sign is not the label."""
    return np.asarray(((scores > TIE) != (y > 0)).sum(axis=-1) / max(y.shape[-1], 1))


@resumable
def record(problem: ClassProblem, recipe: Recipe) -> Iterator[History]:
    """Ever longer histories. The caller takes what it needs, so `rounds` is not in the key."""
    sample, held_out = points_of(problem)
    size = len(sample.y)
    algorithm = ALGORITHMS[recipe.algorithm]
    # Each history is a view of rows that are never written again.
    epsilon, alpha, reach = np.zeros((3, MOST_ROUNDS))
    log_total, train_error, test_error, bound, flipped_weight = np.zeros((5, MOST_ROUNDS + 1))
    margins = np.zeros((MOST_ROUNDS + 1, size))
    draws = np.zeros((MOST_ROUNDS, size if recipe.resamples else 0), dtype=np.uint16)
    test_scores = np.zeros((1, len(held_out.y)))
    test_error[:1] = problem.test_error(error_rate(test_scores, held_out.y))

    def measure(rows: slice) -> None:
        log_weights = algorithm.log_weights(margins[rows])
        weights = from_logarithms(log_weights)
        log_total[rows] = log_weights.max(axis=1) - np.log(weights.max(axis=1))
        flipped_weight[rows] = weights[:, sample.flipped].sum(axis=1)
        train_error[rows] = error_rate(margins[rows] * sample.y, sample.y)
        bound[rows] = algorithm.loss(margins[rows]).mean(axis=1)

    def history() -> History:
        so_far = slice(done + 1)
        return History(
            recipe,
            sample,
            held_out,
            stop,
            trees,
            epsilon=epsilon[:done],
            alpha=alpha[:done],
            reach=reach[:done],
            margins=margins[so_far],
            log_total=log_total[so_far],
            train_error=train_error[so_far],
            test_error=test_error[so_far] if len(held_out.y) and size else None,
            bound=bound[so_far],
            flipped_weight=flipped_weight[so_far],
            draws=draws[:done],
        )

    done, trees, stop = 0, None, None if size else Stop.EMPTY
    if stop:
        yield history()
        return
    measure(slice(1))
    rounds = recipe.rounds(sample.x[None], sample.y[None], problem.seed, range(1))
    step = rounds_per_step(size, len(held_out.y), recipe.depth)
    while not stop and done < MOST_ROUNDS:
        fresh, stop = _until_stop(list(islice(rounds, step)), recipe)
        if fresh:
            new, after = slice(done, done + len(fresh)), slice(done + 1, done + len(fresh) + 1)
            epsilon[new] = np.concatenate([each.epsilon for each in fresh])
            alpha[new] = np.concatenate([each.alpha for each in fresh])
            margins[after] = np.concatenate([each.margins for each in fresh])
            if recipe.resamples:
                draws[new] = np.concatenate([each.shown for each in fresh])
            added = join([each.trees for each in fresh], [each.votes for each in fresh])
            voting = replace(added, values=added.values * alpha[new][added.owner])
            np.maximum.at(reach[new], voting.owner, np.abs(voting.values))
            test_scores = running_totals(voting, held_out.x, test_scores[-1])
            test_error[after] = problem.test_error(error_rate(test_scores, held_out.y))
            measure(after)
            done, trees = after.stop - 1, extended(trees, added)
        yield history()


def _until_stop(rounds: list[Round], recipe: Recipe) -> tuple[list[Round], Stop | None]:
    """The rounds that count, and why they end if they do. A refused tree is not a round."""
    last = rounds[-1]
    if last.epsilon[0] == 0 and recipe.algorithm == "discrete":
        return rounds, Stop.PERFECT
    if last.alpha[0] == 0 and not recipe.resamples:
        return rounds[:-1], Stop.CHANCE
    return rounds, None
