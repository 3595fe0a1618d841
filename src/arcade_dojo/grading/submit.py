"""Write a student's hand-in, of chapters or of a project, and find out what to tell them of it."""

import contextlib
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from arcade_dojo.checking.advice.explain import Explanation
from arcade_dojo.checking.report import ChapterResult
from arcade_dojo.course import out_folder
from arcade_dojo.course.chapter import Chapter
from arcade_dojo.course.edition import Course
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.game_files.needs import LeftOut
from arcade_dojo.course.rubrics import OWN_GAME
from arcade_dojo.course.work import MAX_FILE_BYTES, MB, Work, exercise_path, travels
from arcade_dojo.course.workspace import Workspace
from arcade_dojo.course.zips.writing import zipped
from arcade_dojo.grading.examine.films import script_of_project
from arcade_dojo.handins import submission_zip
from arcade_dojo.handins.downloads.intake import take_one
from arcade_dojo.projects import hand_in as project
from arcade_dojo.projects.game import MAIN, Game
from arcade_dojo.projects.packing import own_game, refuse_if_too_large
from arcade_dojo.workers.checker import Checker, record_progress
from arcade_dojo.workers.trial import settle, tried
from arcade_dojo.workers.worker import WorkerStopped

COMMAND = "submit"
# All that a hand-in has at its top. With anything else, somebody has added to it.
LAYOUTS = {
    submission_zip.MANIFEST: {"chapters", "assets"},
    project.MANIFEST: {"game", "before", project.PARAGRAPH, project.CLIP},
}


@dataclass(frozen=True)
class PackedChapter:
    chapter: Chapter
    work: Work | None  # None if its exercise.py is missing
    result: ChapterResult | None  # None if it is not begun


@dataclass(frozen=True)
class PackedProject:
    hand_in: project.HandIn
    left_out: tuple[LeftOut, ...]
    has_film: bool
    stopped: Explanation | None
    not_filmed: str  # why this computer could not film it


def submit_chapters(
    workspace: Workspace, chosen: Sequence[Chapter], path: Path, also: Sequence[Path], student: str
) -> list[PackedChapter]:
    out_folder.require_file(path, COMMAND, _is_a_hand_in)
    course = workspace.course
    settle(workspace, chosen, also=also)
    works = {work.chapter: work for work in submission_zip.works_in(workspace, chosen)}
    _write(path, submission_zip.pack(workspace, list(works.values()), student))
    # Read back as the grader will read it, so that the score is the zip's own.
    answers, results = take_one(path, course).answers, {}
    begun = [each for each in chosen if each.name in answers and answers[each.name].attempted]
    with Checker(course, begun) if begun else contextlib.nullcontext() as checker:
        for chapter in begun:
            assert checker
            result = results[chapter.name] = checker.check(chapter, answers[chapter.name].work)
            record_progress(workspace, works[chapter.name], result)
    return [PackedChapter(each, works.get(each.name), results.get(each.name)) for each in chosen]


def files_beside_exercises(
    workspace: Workspace, works: Sequence[Work]
) -> tuple[set[str], set[str]]:
    """Return what is packed of the student's own files, and of the course's."""
    course, names = workspace.course, {name for work in works for name in work.files}
    names -= {exercise_path(work.chapter) for work in works}
    given = names & course.game_files.keys()
    if workspace.root == course.root:
        return names - given, given
    # One that is only from an older course is no edit.
    return names - given, set(workspace.changed_since_given(sorted(given)))


def program_of(place: Path) -> Path:
    """The file that starts the game, given that file or the game's folder."""
    if place.is_file() and place.suffix.lower() in (".py", ".pyw"):
        return place
    if not place.is_dir():
        raise DojoError(f"There is no folder at {place}. --project takes your game's folder.")
    programs = sorted(place.glob("[!.]*.py"))
    if (place / MAIN).is_file() or len(programs) == 1:
        return place / MAIN if (place / MAIN).is_file() else programs[0]
    raise DojoError(
        f"{place} has no main.py. Name the file that starts your game, such as: "
        f'dojo submit --project "{place / "game.py"}"'
    )


def submit_project(
    program: Path, course: Course, path: Path, also: Sequence[Path], student: str
) -> PackedProject:
    def read(game: Game) -> project.HandIn:
        files = {program.name if n == MAIN else n: content for n, content in game.files.items()}
        for name, content in files.items():
            _refuse_what_the_grader_would_drop(folder, name, content)
        return project.read_folder(folder, course, files, program.name)

    out_folder.require_file(path, COMMAND, _is_a_hand_in)
    folder = program.parent
    game = own_game(folder, also, program.name)
    hand_in = read(game)  # so that a refusal comes before the wait
    if not hand_in.changes and hand_in.project.id != OWN_GAME.id:
        raise DojoError(f"Nothing in {folder} has changed yet. Did you save your files?")
    game, _ = tried(game)
    refuse_if_too_large(game)
    hand_in = read(game)
    film, stopped, not_filmed = _film(hand_in, course)
    film = film if len(film) <= MAX_FILE_BYTES else b""
    _write(path, zipped(hand_in.files(film, student).items()))
    return PackedProject(hand_in, game.left_out, bool(film), stopped, not_filmed)


def _refuse_what_the_grader_would_drop(folder: Path, name: str, content: bytes) -> None:
    if len(content) > MAX_FILE_BYTES:
        raise DojoError(
            f"{folder / name} is over the limit of {MAX_FILE_BYTES // MB} MB for one file of a "
            "project. Make it smaller, or move it out of the folder."
        )
    if not travels(f"assets/x/{name}"):
        raise DojoError(f"A project cannot have a file called {name}. Please rename it.")


def _film(hand_in: project.HandIn, course: Course) -> tuple[bytes, Explanation | None, str]:
    """As the grader will, so that the student hears first if the game stops."""
    chapter = hand_in.chapter
    work = project.as_work(project.project_name(chapter), hand_in.game, hand_in.entry)
    script, whole = script_of_project(chapter, work)
    try:
        with Checker(course, [chapter]) as checker:
            return checker.record(chapter, work, script, whole_program=whole), None, ""
    except WorkerStopped as stop:
        return stop.clip, stop.explanation, ""
    except DojoError as error:
        return b"", None, str(error)


def _write(path: Path, content: bytes) -> None:
    with out_folder.single_file(path, COMMAND, _is_a_hand_in) as file:
        file.write(content)


def _is_a_hand_in(path: Path) -> bool:
    with contextlib.suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        tops = {name.partition("/")[0] for name in archive.namelist()}
        return any(each in tops and tops <= {each, *rest} for each, rest in LAYOUTS.items())
    return False
