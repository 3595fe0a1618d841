"""Pictures of the finished game, which a release carries in place of the solutions."""

from dataclasses import dataclass
from pathlib import Path

from arcade_dojo.course.chapter import Chapter, Task
from arcade_dojo.course.formats import Format
from arcade_dojo.course.storage import digest, write_whole

FORMAT = Format()


@dataclass(frozen=True)
class Targets:
    """A folder for each chapter: `<task>.png`, and `checks.json`, which names the other files."""

    root: Path

    def film(self, chapter: Chapter, task: Task) -> bytes | None:
        """The task's `picture` script, with it and the tasks before it done."""
        return _read(self.root / chapter.name / f"{task.id}.png")

    def picture(self, chapter: Chapter, check: str, count: int) -> bytes | None:
        """The `count`th picture at which the check of that name looks, or else its last."""
        names = FORMAT.read(self.root / chapter.name / "checks.json").get("checks", {}).get(check)
        return _read(self.root / chapter.name / names[:count][-1]) if names and count else None

    def store_film(self, chapter: Chapter, task: Task, png: bytes) -> None:
        write_whole(self.root / chapter.name / f"{task.id}.png", png)

    def store_pictures(self, chapter: Chapter, pictures: dict[str, list[bytes]]) -> None:
        # Named by content, because many checks look at the same picture.
        names = {png: f"{digest(png)[:16]}.png" for pngs in pictures.values() for png in pngs}
        for png, name in names.items():
            write_whole(self.root / chapter.name / name, png)
        checks = {check: [names[png] for png in pngs] for check, pngs in pictures.items()}
        FORMAT.write(self.root / chapter.name / "checks.json", {"checks": checks})


def _read(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None
