"""Recognise a game among one student's uploads, however it was packed, and read it as a project."""

import contextlib
import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from arcade_dojo.course.edition import Course
from arcade_dojo.course.rubrics import with_own_game
from arcade_dojo.course.source import MAX_SOURCE_BYTES, chapter_of
from arcade_dojo.course.work import MAX_BYTES, MAX_FILE_BYTES, MAX_FILES, MB, travels
from arcade_dojo.course.zips.archives import ARCHIVE, Refused
from arcade_dojo.handins import submission_zip
from arcade_dojo.handins.downloads.own_files import clash
from arcade_dojo.handins.downloads.uploads import Upload
from arcade_dojo.handins.projects import ATTACHED, BESIDE
from arcade_dojo.handins.store import FileStore
from arcade_dojo.handins.submission import Answer
from arcade_dojo.projects.game import MAIN
from arcade_dojo.projects.hand_in import (
    CLIP,
    MANIFEST,
    PARAGRAPH,
    PROJECT_FORMAT,
    START,
    HandIn,
    as_work,
    home_of_projects,
    project_name,
    read_form,
)

MAX_PROGRAMS = 200  # read in search of a game
MAX_GAMES = 20
MAX_ATTACHMENTS = 20
MAX_MANIFEST_BYTES = MB
# Room for the largest game that is packed, with the earlier text of its files and a clip.
MAX_PROJECT_FILES, MAX_PROJECT_BYTES = 10 * MAX_FILES, 4 * MAX_BYTES
USES_ARCADE = re.compile(rb"\b(import|from)[ \t]+arcade\b|,[ \t]*arcade\b")
STARTS = re.compile(rb"\brun\(")
CODE_FOLDERS = {"src", "source", "code", "scripts"}  # a game's pictures lie beside such a folder
# These stand beside `chapters` in a clone or a workspace, and their programs are the course's.
COURSE_FOLDERS = {"chapters", "solutions", "starters", "src", "tests", "benchmarks", "assets"}

Folder = tuple[str, ...]


@dataclass
class Found:
    rest: list[Upload]  # the files that may yet be answers to chapters
    answer: Answer | None = None
    student: str = ""  # the id or the name that was typed for `dojo submit`
    uses: dict[str, str] = field(default_factory=dict)  # by path: what became of a file
    refused: list[tuple[Upload, Refused]] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)  # for the instructor


@dataclass(frozen=True)
class _Game:
    sign: Upload  # its manifest, or else the program that starts it
    root: Folder
    may_be_an_exercise: bool = False  # so it counts as a project only if projects are graded

    @property
    def sent(self) -> tuple[object, ...]:
        return self.sign.claim.attempt, self.sign.claim.upload

    def holds(self, upload: Upload) -> bool:
        """An archive that lies beside the game's files is another upload."""
        below = upload.folder[len(self.root) :]
        is_packed = any(ARCHIVE.search(part) and part != START for part in below)
        return _is_in(upload, self.root) and not is_packed


def find_project(files: Sequence[Upload], course: Course, store: FileStore) -> Found:
    """Take the latest game. `files` are all of one student's, out of their archives."""
    environments = {each.folder for each in files if each.name == "pyvenv.cfg"}
    own = [u for u in files if _is_content(u) and not any(_is_in(u, e) for e in environments)]
    games = _games_in(own, course)
    games.sort(key=lambda game: (not game.may_be_an_exercise, game.sent), reverse=True)
    sure = [game for game in games if not game.may_be_an_exercise]
    # A game's copies of the chapters are no answers to them.
    taken = {u.entry.path for u in files if _is_content(u) and any(g.holds(u) for g in sure)}
    found = Found([each for each in files if each.entry.path not in taken])
    for game in games:
        if found.answer is None:
            try:
                _read(game, own, found, course, store)
            except Refused as refusal:
                found.refused += [(game.sign, refusal)] * (game in sure)
            chosen = game
        elif game in sure:
            found.uses[game.sign.entry.path] = "another game, passed over"
            if game.sent == chosen.sent or game.sign.first_name != chosen.sign.first_name:
                found.flags.append(
                    f"There is more than one game. {chosen.sign.brief_path} is shown, and "
                    f"{game.sign.brief_path} is not. Is that the one that was meant?"
                )
    return found


