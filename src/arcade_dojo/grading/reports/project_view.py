"""One student's project, as the pages show it."""

import difflib
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from arcade_dojo.course.work import MAX_FILES, Work
from arcade_dojo.course.zips.writing import zipped
from arcade_dojo.grading.reports import listings
from arcade_dojo.grading.similarity import tokens
from arcade_dojo.handins.projects import ATTACHED, BESIDE, record_of
from arcade_dojo.handins.submission import Answer
from arcade_dojo.projects.game import MAIN
from arcade_dojo.projects.hand_in import CLIP, PARAGRAPH

MAX_PARAGRAPH = 10_000  # characters shown
MAX_FILE_LINES = 2000  # Comparing takes the square of that
MAX_LINES = 5000  # of all of a project's files together
MAX_PICTURES, MAX_PICTURE_BYTES = 24, 300_000
MAX_DOCUMENTS = 20  # of those in the game's own folder
DOCUMENT = re.compile(r"\.(pdf|txt|md|docx|pptx|xlsx|od[tps]|mp4|mov|webm)$", re.IGNORECASE)
PICTURE = re.compile(r"\.(png|jpe?g|gif)$", re.IGNORECASE)


@dataclass(frozen=True)
class Change:
    file: str
    kind: str  # new, changed or removed
    diff: tuple[str, ...] = ()  # of a changed module
    listing: tuple[listings.Row, ...] = ()  # of a new one
    picture: bytes = b""


class Project:
    def __init__(self, answer: Answer) -> None:
        self._answer, self._game = answer, f"chapters/{answer.chapter}/"
        self._record = record_of(answer)
        self.entry = str(self._record.get("entry", MAIN))
        self.has_own_clip = bool(self._record.get("own_clip"))

    @property
    def work(self) -> Work:
        """The game, to be run from its own first file."""
        return replace(self._answer.work, in_place=Path(self._game, self.entry))

    @property
    def paragraph(self) -> str:
        return self._read(BESIDE + PARAGRAPH).decode(errors="replace")[:MAX_PARAGRAPH]

    @property
    def clip(self) -> bytes:
        return _picture(self._read(BESIDE + CLIP))

    @cached_property
    def documents(self) -> dict[str, str]:
        """The key of each file that is there to be read, such as a diagram, by its name."""
        attached = self._keys_in(BESIDE + ATTACHED)
        game = self._keys_in(self._game)
        names = sorted(filter(DOCUMENT.search, game), key=lambda name: (name.count("/"), name))
        return attached | {name: game[name] for name in names[:MAX_DOCUMENTS]}

    def game_files(self) -> dict[str, bytes]:
        return {name: self._answer.store.read(key) for name, key in self._game_keys().items()}

    def as_zip(self) -> bytes:
        """The game and what was attached."""
        game = self._game_keys()
        attached = {ATTACHED + n: key for n, key in self._keys_in(BESIDE + ATTACHED).items()}
        files = attached | game
        return zipped((name, self._answer.store.read(key)) for name, key in sorted(files.items()))

    def changes(self) -> Iterator[Change]:
        """The entry comes first. Past the limits, a file is only named."""
        listed = self._record.get("changes")
        kinds = list(listed.items()) if isinstance(listed, dict) else []
        kinds.sort(key=lambda each: (each[0] != self.entry, not each[0].endswith(".py")))
        lines, pictures = MAX_LINES, MAX_PICTURES
        for name, kind in kinds[:MAX_FILES]:
            file, kind = name[:200], str(kind)[:9]
            if name.endswith((".py", ".pyw")):
                change = self._of_code(name, Change(file, kind), min(lines, MAX_FILE_LINES))
                lines -= len(change.diff) + len(change.listing)
                yield change
            elif name not in self.documents:
                picture = _picture(self._read(self._game + name)) if pictures else b""
                picture = picture if len(picture) <= MAX_PICTURE_BYTES else b""
                pictures -= bool(picture)
                yield Change(file, kind, picture=picture)

    def _of_code(self, name: str, named: Change, most_lines: int) -> Change:
        old, new = (
            self._read(path + name).decode("utf-8-sig", "replace").splitlines()
            for path in (f"{BESIDE}before/", self._game)
        )
        if max(len(old), len(new)) > most_lines or not new:
            return named
        if old:
            diff = list(difflib.unified_diff(old, new, lineterm=""))[2:]
            return Change(named.file, named.kind, tuple(line[:500] for line in diff))
        lines = tokens.split("\n".join(line[:500] for line in new).encode())
        return Change(named.file, named.kind, (), tuple(listings.rows(lines, range(len(lines)))))

    def _game_keys(self) -> dict[str, str]:
        keys = self._keys_in(self._game)
        if self.entry != "exercise.py" and keys["exercise.py"] == keys.get(self.entry):
            del keys["exercise.py"]  # only a copy of the entry
        return keys

    def _keys_in(self, folder: str) -> dict[str, str]:
        keys = self._answer.keys
        return {n.removeprefix(folder): key for n, key in keys.items() if n.startswith(folder)}

    def _read(self, name: str) -> bytes:
        keys = self._answer.keys
        return self._answer.store.read(keys[name]) if name in keys else b""


def is_safe_to_open(name: str) -> bool:
    """A link must never start a student's page, script or program."""
    return bool(DOCUMENT.search(name) or PICTURE.search(name))


def _picture(content: bytes) -> bytes:
    return content if content.startswith((b"\x89PNG", b"GIF8", b"\xff\xd8\xff")) else b""
