"""An open project is marked as a chapter is: its rubric's rows are tasks that a person scores."""

import json
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from arcade_dojo.checking.report import ChapterResult, TaskResult
from arcade_dojo.course.chapter import Chapter, Task, number_of
from arcade_dojo.course.edition import Course
from arcade_dojo.course.rubrics import OpenProject, with_own_game
from arcade_dojo.handins.submission import Answer
from arcade_dojo.projects.hand_in import MANIFEST, project_name

BESIDE = "project/"  # an answer's keys for all that came with the game
ATTACHED = "attached/"  # below that, the files that were handed in outside the game's folder


def chapter_named(course: Course, name: str) -> Chapter:
    """The chapter, or the one that stands for a chapter's open projects."""
    chapter = next((each for each in course.chapters if project_name(each) == name), None)
    if chapter is None:
        return course.chapter(name)
    projects = with_own_game(chapter.projects)
    rows = [(each, row) for each in projects for row in each.rubric]
    tasks = (
        # A student does one, and all are worth the same, so the first gives the maximum.
        Task(
            each.column(row),
            n,
            row.text,
            each.column(row),
            row.points,
            "",
            (),
            chapter.demo,
            optional=each != projects[0],
        )
        for n, (each, row) in enumerate(rows, start=1)
    )
    folder = chapter.folder.with_name(name)
    return replace(chapter, folder=folder, tasks=tuple(tasks), projects=projects)


def is_project(name: str) -> bool:
    return name[4:] == "_project"


def title_of(name: str) -> str:
    return "the open project" if is_project(name) else f"chapter {number_of(name)}"


def record_of(answer: Answer) -> dict[str, Any]:
    """Its dojo-project.json."""
    return dict(json.loads(answer.store.read(answer.keys[BESIDE + MANIFEST])))


def rubric_of(
    chapter: Chapter, answer: Answer | None, typed: Collection[tuple[str, str]] = ()
) -> OpenProject:
    """The project that the student named. If they named none of the chapter's, the instructor can.

    `typed` has the chapter and the column of each row for which the instructor gave points.
    """
    own, *others = chapter.projects
    named = record_of(answer)["project"] if answer else own.id
    scored = [
        each
        for each in chapter.projects
        if any((chapter.name, each.column(row)) in typed for row in each.rubric)
    ]
    unnamed = scored[0] if len(scored) == 1 else own
    return next((each for each in others if each.id == named), unnamed)


def result_of(
    chapter: Chapter, answer: Answer | None, typed: Collection[tuple[str, str]] = ()
) -> ChapterResult:
    """The rubric's rows, none of them marked. Even if no game was found, only a person says 0."""
    project = rubric_of(chapter, answer, typed)
    rows = (
        TaskResult(project.column(row), n, row.text, False, "not_checked", 0, row.points)
        for n, row in enumerate(project.rubric, start=1)
    )
    return ChapterResult(chapter.name, tuple(rows))
