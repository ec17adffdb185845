"""The class, the estimates, the dartboard and the price of shrinking."""

from dataclasses import dataclass

import numpy as np

from overfitlab.arrays import Floats
from overfitlab.figure import (
    SERIES,
    Axis,
    Band,
    Bars,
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
from overfitlab.labs.estimator.compute import Survey
from overfitlab.labs.estimator.report import SHRINKAGES, TRUTH, notes, readout
from overfitlab.labs.shared.arrivals import growing_counts
from overfitlab.view import View
from overfitlab.wording import count

MOST_DARTS = 120
ENOUGH_FOR_A_SHAPE = 200  # samples; with fewer, the rivals' outlines are only clutter
_TURN = np.append(np.linspace(0, 2 * np.pi, 91), np.nan)


@dataclass(frozen=True)
class Scales:
    """Fixed ranges that suit samples of about ten."""

    estimate: Axis
    bins: int
    board: float  # the dartboard's radius
    error: Axis


SCALES = {
    "mean": Scales(Axis("Estimated mean, cm", 158, 182), 48, 6, Axis("Squared error, cm²", 0, 20)),
    "variance": Scales(
        Axis("Estimated variance, cm²", 0, 240), 40, 90, Axis("Squared error, cm⁴", 0, 4000)
    ),
}


def draw(survey: Survey, view: View) -> Figure:
    counts = growing_counts(len(survey.members), 30)
    step = view.playhead("samples", len(counts))
    playing = step is not None and step < len(counts) - 1
    step = len(counts) - 1 if step is None else step
    shown = counts[step]
    dart = view.pointed("darts", "darts")
    # The finished picture shows the first sample, which stays put as more are drawn.
    sample = 2 * dart if dart is not None and 2 * dart < shown else shown - 1 if playing else 0
    caption = f"{shown:,} of {count(survey.settings.samples, 'sample')}"
    return Figure(
        (
            _class_plot(survey, sample),
            _estimates_plot(survey, shown, sample),
            _dartboard(survey, shown, sample),
            _shrinkage_plot(survey),
        ),
        (("class", "estimates"), ("darts", "shrinkage")),
        notes=notes(survey, sample),
        readout=readout(survey, shown),
        tracks=(Track("samples", "Samples", len(counts), step, caption, rate=3, dial="samples"),),
    )


def _class_plot(survey: Survey, sample: int) -> Plot:
    settings = survey.settings
    column = 2 * np.round(survey.heights / 2)
    # The heights ascend, so those in a column are neighbours.
    level = np.arange(len(column)) - np.searchsorted(column, column) + 0.6
    drawn = survey.members[sample]
    marks: list[Mark] = [
        Points("class", Role.GUIDE, column, level, size=6, style="hollow", layers=TRUTH),
        Points("sample", Role.TRAIN, column[drawn], level[drawn], size=8),
    ]
    if settings.quantity == "mean":
        marks += [
            Rule("truth", Role.TRUTH, survey.truth, label="truth"),
            Rule("guess", Role.PENALTY, settings.guess, label="guess", grip=Grip("guess")),
        ]
    x, y = Axis("Height, cm", 138, 210), Axis("People", 0, level.max() + 4, whole=True)
    title = f"Sample {sample + 1:,}: {settings.n} from a class of {len(column)}"
    return Plot("class", title, x, y, tuple(marks))


def _estimates_plot(survey: Survey, shown: int, sample: int) -> Plot:
    scales, settings = SCALES[survey.settings.quantity], survey.settings
    edges = np.linspace(scales.estimate.low, scales.estimate.high, scales.bins + 1)
    bars: list[Mark] = []
    outlines: list[Mark] = []
    for role, (name, estimator) in zip(SERIES, survey.estimators.items(), strict=False):
        shares = np.histogram(estimator.estimates[:shown], edges)[0] / shown
        label = settings.names[name]
        if name == settings.estimator:
            bars.append(Bars("chosen", role, edges[:-1], edges[1:], 0.0, shares, label=label))
        elif shown >= ENOUGH_FOR_A_SHAPE:
            middles = (edges[:-1] + edges[1:]) / 2
            outlines.append(
                Line(name, role, middles, shares, label=label, legend=True, layers=("rivals",))
            )
    latest = survey.chosen.estimates[[sample]]
    marks = (
        *bars,
        *outlines,
        Rule("truth", Role.TRUTH, survey.truth),
        Points("sample", Role.MARKER, latest, np.array([0.006]), size=9),
    )
    y = Axis("Share of samples", 0, 0.18, share=True)
    hint = "The dot is the estimate from the sample on the left."

    return Plot(
        "estimates",
        f"Estimates from {count(shown, 'sample')}",
        scales.estimate,
        y,
        marks,
        hint=hint,
    )


def _dartboard(survey: Survey, shown: int, sample: int) -> Plot:
    """A dart's two coordinates are the misses of two samples, so bias runs along the diagonal."""
    board, exact = SCALES[survey.settings.quantity].board, survey.chosen.exact
    thrown = min(shown // 2, MOST_DARTS)
    across, up = (survey.chosen.estimates[: 2 * thrown] - survey.truth).reshape(-1, 2).T
    bias, origin = np.array([exact.bias(survey.truth)]), np.zeros(1)
    marks: list[Mark] = [
        Line(
            "rings",
            Role.GUIDE,
            *_circles(0, board * np.array([1, 2, 3]) / 3),
            emphasis=Emphasis.THIN,
            dashed=False,
        ),
        Points("darts", Role.FITS, across, up, size=5 if thrown > 30 else 7, pointable=True),
        Line(
            "spread",
            Role.VARIANCE,
            *_circles(bias[0], np.sqrt([2 * exact.variance])),
            emphasis=Emphasis.STRONG,
        ),
        Points("bullseye", Role.TRUTH, origin, origin, size=11, style="cross"),
    ]
    if bias[0]:
        marks.append(
            Segments(
                "bias",
                Role.BIAS,
                origin,
                origin,
                bias,
                bias,
                style="arrows",
                emphasis=Emphasis.STRONG,
            )
        )
    if (dart := sample // 2) < thrown:
        marks.append(
            Points("sample", Role.MARKER, across[[dart]], up[[dart]], size=13, style="ring")
        )
    x, y = (
        Axis(label, -1.06 * board, 1.06 * board)
        for label in ("One sample's miss", "The next one's")
    )
    hint = "Each dart is two samples. The orange arrow is the bias, and the blue ring the spread."
    return Plot(
        "darts",
        "Dartboard: aim and spread",
        x,
        y,
        tuple(marks),
        square=True,
        hint=hint,
        layers=TRUTH,
    )


def _circles(centre: float, radii: Floats) -> tuple[Floats, Floats]:
    return centre + np.outer(radii, np.cos(_TURN)).ravel(), centre + np.outer(
        radii, np.sin(_TURN)
    ).ravel()


def _shrinkage_plot(survey: Survey) -> Plot:
    settings, best = survey.settings, np.array([survey.best_shrinkage])
    bias2, variance = survey.by_shrinkage(SHRINKAGES)

    marks = (
        Band(
            "variance",
            Role.VARIANCE,
            SHRINKAGES,
            0 * variance,
            variance,
            label="variance",
            emphasis=Emphasis.STRONG,
            inside=True,
        ),
        Band(
            "bias2",
            Role.BIAS,
            SHRINKAGES,
            variance,
            variance + bias2,
            label="bias²",
            emphasis=Emphasis.STRONG,
            inside=True,
            layers=TRUTH,
        ),
        Rule("unbiased", Role.GUIDE, survey.unbiased.variance, axis="y"),
        Label("plain", Role.GUIDE, 0.16, survey.unbiased.variance, "no shrinking", side="above"),
        Line("mse", Role.TEST, SHRINKAGES, variance + bias2, label="MSE", layers=TRUTH),
        Points("best", Role.BEST, best, np.add(*survey.by_shrinkage(best)), size=10, layers=TRUTH),
        Rule("dial", Role.MARKER, settings.shrinkage, grip=Grip("shrinkage")),
    )
    x = Axis.of(settings.dial("shrinkage"))
    return Plot(
        "shrinkage", "Shrinking trades variance for bias", x, SCALES[settings.quantity].error, marks
    )
