"""Slow work is a generator of steps, so that it can report progress and be cancelled."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Step:
    progress: float  # from 0 to 1
    paints: bool = False  # what comes next must run on the GUI thread
