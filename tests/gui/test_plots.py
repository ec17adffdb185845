"""What the plots show, and what the mouse and keyboard do on them."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest

from overfitlab.figure import (
    Axis,
    Band,
    Bars,
    Bundle,
    Emphasis,
    Field,
    Grip,
    Label,
    Line,
    Plot,
    Points,
    Reading,
    Role,
    Rule,
)
from overfitlab.figure.fitting import fitted
from overfitlab.pins import Pin
from overfitlab.scene import Scene
from overfitlab_gui.plots.entries import height_of
from overfitlab_gui.plots.plot_view import PlotView
from overfitlab_gui.plots.strokes import vertices_needed
from overfitlab_gui.text import width_of
from overfitlab_gui.theme import LIGHT
from tests.gui import hands
from tests.gui.hands import drawn, plot

X = np.linspace(0, 1, 11)


@pytest.fixture
def view(qtbot):
    view = PlotView(LIGHT)
    qtbot.addWidget(view)
    view.resize(400, 300)
    view.show()
    return view


def plot_of(*marks):
    return Plot("plot", "Title", Axis("x", 0, 1), Axis("y", 0, 1), marks)


def colour_at(view, x, y):
    return view.grab().toImage().pixelColor(hands.pixel(view, x, y).toPoint())


def test_a_curve_is_painted_where_its_numbers_say(view):
    view.show_panel(plot_of(Line("test", Role.TEST, X, X / 2 + 0.1, emphasis=Emphasis.STRONG)))
    assert colour_at(view, 0.5, 0.35) == LIGHT.colour(Role.TEST)
    assert colour_at(view, 0.5, 0.45) == QColor(LIGHT.surface)


def test_huge_values_get_an_arrow_with_their_size_and_the_rest_is_still_painted(view):
    y = np.where(X < 0.75, 0.35, 3e12)
    line = Line("test", Role.TEST, X, y, off_scale=True, emphasis=Emphasis.STRONG)
    view.show_panel(plot_of(Bundle("fits", Role.FITS, X, np.array([y, -y])), line))
    lettering = view.drawing.marks.lettering
    assert [words.text for words in lettering.words.values()] == ["3.00×10¹²"]
    assert [overflow.outward for overflow in lettering.overflows] == [(0, -1)]
    assert colour_at(view, 0.3, 0.35) == LIGHT.colour(Role.TEST)


def test_a_point_or_marker_beside_the_plot_gets_an_arrow_too(view):
    point = Points("train", Role.TRAIN, np.array([0.5, -40.0]), np.array([0.5, 0.5]))
    view.show_panel(plot_of(point, Rule("dial", Role.MARKER, 7, grip=Grip("n"))))
    found = [(each.outward, each.size) for each in view.drawing.marks.lettering.overflows]
    assert found == [((-1, 0), "−40.0"), ((1, 0), "7.00")]


def test_an_arrow_steps_down_from_a_marker_s_knob(view):
    line = Line("test", Role.TEST, X[:6], 4 * X[:6], off_scale=True)
    tops = []
    for at in (0.1, 0.5):
        view.show_panel(plot_of(line, Rule("dial", Role.MARKER, at, grip=Grip("n"))))
        (overflow,) = view.drawing.marks.lettering.overflows
        tops.append(overflow.arrows[0].boundingRect().top() - hands.pixel(view, 0.5, 1).y())
    assert tops[0] == pytest.approx(0, abs=1)
    assert tops[1] >= 16


def test_two_curves_that_leave_at_one_place_each_have_their_size_beside_their_own_arrow(view):
    slopes = {Role.TEST: 5, Role.TRAIN: 7}
    lines = [Line(role, role, X, slope * X, off_scale=True) for role, slope in slopes.items()]
    view.show_panel(plot_of(*lines, Points("now", Role.TEST, X[-1:], 5 * X[-1:])))
    lettering = view.drawing.marks.lettering
    assert len(lettering.overflows) == 2
    for overflow in lettering.overflows:
        level = lettering.words[overflow.key].box.center().y()
        assert overflow.arrows[0].boundingRect().center().y() == pytest.approx(level, abs=5)


def test_many_sizes_off_one_corner_are_never_printed_over_each_other(view):
    points = [Points(str(i), Role.TEST, np.array([1.0]), np.array([2.0 + i])) for i in range(6)]
    view.show_panel(plot_of(*points))
    boxes = [
        words.box.adjusted(0, 1, 0, -1) for words in view.drawing.marks.lettering.words.values()
    ]
    assert len(boxes) == 6
    assert not any(a.intersects(b) for i, a in enumerate(boxes) for b in boxes[:i])


def test_a_field_follows_a_reversed_axis(view):
    field = Field("f", Role.TEST, np.array([[1.0], [0.0]]), (0, 1, 0, 1), smooth=False)
    view.show_panel(replace(plot_of(field), y=Axis("y", 0, 1, reverse=True)))
    assert colour_at(view, 0.5, 0.25) != QColor(LIGHT.surface) == colour_at(view, 0.5, 0.75)


def test_labels_of_curves_that_run_together_do_not_overlap(view):
    lines = [Line(str(i), Role.TEST, X, 0 * X + 0.5, label=f"curve number {i}") for i in range(4)]
    view.show_panel(plot_of(*lines))
    boxes = [
        words.box.adjusted(0, 1, 0, -1) for words in view.drawing.marks.lettering.words.values()
    ]
    assert len(boxes) == 4
    assert not any(a.intersects(b) for i, a in enumerate(boxes) for b in boxes[:i])


def test_easing_passes_between_the_states_and_ends_on_the_computed_one(view, qtbot):
    low = Line("test", Role.TEST, X, 0 * X)
    view.show_panel(plot_of(low))
    view.show_panel(plot_of(replace(low, y=0 * X + 1)), ease=True)
    assert view.drawing.marks.marks[0].up[0][0] > 0
    assert view.easing or view.drawing.marks.marks is view.drawing.placed
    qtbot.waitUntil(lambda: not view.easing)
    assert view.drawing.marks.marks[0].up[0][0] == 1


def test_dragging_the_marker_turns_the_dial(window, settle):
    errors, degree = plot(window, "errors"), window.controller.scene.settings.capacity
    hands.drag(errors.viewport(), hands.pixel(errors, degree, 0.9), hands.pixel(errors, 2, 0.9))
    settle(window)
    assert hands.field(window, "capacity").number.text() == "2"
    assert drawn(window, "parts")["dial"].at == 2


def test_dragging_the_probe_redraws_without_refitting(window, settle):
    fits, outcome = plot(window, "fits"), window.controller.frame.outcome
    start = hands.pixel(fits, drawn(window, "fits")["probe"].at, -1.9)
    hands.drag(fits.viewport(), start, hands.pixel(fits, -0.5, -1.9))
    settle(window)
    assert drawn(window, "fits")["probe"].at == pytest.approx(-0.5, abs=0.02)
    assert window.controller.frame.outcome is outcome


def test_the_keyboard_alone_can_drag_a_marker(window, settle):
    errors, degree = plot(window, "errors"), window.controller.scene.settings.capacity
    errors.setFocus(Qt.TabFocusReason)
    for _ in range(6):
        QTest.keyClick(errors, Qt.Key_Right, Qt.ShiftModifier)
    assert window.controller.scene.settings.capacity > degree


def test_a_stray_wheel_or_drag_leaves_the_picture_alone(window):
    errors, scene = plot(window, "errors"), window.controller.scene
    before = errors.grab().toImage()
    hands.wheel(errors.viewport(), 3)
    hands.drag(errors.viewport(), hands.pixel(errors, 20, 0.5), hands.pixel(errors, 23, 0.8))
    assert window.controller.scene == scene
    assert errors.grab().toImage() == before


def test_axes_hold_still_until_fit_axes_is_asked_for(window, settle):
    axis = settle(window).plot("errors").y
    hands.type_into(window, "capacity", "16")
    assert settle(window).plot("errors").y == axis
    hands.key(window, Qt.Key_F)
    assert settle(window).plot("errors").y.high > drawn(window, "errors")["test"].y[16] > axis.high
    hands.key(window, Qt.Key_F)
    assert settle(window).plot("errors").y == axis


def test_clicking_a_point_flips_its_label_and_undo_flips_it_back(window, settle):
    hands.choose(window.toolbar.chooser, "adaboost")
    settle(window)
    points, view = drawn(window, "points")["positive"], plot(window, "points")
    hands.click(view.viewport(), hands.pixel(view, points.x[0], points.y[0]))
    settle(window)
    assert points.ids[0] in drawn(window, "points")["negative"].ids
    hands.key(window, Qt.Key_Z, Qt.ControlModifier)
    settle(window)
    assert points.ids[0] in drawn(window, "points")["positive"].ids


def test_a_stroke_paints_points_and_the_eraser_rubs_them_out(window, settle):
    hands.choose(window.toolbar.chooser, "adaboost")
    settle(window)
    view, before = plot(window, "points"), len(drawn(window, "points")["positive"].x)
    _, positive, _, erase = view.tools.buttons.buttons()
    stroke = view.viewport(), hands.pixel(view, -0.8, 0.9), hands.pixel(view, 0.8, 0.9)
    positive.click()
    hands.drag(*stroke)
    settle(window)
    assert len(drawn(window, "points")["positive"].x) > before + 10
    erase.click()
    hands.drag(*stroke)
    settle(window)
    assert len(drawn(window, "points")["positive"].x) < before + 3
    assert len(window.controller.history.past) == 3


def test_sketching_changes_the_truth_only_where_the_stroke_passes(window, settle):
    view, before = plot(window, "fits"), drawn(window, "fits")["truth"]
    view.tools.buttons.buttons()[1].click()
    hands.drag(view.viewport(), hands.pixel(view, 0, -1.5), hands.pixel(view, 1, -1.5))
    settle(window)
    after = drawn(window, "fits")["truth"]
    assert np.interp(0.5, after.x, after.y) == pytest.approx(-1.5, abs=0.01)
    assert np.interp(-0.5, after.x, after.y) == pytest.approx(
        np.interp(-0.5, before.x, before.y), abs=0.01
    )


def test_a_prediction_is_sketched_blind_and_the_reveal_draws_over_it(window, settle):
    hands.key(window, Qt.Key_D)
    settle(window)
    view = plot(window, "errors")
    assert "test" not in drawn(window, "errors")
    hands.drag(view.viewport(), hands.pixel(view, 0, 0.8), hands.pixel(view, 20, 0.3))
    hands.key(window, Qt.Key_R)
    settle(window)
    marks = drawn(window, "errors")
    assert list(marks).index("guess") < list(marks).index("test")
    assert marks["guess"].y[[0, -1]] == pytest.approx([0.8, 0.3])


def test_a_pin_keeps_a_labelled_ghost_and_the_old_numbers(window, settle):
    old, readings = drawn(window, "errors")["test"], window.rack.readout.entries
    hands.key(window, Qt.Key_P)
    hands.type_into(window, "n", "60")
    settle(window)
    ghost = drawn(window, "errors")["pin 0 test"]
    assert ghost.label == "n = 20"
    np.testing.assert_array_equal(ghost.y, old.y)
    assert [entry.pinned for entry in window.rack.readout.entries] == [r.value for r in readings]


def test_a_ghost_is_named_only_for_controls_that_can_be_seen():
    scene = Scene.opening("challenge")
    later = scene.set({"capacity": scene.settings.capacity + 1, "committed": 3})
    assert Pin(scene).label(later) == f"degree = {scene.settings.capacity}"


def test_a_ghost_from_before_a_point_was_added_says_that_the_data_differed(window, settle):
    hands.choose(window.toolbar.chooser, "regularization")
    settle(window)
    before, view = window.controller.scene, plot(window, "data")
    hands.click(view.viewport(), hands.pixel(view, 0.3, -1.9))
    later = window.controller.scene.set({"n": 30})
    assert Pin(before).label(later) == f"other data, n = {before.settings.n}"


def test_a_pinned_reading_takes_a_second_line_before_its_name_is_squeezed(qapp):
    reading = Reading("w₀ ± SD", "0.111 ± 0.111", pinned="1.11 ± 0.111")
    name = width_of(reading.label, LIGHT.font(12.5))
    now = width_of(reading.value, LIGHT.font(13.5, bold=True, figures=True))
    then = width_of(f"{reading.pinned} →", LIGHT.font(11.5, figures=True))
    snug = name + now + then + 20
    assert height_of((reading,), LIGHT, snug) > height_of((reading,), LIGHT, snug + 10)


def test_fit_axes_does_not_chase_a_rounded_zero_down_a_logarithmic_axis():
    line = Line("train", Role.TRAIN, X[:3], np.array([1, 1e-5, 1e-30]))
    errors = replace(plot_of(line), y=Axis("Error", 1e-3, 10, log=True))
    assert 1e-7 < fitted(errors).y.low < 1e-5


def test_the_strips_of_a_fold_diagram_leave_no_ghost(window, settle):
    hands.choose(window.toolbar.chooser, "cross-validation")
    settle(window)
    hands.key(window, Qt.Key_P)
    hands.type_into(window, "folds", "3")
    panels = settle(window).panels
    ghosts = [mark for panel in panels for mark in panel.marks if mark.key.startswith("pin")]
    assert ghosts
    assert all(np.ndim(mark.bottom) == 0 for mark in ghosts if isinstance(mark, Bars))


def test_a_pin_leaves_no_ghost_of_another_point_s_loss_or_another_tree(window, settle):
    hands.choose(window.toolbar.chooser, "gradient-boosting")
    settle(window)
    hands.key(window, Qt.Key_P)
    hands.type_into(window, "learning_rate", "1")
    panels = settle(window).panels
    haunted = {each.key for each in panels if any("pin" in mark.key for mark in each.marks)}
    assert haunted == {"fit", "errors"}


def test_a_stroke_leaves_nothing_highlighted_where_it_began(window, settle):
    hands.choose(window.toolbar.chooser, "adaboost")
    settle(window)
    hands.key(window, Qt.Key_D)
    settle(window)
    view = plot(window, "errors")
    hands.move(view.viewport(), hands.pixel(view, 2, 0.5), hands.NONE)
    assert window.controller.scene.view.pointer
    hands.drag(view.viewport(), hands.pixel(view, 2, 0.5), hands.pixel(view, 50, 0.2))
    assert window.controller.scene.view.pointer is None


def test_words_inside_a_pale_or_hollow_box_need_no_patch_behind_them(view):
    sides = np.array([0.1]), np.array([0.9]), 0.3, 0.7
    boxes = Bars("pale", Role.YOURS, *sides, emphasis=Emphasis.FAINT)
    outline = Bars("outline", Role.YOURS, *sides, hollow=True)
    view.show_panel(plot_of(boxes, outline, Label("button", Role.MARKER, 0.5, 0.5, "Commit")))
    assert not view.drawing.marks.lettering.words["button"].backed


def test_a_plot_fills_the_window_until_escape(window, settle):
    plot(window, "errors").tools.enlarge.click()
    settle(window)
    assert plot(window, "errors").size() == window.stage.plots.size()
    hands.key(window, Qt.Key_Escape)
    assert len(settle(window).panels) == 4


def test_pointing_at_a_fit_highlights_it_in_the_other_plot(window, settle):
    dots, view = drawn(window, "probe")["predictions"], plot(window, "probe")
    hands.move(view.viewport(), hands.pixel(view, dots.x[30], dots.y[30]), hands.NONE)
    settle(window)
    marks = drawn(window, "fits")
    np.testing.assert_array_equal(marks["fit"].y, marks["fits"].y[30])
    assert not window.controller.history.past


def test_a_plot_with_no_marks_still_shows_its_message(view):
    view.show_panel(plot_of())
    blank = view.grab().toImage()
    view.show_panel(replace(plot_of(), message="There are no points."))
    assert view.grab().toImage() != blank


def test_nothing_of_an_earlier_plot_stays_on_screen(view, qtbot):
    fresh = PlotView(LIGHT)
    qtbot.addWidget(fresh)
    fresh.resize(view.size())
    fresh.show()
    wide = Axis("y", -20_000, 20_000)
    last = replace(plot_of(Line("test", Role.TEST, X, X)), title="Last")
    for each in (replace(plot_of(), y=wide), replace(plot_of(), square=True), plot_of(), last):
        view.show_panel(each)
        qtbot.wait(5)
    fresh.show_panel(last)
    qtbot.wait(5)
    fresh.hide()
    shown, expected = view.screen().grabWindow(view.winId()), fresh.grab()
    assert shown.toImage() == expected.toImage().convertToFormat(shown.toImage().format())


def fresh_picture(qtbot, shown):
    view = PlotView(LIGHT)
    qtbot.addWidget(view)
    view.resize(400, 300)
    view.show()
    view.show_panel(shown)
    return view.grab().toImage()


def test_a_new_title_and_legend_leave_no_trace_of_the_old(view, qtbot):
    points = Points("train", Role.TRAIN, X, X, label="gypsy queues, jiggly")
    view.show_panel(replace(plot_of(points), title="A far longer title, with descenders: gjpqy"))
    view.grab()
    later = plot_of(replace(points, label="new"))
    view.show_panel(later)
    assert view.grab().toImage() == fresh_picture(qtbot, later)


def test_shading_is_rough_only_while_frames_come_fast(view, qtbot):
    plots = [plot_of(Band("band", Role.BIAS, X, X * 0, X * slope)) for slope in (0.3, 0.7)]
    for each in plots:
        view.show_panel(each)
    view.drawing.marks.update()
    rough = view.grab().toImage()
    qtbot.waitUntil(lambda: not view.drawing.marks.moving)
    assert rough != view.grab().toImage() == fresh_picture(qtbot, plots[1])


@pytest.mark.parametrize("seed", range(20))
def test_thinning_keeps_smooth_curves_corners_and_steps_within_half_a_pixel(seed):
    rng, x = np.random.default_rng(seed), np.linspace(0, 800, 401)
    corner = rng.uniform(0, 0.4) * abs(x - rng.uniform(0, 800))
    wave = 100 * np.sin(x / rng.uniform(60, 300))
    for y in (corner, wave, wave + 50 * (x > rng.uniform(0, 800))):
        kept = vertices_needed(x, y, 0.08)
        assert len(kept) < 300
        assert abs(np.interp(x, x[kept], y[kept]) - y).max() < 0.5


def test_thinning_keeps_the_breaks_in_a_curve_and_their_neighbours():
    x = np.arange(100.0)
    assert {49, 50, 51} <= set(vertices_needed(x, np.where(x == 50, np.nan, x), 0.08))
