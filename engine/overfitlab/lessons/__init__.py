"""Lessons: steps of text and scenes, whose numbers are computed and whose claims are checked."""

from overfitlab.lessons.lesson import Answer, Lesson, Step
from overfitlab.lessons.reading import bundled_lessons, find_lesson, parse_lesson, read_lesson
from overfitlab.lessons.verifying import verify
from overfitlab.lessons.writing import lesson_text, write_lesson

__all__ = [
    "Answer", "Lesson", "Step", "bundled_lessons", "find_lesson", "lesson_text", "parse_lesson",
    "read_lesson", "verify", "write_lesson",
]  # fmt: skip
