"""Prior to posterior: Bayesian linear regression, one point at a time."""

from dataclasses import replace

from overfitlab.data.dataset import Task
from overfitlab.data.edits import Data
from overfitlab.gestures import Click, Gesture
from overfitlab.lab import Lab
from overfitlab.labs.bayes.about import ABOUT
from overfitlab.labs.bayes.compute import Beliefs, run
from overfitlab.labs.bayes.draw import draw
from overfitlab.labs.bayes.report import numbers
from overfitlab.labs.bayes.settings import BayesSettings
from overfitlab.labs.shared.controls import absent_for, inactive_for
from overfitlab.labs.shared.drawing import edit_points, sketch_truth
from overfitlab.scene import Scene


def _inactive(settings: BayesSettings, data: Data) -> dict[str, str]:
    # The comparisons sweep over narrower priors, which do have one.
    idle = settings.prior.flat and settings.picture != "compare"
    flat = {"prior_centre": "A flat prior has no centre."} if idle else {}
    return inactive_for(data, all_rows=True) | flat


def _act(beliefs: Beliefs, scene: Scene, gesture: Gesture) -> Scene:
    if gesture.panel != "data":
        return scene
    if isinstance(gesture, Click) and gesture.mark == "draws":
        # The faint curves cover the very places where one would add a point.
        gesture = replace(gesture, mark="", item=None)
    edited = edit_points(sketch_truth(scene, beliefs.arrivals.problem, gesture), gesture, "points")
    # A new point arrives last, so the playback must run to its end to show it.
    return edited.look(step=None) if isinstance(gesture, Click) and edited != scene else edited


LAB = Lab(
    id="bayes",
    summary="Watch a prior over weights become a posterior as points arrive.",
    about=ABOUT,
    settings=BayesSettings,
    run=run,
    draw=draw,
    numbers=numbers,
    task=lambda settings: Task.CURVE,
    inactive=_inactive,
    absent=lambda settings, data: absent_for(data),
    act=_act,
    layers={
        "truth": "True function",
        "test": "Test error",
        "draws": "Sampled functions",
        "credible": "Credible band",
        "predictive": "Predictive band",
        "evidence": "Evidence",
        "penalty": "Prior and ridge",
        "entropy": "Entropy",
    },
    answers=frozenset({"truth", "test"}),
)
