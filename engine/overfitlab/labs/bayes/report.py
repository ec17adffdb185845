"""The Bayes lab's numbers, and its sentences about them."""

import numpy as np
from numpy.typing import ArrayLike

from overfitlab.figure import Entry, Formula, Note, Reading, Role
from overfitlab.lab import Numbers
from overfitlab.labs.bayes.compute import CAPACITIES, GRID, WIDTHS, Beliefs, Stage
from overfitlab.labs.bayes.weight_space import entropies
from overfitlab.labs.shared.one_fit import has_test, table_notes
from overfitlab.learners.bayes import Posterior
from overfitlab.view import View
from overfitlab.wording import count, number


def numbers(beliefs: Beliefs, view: View) -> Numbers:
    arrivals, belief = beliefs.arrivals, beliefs.stages[-1].posterior
    seen, entropy = entropies(beliefs)
    values: dict[str, float] = {"points": arrivals.count, "sigma": arrivals.noise * arrivals.scale}
    series: dict[str, ArrayLike] = {"seen": seen, "entropy": entropy}
    for prefix, fit in (("", beliefs.most_probable), ("ml_", beliefs.most_likely)):
        if fit:
            series[f"{prefix or 'map_'}weights"] = fit.weights
            errors = {
                f"{prefix}train_error": fit.train_error,
                f"{prefix}test_error": fit.test_error,
            }
            values |= {name: error for name, error in errors.items() if error is not None}
    if belief:
        values["entropy"] = belief.entropy
        values["credible_width"] = _width(beliefs, belief)
        values["predictive_width"] = _width(beliefs, belief, predictive=True)
        series["weight_sd"] = np.sqrt(np.diag(belief.covariance))
        series["covariance"] = belief.covariance.ravel()
        if arrivals.problem.generated:
            values["coverage"] = _coverage(beliefs, belief)
    if beliefs.ridge is not None:
        values["lambda"], series["ridge_weights"] = beliefs.lambda_, beliefs.ridge
    if beliefs.resampled is not None:
        values["resampled_width"] = np.diff(beliefs.resampled, axis=0).mean()
    if beliefs.log_evidence is not None:
        values["log_evidence"] = beliefs.log_evidence[beliefs.settings.capacity]
        if arrivals.count:
            values["best_capacity"] = int(beliefs.log_evidence.argmax())
        series |= {"sweep": CAPACITIES, "log_evidence": beliefs.log_evidence}
    series["prior_widths"] = WIDTHS
    for name, path in (("train", beliefs.train_errors), ("test", beliefs.test_errors)):
        if path is not None:
            series[f"{name}_error_by_width"] = path
    return Numbers(values, series)


def _width(beliefs: Beliefs, belief: Posterior, *, predictive: bool = False) -> float:
    low, high = beliefs.band(belief, predictive=predictive)
    return float((high - low).mean())


def _coverage(beliefs: Beliefs, belief: Posterior) -> float:
    """The share of x at which the credible band holds the true function."""
    (low, high), truth = beliefs.band(belief), beliefs.arrivals.problem.truth(GRID)
    return float(((low <= truth) & (truth <= high)).mean())


def readout(beliefs: Beliefs, stage: Stage) -> tuple[Entry, ...]:
    belief = stage.posterior
    if beliefs.settings.picture == "compare":
        return _comparison_readout(beliefs)
    if belief is None:
        return (Reading("Points seen", f"{stage.observed.points:,}", Role.TRAIN),)
    in_weights = beliefs.settings.picture == "weights"
    deviations = np.linalg.norm(belief.root[:2], axis=1)
    weights = [
        Reading(name, f"{mean:.2f} ± {deviation:.2f}".replace("-", "−"), Role.TOTAL)
        if deviation < 100
        else Reading(name, f"± {number(deviation, 2)}", Role.TOTAL)
        for name, mean, deviation in zip(
            ("w₀ ± sd", "w₁ ± sd"), belief.mean, deviations, strict=False
        )
    ]
    return (
        Reading("Points seen", f"{stage.observed.points:,}", Role.TRAIN),
        *(weights if in_weights else ()),
        Reading("Credible width", number(_width(beliefs, belief)), Role.TOTAL),
        Reading("Entropy, nats", number(belief.entropy), layers=("entropy",)),
        *(
            ()
            if in_weights
            else (
                Reading(
                    "Per weight", number(belief.entropy / len(belief.mean)), layers=("entropy",)
                ),
            )
        ),
    )


