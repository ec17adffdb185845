"""What a user can say about a file, and the question asked when the file doesn't say enough."""

from collections.abc import Callable
from dataclasses import dataclass

from overfitlab.errors import InputError

# Called every few milliseconds with the share that is done. It may raise, to cancel the reading.
Progress = Callable[[float], None]

SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "spaces": " "}
DECIMAL_MARKS = {"point": ".", "comma": ","}


@dataclass(frozen=True)
class ReadOptions:
    """How to read a table. Whatever is None is worked out from the file."""

    sheet: str | None = None  # a name, or a position from 1
    separator: str | None = None  # one character; a space stands for any run of blanks
    decimal: str | None = None  # "." or ","
    header_row: int | None = None  # the line that names the columns, from 1; 0 when none does
    encoding: str | None = None
    day_first: bool | None = None


@dataclass(frozen=True)
class Answer:
    label: str  # what the value would then mean
    flag: str  # how the command line says so
    decimal: str | None = None
    day_first: bool | None = None


class Ambiguous(InputError):
    """A value has two readings, and nothing else in the file tells which is meant."""

    def __init__(self, question: str, first: Answer, second: Answer) -> None:
        super().__init__(
            f"{question} Add {first.flag} for {first.label}, or {second.flag} for {second.label}."
        )
        self.question = question
        self.answers = first, second
