"""The picture of one sample: its points, its folds, and the errors along the sweep."""

import numpy as np

from overfitlab.arrays import Floats, Ints
from overfitlab.figure import (
    Axis,
    Band,
    Bars,
    Bundle,
    Emphasis,
    Figure,
    Grip,
    Label,
    Line,
    Mark,
    Plot,
    Points,
    Role,
    Rule,
    Segments,
    Track,
)
from overfitlab.labs.cross_validation.axes import error_axis, sweep_axis, sweep_marker, unseen_name
from overfitlab.labs.cross_validation.compute import FOLDS_IN_VIEW, GRID, Folds, Trial
from overfitlab.labs.cross_validation.sentences import TOO_FEW, sample_notes, sample_readout
from overfitlab.labs.shared.axes import curve_axes
from overfitlab.labs.shared.drawing import curve_tools
from overfitlab.labs.shared.one_fit import NO_POINTS, point_size
from overfitlab.view import View
from overfitlab.wording import count


def draw_one_sample(trial: Trial, view: View) -> Figure:
    folds, shown = trial.folds, 0
    tracks: tuple[Track, ...] = ()
    if folds:
        shown = _fold_to_show(folds, view)
        turns = tuple(range(1, folds.count + 1))
        caption = f"Fold {folds.current + 1:,} of {folds.count:,}"
        rate = 1.0 if folds.count <= FOLDS_IN_VIEW else 4.0
        tracks = (
            Track(
                "folds",
                "Folds",
                folds.count,
                folds.current,
                caption,
                rate=rate,
                dial="fold",
                turns=turns,
            ),
        )
    return Figure(
        (
            _data_plot(trial, shown),
            _errors_plot(trial),
            _strip(trial, shown),
            _scores_plot(trial, shown),
        ),
        (("data", "errors"),) * 3 + (("strip", "scores"),) * 2,
        notes=sample_notes(trial),
        readout=sample_readout(trial),
        tracks=tracks,
    )


def _fold_to_show(folds: Folds, view: View) -> int:
    """The one pointed at, in the strip or among the scores, or else the playback's."""
    for pointed in (
        view.pointed("strip", "training", "validation"),
        view.pointed("scores", "scores"),
    ):
        if pointed is not None and pointed in folds.in_view:
            return pointed
    return folds.current


def _data_plot(trial: Trial, shown: int) -> Plot:
    problem, sample, sealed, folds = trial.problem, trial.sample, trial.sealed, trial.folds
    grid, x = problem.in_units(GRID), problem.in_units(sample.x)
    size = point_size(len(x)) - 1
    held = np.zeros(len(x), dtype=bool)
    marks: list[Mark] = []
    if problem.generated:
        marks.append(Line("truth", Role.TRUTH, GRID, problem.truth(GRID), emphasis=Emphasis.THIN))
    if len(sealed.y):
        marks.append(
            Points(
                "sealed",
                Role.TEST,
                problem.in_units(sealed.x),
                sealed.y,
                size=size,
                style="hollow",
                label="sealed",
            )
        )
    if folds:
        held[folds.edges[shown] : folds.edges[shown + 1]] = True
        curve = folds.curves[shown - folds.in_view[0]]
        marks += [
            Bundle("refits", Role.FITS, grid, folds.curves),
            Line("fit", Role.FIT, grid, curve, off_scale=True),
        ]
        if held.sum() <= 100:
            fitted = np.interp(sample.x[held], GRID, curve)
            marks.append(
                Segments(
                    "misses",
                    Role.VALIDATION,
                    x[held],
                    fitted,
                    x[held],
                    sample.y[held],
                    emphasis=Emphasis.THIN,
                )
            )
    elif trial.model:
        marks.append(Line("fit", Role.FIT, grid, trial.model.curve))
    marks += [
        Points(
            key,
            role,
            x[rows],
            sample.y[rows],
            size=size + extra,
            label=key,
            ids=sample.ids[rows],
            pointable=True,
            grip=Grip(along="both"),
        )
        for key, role, rows, extra in (
            ("training", Role.TRAIN, ~held, 0),
            ("validation", Role.VALIDATION, held, 2),
        )
    ]
    return Plot(
        "data",
        f"The fit without fold {shown + 1:,}" if folds else "The points",
        *curve_axes(problem.data),
        tuple(marks),
        tools=curve_tools(problem.data),
        hint="Click to add a point, drag to move one, and right-click to delete one.",
        message="" if len(x) else NO_POINTS,
    )


