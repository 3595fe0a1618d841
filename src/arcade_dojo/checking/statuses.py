"""The sign and the word for each status of a task, wherever it is shown."""

from typing import NamedTuple

from arcade_dojo.checking.report import Status


class Shown(NamedTuple):
    sign: str
    word: str
    style: str  # in a terminal

    @property
    def label(self) -> str:
        return f"{self.sign} {self.word}" if self.sign in "✓✗" else self.word


STATUSES: dict[Status, Shown] = {
    "passed": Shown("✓", "Passed", "green"),
    "failed": Shown("✗", "Not yet", "red"),
    "blocked": Shown("·", "Waiting", "dim"),
    "todo": Shown("·", "Not started", ""),
    "not_checked": Shown("?", "Not checked", "yellow"),
}
