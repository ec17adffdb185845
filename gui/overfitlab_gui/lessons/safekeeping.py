"""The copy of an unsaved draft that outlives a crash."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from overfitlab.errors import InputError
from overfitlab.lessons import Lesson
from overfitlab.lessons.recovery import keep_draft, recover_draft
from overfitlab_gui.preferences import Preferences

_DELAY = 1000  # ms; typing must not wait for the disk at every letter


def draft_file(preferences: Preferences) -> Path:
    return preferences.folder / "lesson-draft.json"


class Safekeeping(QObject):
    failed = Signal(str)

    def __init__(self, parent: QObject, preferences: Preferences) -> None:
        super().__init__(parent)
        self._file = draft_file(preferences)
        self._draft: Lesson | None = None
        self._soon = QTimer(self, singleShot=True, interval=_DELAY)
        self._soon.timeout.connect(self._write)

    def recover(self) -> Lesson | None:
        try:
            return recover_draft(self._file) if self._file.is_file() else None
        except InputError as error:
            self.failed.emit(str(error))
            self.forget()
            return None

    def keep(self, draft: Lesson) -> None:
        self._draft = draft
        if not self._soon.isActive():
            self._soon.start()

    def forget(self) -> None:
        self._soon.stop()
        with suppress(OSError):
            self._file.unlink()

    def _write(self) -> None:
        assert self._draft is not None
        try:
            self._file.parent.mkdir(parents=True, exist_ok=True)
            keep_draft(self._draft, self._file)
        except (InputError, OSError):
            self.failed.emit("A spare copy of this draft could not be kept, so save it soon.")
