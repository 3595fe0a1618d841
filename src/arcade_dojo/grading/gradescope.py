"""Build a Gradescope autograder, and be its program."""

import contextlib
import json
import re
import secrets
import sys
import zipfile
from collections.abc import Iterator, Sequence
from importlib.metadata import requires
from pathlib import Path
from typing import Any

import arcade_dojo
from arcade_dojo.checking.report import TaskResult
from arcade_dojo.course.chapter import Chapter
from arcade_dojo.course.edition import Course, installed_course
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.storage import write_whole
from arcade_dojo.course.zips.writing import zipped
from arcade_dojo.grading.examine.examiner import HIDDEN, Examined, Examiner, refuse_ignored_checks
from arcade_dojo.grading.marks.mark import not_handed_in
from arcade_dojo.handins.downloads.intake import take_one
from arcade_dojo.handins.submission import Submission
from arcade_dojo.workers import sandbox
from arcade_dojo.workers.isolation import Isolation

TIMEOUT = 10  # twice the usual, for half a CPU
MEMORY = 192 * 2**20  # by which a submission may grow. Gradescope's 768 MB holds the grader too
DELAY = "--delay-hidden"
NEEDED = re.compile(r"(arcade|pillow|pytest|tomli|landlockpy|pyseccomp)[<>=]")

SETUP = """#!/usr/bin/env bash
set -euo pipefail
source_folder="$(cd "$(dirname "$0")" && pwd)"
[ -d "$source_folder/arcade_dojo" ] || source_folder=/autograder/source
apt-get update
DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends python3 python3-venv \\
    libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri libseccomp2 fontconfig fonts-dejavu-core
python3 -m venv "$source_folder/../venv"
"$source_folder/../venv/bin/pip" install -r "$source_folder/requirements.txt"
"""
RUN = """#!/usr/bin/env bash
set -euo pipefail
root="$(cd "$(dirname "$0")" && pwd)"
[ -d "$root/source" ] || root="$(dirname "$root")"
export PATH="$root/venv/bin:$PATH" PYTHONPATH="$root/source"
cd "$root/source"
exec python3 -m arcade_dojo.grading.gradescope "$root" {arguments}
"""


def bundle(course: Course, chapters: Sequence[Chapter], *, delay_hidden: bool = False) -> bytes:
    """Return the zip. It carries this very package and course, so it installs only their needs."""
    refuse_ignored_checks(chapters)
    needs = [line for line in requires("arcade-dojo") or () if NEEDED.match(line)]
    if delay_hidden and not any(chapter.hidden_checks.exists() for chapter in chapters):
        raise DojoError(
            f"{DELAY} has nothing to delay, because none of these chapters has a test_hidden.py. "
            "If your own edition has one, give it with --course."
        )
    arguments = " ".join([*(str(chapter.number) for chapter in chapters), *[DELAY] * delay_hidden])
    package = Path(arcade_dojo.__path__[0])
    return zipped(
        [
            ("setup.sh", SETUP.encode()),
            ("run_autograder", RUN.format(arguments=arguments).encode()),
            ("requirements.txt", "\n".join([*needs, ""]).encode()),
            *_files(package, "arcade_dojo", ["*.py", "[!_]*/**/*.py"]),
            *_files(
                course.root,
                "arcade_dojo/_course",
                ["chapters/**/*", "solutions/**/*", "assets/**/*"],
            ),
        ]
    )


def is_bundle(path: Path) -> bool:
    """Whether `bundle` made this zip, and nobody has added to it or changed its scripts."""
    try:
        with zipfile.ZipFile(path) as archive:
            tops = {name.partition("/")[0] for name in archive.namelist()}
            return (
                tops == {"setup.sh", "run_autograder", "requirements.txt", "arcade_dojo"}
                and archive.read("setup.sh") == SETUP.encode()
                and archive.read("run_autograder").startswith(RUN.partition("{")[0].encode())
            )
    except zipfile.BadZipFile:
        return False


