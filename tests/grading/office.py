"""Run the grader in this process, with a stand-in for the checks, to test what is round them."""

import functools
import json
import random
from types import SimpleNamespace

from arcade_dojo.checking.report import ChapterResult, TaskResult
from arcade_dojo.course.source import decode, parse
from arcade_dojo.course.starters import starter, untouched_tasks
from arcade_dojo.course.zips.writing import zipped
from arcade_dojo.grading import assignment, plan, run
from arcade_dojo.grading.assignment import Settings
from arcade_dojo.grading.examine.examiner import Examined
from arcade_dojo.grading.marks_folder import open_marks_folder
from arcade_dojo.grading.reports import pages
from arcade_dojo.grading.similarity import likeness
from arcade_dojo.handins.downloads import choose_answer
from tests.kit import COURSE, FIRST

SECOND = COURSE.chapters[1]


def solving(*tasks, chapter=FIRST):
    return starter(chapter, tasks or [task.id for task in chapter.tasks]).encode()


# In chapter 1, frame_rect and walk are worth 15 each.
FULL, THIRTY, FIFTEEN = solving(), solving("frame_rect", "walk"), solving("frame_rect")

parsed = functools.lru_cache(maxsize=8)(parse)  # these few files are read again and again


class LenientExaminer:
    """Passes every task that was attempted."""

    no_opengl, warnings = "", ()

    def __init__(self, *arguments, **options):
        self.examined, self.filmed, self.settled = [], [], True

    def examine(self, chapter, work):
        self.examined.append(work)
        untouched = untouched_tasks(chapter, parsed(decode(work.content)))
        verdicts = (
            (task, *(("todo", 0) if task.id in untouched else ("passed", task.points)))
            for task in chapter.tasks
        )
        tasks = (
            TaskResult(task.id, task.number, task.title, task.optional, status, score, task.points)
            for task, status, score in verdicts
        )
        return Examined(ChapterResult(chapter.name, tuple(tasks)), (), self.settled)

    def film(self, chapter, work, script, **options):
        self.filmed.append(work)
        return b"\x89PNG"

    def close(self):
        pass


class Office:
    """An instructor's folder. Pages and likenesses have tests of their own, and are left out."""

    def __init__(self, folder, monkeypatch):
        self.folder, self.out, self.examiner = folder, folder / "marks", LenientExaminer()
        monkeypatch.setattr(plan, "Examiner", lambda *arguments, **options: self.examiner)
        # A marks folder's secret seed decides its quiz, and a test must not depend on luck.
        dice = SimpleNamespace(randbits=random.Random(0).getrandbits)
        monkeypatch.setattr(plan, "secrets", dice)
        monkeypatch.setattr(choose_answer, "parse", parsed)
        monkeypatch.setattr(assignment, "installed_course", lambda: COURSE)
        monkeypatch.setattr(pages.Report, "write", lambda report: None)
        monkeypatch.setattr(likeness, "find_in", lambda graded: [])
        monkeypatch.setattr(
            "arcade_dojo.grading.examine.cache.ingredients", lambda course, c: c.tasks
        )

    def file(self, name, content):
        if isinstance(content, dict):
            content = zipped(content.items())
        (self.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return self.folder / name

    def override(self, text):
        self.file(self.out / "overrides.csv", text)

    def grade(self, source=None, **options):
        """Return each student's score. `source` is a path, or the files of class.zip."""
        source = self.file("class.zip", source) if isinstance(source, dict) else source
        settings = Settings(source, self.out, **{"clips": False} | options)
        with open_marks_folder(self.out) as folder:
            planned = plan.Plan(settings, folder, lambda: COURSE)
            self.graded = run.Grading(planned, lambda *progress: None).run()
        return {student["id"]: student["score"] for student in self.results["students"]}

    @property
    def results(self):
        return json.loads((self.out / "results.json").read_bytes())

    @property
    def flags(self):
        return {s["id"]: " ".join(s["flags"]) for s in self.results["students"] if s["flags"]}

    @property
    def warnings(self):
        return " ".join(self.results["warnings"])

    def text(self, name):
        return (self.out / name).read_text(encoding="utf-8-sig")

    def snapshot(self):
        files = (path for path in self.out.rglob("*") if path.is_file() and path.name[0] != ".")
        return {path: path.read_bytes() for path in files if ".cache" not in path.parts}
