"""One student's project, as the pages show it."""

import difflib
from dataclasses import dataclass

from arcade_dojo.checking.report import ChapterResult
from arcade_dojo.course.chapter import Chapter
from arcade_dojo.course.work import MAX_FILES
from arcade_dojo.grading.projects import BESIDE, record_of, result_of, rubric_of
from arcade_dojo.grading.submission import Answer
from arcade_dojo.projects.hand_in import CLIP, PARAGRAPH

MAX_PARAGRAPH = 10_000  # characters shown
MAX_DIFF_LINES = 2000  # of a file. Comparing takes the square of that


@dataclass(frozen=True)
class Change:
    file: str
    kind: str  # new, changed or removed
    lines: list[str]  # of a unified diff
    picture: bytes = b""


class Project:
    def __init__(self, chapter: Chapter, answer: Answer) -> None:
        self._answer, self._game = answer, f"chapters/{answer.chapter}/"
        self._record, self.chosen = record_of(answer), rubric_of(chapter, answer)
        self.result: ChapterResult = result_of(chapter, answer)

    @property
    def paragraph(self) -> str:
        return self._read(BESIDE + PARAGRAPH).decode(errors="replace")[:MAX_PARAGRAPH]

    @property
    def has_own_clip(self) -> bool:
        return bool(self._record.get("own_clip"))

    @property
    def clip(self) -> bytes:
        return _picture(self._read(BESIDE + CLIP))

    @property
    def changes(self) -> list[Change]:
        listed = self._record.get("changes")
        kinds = list(listed.items())[:MAX_FILES] if isinstance(listed, dict) else []
        return [self._change(str(name), str(kind)[:9]) for name, kind in kinds]

    def _change(self, name: str, kind: str) -> Change:
        old, new = self._read(f"{BESIDE}before/{name}"), self._read(self._game + name)
        if not name.endswith(".py"):
            return Change(name[:200], kind, [], _picture(new))
        sides = [each.decode(errors="replace").splitlines() for each in (old, new)]
        if max(map(len, sides)) > MAX_DIFF_LINES:
            return Change(
                name[:200], kind, [f"@@ Over {MAX_DIFF_LINES:,} lines: read it in the zip."]
            )
        lines = list(difflib.unified_diff(sides[0], sides[1], lineterm=""))[2:]
        return Change(name[:200], kind, [line[:500] for line in lines])

    def _read(self, name: str) -> bytes:
        keys = self._answer.keys
        return self._answer.store.read(keys[name]) if name in keys else b""


def _picture(content: bytes) -> bytes:
    return content if content.startswith((b"\x89PNG", b"GIF8", b"\xff\xd8\xff")) else b""
