"""An edition of the course: a folder of chapters, solutions, notebooks and assets."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from arcade_dojo.course.chapter import Chapter, load_chapter
from arcade_dojo.course.errors import DojoError

CHAPTER_FILES = "chapters/ch[0-9][0-9]_*/chapter.toml"


@dataclass(frozen=True)
class Course:
    root: Path

    @cached_property
    def chapters(self) -> tuple[Chapter, ...]:
        return tuple(load_chapter(path.parent) for path in sorted(self.root.glob(CHAPTER_FILES)))

    @cached_property
    def given_names(self) -> frozenset[str]:
        """The names of the Python files that a student finds in the chapters' folders."""
        return frozenset(path.name for path in self.root.glob("chapters/*/*.py"))

    def chapter(self, wanted: str | int) -> Chapter:
        """Find a chapter by its number, its name, or any part of its name that fits no other."""
        text = Path(str(wanted)).name.lower().replace("-", "_").replace(" ", "_")
        digits = text.removeprefix("ch")
        if digits.isdecimal():
            found = [chapter for chapter in self.chapters if chapter.number == int(digits[:9])]
        else:
            found = [chapter for chapter in self.chapters if text in chapter.name]
        if len(found) != 1:
            choices = ", ".join(f"{each.number} ({each.name[5:]})" for each in self.chapters)
            raise DojoError(f"{str(wanted)!r} does not name one chapter. Choose from {choices}.")
        return found[0]


def is_course(folder: Path) -> bool:
    return (folder / "solutions").is_dir() and any(folder.glob(CHAPTER_FILES))


def open_course(folder: Path) -> Course:
    if not is_course(folder):
        raise DojoError(f"{folder} is not a course: it needs the folders chapters and solutions.")
    return Course(folder.resolve())


def installed_course() -> Course:
    """The course inside the wheel, or the clone that an editable install points at."""
    package = Path(__file__).resolve().parents[1]
    packaged = package / "_course"
    return Course(packaged if packaged.is_dir() else package.parents[1])
