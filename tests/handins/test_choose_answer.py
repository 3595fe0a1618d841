"""Which of one student's files is the answer, and what goes with it."""

import io
import json
import tarfile

import pytest

from arcade_dojo.course.editing.splicing import function_text
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.source import decode, parse
from arcade_dojo.course.starters import starter
from arcade_dojo.course.work import MAX_FILE_BYTES, gather
from arcade_dojo.course.zips.writing import zipped
from arcade_dojo.handins.downloads.intake import take_in, take_one
from arcade_dojo.handins.submission_zip import pack
from tests.grading.office import FULL, THIRTY, solving
from tests.kit import COURSE, FIRST, attempted_tasks

HOME, SHOOTER = f"chapters/{FIRST.name}", COURSE.chapter("shooter")


@pytest.fixture
def download(tmp_path):
    def read(files):
        (tmp_path / "class.zip").write_bytes(zipped(files.items()))
        return take_in(tmp_path / "class.zip", COURSE)

    return read


@pytest.fixture
def one(download):
    return lambda files: download(files).submissions[0]


def tarred(files, mode="w:gz"):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=mode) as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return buffer.getvalue()


def notebook(*sources):
    cells = [{"cell_type": "code", "source": text.splitlines(True)} for text in sources]
    return json.dumps({"cells": cells}).encode()


def draft(task):
    return f"%%task {task}\n{function_text(FULL.decode(), FIRST.task(task))}"


@pytest.mark.parametrize(
    "paths",
    [
        ["jane.py", "bob.py"],
        ["lab/exercise_jane.py", "lab/exercise_bob.py"],
        ["exercise_jane/exercise.py", "exercise_bob/exercise.py"],
        ["jane_2026_03_02.py", "bob_2026_03_02.py"],
        [f"{section}/{name}/exercise.py" for section in "XY" for name in ("ann", "bob", "cy")],
    ],
)
def test_a_layout_that_is_not_understood_is_never_one_students_work(download, paths):
    with pytest.raises(DojoError, match="do not say whose each is"):
        download({path: FULL + f"# {path}".encode() for path in paths})


def test_a_workspace_with_an_older_hand_in_inside_is_one_students(one):
    older = zipped([(f"{HOME}/exercise.py", THIRTY)])
    found = one({f"a/{HOME}/exercise.py": FULL, "a/dojo-submission.zip": older, "a/README.md": b""})
    assert (found.answers[FIRST.name].content, found.unmatched) == (FULL, {})


def test_the_techniques_in_a_game_of_ones_own_are_no_answers(one):
    files = {f"{HOME}/exercise.py": starter(FIRST).encode()}
    files["my-game/techniques/sprite_animation.py"] = FULL
    submission = one({f"sample/{name}": content for name, content in files.items()})
    assert submission.answers[FIRST.name].attempted == 0


def test_a_helper_that_cannot_be_read_is_flagged(one):
    work = zipped([("exercise.py", FULL), ("mine.png", b"a picture " * 99)])
    at = work.index(b"mine.png") + 10
    assert (
        "mine.png is damaged" in one({"a_1_1_w.zip": work[:at] + b"??" + work[at + 2 :]}).flags[0]
    )


def test_a_blackboard_receipt_settles_where_the_user_name_starts(one):
    stem = "Lab_1_a_one_Versuch_2026-03-02-10-00-00"
    found = one({f"{stem}_exercise.py": FULL, f"{stem}.txt": b"Name: Sample A (a_one)\n"})
    assert (found.id, found.name) == ("a_one", "Sample A")


def test_in_a_chapters_folder_the_file_that_dojo_check_checks_is_graded(one):
    found = one({f"a/{HOME}/exercise.py": THIRTY, f"a/{HOME}/exercise (1).py": FULL})
    assert list(found.answers[FIRST.name].work.files.values()) == [THIRTY]
    assert "exercise (1).py" in found.flags[0]


@pytest.mark.parametrize(
    ("name", "mode"),
    [("w.tar.gz", "w:gz"), ("w.tar-1.gz", "w:gz"), ("w.tar.xz", "w:xz"), ("w.tgz", "w")],
)
def test_a_tar_is_opened(one, name, mode):
    found = one({f"a_1_10_{name}": tarred({"./lab/exercise.py": FULL}, mode)})
    assert found.answers[FIRST.name].content == FULL


