"""An edition of the course: a folder of chapters, solutions, notebooks and assets."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from arcade_dojo.course.chapter import Chapter, flat_modules, load_chapter
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.storage import digest
from arcade_dojo.course.targets import Targets

CHAPTER_FILES = "chapters/ch[0-9][0-9]_*/chapter.toml"
SETTINGS = Path(".dojo/workspace.json")
RELEASE = "release.json"  # marks a release, and a workspace that came from one
OWN_COURSE = Path(".dojo/course")  # where such a workspace keeps its course

# For a stock chapter's stamp: those that it had in earlier releases, each with the tasks whose
# checks have become stricter since. A chapter that an instructor has changed is not listed.
RELEASED_STAMPS = {"20b53d794784": {"c66662fde115": ("cheer",)}}


@dataclass(frozen=True)
class Course:
    root: Path

    @cached_property
    def chapters(self) -> tuple[Chapter, ...]:
        taken = {chapter.number for chapter in self._found if not chapter.gives_way}
        return tuple(each for each in self._found if not (each.gives_way and each.number in taken))

    @property
    def replaced(self) -> set[str]:
        """The notebooks, by name, of chapters that have given way to the edition's own."""
        return {each.notebook_name for each in self._found if each not in self.chapters}

    @property
    def notebooks(self) -> list[Path]:
        """The book's pages, in order."""
        paths = sorted(self.root.glob("notebooks/[0-9][0-9]_*.ipynb"))
        return [path for path in paths if path.name not in self.replaced]

    @cached_property
    def _found(self) -> tuple[Chapter, ...]:
        folders = (path.parent for path in sorted(self.root.glob(CHAPTER_FILES)))
        return tuple(load_chapter(folder) for folder in folders if not is_copy(folder))

    @property
    def is_release(self) -> bool:
        return (self.root / RELEASE).exists()

    @property
    def targets(self) -> Targets:
        return Targets(self.root / "targets")

    @cached_property
    def game_files(self) -> dict[str, Path]:
        """The given modules, pictures and sounds, by the paths that they have in a workspace."""
        assets = (path for path in (self.root / "assets").rglob("*") if path.is_file())
        files = {path.relative_to(self.root).as_posix(): path for path in assets}
        for chapter in self.chapters:
            paths = [*chapter.given_files, *chapter.media]
            files |= {path.relative_to(self.root).as_posix(): path for path in paths}
        return files

    def edition_of(self, chapter: Chapter) -> str:
        """What a student's score for this chapter depends on: its tasks, points and checks."""
        tasks = [(task.id, task.function, task.points, task.optional) for task in chapter.tasks]
        return digest(repr([tasks, chapter.checks.read_bytes().splitlines()]).encode())[:12]

    @cached_property
    def edition(self) -> dict[str, str]:
        """By chapter, because a student may have been given only some of them."""
        return {chapter.name: self.edition_of(chapter) for chapter in self.chapters}

    def stricter_since(self, chapter: str, stamp: str) -> tuple[str, ...] | None:
        """The tasks that ask more than they did under that stamp, or None for another edition's."""
        now = self.edition[chapter]
        return () if stamp == now else RELEASED_STAMPS.get(now, {}).get(stamp)

    @cached_property
    def given_names(self) -> frozenset[str]:
        """The names of the Python files that a student finds in the chapters' folders."""
        given = (path.name for chapter in self.chapters for path in chapter.given_files)
        others = ("__init__.py", "exercise.py", "test_exercise.py", "figures.py", "parts.py")
        return frozenset([*given, *others, "figures_parts.py", "without_matplotlib.py"])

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
    sources = (folder / "solutions", folder / "starters")
    return any(map(Path.is_dir, sources)) and any(folder.glob(CHAPTER_FILES))


def is_edition(folder: Path) -> bool:
    """Whether a folder can serve as the course, as one can whose solutions have been removed."""
    is_workspace = (folder / SETTINGS).exists()
    return is_course(folder) or (any(folder.glob(CHAPTER_FILES)) and not is_workspace)


def is_copy(folder: Path) -> bool:
    """Whether a chapter's folder is somebody's spare, such as `ch01_name copy` or `ch01_old`."""
    root, number = folder.parents[1], folder.name[:5]
    real = {
        path.stem for each in ("solutions", "starters") for path in root.glob(f"{each}/{number}*")
    }
    if real:
        return folder.name not in real and any(folder.with_name(name).is_dir() for name in real)
    return folder != min(folder.parent.glob(f"{number}*/"), key=lambda each: len(each.name))


def own_course(root: Path) -> Course:
    """The course in a release's folder. No other may stand in for it, and bring its solutions."""
    folder = root if (root / "starters").is_dir() and is_course(root) else root / OWN_COURSE
    if not (is_course(folder) and (folder / RELEASE).exists()):
        raise DojoError(
            f"{root} has lost part of its hidden folder {OWN_COURSE.parts[0]}. Unpack your "
            "instructor's release again, whole, in a new place. To mend your workspace from it, "
            "type there: dojo update --course NEW_PLACE"
        )
    return Course(folder.resolve())


def open_course(folder: Path) -> Course:
    if (folder / RELEASE).exists() or (folder / OWN_COURSE).exists():
        return own_course(folder)
    if not is_edition(folder):
        raise DojoError(f"{folder} is not a course: it needs the folders chapters and solutions.")
    paths = [path.relative_to(folder).as_posix() for path in folder.glob("chapters/*/**/*.py")]
    imported = b"".join(path.read_bytes() for path in folder.glob("solutions/*.py"))
    if flat := [path for path in flat_modules(paths) if Path(path).stem.encode() in imported]:
        raise DojoError(
            f"The course in {folder} keeps its given modules beside the exercise, such as "
            f"{flat[0]}. In each chapter, make a folder given/ and move those modules into it. If "
            "it has the shooter, also copy toolbox.py and best.py from the installed course's "
            "given/ folder for that chapter. CHANGELOG.md has the details."
        )
    return Course(folder.resolve())


def installed_course() -> Course:
    """The course inside the wheel, or the clone that an editable install points at."""
    package = Path(__file__).resolve().parents[1]
    packaged = package / "_course"
    return Course(packaged if packaged.is_dir() else package.parents[1])
