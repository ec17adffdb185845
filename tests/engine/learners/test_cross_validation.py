import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge
from sklearn.model_selection import KFold

from overfitlab.learners import cross_validation as cv
from overfitlab.learners.cross_validation import Degrees, Penalties, Validation


def sample(rows, sets=1):
    random = np.random.default_rng(rows)
    x = random.uniform(-1, 1, (sets, rows))
    return x, np.sin(3 * x) + 0.3 * random.normal(size=x.shape)


def finished(path, x, y, folds):
    return list(cv.cross_validate(path, x, y, folds))[-1]


def scikit_learn_scores(x, y, degree, lambda_, folds):
    features, scores = np.vander(x, degree + 1)[:, :-1], []
    for train, held in KFold(folds).split(x):
        fit = Ridge(alpha=len(train) * lambda_, solver="svd").fit(features[train], y[train])
        scores.append(np.mean((fit.predict(features[held]) - y[held]) ** 2))
    return scores


@pytest.mark.parametrize(("rows", "folds"), [(23, 2), (23, 5), (12, 12), (65, 65)])
@pytest.mark.parametrize(
    ("path", "step", "lambda_"),
    [(Degrees(6), 4, 0), (Degrees(6, 0.01), 4, 0.01), (Penalties(4, (0, 1e-3, 1)), 1, 1e-3)],
)
def test_each_folds_score_agrees_with_scikit_learn(rows, folds, path, step, lambda_):
    x, y = sample(rows, sets=2)
    expected = scikit_learn_scores(x[1], y[1], 4, lambda_, folds)
    assert_allclose(finished(path, x, y, folds).scores[1, step], expected, rtol=1e-7)


@pytest.mark.parametrize("path", [Degrees(25), Degrees(25, 1e-8), Penalties(20, (0, 1e-8, 1))])
@pytest.mark.parametrize("places", [1, 4, 12, 1000])
def test_the_leave_one_out_formula_agrees_with_refitting_even_at_repeated_x(path, places):
    x, y = sample(70)
    x = np.round(x**3 * (places - 1) / 2) * 2 / places
    refitted = []
    for row in range(70):
        fits = path.fit(np.delete(x, row, axis=1), np.delete(y, row, axis=1))
        refitted.append((fits.at(x[0, [row]])[0, :, 0] - y[0, row]) ** 2)
    assert_allclose(finished(path, x, y, 70).error[0], np.mean(refitted, axis=0), rtol=1e-5)


def test_work_done_in_steps_adds_up_to_the_same_scores():
    x, y = sample(3000)
    first, *_, last = cv.cross_validate(Degrees(2), x, y, 23)
    assert first.progress < 1 == last.progress
    assert_allclose(last.scores[0, 2], scikit_learn_scores(x[0], y[0], 2, 0, 23))


def test_the_error_weighs_folds_by_their_rows():
    validation = Validation(np.array([[[1.0, 4.0]]]), np.array([2, 1]), 1.0)
    assert validation.error.item() == 2
    assert validation.standard_error.item() == pytest.approx(1.5)


def test_the_one_standard_error_rule_takes_the_simplest_model_within_reach():
    means = np.array([2.0, 1.25, 1.0, 1.15, 3.0])
    validation = Validation((means[:, None] + [-0.3, 0.3])[None], np.array([5, 5]), 1.0)
    assert cv.simplest_within(Degrees(4), validation.error) == 2
    assert cv.one_standard_error(Degrees(4), validation) == 1
    assert cv.one_standard_error(Penalties(9, (0, 1, 2, 3, 4)), validation) == 3
