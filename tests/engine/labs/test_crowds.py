"""With the most points that a dial allows, what lies behind them can still be seen."""

import numpy as np
import pytest

from overfitlab.figure import Emphasis, Points, Segments
from tests.labs import figure_of, mark, scene_of


def area_of_points(scene, plot):
    """In square pixels, with crosses and rings counted as the discs that they span."""
    points = [each for each in figure_of(scene).plot(plot).marks if isinstance(each, Points)]
    return sum((np.pi / 4 * np.broadcast_to(each.size, each.x.shape) ** 2).sum() for each in points)


@pytest.mark.parametrize(
    ("lab", "settings", "plot"),
    [
        ("adaboost", {"noise": 0.1}, "points"),
        ("adaboost", {"noise": 0.1, "picture": "variants"}, "real"),
        ("bagging", {"task": "classes"}, "forest"),
        ("bagging", {"task": "classes", "picture": "members"}, "bag"),
        ("gradient-boosting", {"loss": "logistic"}, "fit"),
    ],
)
@pytest.mark.parametrize("step", [None, 2])
def test_ten_times_the_points_cover_little_more_of_the_surface(lab, settings, plot, step):
    scene = scene_of(lab, **settings).set({"rounds": 3}).look(track="beats", step=step)
    few, many = (area_of_points(scene.set({"n": n}), plot) for n in (200, 2000))
    assert many < 1.5 * few


@pytest.mark.parametrize(
    ("lab", "settings", "plot", "key"),
    [
        ("adaboost", {"n": 2000, "rounds": 1, "noise": 0.2}, "points", "flipped"),
        ("bagging", {"n": 2000, "rounds": 1, "fits": 2}, "tree", "points"),
        ("bagging", {"n": 2000, "rounds": 1, "fits": 2, "picture": "members"}, "bag", "left_out"),
        ("bagging", {"task": "classes", "n": 2000, "rounds": 1}, "tree", "boundary"),
        ("gradient-boosting", {"n": 2000, "rounds": 1}, "tree", "points"),
        ("cross-validation", {"test_points": 1000}, "data", "sealed"),
    ],
)
def test_a_crowd_is_faint(lab, settings, plot, key):
    assert mark(figure_of(scene_of(lab, **settings)), plot, key).emphasis is Emphasis.FAINT


@pytest.mark.parametrize("plot", ["fit", "tree"])
def test_only_residuals_that_can_be_told_apart_get_stalks(plot):
    scene = scene_of("gradient-boosting", loss="absolute", rounds=1).look(track="beats", step=2)
    for n, stalks in ((50, True), (2000, False)):
        marks = figure_of(scene.set({"n": n})).plot(plot).marks
        assert any(isinstance(each, Segments) for each in marks) is stalks


def test_a_mysterys_points_lie_under_its_curves_and_shrink_in_a_crowd():
    few, many = (figure_of(scene_of("challenge", n=n)).plot("data").marks[0] for n in (30, 300))
    assert few.key == many.key == "points" and many.size < few.size
