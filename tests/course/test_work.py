import os
import shutil

import pytest

from arcade_dojo.course import work
from arcade_dojo.course.edition import Course
from arcade_dojo.course.progress import Progress
from arcade_dojo.course.work import gather, travels
from arcade_dojo.course.workspace import Workspace
from tests.kit import FIRST, ROOT

FOLDER = f"chapters/{FIRST.name}"


def test_only_what_the_student_added_or_changed_is_gathered(workspace):
    mine = [f"{FOLDER}/helpers.py", f"{FOLDER}/art/猫.png", "assets/mine.png", "assets/kitchen.png"]
    litter = [f"{FOLDER}/{name}" for name in ("exercise copy.py", ".env", "__pycache__/a.pyc")]
    litter += [f"{FOLDER}/tools/pyvenv.cfg", f"{FOLDER}/tools/lib/big.py", "notes.txt"]
    work.unpack(dict.fromkeys(mine + litter, b"mine"), workspace.root)
    answer = gather(workspace, FIRST)
    assert set(answer.files) == {f"{FOLDER}/exercise.py", *mine}
    assert list(answer.split(workspace.course)[1]) == ["assets/kitchen.png"]


def test_a_file_past_a_limit_is_left_out_and_named(workspace):
    files = {f"{FOLDER}/film.png": bytes(work.MAX_FILE_BYTES + 1), f"{FOLDER}/z.py": b""}
    files |= {f"assets/many/{n}.png": b"" for n in range(work.MAX_FILES)}
    work.unpack(files, workspace.root)
    answer = gather(workspace, FIRST)
    assert (len(answer.files), f"{FOLDER}/z.py" in answer.files) == (work.MAX_FILES, True)
    assert "film.png is left out" in answer.left_out[0]
    assert "200 files" in answer.left_out[1]


@pytest.mark.parametrize(
    "name", ["assets/../x", "/assets/x", "assets//x", "assets/a\\..\\b", "assets/C:x", "x/y/z"]
)
def test_no_path_leaves_the_workspace(name):
    assert not travels(name)


def test_a_changed_module_makes_a_check_stale_and_a_new_picture_does_not(workspace):
    Progress(workspace).record(FIRST, gather(workspace, FIRST), [], [])
    work.unpack({"assets/mine.png": b""}, workspace.root)
    assert Progress(workspace).is_current(FIRST)
    work.unpack({f"{FOLDER}/helpers.py": b""}, workspace.root)
    assert not Progress(workspace).is_current(FIRST)


@pytest.mark.parametrize("spare", [f"{FIRST.name} copy", f"{FIRST.name} - Copy (2)", "ch01_old"])
def test_a_copy_of_a_chapters_folder_is_noted_and_is_no_chapter(tmp_path, spare):
    shutil.copytree(ROOT / "solutions", tmp_path / "solutions")
    for name in (FIRST.name, spare):
        shutil.copytree(FIRST.folder, tmp_path / "chapters" / name)
    clone = Workspace(tmp_path, Course(tmp_path))
    assert clone.course.chapter(1).name == FIRST.name
    assert [spare in note for note in clone.strays(clone.course.chapter(1))] == [True]


def test_a_data_file_goes_only_if_the_game_names_it_and_a_link_never(workspace, tmp_path):
    named = [f"{FOLDER}/levels/2.txt", "assets/words.json", "assets/env/tree.png"]
    others = [f"{FOLDER}/secrets.json", f"{FOLDER}/build/a.py", "assets/id_rsa"]
    work.unpack(dict.fromkeys(named + others, b""), workspace.root)
    if os.name != "nt":  # where a link needs an administrator
        (workspace.root / FOLDER / "me.png").symlink_to(FIRST.solution)
        others.append(f"{FOLDER}/me.png")
    answer = gather(workspace, FIRST, b"open(f'levels/{n}.txt'), asset('words.json'), 'me.png'")
    assert set(answer.files) == {f"{FOLDER}/exercise.py", *named}
    assert {each.name for each in answer.unused} == set(others)
