"""Say why a game could not load a file, from what is really in its folder."""

import itertools
import os
import re
import traceback
from pathlib import Path, PureWindowsPath

from arcade_dojo.assets import asset
from arcade_dojo.course.game_files.naming import composed
from arcade_dojo.course.game_files.needs import GAME_KINDS, walk

MAX_LOOKED_AT = 2000
COMPRESSED_SOUNDS = (".ogg", ".mp3", ".flac", ".m4a", ".opus")


def wanted(error: BaseException) -> str:
    """The path that was not found. Arcade raises its own errors, with it only in the text."""
    for each in (error, error.__cause__, error.__context__):
        if isinstance(each, OSError) and each.filename:
            for frame, _ in traceback.walk_tb(each.__traceback__):
                if frame.f_code.co_name == "resolve" and isinstance(
                    whole := frame.f_locals.get("self"), Path
                ):
                    return str(whole)  # `filename` stops at the first folder that is missing
            return str(each.filename)
    named = re.findall(r"""["']([^"']+\.\w{2,4})["']|([\w/.-]+\.\w{3})\b""", str(error))
    return "".join(named[0]) if named else ""


def advice(error: FileNotFoundError, folder: Path | None, is_exercise: bool) -> str:
    path = wanted(error)
    name = PureWindowsPath(path).name
    if str(error).startswith("Cannot locate resource '") or '":' in str(error):
        return "There is no such file among the resources. Check its spelling, capitals included."
    if folder and (near := _near_miss(path, folder)):
        return near
    if not is_exercise:
        return (
            "There is no such file. Check its spelling, capitals included. "
            "A file that the game loads must be in the game's folder, or in a folder inside it."
        )
    try:
        asset(name)
    except (OSError, ValueError):
        data = (
            " A data file goes with the game only if the code spells out its name, "
            "or once you have run `dojo submit --with FILE`."
        )
        return (
            "There is no such file. Check its spelling, capitals included. A file of your own "
            "must be in the chapter's folder, or in the workspace's assets folder."
        ) + data * (not GAME_KINDS.search(name))
    return (
        "A plain path is looked for in whichever folder the program was started from. "
        f'`asset("{name}")` finds a file in the assets folder from anywhere.'
    )


def undecoded_sound(error: BaseException) -> str | None:
    """Arcade says that a sound was not found, even where it was, and could not be decoded."""
    cause = error.__cause__ if isinstance(error, FileNotFoundError) else error
    if cause is None or not re.search("Decode", type(cause).__name__):
        return None
    for frame, _ in traceback.walk_tb(cause.__traceback__):
        file = Path(str(frame.f_locals.get("filename", "")))
        if file.suffix.lower() in COMPRESSED_SOUNDS and file.is_file():
            return (
                f"{file.name} is there, but this computer cannot decode it. Either it has no "
                f"decoder for {file.suffix} files, or the file is damaged. Save the sound as a "
                "16-bit .wav, which plays everywhere. A sound editor such as Audacity can do that."
            )
        if file.suffix.lower() == ".wav" and file.is_file():
            return (
                f"{file.name} is there, but it is not a plain WAV file. Open it in a sound editor "
                "such as Audacity, and save it as a 16-bit .wav."
            )
    return None


def map_without_picture(error: BaseException) -> str | None:
    """Arcade only prints a warning for such a map, and then stumbles on a None."""
    for frame, _ in traceback.walk_tb(error.__traceback__):
        names = frame.f_locals
        if (
            frame.f_code.co_name == "_create_sprite_from_tile"
            and names.get("image_file", 0) is None
        ):
            tile, file = names["tile"], Path(names["self"].tiled_map.map_file)
            picture = tile.image or (tile.tileset and tile.tileset.image)
            if picture:
                return (
                    f"The map {file.name} uses the picture {Path(picture).name}, which is not "
                    "where the map says. Put the picture in the game's folder, check its "
                    "capitals, and choose it again in Tiled."
                )
    return None


def _near_miss(path: str, folder: Path) -> str | None:
    typed = path.replace(f"{folder}{os.sep}", "")
    plain = composed(typed.replace("\\", "/")).casefold()
    names = [name for name, why in itertools.islice(walk(folder), MAX_LOOKED_AT) if not why]
    for name in names:
        if composed(name).casefold() == plain and name != typed:
            return (
                f'The file is called "{name}". Write it just so, with those capitals and with / '
                "between folders. Windows forgives a difference, but Linux and a web page do not."
            )
    for name in names:
        is_same_file = composed(name).casefold().rpartition("/")[2] == plain.rpartition("/")[2]
        if is_same_file and name != typed and not name.startswith("assets/"):
            return f'There is no such file there, but the game\'s folder has "{name}".'
    return None
