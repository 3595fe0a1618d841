"""`dojo update --course`, given a release in the forms in which students get one."""

import re
import zipfile
from pathlib import Path

import pytest
from typer.testing import CliRunner

from arcade_dojo.cli import app
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.workspace import find_workspace
from arcade_dojo.course.zips import release_zip
from tests.course.test_released_files import RELEASED, unzipped
from tests.kit import COURSE, FIRST

EXERCISE = f"chapters/{FIRST.name}/exercise.py"
STARTER = f".dojo/course/starters/{FIRST.name}.py"
with zipfile.ZipFile(RELEASED / "release.zip") as archive:
    FILES = {name: archive.read(name) for name in archive.namelist()}
CORRECTED = FILES | {STARTER: FILES[STARTER].replace(b"Task 3:", b"Task 3, corrected:")}


@pytest.fixture
def mine(tmp_path, monkeypatch):
    root = unzipped("release.zip", tmp_path / "mine")
    with zipfile.ZipFile(RELEASED / "workspace.zip") as begun:
        begun.extract(EXERCISE, root)
    monkeypatch.chdir(root)
    return root / EXERCISE


def zipped(files, rename=str, method=zipfile.ZIP_STORED):
    with zipfile.ZipFile("../week 2.zip", "w", method) as archive:
        for name, content in files.items():
            archive.writestr(rename(name), content)
    return "../week 2.zip"


def update(*course):
    done = CliRunner().invoke(app, ["update", *(["--course", *course] if course else [])])
    assert done.exception is None or isinstance(done.exception, DojoError), done.exception
    return " ".join(f"{done.output} {done.exception or ''}".split())


def extracted():
    with zipfile.ZipFile(zipped(CORRECTED, "week 2/{}".format)) as archive:
        archive.extractall("../outer")
    return "../outer"


@pytest.mark.parametrize(
    "handed_out",
    [
        lambda: zipped(CORRECTED),
        lambda: zipped(CORRECTED, "./第2週/{}".format),
        lambda: zipped(CORRECTED, lambda name: f"week/{name}".replace("/", "\\")),
        lambda: zipped(CORRECTED | {"__MACOSX/.dojo/course/._release.json": b""}),
        extracted,
    ],
)
def test_a_correction_arrives_and_the_code_stays(mine, handed_out):
    before, course = mine.read_bytes(), handed_out()
    said = update(course)
    assert "task 3, has new instructions" in said
    assert "up to date" in said
    assert mine.read_bytes() == before.replace(b"Task 3:", b"Task 3, corrected:")
    assert [path.read_bytes() for path in mine.parents[2].glob(".dojo/backups/*/*")] == [before]
    assert update(course).startswith("The workspace is up to date")


def test_a_task_that_the_new_release_lacks_is_named(mine):
    settings = f".dojo/course/chapters/{FIRST.name}/chapter.toml"
    said = update(zipped(FILES | {settings: FILES[settings].rpartition(b"[[tasks]]")[0]}))
    assert re.findall(r"no longer has the task `(\w+)`", said) == [FIRST.tasks[-1].function]
    assert "no longer" not in update("../week 2.zip")


def test_chapters_that_a_release_lacks_are_named_and_can_come_back(workspace, monkeypatch):
    monkeypatch.chdir(workspace.root)
    lost = re.findall(r"has no chapter (\d)", update(zipped(FILES)))
    assert lost == [str(chapter.number) for chapter in COURSE.chapters[1:]]
    assert "has no chapter" not in update(str(COURSE.root))
    assert len(find_workspace(workspace.root).chapters) == len(COURSE.chapters)


def test_a_workspace_is_made_from_a_zip_and_outlives_it(mine, monkeypatch):
    assert CliRunner().invoke(app, ["init", "../new", "--course", zipped(FILES)]).exit_code == 0
    Path("../week 2.zip").unlink()
    monkeypatch.chdir("../new")
    assert "Hint 1 of" in CliRunner().invoke(app, ["hint"]).output


def test_up_to_date_is_said_only_when_it_is_so(mine):
    older = {
        ".dojo/course/release.json": b'{"format": 1, "chapters": {"%s": 1}}' % FIRST.name.encode()
    }
    said = [update(), update("."), update(zipped(CORRECTED | older))]
    begun = mine.read_bytes()
    mine.write_bytes(begun + b"(")
    said.append(update(zipped(CORRECTED)))
    assert "Python cannot read" in said[-1]
    mine.write_bytes(begun.replace(b"catches += 1", b"catches += 2"))
    changed = zipped(
        {**FILES, STARTER: CORRECTED[STARTER].replace(b"catches += 1", b"catches += 3")}
    )
    said += [update(changed), update(changed)]
    assert "may lack a correction" in said[-1]
    assert b"Task 3, corrected:" in mine.read_bytes()
    assert [each for each in said if "up to date" in each] == []


@pytest.mark.parametrize(
    ("handed_out", "why"),
    [
        (lambda: zipped(CORRECTED | {".dojo/course/../../../x": b""}), "leaves its folder"),
        (lambda: zipped(CORRECTED | {".dojo/course/C:x": b""}), "leaves its folder"),
        (lambda: zipped(CORRECTED | {"/x": b""}), "leaves its folder"),
        (lambda: zipped(CORRECTED | {"b/.dojo/course/release.json": b""}), "more than one"),
        (lambda: zipped({n: c for n, c in FILES.items() if ".dojo" not in n}), "hidden .dojo"),
        (lambda: zipped({n: c for n, c in FILES.items() if n != STARTER}), "hidden .dojo"),
        (lambda: zipped(CORRECTED, method=zipfile.ZIP_BZIP2), "unusual method"),
        (lambda: zipped(CORRECTED | {f"{n}": b"" for n in range(100)}), "more than the limit"),
        (
            lambda: zipped(CORRECTED | {STARTER: bytes(2**21)}, method=zipfile.ZIP_DEFLATED),
            "more than the limit",
        ),
        (lambda: "pytest.ini", "not a readable zip"),
        (lambda: "../misspelled.zip", "no zip or folder"),
    ],
)
def test_a_bad_zip_is_refused_and_nothing_changes(mine, monkeypatch, handed_out, why):
    def files():
        return {path: path.read_bytes() for path in mine.parents[2].rglob("*") if path.is_file()}

    monkeypatch.setattr(release_zip, "MAX_FILES", 100)
    monkeypatch.setattr(release_zip, "MAX_MEGABYTES", 1)
    before = files()
    assert why in update(handed_out())
    assert files() == before
