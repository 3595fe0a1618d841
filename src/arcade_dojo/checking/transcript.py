"""Catch what a student's code prints, keeping only its start and its end."""

import io

KEPT = 400  # characters, at each end
MAX_OUTPUT = 10_000_000  # characters in one check


class Flood(BaseException):
    """Not an Exception, so that a student's `except Exception` does not swallow it."""


class Transcript(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self) -> None:
        self._total = 0
        self.forget()

    def forget(self) -> None:
        """Drop what has been printed so far, which belongs to an earlier call."""
        self._head, self._tail, self._length = "", "", 0

    def write(self, text: str) -> int:
        room = KEPT - len(self._head)
        self._head += text[:room]
        self._tail = (self._tail + text[room:][-KEPT:])[-KEPT:]
        self._length += len(text)
        self._total += len(text)
        if self._total > MAX_OUTPUT:
            raise Flood
        return len(text)

    @property
    def buffer(self) -> io.BytesIO:
        """Bytes written past the text layer are let go."""
        return io.BytesIO()

    @property
    def text(self) -> str:
        missing = self._length - len(self._head) - len(self._tail)
        gap = f"\n… {missing:,} more characters …\n" if missing else ""
        return (self._head + gap + self._tail).strip("\n")
