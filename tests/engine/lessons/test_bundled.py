"""The lessons that ship, and the one in the manual, say only what is so."""

import re
from pathlib import Path

import pytest

from overfitlab.lessons import find_lesson, lesson_text, parse_lesson, verify
from overfitlab.lessons.reading import bundled_ids


@pytest.mark.parametrize("lesson_id", bundled_ids())
def test_every_claim_and_number_of_a_bundled_lesson_holds(lesson_id):
    assert verify(find_lesson(lesson_id)) == []


@pytest.mark.parametrize("lesson_id", bundled_ids())
def test_a_copy_of_a_bundled_lesson_reopens_equal(lesson_id):
    lesson = find_lesson(lesson_id)
    assert parse_lesson(lesson_text(lesson)).steps == lesson.steps


def test_the_example_in_the_manual_loads_and_holds():
    page = (Path(__file__).parents[3] / "docs" / "lessons.md").read_text(encoding="utf-8")
    (example,) = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)
    lesson = parse_lesson(example)
    assert [step.id for step in lesson.steps] == ["few", "step-2", "bias-variance-noise"]
    assert verify(lesson) == []
