"""A challenge: choose a model for mystery data, commit, and only then see its true error."""

from overfitlab.gestures import Click, Gesture
from overfitlab.lab import Lab
from overfitlab.labs.challenge.about import ABOUT
from overfitlab.labs.challenge.compute import Contest, run
from overfitlab.labs.challenge.draw import COMMIT, VERDICT, draw
from overfitlab.labs.challenge.report import numbers
from overfitlab.labs.challenge.settings import ChallengeSettings, inactive
from overfitlab.scene import Scene


def _act(contest: Contest, scene: Scene, gesture: Gesture) -> Scene:
    """A click on the button commits, and until then one on the errors turns the dial."""
    settings = scene.settings
    assert isinstance(settings, ChallengeSettings)
    if not isinstance(gesture, Click) or gesture.secondary or settings.is_committed:
        return scene
    if (gesture.panel, gesture.mark) == (VERDICT, COMMIT):
        committed = scene.set({"committed": settings.seed})
        return committed.look(hidden=scene.view.hidden - scene.lab.answers, predicting=False)
    if gesture.panel == "errors":
        return scene.set({"capacity": settings.dial("capacity").snap(gesture.x)})
    return scene


LAB = Lab(
    id="challenge",
    summary="Choose a model from mystery data alone, commit, and see its true error.",
    about=ABOUT,
    settings=ChallengeSettings,
    run=run,
    draw=draw,
    numbers=numbers,
    inactive=inactive,
    absent=lambda settings, data: frozenset({"committed"}),
    act=_act,
    layers={"truth": "True function", "test": "True error and verdict", "train": "Training"},
    answers=frozenset({"truth", "test"}),
)
