"""No free lunch: every learner in every world of a small grid."""

from dataclasses import replace

from overfitlab.gestures import Click, Gesture
from overfitlab.lab import Lab
from overfitlab.labs.no_free_lunch.about import ABOUT
from overfitlab.labs.no_free_lunch.compute import Contest, run
from overfitlab.labs.no_free_lunch.draw import draw, world_on_show
from overfitlab.labs.no_free_lunch.painting import paint
from overfitlab.labs.no_free_lunch.report import numbers
from overfitlab.labs.no_free_lunch.settings import LEARNER, LunchSettings
from overfitlab.scene import Scene


def _act(contest: Contest, scene: Scene, gesture: Gesture) -> Scene:
    if gesture.panel == "world":
        world = world_on_show(contest, scene.view)
        return replace(scene, view=paint(scene.view, contest.census.side, world, gesture))
    if isinstance(gesture, Click) and gesture.item is not None:
        if gesture.panel == "accuracy":
            return scene.set({"learner": list(LEARNER.options)[gesture.item]})
        if gesture.panel == "gallery":
            return scene.look(track="worlds", step=gesture.item)
    return scene


LAB = Lab(
    id="no-free-lunch",
    summary="Score several learners on every labeling of a small grid, and see them all tie.",
    about=ABOUT,
    settings=LunchSettings,
    run=run,
    draw=draw,
    numbers=numbers,
    act=_act,
    layers={"truth": "Unseen cells", "average": "Averages over worlds"},
    answers=frozenset({"truth", "average"}),
)
