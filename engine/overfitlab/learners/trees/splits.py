"""The best cut of every node on one level of many trees.

A cut leaves gradients that sum to G_L on its left and G_R on its right. With a = H_L + λ and
b = H_R + λ for the hessians, it gains

    G_L²/a + G_R²/b − G²/(H + λ)  =  D² (a + b)/(ab) − G² λ/((H + λ)(H + 2λ)),

where D = G_L − aG/(a + b) is the left side's excess over its fair share of G. The second form is
the one computed: only D²/(ab) varies within a node, and no large terms cancel.
"""

from dataclasses import dataclass

import numpy as np

from overfitlab.arrays import Bools, Floats, Ints
from overfitlab.learners.tickets import draw

# Gains this close are tied, and the first feature and then the lowest threshold wins. Otherwise
# rounding would decide, and a tree would depend on which others were grown beside it.
TIED = 1 - 1e-9
# As shares of a set's total: an excess that is only rounding, and the weight that is added to each
# side so that one whose own weight is lost in rounding is never divided by.
LEAST_EXCESS = 1e-12
PADDING = 1e-14


@dataclass(frozen=True, eq=False)
class FeatureLottery:
    """Lets each node cut only `count` of the features that vary in it, as in a random forest."""

    count: int
    tickets: Floats  # (sets,) in [0, 1); a tree's draws depend on its own ticket alone

    def allowed(self, owners: Ints, names: Ints, varying: Bools) -> Bools:
        """(features, nodes): those allowed. `names` tells the nodes of one tree apart."""
        features = len(varying)
        draws = draw(self.tickets[owners], names * features + np.arange(features)[:, None])
        ranked = np.where(varying, draws, np.inf)
        return np.asarray((ranked[:, None] > ranked).sum(axis=1) < self.count)


@dataclass(frozen=True, eq=False)
class Search:
    """Every cut on a level. Each node is a run of positions, and a cut follows each position."""

    starts: Ints  # (nodes,)
    sizes: Ints  # (nodes,)
    scores: Floats  # (features, positions) D²/(ab), or −1 where there can be no cut
    best: Floats  # (features, nodes) the highest score
    needed: Floats | float  # (nodes,) the score at which the gain is zero
    mixed: Bools  # (nodes,) whether its points ask for different values

    def choose(self, allowed: Bools | None) -> tuple[Ints, Ints, Ints]:
        """The nodes worth cutting; and for each, the feature and the last position on the left."""
        best = self.best if allowed is None else np.where(allowed, self.best, -1)
        highest = best.max(axis=0)
        chosen = np.flatnonzero(self.mixed & (highest >= self.needed))
        bar = np.maximum(highest * TIED, 0)
        good = np.flatnonzero(self.scores >= bar.repeat(self.sizes))
        if len(best) == 1:
            return chosen, np.zeros_like(chosen), good[good.searchsorted(self.starts[chosen])]
        feature = (best >= bar).argmax(axis=0)[chosen]
        row = feature * self.scores.shape[1]
        return chosen, feature, good[good.searchsorted(row + self.starts[chosen])] - row


def running_sums(values: Floats, order: Ints) -> Floats:
    """(features, positions + 1): sums of `values` before each position, along each feature."""
    sums = np.empty((len(order), order.shape[1] + 1))
    sums[:, 0] = 0
    values.take(order).cumsum(axis=1, out=sums[:, 1:])
    return sums


def search(
    gradients: Floats,
    hessians: Floats,
    sizes: Ints,
    level_ground: Bools | None,
    penalty: Floats | None,
) -> Search:
    """Scores every cut, from running sums in which each set's total is about 1.

    `level_ground` is (features, positions − 1), true where the next point has the same coordinate.
    `penalty` is each node's λ, on the scale of the hessians.
    """
    ends = sizes.cumsum()
    starts = ends - sizes
    padding = PADDING * max(1.0, hessians[0, -1])
    g_before, h_before = gradients.take(starts, axis=1), hessians.take(starts, axis=1)
    total = gradients.take(ends, axis=1) - g_before
    weight = hessians.take(ends, axis=1) - h_before
    if penalty is not None:
        h_before -= penalty
        weight += 2 * penalty
    mean = total / np.maximum(weight, padding)

    def spread(by_node: Floats) -> Floats:
        return by_node.repeat(sizes, axis=1)

    # In place, as these few lines are most of the time that any ensemble takes.
    a = spread(padding - h_before)
    a += hessians[:, 1:]
    excess = spread(mean)
    excess *= a
    excess += spread(g_before - padding * mean)
    excess -= gradients[:, 1:]
    excess *= excess
    mixed = np.maximum.reduceat(excess[0], starts) > LEAST_EXCESS**2
    ab = spread(weight + 2 * padding)
    ab -= a
    ab *= a
    scores = np.divide(excess, ab, out=excess)

    scores[:, ends - 1] = -1
    if level_ground is not None:
        scores[:, :-1][level_ground] = -1
    needed = 0.0 if penalty is None else mean[0] ** 2 * penalty / (weight[0] - penalty)
    return Search(starts, sizes, scores, np.maximum.reduceat(scores, starts, axis=1), needed, mixed)


def midway(below: Floats, above: Floats) -> Floats:
    """A threshold that `below` does not pass and `above` does, even if no number is between."""
    middle = below / 2 + above / 2
    return np.where(middle < above, middle, below)
