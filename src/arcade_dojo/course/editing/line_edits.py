"""Change some lines of a student's file, and leave every other byte of it as it is."""

import io
import tokenize
from collections import defaultdict

from arcade_dojo.course.errors import DojoError


def encoding_of(content: bytes) -> str:
    return tokenize.detect_encoding(io.BytesIO(content).readline)[0]


class LineEdits:
    """Which of the file's lines go, and what comes in before each. Lines count from 0."""

    def __init__(self) -> None:
        self.removed: set[int] = set()
        # By line: what follows on from the code above it, and then what leads into it.
        self.following: dict[int, list[str]] = defaultdict(list)
        self.leading: dict[int, list[str]] = defaultdict(list)

    def replace(self, start: int, end: int, lines: list[str]) -> None:
        self.removed.update(range(start, end))
        self.leading[start] += lines

    def apply(self, content: bytes, errors: str = "strict") -> bytes:
        """Every line that stays keeps its bytes: the encoding, a BOM and its own line ending."""
        encoding = encoding_of(content)
        lines = io.StringIO(content.decode(encoding), newline="").readlines()
        ending = "\r\n" if b"\r\n" in content else "\n"
        text = ""
        for n, line in enumerate([*lines, ""]):
            new = [*self.following[n], *self.leading[n]]
            if new and text and not text.endswith(("\n", "\r")):
                text += ending
            text += "".join(each + ending for each in new) + ("" if n in self.removed else line)
        try:
            return text.encode(encoding, errors)
        except UnicodeEncodeError as error:
            raise DojoError(
                f"exercise.py is saved in the encoding {encoding}, which cannot hold this draft. "
                "In your editor, choose Save As, then UTF-8."
            ) from error
