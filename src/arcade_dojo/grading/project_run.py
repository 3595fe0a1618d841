"""Grade a class's open projects: no checks, but films, changes and a rubric to fill in."""

import functools
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from urllib.parse import quote

from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.storage import digest, write_whole
from arcade_dojo.grading.examine import films
from arcade_dojo.grading.examine.examiner import Examiner
from arcade_dojo.grading.marks.class_marks import Graded
from arcade_dojo.grading.marks.mark import Mark
from arcade_dojo.grading.reports import project_player
from arcade_dojo.grading.reports.pages import render, write_feedback
from arcade_dojo.grading.reports.project_view import Project, is_safe_to_open
from arcade_dojo.grading.run import Grading
from arcade_dojo.handins.projects import rubric_of
from arcade_dojo.handins.submission import Answer

HANDED_IN = "handed-in"  # the folder of the games and documents that the report links to
CANNOT_PLAY = (
    "The report cannot play the games yet, which changes no mark. To add its Play buttons, solve "
    "this problem and run `dojo grade` again with the same `--out`:"
)


class ProjectGrading(Grading):
    def _grade(self) -> Graded:
        # The marks and the report come first, since the rest is slow and may be cut short.
        graded = self._write_project_pages(self._write_marks([]), can_play=False)
        problems = self._write_player(graded)
        graded = replace(graded, warnings=[*graded.warnings, *problems])
        if self._plan.settings.clips:
            self._film_projects(graded)
        return self._write_project_pages(graded, can_play=not problems)

    @functools.cached_property
    def _base(self) -> str:
        """The chapter whose projects these are."""
        return self._plan.course.chapter(self._plan.chapters[0].number).name

    def _counted_chapters(self) -> tuple[str, ...]:
        return (self._base,)

    def _answers(self, graded: Graded) -> dict[str, Answer]:
        name, submissions = graded.chapters[0].name, (mark.submission for mark in graded.marks)
        return {each.id: each.answers[name] for each in submissions if name in each.answers}

    def _key(self, answer: Answer) -> str:
        return self._cache.key(self._base, f"project {answer.digest}")

    def _write_player(self, graded: Graded) -> list[str]:
        """Return a warning if the report cannot play the games."""
        answers = self._answers(graded).values()
        try:
            if answers:
                project_player.write(self._plan.folder.out, answers, self._show_step)
        except DojoError as error:
            return [f"{CANNOT_PLAY} {error}"]
        return []

    def _film_projects(self, graded: Graded) -> None:
        def film(key: str, answer: Answer, examiner: Examiner) -> None:
            chapter = self._plan.course.chapter(self._base)
            self._cache.keep_film(key, *films.film_project(examiner, chapter, Project(answer).work))

        distinct = {self._key(answer): answer for answer in self._answers(graded).values()}
        jobs = [partial(film, *item) for item in distinct.items() if not self._cache.film(item[0])]
        self._do("Filming", jobs, len(distinct), set())

    def _write_project_pages(self, graded: Graded, *, can_play: bool) -> Graded:
        chapter, answers = graded.chapters[0], self._answers(graded)
        filmed = {id: self._cache.film(self._key(answer)) for id, answer in answers.items()}

        def about(mark: Mark) -> dict[str, object]:
            answer = answers.get(mark.submission.id)
            return {
                "mark": mark,
                "title": rubric_of(chapter, answer, mark.override.tasks).title,
                "project": answer and Project(answer),
                "film": filmed.get(mark.submission.id),
            }

        out = self._plan.folder.out
        write_feedback(out, graded.marks, "project", about)
        index = render(
            "projects.html",
            graded=graded,
            students=[about(mark) for mark in graded.marks],
            keep=self._keep_picture,
            links={id: self._links(answer) for id, answer in answers.items()},
            plays={id: project_player.address(each) for id, each in answers.items() if can_play},
        )
        out.write("index.html", index)
        return replace(graded, films={(chapter.name, id): f for id, f in filmed.items() if f})

    def _keep_picture(self, picture: bytes) -> str:
        """A class's pictures are too many to put inside one page."""
        return self._keep(f"clips/{digest(picture)[:24]}.png", lambda: picture)

    def _links(self, answer: Answer) -> dict[str, str]:
        """The address of each document by its name, and under "" that of the whole project."""
        project = Project(answer)
        links = {"": self._keep(f"{HANDED_IN}/{answer.digest[:12]}-game.zip", project.as_zip)}
        for name, key in project.documents.items():
            if is_safe_to_open(name):
                plain = re.sub(r"[^\w.-]", "_", name.rpartition("/")[2])[-60:]
                read = partial(answer.store.read, key)
                links[name] = self._keep(f"{HANDED_IN}/{key[:12]}-{plain}", read)
        return links

    def _keep(self, name: str, content: Callable[[], bytes]) -> str:
        """Write a file whose name tells its content, and return its address."""
        if not (self._out / name).exists():
            write_whole(self._out / name, content())
        return quote(name)