def _games_in(files: list[Upload], course: Course) -> list[_Game]:
    games = [_Game(each, each.folder) for each in files if each.name == MANIFEST][:MAX_GAMES]
    homes = {u.folder[: u.folder.index("chapters")] for u in files if "chapters" in u.folder}
    python = [
        each
        for each in files
        if each.name.lower().endswith((".py", ".pyw")) and START not in each.folder
        if not any(game.holds(each) for game in games)
    ]
    python.sort(key=lambda u: (u.claim.attempt, u.claim.upload, u.entry.size), reverse=True)
    python.sort(key=lambda each: (each.first_name.lower() != MAIN, len(each.folder)))
    exercises = [each for each in python if each.first_name.lower().startswith("exercise")]
    programs = [
        each
        for each in python
        if not each.first_name.lower().startswith("exercise")
        if not any(_is_the_courses(each, each.folder[:n], homes) for n in range(len(each.folder)))
    ]
    texts = {each.entry.path: _text(each) for each in programs[:MAX_PROGRAMS]}
    programs = programs[:MAX_PROGRAMS]
    exercises += [each for each in programs if _is_an_exercise(texts[each.entry.path], course)]
    with_arcade = [each for each in programs if USES_ARCADE.search(texts[each.entry.path])]
    for program in programs:
        is_main, folder = program.first_name.lower() == MAIN, program.folder
        root = folder[:-1] if folder and folder[-1].lower() in CODE_FOLDERS else folder
        game = _Game(program, root)
        if is_main:  # which may only import the module that opens the window
            starts = any(map(game.holds, with_arcade))
        else:
            starts = program in with_arcade and bool(STARTS.search(texts[program.entry.path]))
        is_a_part = any(
            each.holds(program) and (each.root != root or not is_main) for each in games
        )
        if not starts or is_a_part or len(games) == MAX_GAMES:
            continue
        if _was_made_by_dojo_new(root, files) or not any(map(game.holds, exercises)):
            games.append(game)
        elif is_main:
            games.append(_Game(program, root, may_be_an_exercise=True))
    return games


def _is_the_courses(upload: Upload, above: Folder, homes: set[Folder]) -> bool:
    return above in homes and upload.folder[len(above)] in COURSE_FOLDERS


def _is_an_exercise(text: bytes, course: Course) -> bool:
    """Any game may happen to share a name or two with a chapter's tasks."""
    if re.search(rb"def new_game\(\s*rng\b", text):
        return chapter_of(text, course.chapters) is not None
    return chapter_of(text, course.chapters, at_least=3) is not None


def _was_made_by_dojo_new(root: Folder, files: list[Upload]) -> bool:
    tops = {(*u.folder, u.name)[len(root)] for u in files if _is_in(u, root)}
    return not tops.isdisjoint({START, PARAGRAPH, "techniques"})


def _read(
    game: _Game, files: Sequence[Upload], found: Found, course: Course, store: FileStore
) -> None:
    """Fill in `found`. Raises Refused."""
    inside, unused = _contents(game, filter(game.holds, files))
    if game.sign.name != MANIFEST:
        inside = _as_dojo_submit_packs_it(inside, _name_in(game, game.sign), course)
    name, entry, student = _read_manifest(inside.get(MANIFEST, b""), course)
    code = {n.removeprefix("game/"): c for n, c in inside.items() if n.startswith("game/")}
    if entry not in code:
        raise Refused(f"comes with no {entry[:100]} that can be read")
    beside = {path: each for path, each in inside.items() if not path.startswith("game/")}
    if not game.may_be_an_exercise:
        found.uses[game.sign.entry.path] = "the open project"
        found.refused += unused
        beside |= _attachments(game, found)
    everything = {**as_work(name, code, entry).files, **{BESIDE + n: c for n, c in beside.items()}}
    keys = {path: store.add(content) for path, content in everything.items()}
    attempted = int(not game.may_be_an_exercise)
    found.answer = Answer(name, game.sign.entry.path, game.sign.claim, attempted, keys, store)
    found.student = student


def _contents(
    game: _Game, uploads: Iterable[Upload]
) -> tuple[dict[str, bytes], list[tuple[Upload, Refused]]]:
    """Each file by its path in the game's folder, and those that could not be taken."""
    contents: dict[str, bytes] = {}
    unused, size = [], 0
    latest_first = sorted(
        uploads, key=lambda u: (u is game.sign, u.claim.attempt, u.claim.upload), reverse=True
    )
    for upload in latest_first:
        name = _name_in(game, upload)
        is_wanted = travels(f"assets/x/{name.removeprefix(f'{START}/')}")
        if not is_wanted or any(clash(name, other) for other in contents):
            continue
        try:
            content = _whole(upload)
        except Refused as refusal:
            unused.append((upload, refusal))
            continue
        contents[name], size = content, size + len(content)
        if len(contents) > MAX_PROJECT_FILES or size > MAX_PROJECT_BYTES:
            raise Refused(
                f"is part of a project that is past the limit of {MAX_PROJECT_FILES:,} files "
                f"or {MAX_PROJECT_BYTES // MB} MB"
            )
    return contents, unused