def _files(root: Path, under: str, patterns: list[str]) -> Iterator[tuple[str, bytes]]:
    for path in sorted(path for pattern in patterns for path in root.glob(pattern)):
        if path.is_file() and path.suffix != ".pyc" and not path.name.startswith("exercise"):
            yield f"{under}/{path.relative_to(root).as_posix()}", path.read_bytes()


def results(
    folder: Path, course: Course, chapters: Sequence[Chapter], *, delay_hidden: bool = False
) -> dict[str, Any]:
    submission, seed = take_one(folder, course), secrets.token_hex(8)
    verdicts, warnings = _examine(submission, folder, course, chapters, seed)
    tests, notes, flags = [], list(submission.notes), list(submission.flags)
    for chapter in chapters:
        examined = verdicts.get(chapter.name) or Examined(not_handed_in(chapter))
        notes += examined.result.notes
        flags += [*examined.flags, *examined.hidden]
        is_delayed = delay_hidden and chapter.hidden_checks.exists()
        for task in examined.result.tasks:
            test = _test(chapter, task)
            tests += _delayed(test, task) if is_delayed else [test]
    # The flags are in no test, because a test that students cannot see hides their total.
    for_staff = {"isolation": str(sandbox.protection()), "seed": seed, "flags": flags + warnings}
    return {
        "output": "\n".join(notes),
        "output_format": "text",
        "stdout_visibility": "hidden",
        "tests": tests,
        "extra_data": for_staff,
    }


def _examine(
    submission: Submission, folder: Path, course: Course, chapters: Sequence[Chapter], seed: str
) -> tuple[dict[str, Examined], list[str]]:
    """Chapters that need processes of their own take turns, so that all fit in memory."""
    verdicts, warnings = {}, []
    answered = [chapter for chapter in chapters if chapter.name in submission.answers]
    for builds_on in dict.fromkeys(chapter.builds_on for chapter in answered):
        group = [chapter for chapter in answered if chapter.builds_on == builds_on]
        with Examiner(
            course,
            group,
            seed=seed,
            timeout=TIMEOUT,
            private=[folder],
            isolation=Isolation.LINUX,
            drop_root=True,
            memory=MEMORY,
        ) as examiner:
            for chapter in group:
                work = submission.answers[chapter.name].work
                verdicts[chapter.name] = examiner.examine(chapter, work)
            warnings += examiner.warnings
    return verdicts, warnings


def _test(chapter: Chapter, task: TaskResult) -> dict[str, Any]:
    # As everywhere else, a bonus is reported but is not part of the score.
    return {
        "name": task.title + " (optional, not counted)" * task.optional,
        "number": f"{chapter.number}.{task.number}",
        "score": 0 if task.optional else task.score,
        "max_score": 0 if task.optional else task.max_score,
        "status": "passed" if task.status == "passed" else "failed",
        "output": "\n".join(task.messages),
        "output_format": "text",
        "visibility": "visible",
    }


def _delayed(test: dict[str, Any], task: TaskResult) -> list[dict[str, Any]]:
    """The visible checks' verdict now, and the points once the marks are published."""
    now = test | {"name": f"{test['name']}: the visible checks", "score": 0, "max_score": 0}
    if task.status == "passed" or task.mistake == HIDDEN:  # these two must look the same
        now |= {"status": "passed", "output": "The points are shown when the marks are published."}
    return [now, test | {"visibility": "after_published"}]


def main(root: str, *arguments: str) -> None:
    course = installed_course()
    print(sandbox.protection())
    # Should this host have no Landlock, a submission runs as another user, who cannot read these.
    for path in (course.root / "solutions", *course.root.rglob("test_hidden*")):
        with contextlib.suppress(OSError):
            path.chmod(0o700)
    try:
        chapters = [course.chapter(number) for number in arguments if number != DELAY]
        record = results(
            Path(root, "submission"), course, chapters, delay_hidden=DELAY in arguments
        )
    except DojoError as error:  # with no results Gradescope reports a fault, and gives no zero
        sys.exit(str(error))
    for flag in record["extra_data"]["flags"]:
        print(f"For the instructor: {flag}")
    write_whole(Path(root, "results", "results.json"), json.dumps(record, indent=1))


if __name__ == "__main__":
    main(*sys.argv[1:])
