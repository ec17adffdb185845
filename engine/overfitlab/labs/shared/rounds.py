"""Boosting round by round: the playhead, its two tracks, and the plot of errors by round."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from overfitlab.arrays import Floats
from overfitlab.cache import remembered
from overfitlab.data.dataset import Dataset
from overfitlab.data.edits import Data
from overfitlab.data.splits import MOST_ROWS
from overfitlab.figure import Axis, Emphasis, Grip, Line, Mark, Points, Role, Rule, Track
from overfitlab.gestures import Click, Gesture, Pointer
from overfitlab.labs.shared.axes import round_up
from overfitlab.labs.shared.controls import ROUNDS
from overfitlab.learners.adaboost import TIE
from overfitlab.learners.trees import fit, sort_points
from overfitlab.scene import Scene
from overfitlab.view import View

MOST_ROUNDS = int(ROUNDS.high)
ERRORS = "errors"  # the key of the plot of errors by round
ROUND_AXIS = Axis("Round", 0.9, 1.1 * MOST_ROUNDS, log=True, whole=True)
NO_TREE = "No tree has been added."
ROUND_HINT = "Point at a round to see its tree, click to go there, or drag the marker."


def rounds_per_step(points: int, test_points: int, depth: int, overhead: int = 0) -> int:
    """About 20 ms of rounds. It divides the most that there can be, so the last step is whole.

    `overhead` is the microseconds that a round takes beside growing and testing its tree.
    """
    microseconds = overhead + (60 if depth == 1 else 150 * depth)
    microseconds += depth * (points // 7 + test_points // 60)
    return next((step for step in (100, 50, 25, 10, 5, 2) if step * microseconds <= 20_000), 1)


def error_rate(scores: Floats, y: Floats) -> Floats:
    """The share of (..., points) summed votes whose sign is not the label."""
    return np.asarray(((scores > TIE) != (y > 0)).sum(axis=-1) / max(y.shape[-1], 1))


def error_rate_axis(data: Data, most: float = 0.55) -> Axis:
    """Up to `most`, or less on a table whose classes are easy to tell apart."""
    top = most if data.table is None else min(most, round_up(4 * _stump_error(data.table)))
    return Axis("Error", 0, top, share=True)


def squared_error_axis(data: Data, label: str, share: float = 1.2) -> Axis:
    """Up to about a share of the variance of y, which is ½ for the wave and which no dial moves."""
    variance = 0.499 if data.table is None else float(data.table.y.var())
    return Axis(label, 0, round_up(share * variance))


@remembered
def _stump_error(table: Dataset) -> float:
    """Of the best single cut, but at least 2%. It is the scale of what boosting has to mend."""
    rows = slice(None, None, len(table.y) // MOST_ROWS + 1)
    x, y = table.x[None, rows], table.y[None, rows]
    stump = fit(sort_points(x), y, 1)
    return max(error_rate(stump.values[stump.leaves], y).item(), 0.02)


@dataclass(frozen=True)
class Moment:
    """Where a playback stands. Round 0 is the start, before any tree."""

    round: int
    beat: int | None = None  # within that round; None once it is over
    playing: bool = False

    def rounds_done(self, last_beat: int) -> int:
        """How many trees are in the model, given the beat at which one joins it."""
        return self.round - (self.beat is not None and self.beat < last_beat)


def moment_of(view: View, rounds: int, beats: int) -> Moment:
    if view.step is None:
        return Moment(rounds)
    if view.track == "rounds" or not rounds or not view.step:
        return Moment(min(view.step, rounds), playing=True)
    before, beat = divmod(min(view.step, rounds * beats) - 1, beats)
    return Moment(before + 1, beat, playing=True)


def tracks(
    moment: Moment, rounds: int, beats: Sequence[str], noun: str = "Round"
) -> tuple[Track, ...]:
    """One track that goes beat by beat, and one that goes a whole round at a time."""
    if not rounds:
        return ()
    whole = (
        f"{noun} {moment.round} of {rounds}" if moment.round else f"Before the first {noun.lower()}"
    )
    caption, step = whole, moment.round * len(beats)
    if moment.beat is not None:
        caption, step = f"{whole}: {beats[moment.beat]}", step - len(beats) + moment.beat + 1
    return (
        Track("beats", "Beats", rounds * len(beats) + 1, step, caption, rate=1.25, dial="rounds"),
        Track("rounds", f"{noun}s", rounds + 1, moment.round, whole, rate=8, dial="rounds"),
    )


def round_at(pointer: Pointer | None, rounds: int) -> int | None:
    """The round under the pointer, in a ledger or on the plot of errors."""
    if pointer is None:
        return None
    found = round(pointer.x) if pointer.panel == ERRORS else None
    found = pointer.item if pointer.mark == "ledger" else found
    return found if found is not None and 1 <= found <= rounds else None


def go_to_round(scene: Scene, gesture: Gesture, rounds: int) -> Scene:
    """A click on a round moves the playhead there."""
    clicked = round_at(gesture, rounds) if isinstance(gesture, Click) else None
    return scene if clicked is None else scene.look(track="rounds", step=clicked)


def by_round(
    key: str,
    role: Role,
    label: str,
    values: Floats,
    layers: tuple[str, ...] = (),
    *,
    dashed: bool | None = None,
    legend: bool = False,
) -> tuple[Mark, ...]:
    """A curve from round 1, with a dot at its end so that a single round shows too."""
    rounds = np.arange(1.0, len(values) + 1)
    line = Line(key, role, rounds, values, label=label, layers=layers, off_scale=True)
    return (
        replace(line, dashed=dashed, legend=legend),
        Points(f"{key}_now", role, rounds[-1:], values[-1:], size=7, layers=layers),
    )


def round_markers(dial: int, pointed: int | None) -> tuple[Mark, ...]:
    """The marker that turns the `rounds` dial, and a line at the round that is pointed at."""
    marker = Rule("rounds", Role.MARKER, dial, grip=Grip("rounds"), emphasis=Emphasis.THIN)
    return (marker,) if pointed is None else (marker, Rule("pointed", Role.LEARNER, pointed))


def best_round(test_error: Floats) -> int:
    """The first round, counted from 1, whose test error is the least, rounding aside."""
    return int(np.argmax(test_error <= test_error.min() * (1 + 1e-9))) + 1


def beyond_luck(lowest: float, now: float, test_points: int) -> bool:
    """Whether an error rate has risen by over two standard errors, more than luck would explain."""
    return bool(now - lowest > 2 * np.sqrt(now * (1 - now) / test_points))
