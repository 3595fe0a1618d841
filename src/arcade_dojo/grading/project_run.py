"""Grade a class's open projects: no checks, but films, changes and a rubric to fill in."""

import functools
import zipfile
from dataclasses import replace
from functools import partial

from arcade_dojo.course.storage import digest, whole_file, write_whole
from arcade_dojo.grading import films, replies
from arcade_dojo.grading.examiner import Examiner
from arcade_dojo.grading.graded import Graded
from arcade_dojo.grading.marking import Verdict
from arcade_dojo.grading.pages import render
from arcade_dojo.grading.project_view import Project
from arcade_dojo.grading.run import Grading
from arcade_dojo.grading.submission import Answer


class ProjectGrading(Grading):
    def run(self) -> Graded:
        try:
            graded = self._write_project_pages(self._write_marks([]))
            if self._plan.settings.clips and self._film_projects(graded):
                graded = self._write_project_pages(graded)
            return graded
        finally:
            if self._examiner:
                self._examiner.close()

    @functools.cached_property
    def _base(self) -> str:
        """The chapter whose projects these are."""
        return self._plan.course.chapter(self._plan.chapters[0].number).name

    def _counted_chapters(self) -> tuple[str, ...]:
        return (self._base,)

    def _verdict(self, answer: Answer) -> Verdict:
        return Project(self._plan.chapters[0], answer).result, ()

    def _answers(self, graded: Graded) -> dict[str, Answer]:
        name, submissions = graded.chapters[0].name, (mark.submission for mark in graded.marks)
        return {each.id: each.answers[name] for each in submissions if name in each.answers}

    def _key(self, answer: Answer) -> str:
        return self._cache.key(self._base, f"project {answer.digest}")

    def _film_projects(self, graded: Graded) -> bool:
        def film(key: str, answer: Answer, examiner: Examiner) -> None:
            chapter = self._plan.course.chapter(self._base)
            self._cache.keep_film(key, *films.film(examiner, chapter, answer.work, None))

        distinct = {self._key(answer): answer for answer in self._answers(graded).values()}
        jobs = [partial(film, *item) for item in distinct.items() if not self._cache.film(item[0])]
        self._do("Filming", jobs, len(distinct), set())
        return bool(jobs)

    def _write_project_pages(self, graded: Graded) -> Graded:
        chapter, answers = graded.chapters[0], self._answers(graded)
        projects = {id: Project(chapter, answer) for id, answer in answers.items()}
        filmed = {id: self._cache.film(self._key(answer)) for id, answer in answers.items()}
        with whole_file(self._out / "feedback.zip") as file, zipfile.ZipFile(file, "w") as archive:
            for mark in graded.marks:
                id = mark.submission.id
                values = {"mark": mark, "project": projects.get(id), "film": filmed.get(id)}
                page = render("project.html", **values).encode(errors="replace")
                write_whole(self._out / "feedback" / mark.page, page)
                as_text = partial(render, "project.txt", **values)
                archive.writestr(*replies.reply(mark, page, as_text), zipfile.ZIP_DEFLATED)
        index = render(
            "projects.html", graded=graded, projects=projects, films=filmed, keep=self._keep
        )
        write_whole(self._out / "index.html", index)
        return replace(graded, films={(chapter.name, id): f for id, f in filmed.items() if f})

    def _keep(self, picture: bytes) -> str:
        """A class's pictures are too many to put inside one page."""
        name = f"clips/{digest(picture)[:24]}.png"
        if not (self._out / name).exists():
            write_whole(self._out / name, picture)
        return name
