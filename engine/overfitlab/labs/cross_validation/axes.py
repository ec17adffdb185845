"""The axes that both pictures share, and the marker that turns the swept dial."""

from overfitlab.figure import Axis, Grip, Role, Rule
from overfitlab.labs.cross_validation.compute import Trial
from overfitlab.labs.shared.error_scale import usual_error


def error_axis(trial: Trial, label: str = "Mean squared error") -> Axis:
    """High enough for a model that is far too stiff, which is the worst worth seeing."""
    table = trial.problem.data.table
    if table is None:
        return Axis(label, 0, 0.8 if trial.settings.noise <= 0.6 else 2)
    return Axis(label, 0, usual_error(table))


def winner_axis(trial: Trial, label: str) -> Axis:
    """Winners score well, so this one is shorter."""
    table, high = trial.problem.data.table, error_axis(trial).high
    if table is None:
        return Axis(label, 0, high / 2 if trial.settings.noise <= 0.45 else high)
    return Axis(label, 0, usual_error(table, lines=2))


def sweep_axis(trial: Trial) -> Axis:
    dial = trial.settings.dial(trial.settings.sweep)
    return Axis(dial.label, -0.6, dial.high + 0.6, whole=True) if dial.whole else Axis.of(dial)


def sweep_marker(trial: Trial) -> Rule:
    return Rule("dial", Role.MARKER, trial.settings.position, grip=Grip(trial.settings.sweep))


def unseen_name(trial: Trial) -> str:
    return "true error" if trial.problem.generated else "test error"
