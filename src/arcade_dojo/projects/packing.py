"""Read a game from a disk: a whole folder, or one program among other things."""

import itertools
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from arcade_dojo.course.edition import Course
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.game_files import needs
from arcade_dojo.course.game_files.naming import MAPS, imports_in, modules_from, named_by_map
from arcade_dojo.course.game_files.needs import LeftOut, Why
from arcade_dojo.course.work import MB, Work
from arcade_dojo.projects import portable
from arcade_dojo.projects.game import MAIN, Game, respelled, title_of, with_spare_assets

# With the page's own files, these keep within what itch.io takes: 1,000 files, 240 letters a path.
MAX_FILES, MAX_BYTES, MAX_PATH = 900, 50 * MB, 200
MAX_SEEN = 20_000  # files that are looked at, packed or not
FOR_THE_INSTRUCTOR = ("project.txt", "clip.png")


def own_game(folder: Path, also: Sequence[Path] = (), entry: str = MAIN) -> Game:
    """The game in this folder. `also` is what `--with` names. In the game, `entry` is main.py."""
    if not (folder / entry).is_file():
        programs = sorted(folder.glob("[!.]*.py"))
        example = programs[0] if len(programs) == 1 else folder / "game.py"
        raise DojoError(
            f'{folder} has no {entry}. Name the file that starts the game: dojo share "{example}"'
        )
    return _read(folder / entry, also, is_whole_folder=True)


def of_folder(folder: Path, work: Work, course: Course, also: Sequence[Path] = ()) -> Game:
    """`work` is for a game that uses the course."""
    return _with_the_course(own_game(folder, also), work, course)


def of_file(file: Path, work: Work, course: Course, also: Sequence[Path] = ()) -> Game:
    """The program, the modules that it imports, and the files that they use."""
    if file.suffix.lower() not in (".py", ".pyw"):
        raise DojoError(f"{file} is not a Python file. Name the .py file that starts the game.")
    return _with_the_course(_read(file, also, is_whole_folder=False), work, course)


def refuse_if_too_large(game: Game) -> None:
    _refuse_past_limits({name: len(content) for name, content in game.files.items()})


def _read(file: Path, also: Sequence[Path], is_whole_folder: bool) -> Game:
    root, entry = file.parent, file.name
    if needs.is_link(file):
        raise DojoError(f"{file} is a link, and no link is followed. Name {file.resolve()}.")
    asked = needs.added(root, also)

    def read(name: str) -> bytes | None:
        if name != entry and name not in asked and not _is_within(root, name):
            return None
        with (root / name).open("rb") as opened:
            return opened.read(MAX_BYTES)

    trees = modules_from(entry, read)
    speller = needs.speller_for(trees)
    walk = needs.walk(root, lambda folder: is_whole_folder or speller.leads_into(folder))
    seen = dict(itertools.islice(walk, MAX_SEEN + 1))
    if len(seen) > MAX_SEEN:
        raise DojoError(f"{root} has over {MAX_SEEN:,} files. Give the game a folder of its own.")
    names = list(dict.fromkeys([*(name for name, why in seen.items() if not why), *trees, *asked]))
    for name in () if is_whole_folder else names:  # it grows: a map may lead into any folder
        inner = named_by_map(name, read(name) or b"") if name.lower().endswith(MAPS) else ()
        names += [each for each in sorted(inner) if each not in names and _is_within(root, each)]
    unused = needs.sort_out(names, entry, read, asked, only_used=not is_whole_folder)
    if (root / FOR_THE_INSTRUCTOR[0]).exists():
        apart = {name for name in FOR_THE_INSTRUCTOR if name in names and not speller.spells(name)}
        apart -= {*asked, *(each.name for each in unused)}
        unused += [LeftOut(name, Why.UNUSED) for name in apart]
    sizes = {name: (root / name).stat().st_size for name in names}
    spare_sizes = {each.name: sizes.pop(each.name) for each in unused}
    _refuse_past_limits(sizes)
    files = {name: (root / name).read_bytes() for name in sizes}
    imported = {name.split(".")[0] for tree in trees.values() for name, _ in imports_in(tree)}
    if entry != MAIN and MAIN in files:
        raise DojoError(f"{entry} becomes main.py when packed, so please rename your main.py.")
    files[MAIN] = files[entry] if file.stem in imported else files.pop(entry)
    spare_sizes.pop(MAIN, None)
    unused += [LeftOut(name, why) for name, why in seen.items() if why and name not in sizes]
    title = title_of(
        trees[entry], root.resolve().name if entry == MAIN or is_whole_folder else file.stem
    )
    left_out = tuple(sorted(unused, key=lambda each: each.name))
    return respelled(Game(title, files, entry, left_out=left_out, spare=_spare(root, spare_sizes)))


def _is_within(root: Path, name: str) -> bool:
    """Whether a file has just this name, with no link or tool's folder on the way to it."""
    path = root
    for part in name.split("/"):
        try:
            if part not in (each.name for each in path.iterdir()) or needs.barred(path / part):
                return False
        except OSError:
            return False
        path /= part
    return path.is_file()


def _spare(root: Path, sizes: dict[str, int]) -> dict[str, bytes]:
    """As many as a game could have, the smallest first, for a trial run to choose from."""
    spare, room = {}, MAX_BYTES
    for name in sorted(sizes, key=sizes.__getitem__)[:MAX_FILES]:
        if (room := room - sizes[name]) >= 0 and len(name) <= MAX_PATH:
            try:
                spare[name] = (root / name).read_bytes()
            except OSError:  # the game could not read it either
                continue
    return spare


def _refuse_past_limits(sizes: dict[str, int]) -> None:
    if len(longest := max(sizes, key=len)) > MAX_PATH:
        raise DojoError(f"{longest} has a path of over {MAX_PATH} letters. Please shorten it.")
    if len(sizes) > MAX_FILES or sum(sizes.values()) > MAX_BYTES:
        largest = max(sizes, key=sizes.__getitem__)
        raise DojoError(
            f"The game is over the limit of {MAX_FILES} files or {MAX_BYTES // MB} MB. It has "
            f"{len(sizes):,} files and {sum(sizes.values()) / MB:.0f} MB, and the largest is "
            f"{largest}. Move the pictures and sounds that it does not use out of its folder."
        )


def _with_the_course(game: Game, work: Work, course: Course) -> Game:
    trees = game.modules()
    imported = {name.split(".")[0] for tree in trees.values() for name, _ in imports_in(tree)}
    if portable.TOOLS not in imported:
        return game
    code = {name: game.files[name] for name in {MAIN, *trees} & game.files.keys()}
    added = portable.with_what_it_needs(code, work, course, "chapters")
    files = {**added, **game.files, **{name: added[name] for name in code}}
    return with_spare_assets(replace(game, files=files), work, course)
