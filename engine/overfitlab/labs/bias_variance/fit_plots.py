"""The two plots of the fits themselves: all along x, and cut across at the probe."""

from dataclasses import replace
from typing import Literal

import numpy as np

from overfitlab.figure import (
    Axis,
    Band,
    Bundle,
    Emphasis,
    Grip,
    Label,
    Line,
    Mark,
    Plot,
    Points,
    Region,
    Role,
    Rule,
    Segments,
)
from overfitlab.labs.bias_variance.compute import Decomposition
from overfitlab.labs.bias_variance.exam import GRID
from overfitlab.labs.bias_variance.findings import PROBE, Probe
from overfitlab.labs.bias_variance.tally import Picture
from overfitlab.labs.shared.axes import curve_axes
from overfitlab.labs.shared.drawing import curve_tools
from overfitlab.wording import brief, count, number

# More points than this hide the curves and slow the painting.
_MOST_POINTS = 600


def fits_plot(
    outcome: Decomposition, picture: Picture, probe: Probe, focus: int, pointed: bool
) -> Plot:
    problem = outcome.problem
    x, spread = problem.in_units(GRID), np.sqrt(picture.variance)
    low, high = picture.mean - spread, picture.mean + spread
    marks: list[Mark] = [
        Bundle("fits", Role.FITS, x, picture.shown, pointable=True),
        Band("variance", Role.VARIANCE, x, low, high, label="± 1 SD"),
    ]
    if problem.generated:
        truth = problem.truth(GRID)
        marks += [
            Band(
                "bias",
                Role.BIAS,
                x,
                np.minimum(truth, picture.mean),
                np.maximum(truth, picture.mean),
                label="bias",
                layers=("truth",),
            ),
            Line("truth", Role.TRUTH, x, truth, label="truth", legend=True),
        ]
    if problem.spacing == "random":
        marks += _quantile_lines(picture)
    marks += [
        *_points(outcome, focus),
        Line(
            "fit",
            Role.MARKER if pointed else Role.FIT,
            x,
            picture.shown[focus],
            label="one fit",
            emphasis=Emphasis.NORMAL if pointed else Emphasis.THIN,
            layers=("fit",),
            legend=True,
        ),
        Line("mean", Role.MEAN, x, picture.mean, label="mean", legend=True, off_scale=True),
        Rule(PROBE, Role.MARKER, probe.x, emphasis=Emphasis.THIN, grip=Grip()),
    ]
    title = f"Fits to {count(picture.fits, 'training set')}"
    if outcome.rounds_done < outcome.settings.rounds:
        title = f"Fits so far, at round {outcome.rounds_done}"
    return Plot(
        "fits",
        title,
        *curve_axes(problem.data),
        tuple(marks),
        tools=curve_tools(problem.data),
        hint="Point at a fit to see its training set. Drag the upright line to move the probe.",
    )


def _quantile_lines(picture: Picture) -> list[Mark]:
    """A few wild fits can carry off the mean and its band, but not these."""
    low, median, high = picture.quantiles
    edge = Line("low", Role.GUIDE, GRID, low, emphasis=Emphasis.THIN, layers=("variance",))
    return [
        edge,
        replace(edge, key="high", y=high, label="10%, 90%", legend=True),
        Line("median", Role.MEAN, GRID, median, label="median", dashed=True, legend=True),
    ]


def _points(outcome: Decomposition, focus: int) -> list[Mark]:
    """Both kinds of row come in random order, so the first of them are a fair sample."""
    problem = outcome.problem
    x, y = (each[0, :_MOST_POINTS] for each in problem.training_sets(range(focus, focus + 1)))
    size = 8.0 if len(x) <= 50 else 6.0 if len(x) <= 200 else 4.0
    train = Points("train", Role.TRAIN, problem.in_units(x), y, size=size)
    if problem.generated or not outcome.tested:
        return [train]
    rows = outcome.held_out
    some = slice(None, None, 1 + len(rows.x) // _MOST_POINTS)
    held_out = Points(
        "test",
        Role.TEST,
        problem.in_units(rows.x[some]),
        rows.y[some],
        label="held out",
        size=5.0,
        emphasis=Emphasis.FAINT,
    )
    return [held_out, train]


def probe_plot(outcome: Decomposition, probe: Probe, focus: int, pointed: bool) -> Plot:
    """One dot for each fit, with the spread and the bias measured out above them."""
    across, values = curve_axes(outcome.problem.data)
    rows = len(outcome.picture.shown)
    heights = np.arange(1.0, len(probe.predictions) + 1)
    spread = probe.variance**0.5
    low, high = probe.mean - spread, probe.mean + spread

    def measure(key: str, role: Role, ends: tuple[float, float], level: float) -> Segments:
        x0, x1, y = (np.array([value]) for value in (*ends, level * rows))
        return Segments(key, role, x0, y, x1, y, style="capped", emphasis=Emphasis.STRONG)

    def caption(of: Segments, text: str) -> Label:
        """Beside the measure, on the side with more room."""
        ends = sorted((float(of.x0[0]), float(of.x1[0])))
        side: Literal["left", "right"] = "left" if values.place(probe.mean) > 0.5 else "right"
        x = ends[side == "right"]
        return Label(f"{of.key}-size", of.role, x, of.y0[0], text, side=side, layers=of.layers)

    deviation = measure("deviation", Role.VARIANCE, (low, high), 1.16)
    marks: list[Mark] = [
        Region("variance", Role.VARIANCE, low, high),
        Rule("mean", Role.MEAN, probe.mean),
        deviation,
        caption(deviation, f"SD {number(spread, 2)}"),
    ]
    if probe.truth is not None:
        bias = measure("bias", Role.BIAS, (probe.truth, probe.mean), 1.36)
        bias = replace(bias, layers=("truth",))
        marks += [
            Rule("truth", Role.TRUTH, probe.truth),
            bias,
            caption(bias, f"bias {number(probe.mean - probe.truth, 2)}"),
        ]
    marks += [
        Points("predictions", Role.FITS, probe.predictions, heights, size=6.0, pointable=True),
        Points(
            "fit",
            Role.MARKER if pointed else Role.FIT,
            probe.predictions[[focus]],
            heights[[focus]],
            size=10.0,
            layers=("fit",),
        ),
    ]
    if outside := np.count_nonzero(np.abs(values.place(probe.predictions) - 0.5) > 0.5):
        text = f"{outside} off the scale"
        marks.append(
            Label(
                "outside", Role.GUIDE, values.low, rows / 20, text, side="right", layers=("fits",)
            )
        )
    ticks = tuple((float(row), str(row)) for row in sorted({1, (rows + 1) // 2, rows}))
    return Plot(
        "probe",
        f"Predictions at {across.label} = {brief(probe.x, _digits(across))}",
        replace(values, label=f"Predicted {values.label}"),
        Axis("Training set", -0.04 * rows, 1.5 * rows, ticks=ticks),
        tuple(marks),
        hint="Each dot is one fit at the probe. Point at one to see the whole fit.",
    )


def _digits(axis: Axis) -> int:
    """Enough to tell places on the axis apart, even if they are years."""
    return 3 + max(0, round(np.log10(max(-axis.low, axis.high) / (axis.high - axis.low))))