@pytest.mark.parametrize("name", ["work.7z", "work.rar", "work.pdf", "work.ipynb"])
def test_what_cannot_be_graded_is_told_what_to_send(one, name):
    found = one({f"a_1_10_{name}": b"{}"})
    assert "`dojo submit`" in found.notes[-1]
    assert name in found.flags[0]


def test_a_notebook_alone_is_graded_by_the_last_cell_of_each_task(one):
    cells = ["%%task walk\ndef walk(): 0", f"# mine\n{draft('walk')}", draft("frame_rect")]
    found = one({"a_1_10_lab.ipynb": notebook(*cells, "%%task touches\ndef touches(:")})
    tasks = attempted_tasks(FIRST, parse(decode(found.answers[FIRST.name].content)))
    assert [task.id for task in tasks] == ["frame_rect", "walk"]
    assert b"def walk(): 0" not in found.answers[FIRST.name].content
    assert "cell for touches" in found.flags[0]


def test_a_notebook_beats_only_an_untouched_starter(one):
    book = {"a_1_11_lab.ipynb": notebook(draft("walk"))}
    assert one(book | {"a_1_10_exercise.py": THIRTY}).answers[FIRST.name].content == THIRTY
    assert one(book | {"a_1_12_e.py": starter(FIRST).encode()}).answers[FIRST.name].attempted == 1


@pytest.mark.parametrize(
    "prefix",
    [
        "a_1_10_",
        "A_1_assignsubmission_file_",
        "A_1_assignsubmission_file/",
        "Lab_a_attempt_2026-03-02-10-00-00_",
    ],
)
def test_loose_files_side_by_side_are_one_answer(one, prefix):
    exercise = FULL + b"from helpers import walk\nasset('mine.png'), f'step-{n}.png'\n"
    files = {
        "exercise-1.py": exercise,
        "helpers-2.py": b"import more\ndef walk(): 0",
        "more.py": b"1",
    }
    files |= {"mine-1.png": b"2", "step-1.png": b"3", "scrap.py": b"4", "essay.docx": b"5"}
    found = one({prefix + name: content for name, content in files.items()})
    work = found.answers[FIRST.name].work
    assert work.content == exercise
    assert work.files[f"{HOME}/helpers.py"] == files["helpers-2.py"]
    assert (work.files[f"{HOME}/more.py"], work.files["assets/step-1.png"]) == (b"1", b"3")
    assert work.files["assets/mine.png"] == work.files[f"{HOME}/mine.png"] == b"2"
    assert sorted(found.unmatched) == [f"{prefix}essay.docx", f"{prefix}scrap.py"]
    assert (found.notes, found.flags) == ([], [])


def test_a_file_past_the_limits_is_left_out_and_flagged(one):
    found = one({"a_1_10_exercise.py": FULL, "a_1_11_big.png": bytes(MAX_FILE_BYTES + 1)})
    assert len(found.answers[FIRST.name].work.files) == 1
    assert "big.png is left out" in found.flags[0]


def test_a_submit_zip_and_a_zipped_workspace_give_the_work_that_is_on_disk(workspace, tmp_path):
    root, panel = workspace.root, f"chapters/{SHOOTER.name}/given/panel.py"
    own = {f"{HOME}/exercise.py": FULL, f"{HOME}/art/me.png": b"1", f"{HOME}/helpers.py": b"2"}
    own |= {
        f"chapters/{SHOOTER.name}/exercise.py": solving(chapter=SHOOTER),
        "assets/mine.png": b"3",
    }
    for name, content in (own | {panel: (root / panel).read_bytes() + b"# mine\n"}).items():
        (root / name).parent.mkdir(exist_ok=True)
        (root / name).write_bytes(content)
    files = (path for path in root.rglob("*.*") if path.is_file() and path.suffix != ".ipynb")
    whole = zipped((f"my dojo/{p.relative_to(root).as_posix()}", p.read_bytes()) for p in files)
    for content in (pack(workspace), whole):
        (tmp_path / "work.zip").write_bytes(content)
        found = take_one(tmp_path / "work.zip", COURSE)
        for chapter in (FIRST, SHOOTER):
            assert found.answers[chapter.name].work.files == gather(workspace, chapter).files
        assert panel in found.answers[SHOOTER.name].work.files
        assert (found.notes, found.flags) == ([], [])
