"""The window in which a teacher makes a lesson, while the plots stay usable beside it."""

import re
from collections.abc import Callable, Generator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtWidgets import (
    QDialog,
    QFormLayout,
    QGridLayout,
    QListWidget,
    QMenu,
    QPlainTextEdit,
    QPushButton,
)

from overfitlab.errors import InputError
from overfitlab.lessons import Lesson, Step, drafting, write_lesson
from overfitlab.lessons.lesson import ENDING, MOST_STEPS
from overfitlab.lessons.step_format import LONGEST_TITLE
from overfitlab.lessons.verifying import failures_by_step
from overfitlab.wording import brief, count
from overfitlab_gui.files import steps as work
from overfitlab_gui.files.dialogs import Answer, ask, choose_to_save
from overfitlab_gui.files.files import Files
from overfitlab_gui.lessons.safekeeping import Safekeeping
from overfitlab_gui.lessons.step_form import StepForm, button, line, row_of
from overfitlab_gui.window import MainWindow

T = TypeVar("T")

_BLANK = Lesson(id="lesson", title="My lesson", steps=())
_FIRST_HINT = (
    "Set up the plots, then add the scene as a step. Hide the answer first to get a reveal."
)


class Editor(QDialog):
    play_wanted = Signal(Lesson, int)

    def __init__(self, window: MainWindow, files: Files) -> None:
        super().__init__(window)
        self._window, self._files = window, files
        self.draft = self._saved = _BLANK
        self._path: Path | None = None
        self.title = line("The lesson's title", longest=LONGEST_TITLE)
        self.summary = line("Summary", "One sentence")
        self.steps = QListWidget()
        self.steps.setAccessibleName("Steps")
        self.steps.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.form = StepForm()
        self.status = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.status.setAccessibleName("Messages")
        self.numbers = QMenu(self)
        self.numbers.aboutToShow.connect(self._list_numbers)
        self.buttons: dict[str, QPushButton] = {}
        self._lay_out()
        self.title.textEdited.connect(self._take_heading)
        self.summary.textEdited.connect(self._take_heading)
        self.steps.currentRowChanged.connect(self._show_step)
        self.steps.itemActivated.connect(lambda: self._show_scene("start"))
        self.form.edited.connect(self._take_step)
        self.form.scene_wanted.connect(self._show_scene)
        self.form.scene_offered.connect(self._take_scene)
        # This hears of a closing before the window's other parts have begun to shut down.
        window.installEventFilter(self)
        self._safekeeping = Safekeeping(self, window.preferences)
        self._safekeeping.failed.connect(window.say)
        if recovered := self._safekeeping.recover():
            self._load(recovered, 0, "This draft was not saved when the app last stopped.")

    def _lay_out(self) -> None:
        def command(text: str, perform: Callable[[], object]) -> QPushButton:
            made = self.buttons[text] = button(text)
            made.clicked.connect(lambda: perform())
            return made

        theme, grid, heading = self._window.theme, QGridLayout(self), QFormLayout()
        heading.addRow("Lesson", row_of(self.title, self.summary))
        grid.addLayout(heading, 0, 0, 1, 2)
        grid.addWidget(command("Add this scene as a step", self._add), 1, 0)
        grid.addWidget(self.steps, 2, 0)
        up, down = command("Up", partial(self._move, -1)), command("Down", partial(self._move, 1))
        grid.addLayout(row_of(up, down, command("Delete", self._delete)), 3, 0)
        grid.addWidget(self.form, 1, 1, 2, 1)
        insert = command("Insert a number…", self._offer_numbers)
        grid.addLayout(
            row_of(insert, command("Check", self.check), command("Play from here", self._play)),
            3,
            1,
        )
        grid.addWidget(self.status, 4, 0, 1, 2)
        last = row_of(
            command("Save", self._save),
            command("Save as…", self._save_as),
            command("Close", self.reject),
        )
        last.insertStretch(0, 1)
        grid.addLayout(last, 5, 0, 1, 2)
        grid.setColumnStretch(1, 1)
        grid.setRowStretch(2, 1)
        self.steps.setMaximumWidth(theme.px(220))
        self.status.setFixedHeight(theme.px(58))
        self.resize(
            min(theme.px(780), self._window.width()), min(theme.px(520), self._window.height())
        )

    @property
    def unsaved(self) -> bool:
        return bool(self.draft.steps) and self.draft != self._saved

    def start(self) -> None:
        self.edit(_BLANK, None, 0)

    def edit(
        self,
        lesson: Lesson,
        path: Path | None,
        index: int,
        then: Callable[[], object] = lambda: None,
    ) -> None:
        """With no path, as for a bundled lesson, saving makes a copy."""

        def load() -> None:
            self._saved, self._path = lesson, path
            self._load(lesson, index, _FIRST_HINT)
            self.show()
            self.raise_()
            self.activateWindow()
            then()

        self._once_safe(load)

    def _load(self, lesson: Lesson, index: int, hint: str) -> None:
        self.title.setText(lesson.title)
        self.summary.setText(lesson.summary)
        self.summary.setCursorPosition(0)
        self._arrange(lesson, index)
        self.status.setPlainText(hint)

    def reject(self) -> None:
        self._once_safe(super().reject)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.Close or not self.unsaved:
            return False
        event.ignore()
        self._once_safe(self._window.close)
        return True

    def _once_safe(self, then: Callable[[], object]) -> None:
        """Does something that would lose the draft, after asking if it is not saved."""
        if not self.unsaved:
            then()
            return

        def discard() -> None:
            self.draft = self._saved
            self._safekeeping.forget()
            then()

        answers: dict[str, Answer] = {
            "Save": lambda: self._save(partial(self._once_safe, then)),
            "Discard": discard,
        }
        self.show()
        ask(self, f"Save “{self.draft.title}”?", "It has changes that are in no file.", answers)

    def _arrange(self, draft: Lesson, index: int) -> None:
        self.draft = draft
        self.steps.clear()
        self.steps.addItems([_listed(row, step) for row, step in enumerate(draft.steps)])
        self.steps.setCurrentRow(min(index, len(draft.steps) - 1))
        self._show_step()

    def _show_step(self) -> None:
        row, steps = self.steps.currentRow(), self.draft.steps
        chosen = 0 <= row < len(steps)
        self.form.setEnabled(chosen)
        self.form.show_step(steps[row] if chosen else self._fresh_step())
        for text in ("Delete", "Insert a number…", "Check", "Play from here", "Save", "Save as…"):
            self.buttons[text].setEnabled(chosen)
        self.buttons["Up"].setEnabled(row > 0)
        self.buttons["Down"].setEnabled(0 <= row < len(steps) - 1)
        self.buttons["Add this scene as a step"].setEnabled(len(steps) < MOST_STEPS)
        self._follow_draft()

    def _follow_draft(self) -> None:
        name = self._path.name if self._path else "New lesson"
        self.setWindowTitle(f"{name}{' (not saved)' if self.unsaved else ''} — Lesson editor")
        if self.unsaved:
            self._safekeeping.keep(self.draft)
        else:
            self._safekeeping.forget()

    def _fresh_step(self) -> Step:
        return drafting.new_step(self.draft, self._window.controller.scene)

    def _take_heading(self) -> None:
        self.draft = replace(self.draft, title=self.title.text(), summary=self.summary.text())
        self._follow_draft()

    def _take_step(self) -> None:
        row = self.steps.currentRow()
        step = self.form.applied_to(self.draft.steps[row])
        self.draft = drafting.with_step(self.draft, row, step)
        self.steps.item(row).setText(_listed(row, step))
        self._follow_draft()

    def _add(self) -> None:
        row, steps = self.steps.currentRow() + 1, self.draft.steps
        self._arrange(self.draft.with_steps(*steps[:row], self._fresh_step(), *steps[row:]), row)
        self.form.setCurrentIndex(0)
        self.form.title.setFocus()
        self.form.title.selectAll()

    def _move(self, by: int) -> None:
        row, steps = self.steps.currentRow(), list(self.draft.steps)
        steps.insert(row + by, steps.pop(row))
        self._arrange(self.draft.with_steps(*steps), row + by)

    def _delete(self) -> None:
        row, steps = self.steps.currentRow(), self.draft.steps
        delete = partial(self._arrange, self.draft.with_steps(*steps[:row], *steps[row + 1 :]), row)
        if any(text for text, _ in steps[row].texts().values()):
            answers: dict[str, Answer] = {"Keep it": lambda: None, "Delete it": delete}
            ask(self, f"Delete “{steps[row].title}”?", "Its text will go with it.", answers)
        else:
            delete()

    def _show_scene(self, moment: str) -> None:
        step = self.draft.steps[self.steps.currentRow()]
        self._files.documents.take(step.start if moment == "start" else step.end)

    def _take_scene(self, moment: str) -> None:
        row, scene = self.steps.currentRow(), self._window.controller.scene
        restage = drafting.starting_at if moment == "start" else drafting.ending_at
        step = restage(self.draft.steps[row], scene)
        self._arrange(drafting.with_step(self.draft, row, step), row)

    def _offer_numbers(self) -> None:
        below = self.buttons["Insert a number…"]
        self.numbers.popup(below.mapToGlobal(below.rect().bottomLeft()))

    def _list_numbers(self) -> None:
        """The names come from the window's own result, so nothing is run here."""
        self.numbers.clear()
        for stale in self.numbers.findChildren(QMenu):
            stale.deleteLater()
        frame, step = self._window.controller.frame, self.draft.steps[self.steps.currentRow()]
        if frame is None or not frame.finished or frame.scene.lab is not step.start.lab:
            show = self.numbers.addAction("Show this step's scene first")
            show.triggered.connect(lambda: self._show_scene("start"))
            return
        values = frame.scene.lab.numbers(frame.outcome, frame.scene.view).values
        shown = {name: brief(float(value)) for name, value in values.items()}
        for name, value in frame.scene.settings.values().items():
            shown[f"settings.{name}" if name in values else name] = str(value)
        for heading, suffix in (("As in this step", ""), ("Following the dials", "@now")):
            menu = self.numbers.addMenu(heading)
            for name, value in shown.items():
                action = menu.addAction(f"{name}\t{value}")
                action.triggered.connect(partial(self._insert, name + suffix))

    def _insert(self, quantity: str, _checked: bool = False) -> None:
        self.form.insert(quantity)

    def check(self) -> None:
        draft = self.draft

        def steps() -> Generator[work.Step, None, list[str]]:
            failures: list[str] = []
            for done, more in enumerate(failures_by_step(drafting.finished(draft))):
                failures += more
                yield work.Step((done + 1) / len(draft.steps))
            return failures

        def report(failures: list[str]) -> None:
            passed = f"Ran {count(len(draft.steps), 'step')}: every number and claim holds."
            self.status.setPlainText("\n".join(failures) or passed)

        self._run("Checking the lesson…", steps(), report)

    def _play(self) -> None:
        draft, row = self.draft, self.steps.currentRow()

        def steps() -> Generator[work.Step, None, Lesson]:
            yield work.Step(0)
            return drafting.finished(draft)

        self._run("Opening the lesson…", steps(), lambda lesson: self.play_wanted.emit(lesson, row))

    def _save(self, then: Callable[[], object] = lambda: None) -> None:
        if self._path:
            self._write(then, self._path)
        else:
            self._save_as(then)

    def _save_as(self, then: Callable[[], object] = lambda: None) -> None:
        stem = "-".join(re.findall(r"\w+", self.draft.title.lower())) or "lesson"
        name = self._path.name if self._path else stem + ENDING
        choose_to_save(self._window, "Lesson", name, partial(self._write, then))

    def _write(self, then: Callable[[], object], path: Path) -> None:
        draft = self.draft

        def steps() -> Generator[work.Step, None, None]:
            yield work.Step(0)
            write_lesson(draft, path)

        def written(_: None) -> None:
            self._saved, self._path = draft, path
            self._files.recent.add(path)
            self.status.setPlainText(f"Saved {path.name}.")
            self._follow_draft()
            then()

        self._run(f"Saving {path.name}…", steps(), written)

    def _run(
        self, what: str, steps: Generator[work.Step, None, T], then: Callable[[T], object]
    ) -> None:
        """A fault in the draft is reported here, beside the fields that can mend it."""

        def guarded() -> Generator[work.Step, None, Callable[[], object]]:
            try:
                return partial(then, (yield from steps))
            except InputError as error:
                return partial(self.status.setPlainText, str(error))

        self._files.jobs.start(what, guarded(), lambda ending: ending())


def _listed(row: int, step: Step) -> str:
    return f"{row + 1}.  {step.title}"
