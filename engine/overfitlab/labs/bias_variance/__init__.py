"""Bias and variance: one model fitted to many training sets, and what its error is made of."""

from overfitlab.data.dataset import Task
from overfitlab.gestures import Click, Drag, Gesture
from overfitlab.lab import Lab
from overfitlab.labs.bias_variance.about import ABOUT
from overfitlab.labs.bias_variance.compute import Decomposition, run
from overfitlab.labs.bias_variance.draw import draw
from overfitlab.labs.bias_variance.findings import PROBE
from overfitlab.labs.bias_variance.report import numbers
from overfitlab.labs.bias_variance.settings import BiasVarianceSettings, inactive, suggest
from overfitlab.labs.shared.controls import absent_for
from overfitlab.labs.shared.drawing import sketch_truth
from overfitlab.scene import Scene


def _act(outcome: Decomposition, scene: Scene, gesture: Gesture) -> Scene:
    """A click on the fits moves the probe there, and one on an error plot turns the swept dial."""
    clicked = isinstance(gesture, Click) and not gesture.secondary
    if gesture.panel == "fits":
        if isinstance(gesture, Click | Drag) and (clicked or gesture.mark == PROBE):
            return scene.look(handles={**scene.view.handles, PROBE: gesture.x})
        return sketch_truth(scene, outcome.problem, gesture)
    if gesture.panel in ("errors", "parts") and isinstance(gesture, Click) and clicked:
        dial = scene.settings.dial(outcome.dial)
        return scene.set({outcome.dial: dial.snap(gesture.x)}).look(step=None)
    return scene


LAB = Lab(
    id="bias-variance",
    summary="Fit one model to many training sets, and see what its test error is made of.",
    about=ABOUT,
    settings=BiasVarianceSettings,
    run=run,
    draw=draw,
    numbers=numbers,
    task=lambda settings: Task.CURVE,
    inactive=inactive,
    absent=lambda settings, data: absent_for(data),
    suggest=suggest,
    act=_act,
    layers={
        "truth": "True function",
        "test": "Test error",
        "train": "Training error",
        "points": "Training points",
        "probe": "Probe line",
        "fit": "One fit",
        "fits": "The other fits",
        "mean": "Mean fit",
        "bias": "Bias",
        "variance": "Variance",
        "noise": "Noise floor",
        "spread": "Spread of the errors",
        "regions": "Underfit and overfit",
    },
    answers=frozenset({"truth", "test"}),
)
