"""Decision trees, one for each of many training sets at once. Every ensemble shares them.

points = sort_points(x)                           # once; x is (sets, points, features)
trees = fit(points, y, depth, weights)            # weighted squared error, or Gini on ±1
trees = grow(points, gradients, hessians, depth)  # the general form

trees.values[trees.leaves]                        # predictions at the training points
trees.predict(x)                                  # anywhere else
on_line(trees, grid), on_plane(trees, xs, ys)     # much faster, on sorted grids

stairs = grow_stairs(points, gradients, hessians, depth)  # one feature, and only to predict
boost_stairs(points, residuals, depth, rate)              # a boosted series of those
"""

from overfitlab.learners.trees.chords import boost_stairs
from overfitlab.learners.trees.grids import Patches, on_line, on_line_by_depth, on_plane, patches
from overfitlab.learners.trees.growth import fit, grow
from overfitlab.learners.trees.lottery import FeatureLottery
from overfitlab.learners.trees.points import SortedPoints, sort_points
from overfitlab.learners.trees.stairs import Stairs, grow_stairs
from overfitlab.learners.trees.tree import Trees

__all__ = [
    "FeatureLottery",
    "Patches",
    "SortedPoints",
    "Stairs",
    "Trees",
    "boost_stairs",
    "fit",
    "grow",
    "grow_stairs",
    "on_line",
    "on_line_by_depth",
    "on_plane",
    "patches",
    "sort_points",
]
