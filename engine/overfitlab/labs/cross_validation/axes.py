"""The axes that both pictures share, and the marker that turns the swept dial."""

from overfitlab.figure import Axis, Grip, Role, Rule
from overfitlab.labs.cross_validation.compute import Trial
from overfitlab.labs.shared.axes import round_up


def error_axis(trial: Trial, label: str = "Mean squared error") -> Axis:
    """High enough for the error of a constant, which is the worst worth seeing."""
    table = trial.problem.data.table
    if table is None:
        return Axis(label, 0, 0.8 if trial.settings.noise <= 0.6 else 2)
    return Axis(label, 0, round_up(1.1 * float(table.y.var())))


def sweep_axis(trial: Trial) -> Axis:
    dial = trial.settings.dial(trial.settings.sweep)
    return Axis(dial.label, -0.6, dial.high + 0.6, whole=True) if dial.whole else Axis.of(dial)


def sweep_marker(trial: Trial) -> Rule:
    return Rule("dial", Role.MARKER, trial.settings.position, grip=Grip(trial.settings.sweep))


def unseen_name(trial: Trial) -> str:
    return "true error" if trial.problem.generated else "test error"
