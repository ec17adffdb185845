import pytest

from overfitlab.figure import Plot
from tests.labs import figure_of, scene_of

TURNS = {"rounds": 2, "capacity": 3, "n": 12, "noise": 0.3, "learning_rate": 0.05}


def axes_of(scene):
    return {each.key: (each.x, each.y) for each in figure_of(scene).panels if type(each) is Plot}


@pytest.mark.parametrize(
    ("lab", "settings", "turns"),
    [
        ("adaboost", {"picture": "vote"}, {"learning_rate": 2}),
        ("adaboost", {"picture": "margins"}, {}),
        ("gradient-boosting", {}, {"noise": 1, "lambda": 100}),
        ("gradient-boosting", {"loss": "absolute"}, {"noise": 1}),
        ("gradient-boosting", {"loss": "logistic"}, {}),
        ("bagging", {"picture": "floor"}, {"noise": 1}),
        ("bagging", {"task": "classes"}, {}),
    ],
)
def test_no_dial_moves_an_axis(lab, settings, turns):
    scene = scene_of(lab, **settings).set({"rounds": 10})
    for name, position in (TURNS | turns).items():
        assert axes_of(scene.set({name: position})) == axes_of(scene), name
