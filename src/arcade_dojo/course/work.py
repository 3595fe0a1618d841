"""One student's answer to a chapter: the files that are played, checked, handed in and graded."""

import contextlib
import functools
import itertools
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from arcade_dojo.course.chapter import Chapter
from arcade_dojo.course.edition import Course
from arcade_dojo.course.game_files import also_packed
from arcade_dojo.course.game_files.needs import TOOLS, LeftOut, Why, sort_out, walk
from arcade_dojo.course.source import MAX_SOURCE_BYTES, read_capped
from arcade_dojo.course.storage import digest
from arcade_dojo.course.workspace import Workspace

MB = 2**20
MAX_FILES = 200
MAX_FILE_BYTES = 8 * MB
MAX_BYTES = 24 * MB
MAX_NAME = 200  # bytes, which every file system allows
MAX_DEPTH = 6  # folders below a chapter's own, or below assets

# At the top of a chapter's folder: what came with the course, and copies of the exercise.
NOT_THE_GAMES = re.compile(
    r"__init__\.py|chapter\.toml|test_(exercise|hidden)\.py|figures(_parts\.py|\.py)?"
    r"|exercise([ (.-].*)?\.(py|txt)",
    re.IGNORECASE,
)

# The chapters that a student has finished, each with the lines that would start its own game.
Finished = Mapping[str, tuple[int, ...]]


@dataclass(frozen=True)
class Work:
    chapter: str
    files: Mapping[str, bytes]  # by their paths in a workspace, such as "assets/mine.png"
    finished: Finished = field(default_factory=dict)  # earlier chapters, which are among the files
    left_out: tuple[str, ...] = ()  # a sentence for each file that is past a limit
    in_place: Path | None = None  # a program from elsewhere, which runs among its own neighbours
    unused: tuple[LeftOut, ...] = ()  # what lay among its files, and is no part of a game

    @classmethod
    def of(cls, chapter: Chapter, content: "bytes | Work") -> "Work":
        """An answer that is one file."""
        if isinstance(content, Work):
            return content
        return cls(chapter.name, {exercise_path(chapter.name): content})

    @property
    def content(self) -> bytes:
        """The exercise itself, or the file that starts a project."""
        first = self.in_place.as_posix() if self.in_place else ""
        return self.files[first if first in self.files else exercise_path(self.chapter)]

    @functools.cached_property
    def digest(self) -> str:
        listing = [(name, digest(content)) for name, content in sorted(self.files.items())]
        return digest(repr([self.chapter, listing, sorted(self.finished.items())]).encode())

    @property
    def code_digest(self) -> str:
        """Changes with this chapter's Python, but not when a picture is added for another."""
        folder = f"chapters/{self.chapter}/"
        code = {n: c for n, c in self.files.items() if n.startswith(folder) and n.endswith(".py")}
        return Work(self.chapter, code).digest

    def with_content(self, content: bytes) -> "Work":
        return replace(self, files={**self.files, exercise_path(self.chapter): content})

    def building_on(self, earlier: "Work", skipped_lines: tuple[int, ...] = ()) -> "Work":
        """This game, running on the student's own answer to an earlier chapter."""
        finished = {**self.finished, earlier.chapter: skipped_lines}
        files = {**earlier.files, **self.files}
        unused = tuple(each for each in self.unused if each.name not in files)
        return replace(self, files=files, finished=finished, unused=unused)

    def split(self, course: Course) -> tuple[dict[str, bytes], dict[str, bytes]]:
        """Return the files that the student added, and those of the course's that they edited."""
        own, edited = {}, {}
        for name, content in self.files.items():
            if name not in course.game_files:
                own[name] = content
            elif not _same(name, content, course.game_files[name].read_bytes()):
                edited[name] = content
        return own, edited


def exercise_path(chapter: str) -> str:
    return f"chapters/{chapter}/exercise.py"


def travels(name: str) -> bool:
    """Whether a file at this path in a workspace is part of a game. The path is a safe one."""
    parts = name.split("/")
    if any(TOOLS.fullmatch(part) or not re.fullmatch(r'[^\\:*?"<>|\0]+', part) for part in parts):
        return False
    if any(len(part.encode(errors="replace")) > MAX_NAME for part in parts):
        return False
    return parts[0] in ("assets", "chapters") and not _is_the_courses(name)


