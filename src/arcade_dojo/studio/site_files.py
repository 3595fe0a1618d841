"""What the studio adds to the book's site: its scripts, its styles and its first game."""

from pathlib import Path

from arcade_dojo.course.edition import Course
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.work import Work
from arcade_dojo.course.zips.writing import zipped
from arcade_dojo.projects import new
from arcade_dojo.projects.hand_in import as_a_project
from arcade_dojo.studio import arcade_names, gallery, link_page
from arcade_dojo.web.build import resources
from arcade_dojo.web.build.packages import OnStep
from arcade_dojo.web.build.runtime import scripts_in

STATIC = Path(__file__).with_name("static")


def files(course: Course, on_step: OnStep) -> dict[str, bytes]:
    """By their paths in a folder that stands beside `runtime`. Raises PartsUnavailableError."""
    pictures = gallery.site_files(course, resources.prepare(on_step), "../runtime/")
    return {
        **scripts_in(STATIC),
        **pictures,
        **link_page.gallery_files(pictures),
        arcade_names.FILE: arcade_names.names_file(on_step),
        "small-game.zip": zipped(sorted(as_a_project(small_game(course)).items())),
    }


def style() -> str:
    return "\n".join(path.read_text("utf-8") for path in sorted(STATIC.rglob("*.css")))


def small_game(course: Course) -> dict[str, bytes]:
    try:
        return new.first_game(Work("", {}), course).files
    except DojoError:  # an edition's own chapter may use what cannot leave the course
        return new.small_game()
