"""The best score. Trouble with its file may cost the record, but it never stops the game."""

import contextlib
from pathlib import Path

from arcade_dojo.course.errors import DojoError, NewerFormatError
from arcade_dojo.course.storage import read_record, write_record
from arcade_dojo.course.workspace import find_workspace, search_path

FILE_NAME = "orb_runner.json"
HIGHEST = 999_999  # all that the panel has room for


class BestScore:
    """With no path, it is forgotten when the program ends."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path
        self.score = self._stored()

    @classmethod
    def in_workspace(cls) -> "BestScore":
        try:
            workspace = find_workspace(search_path()[0])
        except (DojoError, OSError):
            return cls()
        return cls(workspace.private / FILE_NAME if workspace else None)

    def offer(self, score: int) -> bool:
        """Keep this score if it beats the best, and return whether it did."""
        self.score = max(self.score, self._stored())  # another window may have set a record
        if score <= self.score:
            return False
        self.score = min(score, HIGHEST)
        if self.path:
            with contextlib.suppress(OSError):
                write_record(self.path, {"best": self.score})
        return True

    def _stored(self) -> int:
        try:
            best = read_record(self.path).get("best") if self.path else 0
        except NewerFormatError:
            self.path = None  # leave it for the version that wrote it
            return 0
        except (DojoError, OSError, RecursionError):
            return 0
        return best if type(best) is int and 0 <= best <= HIGHEST else 0
