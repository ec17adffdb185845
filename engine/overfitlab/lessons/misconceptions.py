"""Common false beliefs, which a lesson names in `confronts`. Lesson files keep these names."""

MISCONCEPTIONS = {
    "data-lowers-training-error": "The more data, the lower the training error.",
    "gap-grows-with-data": "More data widens the gap between training and test error.",
    "training-always-below-test": "No test score can beat the training score.",
    "best-capacity-is-the-truths": "The best model has just the capacity of the true function.",
    "bias-is-one-miss": "Bias is how far one prediction lies from the truth.",
    "error-is-variance": "Variance is all there is to prediction error.",
    "parameters-always-overfit": "Every added parameter makes overfitting worse.",
    "capacity-is-parameter-count": "To know a model's capacity, count its parameters.",
    "penalty-spares-training-error": "A penalty has no effect on training error.",
    "tune-on-training-loss": "The training loss can choose the hyperparameters.",
    "folds-split-the-test-set": "Cross-validation's folds are pieces of the test set.",
    "test-set-is-a-percentage": "What matters in a test set is its share of the data.",
    "bayes-always-wins": "On a small sample, a Bayesian fit is sure to do better.",
    "one-miss-is-bias": "When one sample's mean misses, the miss is its bias.",
    "minimizing-risk-is-safe": "Empirical risk tends to true risk, so it is safe to minimize.",
    "all-learners-are-equal": "There is no free lunch, so in practice any learner will do.",
    "boosting-fits-residuals": "Whatever the loss, boosting fits the residuals.",
    "curvature-is-about-one": "The loss's second derivative is near 1 and can be left out.",
    "forests-overfit-with-trees": "A forest overfits when it has too many trees.",
}