def _comparison_readout(beliefs: Beliefs) -> tuple[Entry, ...]:
    entries: list[Entry] = [
        Reading(f"{name} test error", number(fit.test_error), Role.TEST)
        for name, fit in (("MAP", beliefs.most_probable), ("ML", beliefs.most_likely))
        if fit and fit.test_error is not None
    ]
    if beliefs.log_evidence is not None:
        evidence = number(beliefs.log_evidence[beliefs.settings.capacity])
        entries.append(Reading("Log evidence", evidence, Role.TOTAL, layers=("evidence",)))
    if beliefs.ridge is not None:
        # A hidden reading would keep its label, and here the label is the secret.
        formula = f"λ = σ²/(<i>n</i>τ²) = <b>{number(beliefs.lambda_)}</b>"
        entries.append(Formula(formula, layers=("penalty",)))
    return tuple(entries)


def update_notes(beliefs: Beliefs, stage: Stage) -> tuple[Note, ...]:
    seen, belief, prior = stage.observed.points, stage.posterior, beliefs.stages[0].posterior
    if belief is None:
        return (_open_note(beliefs, stage), *_data_notes(beliefs))
    if not seen:
        text = "No points yet, so the posterior is the prior. Click the plot to add one."
    elif prior is None:
        text = "Under a flat prior the posterior is the likelihood, and MAP is maximum likelihood."
    else:
        text = (
            f"After {count(seen, 'point')} the credible band is {number(_width(beliefs, belief))}"
            f" wide on average; under the prior it was {number(_width(beliefs, prior))}."
        )
    notes = [Note(text)]
    if beliefs.arrivals.problem.generated and (held := _coverage(beliefs, belief)) < 0.5:
        missed = f"The band misses the truth over {1 - held:.0%} of the range of x."
        notes.append(
            Note(f"{missed} That takes a poor prior, a poor model or bad luck.", layers=("truth",))
        )
    elif beliefs.settings.picture == "weights" and beliefs.settings.capacity > 1:
        weights = beliefs.settings.capacity + 1
        notes.append(Note(f"The top row shows 2 of the {weights} weights, averaged over the rest."))
    return (*notes, *_data_notes(beliefs))


def comparison_notes(beliefs: Beliefs) -> tuple[Note, ...]:
    probable, likely = beliefs.most_probable, beliefs.most_likely
    if not probable:
        notes = [_open_note(beliefs, beliefs.stages[-1])]
    elif beliefs.ridge is None:
        notes = [Note("No points yet, so the most probable fit is the prior's centre.")]
    elif beliefs.settings.prior.flat:
        notes = [
            Note("Under a flat prior MAP is maximum likelihood, and the evidence is undefined.")
        ]
    else:
        toward = ", pulled toward the prior's centre" if beliefs.settings.prior_centre else ""
        notes = [
            Note(
                f"The MAP fit is ridge with λ = {number(beliefs.lambda_)}{toward}.",
                layers=("penalty",),
            )
        ]
        if not likely:
            notes.append(
                Note("There is no one ML fit: many curves suit these points equally well.")
            )
        elif probable.test_error is not None and likely.test_error is not None:
            notes.append(_verdict(probable.test_error, likely.test_error))
    return (*notes, *_data_notes(beliefs))


def _verdict(probable: float, likely: float) -> Note:
    close = abs(probable - likely) <= 0.02 * likely
    effect = "hardly matters" if close else "helps" if probable < likely else "hurts"
    errors = f"test error is {number(probable)} with it and {number(likely)} without"
    return Note(f"Here the prior {effect}: {errors}.", layers=("test",))


def _open_note(beliefs: Beliefs, stage: Stage) -> Note:
    fixed, weights = np.count_nonzero(stage.observed.singular), beliefs.settings.capacity + 1
    return Note(
        f"There is no posterior yet: the prior is flat and the points fix {fixed} of"
        f" {count(weights, 'direction')} in weight space. Add points at new x, or narrow the prior."
    )


def _data_notes(beliefs: Beliefs) -> tuple[Note, ...]:
    arrivals, problem = beliefs.arrivals, beliefs.arrivals.problem
    texts = list(problem.notes)
    if arrivals.count and not np.ptp(arrivals.sample.x) and not beliefs.settings.prior.flat:
        cause = "One point tells" if arrivals.count == 1 else "Points that share one x tell"
        texts.append(f"{cause} only the height there; the rest is up to the prior.")
    if not problem.generated:
        sigma = number(arrivals.noise * arrivals.scale)
        texts.append(f"The prior applies to standardized y, and σ is estimated as {sigma}.")
    return table_notes(texts, has_test(problem))
