"""Pictures of worlds: the one on show, a learner's guess at it, and a gallery of the others."""

import numpy as np

from overfitlab.arrays import Bools, Floats
from overfitlab.figure import Axis, Bars, Emphasis, Field, Label, Mark, Plot, Points, Role
from overfitlab.labs.no_free_lunch.compute import Contest
from overfitlab.labs.no_free_lunch.painting import TOOLS
from overfitlab.labs.no_free_lunch.report import TRUTH
from overfitlab.learners.grid_learners import labels_of

GALLERY_SIDE = 8


def world_plot(contest: Contest, world: int, title: str) -> Plot:
    labels = labels_of(world, contest.census.side**2)
    marks = _cells(contest, labels, unseen_layers=TRUTH)
    hint = "Click or paint to change this world. The learners are shown only the bold cells."
    return Plot("world", title, *_axes(contest), tuple(marks), square=True, tools=TOOLS, hint=hint)


def guess_plot(contest: Contest, world: int) -> Plot:
    census = contest.census
    labels = labels_of(world, census.side**2)
    guesses = labels_of(census.guesses[contest.chosen, world], census.side**2)
    guesses[census.seen] = labels[census.seen]
    wrong = _centres(contest, guesses != labels)
    mistakes = Points("mistakes", Role.MISTAKE, *wrong, size=18, style="cross", layers=TRUTH)
    title = f"What {contest.settings.learner.capitalize()} guesses"
    marks = (*_cells(contest, guesses), mistakes)
    return Plot(
        "guess", title, *_axes(contest), marks, square=True, hint="A cross is a wrong guess."
    )


def _axes(contest: Contest) -> tuple[Axis, Axis]:
    end = contest.census.side + 0.5
    return Axis("x₁", 0.5, end, whole=True), Axis("x₂", 0.5, end, whole=True)


def _centres(contest: Contest, cells: Bools) -> tuple[Floats, Floats]:
    row, column = np.divmod(np.flatnonzero(cells), contest.census.side)
    return column + 1.0, row + 1.0


def _cells(contest: Contest, labels: Floats, unseen_layers: tuple[str, ...] = ()) -> list[Mark]:
    seen = np.isin(np.arange(len(labels)), contest.census.seen)

    def squares(
        key: str,
        role: Role,
        cells: Bools,
        emphasis: Emphasis,
        layers: tuple[str, ...] = (),
        hollow: bool = False,
    ) -> Bars:
        x, y = _centres(contest, cells)
        return Bars(
            key,
            role,
            x - 0.46,
            x + 0.46,
            y - 0.46,
            y + 0.46,
            emphasis=emphasis,
            layers=layers,
            hollow=hollow,
        )

    marks: list[Mark] = [squares("frames", Role.GUIDE, ~seen, Emphasis.THIN, hollow=True)]
    for role, has_label in ((Role.POSITIVE, labels > 0), (Role.NEGATIVE, labels < 0)):
        marks += [
            squares(f"unseen {role}", role, has_label & ~seen, Emphasis.FAINT, unseen_layers),
            squares(f"seen {role}", role, has_label & seen, Emphasis.STRONG),
        ]
    places = zip(*_centres(contest, seen), strict=True)
    return marks + [Label(f"seen {x} {y}", Role.MARKER, x, y, "seen") for x, y in places]


def gallery_page(contest: Contest, step: int) -> range:
    """The steps of the playback whose worlds are in the gallery, in reading order."""
    first = step - step % GALLERY_SIDE**2
    return range(first, min(first + GALLERY_SIDE**2, len(contest.flips)))


def gallery_plot(contest: Contest, painted: int, step: int) -> Plot:
    side, page = contest.census.side, np.array(gallery_page(contest, step))
    across = int(np.ceil(np.sqrt(len(page))))
    shades = np.where(np.isin(np.arange(side**2), contest.census.seen), 1.0, 0.55)
    tiles = np.zeros((across**2, side + 1, side + 1))
    worlds = labels_of(painted ^ contest.flips[page], side**2) * shades
    tiles[: len(page), :side, :side] = worlds.reshape(-1, side, side)
    pitch, span = side + 1, across * (side + 1)
    mosaic = tiles.reshape(across, across, pitch, pitch)[::-1].swapaxes(1, 2).reshape(span, span)
    row, column = np.divmod(page - page[0], across)
    left, bottom = column * pitch - 0.4, (across - 1 - row) * pitch - 0.4
    now, reach = page == step, side + 0.8
    marks = (
        Bars(
            "tiles",
            Role.GUIDE,
            left + 0.4,
            left + 0.4 + side,
            bottom + 0.4,
            bottom + 0.4 + side,
            ids=page,
            pointable=True,
            emphasis=Emphasis.FAINT,
        ),
        Field("mosaic", Role.POSITIVE, mosaic, (0, span, 0, span), signed=True, smooth=False),
        Bars(
            "now",
            Role.MARKER,
            left[now],
            left[now] + reach,
            bottom[now],
            bottom[now] + reach,
            hollow=True,
        ),
    )
    x = Axis(
        f"{page[0] + 1:,} to {page[-1] + 1:,} of {len(contest.flips):,}", -0.7, span - 0.3, ticks=()
    )
    y = Axis("Worlds", x.low, x.high, ticks=())
    title = "Worlds that fit the seen cells"
    return Plot(
        "gallery", title, x, y, marks, square=True, hint="Click a world to see it.", layers=TRUTH
    )
