"""A chapter as its notebook sees it: the demo, the tasks, their checks and the playable game."""

import functools
import importlib
import time
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from types import ModuleType
from typing import Any, NoReturn

from IPython.display import display
from PIL import Image

from arcade_dojo.book.cards import card_for
from arcade_dojo.book.notebook.game_widget import Player
from arcade_dojo.book.notebook.outputs import (
    as_text,
    publishing,
    rubric_table,
    show_again,
    show_errors,
    show_html,
    show_notice,
    show_png,
    show_widget,
    stop_quietly,
    task_card,
)
from arcade_dojo.book.notebook.slow_results import SlowResults
from arcade_dojo.book.stored import Recordings
from arcade_dojo.checking.advice.general_mistakes import NEVER_FINISHED
from arcade_dojo.checking.program import Program
from arcade_dojo.checking.report import ChapterResult
from arcade_dojo.course.chapter import Chapter, Script, Task
from arcade_dojo.course.editing.saves import UndoneSave, mark_as_told
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.starters import reference, starter, with_answers
from arcade_dojo.course.work import Work, gather
from arcade_dojo.course.workspace import Workspace
from arcade_dojo.stage import clips
from arcade_dojo.workers.checker import Checker, playable
from arcade_dojo.workers.suspects import SuspectSearch
from arcade_dojo.workers.worker import WorkerStopped