def _name_in(game: _Game, upload: Upload) -> str:
    # An LMS numbers a second upload of one name, and `import enemy` would not find `enemy-1.py`.
    is_numbered = upload.name == upload.claim.filename and upload.name.endswith(".py")
    name = upload.first_name if is_numbered else upload.name
    return "/".join([*upload.folder[len(game.root) :], name])


def _as_dojo_submit_packs_it(
    files: dict[str, bytes], entry: str, course: Course
) -> dict[str, bytes]:
    start = f"{START}/"
    before = {n.removeprefix(start): c for n, c in files.items() if n.startswith(start)}
    game = {name: content for name, content in files.items() if not name.startswith(start)}
    form, clip = game.pop(PARAGRAPH, b"").decode("utf-8-sig", "replace"), game.pop(CLIP, b"")
    for chapter in (*course.chapters, home_of_projects(course)):
        project, paragraph = read_form(form, chapter)
        if project in chapter.projects:
            break
    project = project or with_own_game(chapter.projects)[0]
    return HandIn(chapter, project, paragraph, game, before, clip, entry).files(b"")


def _read_manifest(content: bytes, course: Course) -> tuple[str, str, str]:
    """Return the name under which the project is marked, the game's first file, and the student."""
    if len(content) > MAX_MANIFEST_BYTES:
        raise Refused("lists more files than a project can have")
    try:
        record = json.loads(content)
        if record["format"] > PROJECT_FORMAT.version:
            raise Refused("was packed by a newer Arcade Dojo")
        chapter = home_of_projects(course)
        if record["project"] != with_own_game(chapter.projects)[0].id:
            chapter = next(each for each in course.chapters if each.name == record["chapter"])
            next(each for each in chapter.projects if each.id == record["project"])
    except (ValueError, TypeError, KeyError, RecursionError, StopIteration) as error:
        raise Refused("names none of this course's open projects") from error
    entry, student = record.get("entry", MAIN), record.get("student", "")
    return project_name(chapter), str(entry), str(student)[:200]


def _attachments(game: _Game, found: Found) -> dict[str, bytes]:
    """Take from `found.rest` what came with the game and is no code, such as a diagram."""
    workspaces = {
        each.folder[: each.folder.index("chapters")] if "chapters" in each.folder else None
        for each in found.rest
    }
    attached: dict[str, bytes] = {}
    for upload in sorted(found.rest, key=lambda u: (u.claim.attempt, u.claim.upload), reverse=True):
        is_code = re.search(r"\.(pyw?|ipynb)(\.txt)?$", upload.name, re.IGNORECASE)
        is_chapters = any(_is_in(upload, root) for root in workspaces if root is not None)
        if is_code or is_chapters or not _is_content(upload) or len(attached) == MAX_ATTACHMENTS:
            continue
        name = ATTACHED + upload.name
        with contextlib.suppress(Refused):  # it stays, and is listed as a file that was not used
            if name not in attached:
                attached[name] = _whole(upload)
                found.uses[upload.entry.path] = "attached to the open project"
    # A picture beside an exercise may be that exercise's too.
    in_use = {each.folder for each in found.rest if each.name.endswith(".py")}
    found.rest[:] = [u for u in found.rest if u.entry.path not in found.uses or u.folder in in_use]
    return attached


def _is_content(upload: Upload) -> bool:
    is_receipt = upload.claim.is_receipt or upload.first_name == submission_zip.MANIFEST
    return bool(upload.name) and not (upload.entry.is_litter or is_receipt)


def _is_in(upload: Upload, folder: Folder) -> bool:
    return upload.folder[: len(folder)] == folder


def _whole(upload: Upload) -> bytes:
    if upload.entry.size > MAX_FILE_BYTES:
        raise Refused(f"is over the limit of {MAX_FILE_BYTES // MB} MB for one file")
    return upload.entry.read(upload.entry.size)


def _text(upload: Upload) -> bytes:
    with contextlib.suppress(Refused):
        return upload.entry.read(MAX_SOURCE_BYTES).replace(b"\0", b"")  # UTF-16 has a 0 a letter
    return b""
