"""Find the modules and pictures that came with an exercise, and where each goes in a workspace."""

import re
from collections.abc import Iterator, Sequence

from arcade_dojo.course.chapter import GIVEN, Chapter
from arcade_dojo.course.edition import Course
from arcade_dojo.course.migration import GONE
from arcade_dojo.course.work import MAX_FILES, Collector, Work, travels
from arcade_dojo.course.zips.archives import Allowance, Refused
from arcade_dojo.handins.downloads.uploads import Upload

# Of loose files, these may be a game's even though its code does not spell out their names.
GAME_DATA = re.compile(
    r"\.(png|jpe?g|gif|bmp|webp|wav|ogg|mp3|ttf|otf|tmx|tsx|json|csv|toml|txt|glsl)$", re.IGNORECASE
)
MAX_READ = 2 * MAX_FILES  # the course's own files are read too, to see that they are unchanged


def workspace_of(upload: Upload) -> tuple[str, ...] | None:
    """The workspace or clone in one of whose chapters' folders this file lies."""
    return upload.folder[:-2] if upload.folder[-2:-1] == ("chapters",) else None


def imported_by(content: bytes) -> set[str]:
    """Every word on a line that imports, which a file with a syntax error has too."""
    lines = (
        line for line in content.splitlines() if line.lstrip().startswith((b"import", b"from"))
    )
    return set(re.findall(r"\w+", b" ".join(lines).decode(errors="replace")))


class Companions:
    """Makes the Work of one exercise. `used` then has the uploads that went into it."""

    def __init__(
        self, course: Course, chapter: Chapter, content: bytes, allowance: Allowance
    ) -> None:
        self._course, self._chapter, self._allowance = course, chapter, allowance
        self._collector, self._code = Collector(chapter, content), [content]
        self._home = f"chapters/{chapter.name}"
        self._taken: set[str] = set()
        self.used: list[Upload] = []
        self.refused: list[tuple[Upload, Refused]] = []

    def gather(self, exercise: Upload, others: Sequence[Upload]) -> Work:
        others = [each for each in others if each.claim.attempt <= exercise.claim.attempt]
        others = [each for each in others if each.name and not each.entry.is_litter]
        if (root := workspace_of(exercise)) is None:
            self._from_loose_files(exercise, others)
        else:
            self._from_workspace(exercise, root, others)
        return self._collector.work()

    def _from_workspace(
        self, exercise: Upload, root: tuple[str, ...], others: Sequence[Upload]
    ) -> None:
        found = {self._placed(name): each for name, each in _below(exercise.folder, others)}
        for earlier in self._chapter.builds_on:
            for name, each in _below((*root, "chapters", earlier), others):
                if (path := self._placed(name, f"chapters/{earlier}")) in self._course.game_files:
                    found[path] = each
        found |= {f"assets/{name}": each for name, each in _below((*root, "assets"), others)}
        for path in sorted(found, key=lambda path: not path.endswith(".py")):  # code matters most
            self._take(path, found[path])

    def _from_loose_files(self, exercise: Upload, others: Sequence[Upload]) -> None:
        def age(item: tuple[str, Upload]) -> tuple[object, ...]:
            claim, number = item[1].claim, item[1].copy_number
            return claim.attempt, claim.upload, not number, number

        beside = sorted(_below(exercise.folder, others), key=age, reverse=True)  # the newest first
        modules = [(_uncopied(name, each), each) for name, each in beside if name.endswith(".py")]
        wanted: set[str] = set()
        for content in self._code:  # it grows as the helpers' own helpers are found
            wanted |= (fresh := imported_by(content) - wanted)
            for name, each in modules:
                path = self._placed(name)
                if re.split(r"[/.]", name)[0] in fresh or path in self._course.game_files:
                    self._take(path, each)
        if data := [(name, each) for name, each in beside if not name.endswith(".py")]:
            self._take_data(data)

    def _take_data(self, data: list[tuple[str, Upload]]) -> None:
        code = b"\n".join(self._code).decode(errors="replace")
        words = set(re.findall(r"[\w.-]+", code))
        # Those that the code names come first, should there not be room for all.
        data.sort(key=lambda item: words.isdisjoint((item[1].name, item[1].first_name)))
        numbered = {word.rstrip("-") for word in re.findall(r"\b\w+-", code)}  # as in frame-1.png
        for name, each in data:
            if GAME_DATA.search(name) or not words.isdisjoint((each.name, each.first_name)):
                is_copy = each.first_name.rpartition(".")[0] not in numbered
                for spelling in dict.fromkeys([_uncopied(name, each) if is_copy else name, name]):
                    # Nothing says whether `asset` or the file's own path will look for it.
                    self._take(f"assets/{spelling.removeprefix('assets/')}", each)
                    self._take(self._placed(spelling), each)

    def _placed(self, name: str, home: str = "") -> str:
        """A given module may have been uploaded beside the exercise."""
        given = f"{home or self._home}/{GIVEN}/{name}"
        return given if given in self._course.game_files else f"{home or self._home}/{name}"

    def _take(self, path: str, upload: Upload) -> None:
        if path in self._taken or len(self._taken) >= MAX_READ or not travels(path):
            return
        # On Windows and macOS two such names are one file, and nowhere is a file also a folder.
        if any(clash(path, other) for other in self._taken):
            return
        self._taken.add(path)
        if not self._collector.has_room(path, upload.entry.size):
            return
        try:
            self._allowance.spend()
            content = upload.entry.read(upload.entry.size)
        except Refused as refusal:
            self.refused.append((upload, refusal))
            return
        if path in self._course.game_files and GONE.search(content):
            return  # as the first release gave it, and the course has a newer one
        if any(Work(self._chapter.name, {path: content}).split(self._course)):  # own, or edited
            self._collector.add(path, content)
            self.used.append(upload)
            if path.endswith(".py"):
                self._code.append(content)


def _below(folder: tuple[str, ...], uploads: Sequence[Upload]) -> Iterator[tuple[str, Upload]]:
    for each in uploads:
        if each.folder[: len(folder)] == folder:
            yield "/".join((*each.folder[len(folder) :], each.name)), each


def _uncopied(name: str, upload: Upload) -> str:
    return name.removesuffix(upload.name) + upload.first_name


def clash(first: str, second: str) -> bool:
    first, second = f"{first.casefold()}/", f"{second.casefold()}/"
    return first.startswith(second) or second.startswith(first)
