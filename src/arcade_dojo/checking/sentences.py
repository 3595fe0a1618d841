"""Sentences that know which lines of code they mention, so that a notebook can renumber them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

EXERCISE = "exercise.py"

# How a line is mentioned: inside a sentence, at its start, or in front of the quoted code.
FORMS = {"inside": "line {number}", "start": "Line {number}", "heading": "{file}, line {number}"}

Mention = tuple[int, int, int, str, str]  # which message, where in it, and the Line's fields


@dataclass(frozen=True)
class Line:
    number: int
    form: str = "inside"
    file: str = EXERCISE

    def __str__(self) -> str:
        return FORMS[self.form].format(number=self.number, file=self.file)


class Sentence(str):
    """Ordinary text that keeps its parts. It is made of strings, Lines and other Sentences."""

    parts: tuple[str | Line, ...]

    def __new__(cls, *parts: str | Line) -> "Sentence":
        sentence = super().__new__(cls, "".join(map(str, parts)))
        sentence.parts = tuple(each for part in parts for each in _parts(part))
        return sentence


def joined(texts: Iterable[str]) -> Sentence:
    """One under another, without the empty ones."""
    return Sentence(*[part for text in texts if text for part in ("\n", text)][1:])


def reworded(message: str, word: Callable[[Line], str]) -> str:
    """Return the message with other words for each line that it mentions."""
    return "".join(word(part) if isinstance(part, Line) else part for part in _parts(message))


def mentions_in(messages: Sequence[str]) -> tuple[Mention, ...]:
    """What JSON would lose of these messages. `with_mentions` puts it back."""
    found = []
    for index, message in enumerate(messages):
        start = 0
        for part in _parts(message):
            if isinstance(part, Line):
                found.append((index, start, part.number, part.form, part.file))
            start += len(str(part))
    return tuple(found)


def with_mentions(messages: Sequence[str], mentions: Any) -> tuple[str, ...]:
    """The mentions come from a worker, so one counts only if it leaves the text as it is."""
    parts: list[list[str | Line]] = [[message] for message in messages]
    for index, start, number, form, file in reversed(mentions[:20]):
        if index in range(len(parts)):
            line, text = Line(int(number), form, str(file)), str(parts[index][0])
            if start >= 0 and text.startswith(str(line), start):
                parts[index][:1] = [text[:start], line, text[start + len(str(line)) :]]
    return tuple(Sentence(*each) for each in parts)


def _parts(text: str | Line) -> tuple[str | Line, ...]:
    return text.parts if isinstance(text, Sentence) else (text,)
