"""The estimator lab's numbers, and its sentences about them."""

import numpy as np

from overfitlab.arrays import Floats
from overfitlab.figure import Entry, Note, Reading, Role
from overfitlab.lab import Numbers
from overfitlab.labs.estimator.compute import Survey
from overfitlab.view import View
from overfitlab.wording import number

SHRINKAGES: Floats = np.arange(101) / 100
TRUTH = ("truth",)

_SPOKEN = {
    "mean": "The mean",
    "median": "The median",
    "shrunk": "The shrunk estimate",
    "n-1": "Dividing by n − 1",
    "n": "Dividing by n",
}


def numbers(survey: Survey, view: View) -> Numbers:
    exact, estimates, truth = survey.chosen.exact, survey.chosen.estimates, survey.truth
    bias2, variance = survey.by_shrinkage(SHRINKAGES)
    values = {
        "truth": truth,
        "population_variance": survey.heights.var(),
        "estimate": estimates[0],
        "miss": estimates[0] - truth,
        "bias": exact.bias(truth),
        "bias2": exact.bias(truth) ** 2,
        "variance": exact.variance,
        "mse": exact.mse(truth),
        "simulated_bias2": (estimates.mean() - truth) ** 2,
        "simulated_variance": estimates.var(),
        "simulated_mse": np.mean((estimates - truth) ** 2),
        "best_shrinkage": survey.best_shrinkage,
    }
    for name, estimator in survey.estimators.items():
        values[f"{name.replace('-', '_minus_')}_mse"] = estimator.exact.mse(truth)
    series = {
        "sweep": SHRINKAGES,
        "bias2": bias2,
        "variance": variance,
        "mse": bias2 + variance,
        "heights": survey.heights,
        "estimates": estimates,
    }
    return Numbers(values, series)


def readout(survey: Survey, shown: int) -> tuple[Entry, ...]:
    exact, truth = survey.chosen.exact, survey.truth
    so_far = float(np.mean((survey.chosen.estimates[:shown] - truth) ** 2))
    rivals = (
        Reading(
            f"MSE, {_short(survey, name)}",
            number(estimator.exact.mse(truth)),
            layers=(*TRUTH, "rivals"),
        )
        for name, estimator in survey.estimators.items()
        if name != survey.settings.estimator
    )
    return (
        Reading("Bias²", number(exact.bias(truth) ** 2), Role.BIAS, layers=TRUTH),
        Reading("Variance", number(exact.variance), Role.VARIANCE),
        Reading("MSE, exact", number(exact.mse(truth)), Role.TEST, total=True, layers=TRUTH),
        Reading("MSE, these samples", number(so_far), layers=TRUTH),
        *rivals,
    )


def _short(survey: Survey, name: str) -> str:
    return survey.settings.names[name].lower().replace("divide by", "÷").replace("n − 1", "(n − 1)")


def notes(survey: Survey, sample: int) -> tuple[Note, ...]:
    settings, exact, truth = survey.settings, survey.chosen.exact, survey.truth
    unit = "cm" if settings.quantity == "mean" else "cm²"
    estimate, bias = survey.chosen.estimates[sample], exact.bias(truth)
    who, mse, unbiased = _SPOKEN[settings.estimator], exact.mse(truth), survey.unbiased.variance
    if settings.n == len(survey.heights):
        verdict = "The whole class is measured, so there is no variance and any error is bias."
    elif not bias and exact.variance == unbiased:
        verdict = (
            f"{who} is unbiased. This sample's miss of {number(abs(estimate - truth))} {unit}"
            " is sampling error, which averages out."
        )
    else:
        aim = f"is biased by {number(bias, 2)} {unit}" if bias else "is unbiased here"
        link = "yet" if bool(bias) == (mse < unbiased) else "and"
        rival = "the plain mean" if settings.quantity == "mean" else "dividing by n − 1"
        side = "lower" if mse < unbiased else "higher" if mse > unbiased else "no lower"
        verdict = (
            f"{who} {aim}, {link} its MSE is {side} than that of {rival}:"
            f" {number(mse)} against {number(unbiased)}."
        )
    return Note(verdict, layers=TRUTH), Note(f"Sample {sample + 1:,} says {estimate:.1f} {unit}.")