class Collector:
    """Takes files into an answer, until it is at the limits."""

    def __init__(self, chapter: Chapter, content: bytes) -> None:
        self._chapter, self._files = chapter, {exercise_path(chapter.name): content}
        self._left_out: list[str] = []
        self._size = 0

    def has_room(self, name: str, size: int) -> bool:
        """Ask before reading a file. A refusal is kept, to be told to the student."""
        most = MAX_SOURCE_BYTES if name.endswith(".py") else MAX_FILE_BYTES
        if size > most:
            limit = f"{most // MB} MB" if most >= MB else f"{most // 1024} kB"
            why = f"it is over the limit of {limit}"
        elif name.count("/") > MAX_DEPTH + 2:
            why = f"it is more than {MAX_DEPTH} folders deep"
        elif len(self._files) >= MAX_FILES or self._size + size > MAX_BYTES:
            why = f"a chapter can have {MAX_FILES} files, and {MAX_BYTES // MB} MB in all"
        else:
            return True
        if len(self._left_out) < 5:
            self._left_out.append(f"{name} is left out of checks, films and hand-ins: {why}.")
        return False

    def add(self, name: str, content: bytes) -> None:
        self._files[name] = content
        self._size += len(content)

    def work(self) -> Work:
        return Work(self._chapter.name, self._files, left_out=tuple(self._left_out))


def gather(
    workspace: Workspace, chapter: Chapter, content: bytes | None = None, *, spare: bool = False
) -> Work:
    """Read a chapter's answer from disk. `content` takes the place of its exercise.py.

    What is just as the course gave it stays behind. In a clone that cannot be told, so all comes.
    With `spare`, so do the files that the game is not known to use, for a trial run to choose from.
    """
    content = workspace.read_exercise(chapter) if content is None else content
    collector = Collector(chapter, content)
    course, is_clone = workspace.course, workspace.root == workspace.course.root
    found, unused = _needed(workspace, chapter, content, spare)
    for earlier in chapter.builds_on:  # its given modules are part of this game too
        files = _files_in(workspace, f"chapters/{earlier}", [])
        found |= {name: path for name, path in files if name in course.game_files}
    for name in sorted(found, key=lambda name: not name.endswith(".py")):  # code matters most
        try:
            if collector.has_room(name, found[name].stat().st_size):
                data, given = found[name].read_bytes(), course.game_files.get(name)
                if is_clone or not (given and _same(name, data, given.read_bytes())):
                    collector.add(name, data)
        except FileNotFoundError:  # half-way through a save
            continue
    return replace(collector.work(), unused=tuple(unused))


def from_file(path: Path, chapter: Chapter, workspace: Workspace | None) -> Work:
    """A program from anywhere. It can use the workspace's assets, and whatever lies beside it."""
    content = read_capped(path)
    work = gather(workspace, chapter, content) if workspace else Work.of(chapter, content)
    return replace(work, in_place=path.resolve())


def unpack(files: Mapping[str, bytes], root: Path) -> None:
    for name, content in files.items():
        path = root.joinpath(*PurePosixPath(name).parts)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


def _needed(
    workspace: Workspace, chapter: Chapter, content: bytes, spare: bool
) -> tuple[dict[str, Path], list[LeftOut]]:
    home, unused = f"chapters/{chapter.name}/", list[LeftOut]()
    found = dict(
        [*_files_in(workspace, home[:-1], unused), *_files_in(workspace, "assets", unused)]
    )
    # The names by which the game knows them, as in the folder that `dojo share` makes of it.
    names = {name.removeprefix(home): name for name in found if name.startswith("assets/")}
    names |= {name.removeprefix(home): name for name in found if name.startswith(home)}

    def read(name: str) -> bytes | None:
        if name == "exercise.py":
            return content
        with contextlib.suppress(KeyError, OSError), found[names[name]].open("rb") as file:
            return file.read(MAX_FILE_BYTES)
        return None

    wanted = {*workspace.course.game_files, *also_packed.names(workspace, chapter)}
    kept = [name for name in names if spare or names[name] in wanted]
    for each in sort_out(names, "exercise.py", read, kept, tops=("", "assets/")):
        unused.append(LeftOut(names[each.name], each.why))
        del found[names[each.name]]
    return found, unused


def _files_in(workspace: Workspace, top: str, unused: list[LeftOut]) -> Iterator[tuple[str, Path]]:
    root, given = workspace.root / top, workspace.course.game_files
    if top == "assets" and root.is_symlink():
        unused.append(LeftOut("assets/", Why.LINK))
        return
    files = walk(root, lambda folder: folder != "studio" or top != "assets")
    for inner, why in itertools.islice(files, 10 * MAX_FILES):  # far past the limit already
        name = f"{top}/{inner}"
        if why is None and travels(name):
            yield name, root / inner
        elif name not in given and not _is_the_courses(name.rstrip("/")):
            unused.append(LeftOut(name, why or Why.BAD_NAME))


def _is_the_courses(name: str) -> bool:
    """Whether it is an exercise, its checks, or the like, which no game has among its files."""
    parts = name.split("/")
    if parts[0] == "assets":
        return parts[1:2] in ([], ["studio"], ["make.py"], ["README.md"])
    return len(parts) < 3 or bool(NOT_THE_GAMES.fullmatch(parts[2]))


def _same(name: str, content: bytes, given: bytes) -> bool:
    if name.endswith(".py"):  # Git on Windows changes the ends of lines
        return content.splitlines() == given.splitlines()
    return content == given
