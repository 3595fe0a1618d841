"""Remember finished work by what went into it, so that a run resumes and a change is regraded."""

import contextlib
import functools
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from arcade_dojo.checking.report import ChapterResult
from arcade_dojo.course.edition import Course
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.formats import Format
from arcade_dojo.course.storage import digest, write_whole
from arcade_dojo.grading.examine.examiner import Examined, ingredients
from arcade_dojo.grading.marks.class_marks import Film

FORMAT = Format()


class Cache:
    def __init__(self, out: Path, course: Course, settings: str) -> None:
        """`settings` is all else that a verdict depends on, such as the seed."""
        self._out, self._course, self._settings = out, course, settings
        self._ingredients = functools.cache(self._digest_ingredients)

    def key(self, chapter: str, work: str) -> str:
        """`work` is a digest of the student's files."""
        return digest(f"{self._ingredients(chapter)} {self._settings} {work}".encode())[:24]

    def verdict(self, key: str) -> Examined | None:
        with contextlib.suppress(DojoError, KeyError, TypeError):  # absent or damaged: grade again
            record = FORMAT.read(self._out / ".cache" / f"{key}.json")
            result = ChapterResult.from_json(record["result"])
            return Examined(result, tuple(record["flags"]), True, tuple(record["hidden"]))
        return None

    def keep_verdict(self, key: str, examined: Examined) -> None:
        """One that the machine may have spoilt is not kept, so the next run tries again."""
        if examined.settled:
            record = {"result": asdict(examined.result), "flags": examined.flags}
            record["hidden"] = examined.hidden
            FORMAT.write(self._out / ".cache" / f"{key}.json", record)

    def warnings(self, chapters: Sequence[str], fresh: Sequence[str]) -> list[str]:
        """The examiner's, which still hold on a run that needs no examiner."""
        key = digest(" ".join(self.key(name, "") for name in chapters).encode())[:24]
        path = self._out / ".cache" / f"{key}.txt"
        if fresh:
            write_whole(path, "\n".join(fresh))
        return path.read_text(encoding="utf-8").splitlines() if path.exists() else []

    def film(self, key: str) -> Film | None:
        clip, note = self._out / "clips" / f"{key}.png", self._out / ".cache" / f"{key}.txt"
        problem = note.read_text(encoding="utf-8") if note.exists() else ""
        return Film(clip if clip.exists() else None, problem) if problem or clip.exists() else None

    def keep_film(self, key: str, png: bytes, problem: str) -> None:
        if problem:
            write_whole(self._out / ".cache" / f"{key}.txt", problem)
        if png:
            write_whole(self._out / "clips" / f"{key}.png", png)

    def _digest_ingredients(self, chapter: str) -> str:
        return digest(repr(ingredients(self._course, self._course.chapter(chapter))).encode())
