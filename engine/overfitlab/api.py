"""Runs a lab from Python."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from threadpoolctl import threadpool_limits

from overfitlab.data.sources import load
from overfitlab.errors import InputError
from overfitlab.result import Result, result_of
from overfitlab.scene import Scene


def run(
    lab: str,
    *,
    data: str | PathLike[str] | None = None,
    x: str | int | Sequence[str | int] = (),
    y: str | int | None = None,
    classes: Sequence[str] = (),
    **settings: object,
) -> Result:
    """The finished numbers of a lab, with any of its settings changed.

    `data` is a bundled data set's name or a table's path. `x` and `y` choose its columns, by header
    or by position from 1. Bad input raises `InputError`.
    """
    changes = {name.rstrip("_"): value for name, value in settings.items()}
    scene = scene_named(lab).set(changes)
    if data is not None:
        source = data if isinstance(data, str) else Path(data)
        columns = [x] if isinstance(x, str | int) else x
        scene = scene.on_table(load(source, scene.table_task(), columns, y, classes))
    elif x or y is not None or classes:
        raise InputError("x, y and classes choose from a table: name one with data.")
    return finished(scene)


def scene_named(name: str) -> Scene:
    return Scene.opening(name)


def finished(scene: Scene) -> Result:
    # The matrices are small: more threads would only get in each other's way.
    with threadpool_limits(1):
        return result_of(scene, scene.finish())