def _errors_plot(trial: Trial) -> Plot:
    x, y, sweep = sweep_axis(trial), error_axis(trial), trial.sweep
    title = "Errors, and what each would pick"
    if sweep is None:
        return Plot("errors", title, x, y, (), message=TOO_FEW)
    steps, picks = trial.settings.path.steps, sweep.picks
    low, high = (sweep.cv_error - sweep.cv_se).clip(0), sweep.cv_error + sweep.cv_se
    marks: list[Mark] = [Band("cv_se", Role.VALIDATION, steps, low, high, emphasis=Emphasis.FAINT)]
    for name, role, label, errors in (
        ("train", Role.TRAIN, "training", sweep.train_error),
        ("test", Role.TEST, unseen_name(trial), sweep.test_error),
        ("cv", Role.VALIDATION, "CV ± 1 SE", sweep.cv_error),
    ):
        if errors is not None:
            pick = [picks[name]]
            marks += [
                Line(
                    f"{name}_error", role, steps, errors, label=label, off_scale=True, legend=True
                ),
                Points(f"{name}_pick", role, steps[pick], errors[pick], size=11),
            ]
    winner, simplest = [picks["cv"]], [picks["one_se"]]
    hidden_with = ("validation",)
    marks += [
        Segments(
            "allowance",
            Role.MARKER,
            steps[simplest],
            high[winner],
            steps[winner],
            high[winner],
            emphasis=Emphasis.THIN,
            layers=hidden_with,
        ),
        Points(
            "one_se_pick",
            Role.MARKER,
            steps[simplest],
            sweep.cv_error[simplest],
            size=17,
            style="ring",
            label="one-SE rule",
            layers=hidden_with,
        ),
        sweep_marker(trial),
    ]
    hint = "Each curve's dot is its lowest point. Drag the upright line to try another model."
    return Plot("errors", title, x, y, tuple(marks), hint=hint)


def _sides(folds: Ints) -> tuple[Floats, Floats]:
    """Where the bars of these folds start and stop, on an axis that counts from 1."""
    return folds.astype(float) + 0.62, folds.astype(float) + 1.38


def _strip(trial: Trial, shown: int) -> Plot:
    rows, sealed, folds = len(trial.sample.y), len(trial.sealed.y), trial.folds
    x = Axis("Rows, shuffled", 0, max(rows + sealed, 1), whole=True)
    if folds is None:
        return Plot("strip", "The folds", x, Axis("Fold", 0, 1, ticks=()), (), message=TOO_FEW)
    ids, first = folds.in_view, int(folds.in_view[0])
    y = Axis(
        "Fold",
        first + 0.4,
        first + min(folds.count, FOLDS_IN_VIEW) + 0.6,
        reverse=True,
        whole=True,
        ticks=tuple((fold + 1.0, f"{fold + 1}") for fold in ids) if len(ids) <= 6 else None,
    )
    top, bottom = _sides(ids)
    start, stop = folds.edges[ids].astype(float), folds.edges[ids + 1].astype(float)
    row = [shown - first]
    marks: list[Mark] = [
        Bars(
            "training",
            Role.TRAIN,
            0 * start,
            0 * start + rows,
            top,
            bottom,
            ids=ids,
            pointable=True,
            emphasis=Emphasis.FAINT,
        ),
        Bars("shown", Role.TRAIN, np.zeros(1), np.full(1, rows * 1.0), top[row], bottom[row]),
        Bars(
            "validation",
            Role.VALIDATION,
            start,
            stop,
            top,
            bottom,
            ids=ids,
            pointable=True,
            emphasis=Emphasis.STRONG,
        ),
    ]
    if sealed:
        # That rows are sealed gives nothing away, so a grey block outlasts hiding the tests.
        left, right = np.array([rows + 0.01 * x.high]), np.array([x.high * 1.0])
        marks += [
            *(
                Bars(
                    f"sealed {role}",
                    role,
                    left,
                    right,
                    top[0],
                    y.high - 0.22,
                    emphasis=Emphasis.FAINT,
                )
                for role in (Role.GUIDE, Role.TEST)
            ),
            Label("sealed_name", Role.MARKER, rows + sealed / 2, (y.low + y.high) / 2, "sealed"),
        ]
    kind = "Leave one out" if folds.count == rows else count(folds.count, "fold")
    title = f"{kind}: {count(rows, 'row')}, {sealed:,} sealed"
    return Plot("strip", title, x, y, tuple(marks), hint="Click a fold to see its fit.")


def _scores_plot(trial: Trial, shown: int) -> Plot:
    folds, sweep, degree = trial.folds, trial.by_degree, trial.settings.capacity
    x, y = (
        Axis("Fold", 0.4, (folds.count if folds else 1) + 0.6, whole=True),
        error_axis(trial, "Error"),
    )
    title = "Each fold's validation error"
    if sweep is None:
        return Plot("scores", title, x, y, (), message=TOO_FEW)
    scores = sweep.scores[degree]
    # Thousands of bars would be thinner than a pixel, so evenly spaced ones stand for the rest.
    ids = np.arange(0, len(scores), 1 + len(scores) // 400)
    marks: list[Mark] = [
        Bars(
            "scores",
            Role.VALIDATION,
            *_sides(ids),
            0.0,
            scores[ids],
            ids=ids,
            pointable=True,
            emphasis=Emphasis.FAINT,
        )
    ]
    if shown < len(scores):
        one = np.array([shown])
        marks.append(
            Bars(
                "shown",
                Role.VALIDATION,
                *_sides(one),
                0.0,
                scores[one],
                emphasis=Emphasis.STRONG,
            )
        )
    marks.append(Rule("mean", Role.VALIDATION, sweep.cv_error[degree], axis="y", label="CV error"))
    return Plot("scores", title, x, y, tuple(marks), hint="Click a fold to see its fit.")
