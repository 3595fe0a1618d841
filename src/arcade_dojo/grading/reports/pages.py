"""Write the pages that people read: each student's feedback, and the instructor's report."""

import base64
import functools
import textwrap
import zipfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import jinja2

from arcade_dojo.checking.prose import prose
from arcade_dojo.checking.statuses import STATUSES
from arcade_dojo.course.out_folder import OutFolder
from arcade_dojo.course.starters import reference
from arcade_dojo.course.storage import digest
from arcade_dojo.grading.marks.class_marks import Graded
from arcade_dojo.grading.marks.mark import Mark, tidy
from arcade_dojo.grading.reports import feedback, feedback_zip, listings, side_by_side
from arcade_dojo.grading.reports.overview import OUTCOMES, Overview
from arcade_dojo.grading.similarity.likeness import Group, Pair

COMPARISONS = "similar"  # a folder apart from feedback/, which students are given


@dataclass(frozen=True)
class Report:
    out: OutFolder
    graded: Graded
    alike: Sequence[Group]

    def write(self) -> None:
        write_feedback(self.out, self.graded.marks, "feedback", self._about)
        self._write_comparisons()
        html = render(
            "index.html",
            graded=self.graded,
            overview=Overview(self.graded),
            alike=self.alike,
            like_the_reference=[(p, g) for g in self.alike if g.to_reference for p in g.pairs],
            by_id=self._by_id,
        )
        self.out.write("index.html", html)

    @functools.cached_property
    def _by_id(self) -> dict[str, Mark]:
        return {mark.submission.id: mark for mark in self.graded.marks}

    def _about(self, mark: Mark) -> dict[str, object]:
        return {"mark": mark, "chapters": feedback.chapters_of(self.graded, mark)}

    def _write_comparisons(self) -> None:
        outdated = {name for name in self.out.names() if name.startswith(f"{COMPARISONS}/")}
        chapters = {chapter.name: chapter for chapter in self.graded.chapters}
        for group in self.alike:
            chapter = chapters[group.chapter]
            for pair in group.pairs:
                marks = [self._by_id[id] for id in (pair.id, pair.other) if id is not None]
                files = [mark.submission.answers[chapter.name].content for mark in marks]
                first, second = files if pair.other else (files[0], reference(chapter).encode())
                tasks = side_by_side.compare(chapter, pair, first, second)
                name = comparison_page(pair, group)
                self.out.write(
                    name, render("similar.html", chapter=chapter, marks=marks, tasks=tasks)
                )
                outdated.discard(name)
        self.out.remove(outdated)


def write_feedback(
    out: OutFolder,
    marks: Sequence[Mark],
    template: str,
    about: Callable[[Mark], Mapping[str, object]],
) -> None:
    """Write each student's page, and feedback.zip. `template` has an .html and a .txt form."""
    names = [f"feedback/{mark.page}" for mark in marks]
    out.require(names)
    out.remove({name for name in out.names() if name.startswith("feedback/")} - set(names))
    with out.open("feedback.zip") as file, zipfile.ZipFile(file, "w") as archive:
        for name, mark in zip(names, marks, strict=True):
            values = about(mark)
            page = render(f"{template}.html", **values).encode(errors="replace")
            out.write(name, page)
            as_text = functools.partial(render, f"{template}.txt", **values)
            entry, content = feedback_zip.reply(mark, page, as_text)
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED, compresslevel=1)


def load_templates() -> None:
    """Compile them ahead of time, while there is nothing else to do."""
    for name in _templates.list_templates():
        _templates.get_template(name)


def comparison_page(pair: Pair, group: Group) -> str:
    return f"{COMPARISONS}/{group.chapter}-{digest(repr((pair.id, pair.other)).encode())[:12]}.html"


def _data_url(path: Path) -> str:
    return _picture_url(path.read_bytes())


def _picture_url(picture: bytes) -> str:
    return f"data:image/png;base64,{base64.b64encode(picture).decode()}"


def _wrapped(text: str, indent: int = 0) -> str:
    """Plain text in lines of a readable length. Text that is laid out stays so."""
    laid_out = text.startswith((" ", ">>>")) or "\n" in text
    return textwrap.indent(text if laid_out else textwrap.fill(text, 90 - indent), " " * indent)


def render(template: str, **values: object) -> str:
    return _templates.get_template(template).render(values)


_templates = jinja2.Environment(
    loader=jinja2.PackageLoader(__name__),
    autoescape=jinja2.select_autoescape(disabled_extensions=["txt"], default=True),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.globals.update(OUTCOMES=OUTCOMES, STATUSES=STATUSES, picture_url=_picture_url)
_templates.filters.update(
    code=listings.as_html,
    comparison_page=comparison_page,
    data_url=_data_url,
    prose=prose,
    tidy=tidy,
    wrapped=_wrapped,
)