class Lesson:
    def __init__(self, workspace: Workspace, chapter: Chapter, checker: Checker) -> None:
        self.workspace, self.chapter, self.checker = workspace, chapter, checker
        self._course = workspace.course
        self._recordings = Recordings(workspace.course, chapter)
        self._slow_checks = SlowResults[ChapterResult]()
        self._stuck_films = SlowResults[WorkerStopped]()
        self._filmed: Callable[[str, Script], bytes] = functools.lru_cache(16)(
            lambda source, script: checker.record(chapter, source.encode(), script)
        )

    @functools.cached_property
    def reference(self) -> ModuleType:
        """The reference solution, for figures and labs to run."""
        if not self.chapter.has_solution:
            return _left_out("the finished game")
        return Program(reference(self.chapter), "reference").load()

    @functools.cached_property
    def figures(self) -> ModuleType:
        """The chapter's `figures` package."""
        if self._course.is_release:
            return _left_out("the code of the figures")
        return importlib.import_module(f"arcade_dojo.chapters.{self.chapter.name}.figures")

    def film(self, script: Script, answers: Mapping[str, str] | None = None) -> list[Image.Image]:
        """Return frames of the reference game, with any `answers` in place of those tasks' own."""
        with stop_quietly():
            png = self._filmed(with_answers(self.chapter, answers or {}), script)
            return clips.decode(png, script.fps)

    def demo(self, alt: str, **changes: Any) -> None:
        """Show the finished game. `changes` are fields of the chapter's `[demo]` script."""
        script = replace(self.chapter.demo, **changes)
        with show_errors():
            if self._course.is_release:
                show_again(self._recordings.picture(alt))
                return
            left, _, right, _ = script.crop or (0, 0, 640, 480)
            show_png(self._filmed(reference(self.chapter), script), alt, right - left)

    def recorded(self, name: str) -> None:
        """In a release, show what a cell that needs the solution once showed."""
        with show_errors():
            for output in self._recordings.outputs(name):
                show_again(output)

    def task(self, name: str) -> None:
        """Show what there is to write, with its hints and any solution folded away."""
        card = card_for(self.chapter, self.chapter.task(name))
        display(task_card(card, live=not publishing()), raw=True)

    def rubric(self, name: str) -> None:
        """Show how one of the chapter's open projects is marked."""
        display(rubric_table(self.chapter, name, live=not publishing()), raw=True)

    def check(self, name: str, alt: str) -> None:
        """Check `exercise.py` as it is now, and show its picture beside the target's.

        `alt` says what finishing the task changes. The published book shows that change.
        """
        task = self.chapter.task(name)
        if publishing():
            self._show_before_and_after(task, alt)
            return
        with show_errors():
            work = gather(self.workspace, self.chapter)
            result = self._slow_checks.take(work, task) or self._check_now(work, task)
            notes = [
                note
                for note in result.notes
                if not isinstance(note, UndoneSave) or note.task_id == task.id
            ]
            self.show_verdict(task, replace(result, notes=tuple(notes)))
            mark_as_told(self.workspace, self.chapter, notes)
            if sentences := self.find_suspect(task, result, work):
                show_notice(*sentences)
            self.show_beside_target(task, result, work, alt)

    def play(self, *, solution: bool = False) -> None:
        """Play `exercise.py` here, with the keyboard."""
        if publishing():
            show_html("play", f"dojo play {self.chapter.number}", chapter=self.chapter)
        elif solution:
            with show_errors():
                finished = Work.of(self.chapter, reference(self.chapter).encode())
                show_widget(Player(self.checker, self.chapter, lambda: finished), "game")
        else:
            mine = functools.partial(playable, self.workspace, self.chapter)
            show_widget(Player(self.checker, self.chapter, mine), "game")

    def show_verdict(self, task: Task, result: ChapterResult, *, draft: bool = False) -> None:
        verdict = result.tasks[task.number - 1]
        plain = "\n".join([f"Task {task.number}: {verdict.status}", *verdict.messages])
        show_html("verdict", plain, task=verdict, result=result, draft=draft)

    def find_suspect(self, task: Task, result: ChapterResult, work: Work) -> list[str]:
        """The sentence that points to a line, if one small edit of it passes this task."""
        searched = SuspectSearch(self.checker, self.chapter, work).run(result, [task.id])
        return [each.suspect.sentence for each in searched.tasks if each.suspect]

    def show_beside_target(self, task: Task, result: ChapterResult, work: Work, alt: str) -> None:
        """Raises WorkerStopped if the game breaks, unless the verdict has just said where."""
        if result.error:
            return
        if stuck := [each.number for each in result.tasks if each.mistake == NEVER_FINISHED]:
            show_notice(f"There is no picture yet, because task {stuck[0]} did not finish in time.")
            return
        if self._stuck_films.take(work, task):
            show_notice(
                "There is no picture, because your game did not finish in time in another cell. "
                "To try it here, run this cell again."
            )
            return
        game = playable(self.workspace, self.chapter, work)
        try:
            pair = {"Yours": self.checker.record(self.chapter, game, task.picture)}
        except WorkerStopped as stopped:
            verdict, why = result.tasks[task.number - 1], stopped.explanation
            if why.mistake == NEVER_FINISHED:
                self._stuck_films.keep(work, task, stopped)
            if not why.line or (verdict.file, verdict.line) != (why.file, why.line):
                raise
            show_notice("There is no picture yet, because the same line stops the game.")
            return
        if self.chapter.has_solution:
            # The target has the same other tasks done, so that the two differ in this one alone.
            pair["Target"] = self._picture(task, {task.id, *task.needs, *result.ids("passed")})
        elif target := self._course.targets.film(self.chapter, task):
            pair["Target"] = target
        title = "Your game, beside the target." if "Target" in pair else "Your game."
        self._show_pair(pair, task, f"{title} {alt}", self.chapter.flickers)

    def _check_now(self, work: Work, task: Task) -> ChapterResult:
        self.checker.checks(self.chapter)  # which waits for the checker to start
        began = time.monotonic()
        result = self.checker.check_workspace(self.workspace, self.chapter)
        if time.monotonic() - began >= self.checker.timeout:
            self._slow_checks.keep(work, task, result)
        return result

    def _picture(self, task: Task, solved: Collection[str]) -> bytes:
        return self._filmed(starter(self.chapter, solved), task.picture)

    def _show_before_and_after(self, task: Task, alt: str) -> None:
        earlier = [each.id for each in self.chapter.tasks[: task.number - 1]]
        pair = {
            f"Before task {task.number}": self._picture(task, earlier),
            "After": self._picture(task, [*earlier, task.id]),
        }
        self._show_pair(pair, task, alt, may_flash=False)

    def _show_pair(self, pair: dict[str, bytes], task: Task, alt: str, may_flash: bool) -> None:
        films = {label: clips.decode(png, task.picture.fps) for label, png in pair.items()}
        count = max(map(len, films.values()))
        frames = [
            clips.side_by_side(
                {label: film[min(n, len(film) - 1)] for label, film in films.items()}
            )
            for n in range(count)
        ]
        png = clips.encode(frames, task.picture.fps)
        if may_flash and count > 1:
            show_html("folded_clip", alt, png=as_text(png), alt=alt)
        else:
            show_png(png, alt, frames[0].width)


def _left_out(what: str) -> ModuleType:
    """A module that a notebook's first cell can name, and that explains itself if it is used."""

    def explain(name: str) -> NoReturn:
        if name.startswith("_"):  # IPython looks for such names in everything
            raise AttributeError(name)
        raise DojoError(f"Your copy of the course leaves out {what}, so `{name}` is not here.")

    module = ModuleType(what)
    vars(module)["__getattr__"] = explain
    return module
