"""Small lessons for the tests."""

from overfitlab.lessons import parse_lesson

HEAD = 'format = "Overfit Lab lesson"\nversion = 1\ntitle = "Trial"\n'
CHEAP = 'scene = "bias-variance capacity=3 fits=20"\n'


def lesson_source(*steps):
    """Steps are called One, Two and Three. The first has a quick scene unless it names one."""
    first = steps[0] if "scene =" in steps[0] else CHEAP + steps[0]
    titled = zip(("One", "Two", "Three"), (first, *steps[1:]), strict=False)
    return HEAD + "".join(f'[[step]]\ntitle = "{title}"\n{body}\n' for title, body in titled)


def lesson_of(*steps):
    return parse_lesson(lesson_source(*steps))
