"""Write a shared game into a folder, replacing only what an earlier `dojo share` put there."""

import contextlib
from collections.abc import Mapping
from pathlib import Path

from arcade_dojo.course.errors import DamagedFileError, DojoError
from arcade_dojo.course.formats import Format
from arcade_dojo.course.storage import digest, write_whole

FORMAT = Format()
RECORD = ".dojo-share.json"  # the name and digest of each file that was written


def refuse_if_taken(out: Path) -> None:
    """Hidden files are no obstacle, so that the folder can be a new Git repository."""
    is_used = out.is_file() or any(not path.name.startswith(".") for path in out.glob("*"))
    if is_used and not (out / RECORD).is_file():
        raise DojoError(
            f"{out} holds something else, and nothing in it was changed. "
            "Give --out a new name, such as --out my-page."
        )


def write_out(files: Mapping[str, bytes], out: Path) -> None:
    refuse_if_taken(out)
    old, new = _written(out), {(name, digest(content)) for name, content in files.items()}
    on_disk = {
        (name, digest((out / name).read_bytes()))
        for name in {name for name, _ in old | new}
        if (out / name).is_file()
    }
    if changed := sorted(name for name, _ in on_disk - old - new if name in files):
        raise DojoError(
            f"{out / changed[0]} was changed after the game was last shared, and sharing again "
            "would lose that. Nothing was written. Move or delete that file, or give --out a new "
            "name."
        )
    FORMAT.write(out / RECORD, {"files": sorted(old | new)})  # in case this is interrupted
    for name in (name for name, _ in on_disk & old if name not in files):
        (out / name).unlink()
        for folder in Path(name).parents[:-1]:
            with contextlib.suppress(OSError):  # it is not empty
                (out / folder).rmdir()
    for name, _ in sorted(new - on_disk):
        write_whole(out / name, files[name])
    FORMAT.write(out / RECORD, {"files": sorted(new)})


def _written(out: Path) -> set[tuple[str, str]]:
    try:
        listed = {(name, mark) for name, mark in FORMAT.read(out / RECORD).get("files", [])}
        return {each for each in listed if (out / each[0]).resolve().is_relative_to(out.resolve())}
    except (TypeError, ValueError) as error:
        raise DamagedFileError(out / RECORD) from error
