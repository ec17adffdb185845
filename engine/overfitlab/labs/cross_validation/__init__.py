"""Cross-validation: choosing a degree or a penalty without touching the test set."""

from overfitlab.data.dataset import Task
from overfitlab.data.edits import Data
from overfitlab.figure import Figure
from overfitlab.gestures import Click, Gesture, Stroke
from overfitlab.lab import Lab
from overfitlab.labs.cross_validation.about import ABOUT
from overfitlab.labs.cross_validation.compute import Trial, run
from overfitlab.labs.cross_validation.many_samples import draw_many_samples
from overfitlab.labs.cross_validation.numbers import numbers
from overfitlab.labs.cross_validation.one_sample import draw_one_sample
from overfitlab.labs.cross_validation.settings import CrossValidationSettings
from overfitlab.labs.shared.controls import absent_for, inactive_for
from overfitlab.labs.shared.drawing import edit_points, sketch_truth
from overfitlab.scene import Scene
from overfitlab.view import View


def _draw(trial: Trial, view: View) -> Figure:
    picture = draw_one_sample if trial.settings.picture == "folds" else draw_many_samples
    return picture(trial, view)


def _absent(settings: CrossValidationSettings, data: Data) -> frozenset[str]:
    other_picture = {"samples"} if settings.picture == "folds" else {"fold"}
    return absent_for(data) | other_picture | ({"test_points"} if data.table else set())


def _act(trial: Trial, scene: Scene, gesture: Gesture) -> Scene:
    if isinstance(gesture, Stroke):
        return sketch_truth(scene, trial.problem, gesture)
    if gesture.panel == "data":
        return edit_points(scene, gesture, gesture.mark)
    if (
        isinstance(gesture, Click)
        and gesture.panel in ("strip", "scores")
        and gesture.item is not None
    ):
        return scene.set({"fold": gesture.item + 1}).look(step=None)
    return scene


LAB = Lab(
    id="cross-validation",
    summary="Choose a degree or a penalty by refitting on folds, with the test set sealed.",
    about=ABOUT,
    settings=CrossValidationSettings,
    run=run,
    draw=_draw,
    numbers=numbers,
    task=lambda settings: Task.CURVE,
    inactive=lambda settings, data: inactive_for(data, all_rows=settings.picture == "folds"),
    absent=_absent,
    act=_act,
    layers={
        "truth": "True function",
        "test": "True and test errors",
        "score": "Scores of the final fit",
        "optimism": "Optimism",
        "validation": "Validation",
    },
    answers=frozenset({"truth", "test"}),
)
