"""Time `dojo grade` beside a fresh pytest for each submission, and beside nbgrader.

python -m benchmarks.grading            30 distinct chapter 1 submissions, one at a time
python -m benchmarks.grading --scale    50 and 500 submissions on every core
python -m benchmarks.grading --memory   300 submissions in the browser
"""

import contextlib
import csv
import json
import os
import random
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import nbformat
import psutil

from arcade_dojo.course.chapter import Chapter
from arcade_dojo.course.starters import with_answers
from arcade_dojo.web.build.grader import site_for_grader
from tests.grading.classroom import mixed_answer
from tests.kit import FIRST, command, environment

CLASS = 30
NO_CLIPS, CLIPS = "`dojo grade --no-clips`", "`dojo grade`, with clips"
BROWSER = "`--no-clips`, in the browser"  # as on Windows and macOS
TARGETS = {
    (NO_CLIPS, "pytest"): 4,
    (NO_CLIPS, "nbgrader"): 15,
    (CLIPS, "pytest"): 3,
    (CLIPS, "nbgrader"): 7,
    (BROWSER, "nbgrader"): 1,
}
MAX_PARENT_MB = 500
MAX_GROWTH = 1.15  # of the browser's memory, from the first third of a run to the last

# nbgrader's test cells call the very same check functions, on the notebook's own definitions.
PRELUDE = f"""
from arcade_dojo.stage.host import prepare_offscreen
prepare_offscreen()
import inspect, sys
from arcade_dojo.chapters.{FIRST.name} import test_exercise
from arcade_dojo.checking.screen_fixture import ScreenFixture

def run_checks(task):
    for check in vars(test_exercise).values():
        if [mark.args for mark in getattr(check, "pytestmark", ())] == [(task,)]:
            fixtures = [sys.modules["__main__"], ScreenFixture()]
            check(*fixtures[: len(inspect.signature(check).parameters)])
"""


def make_class(folder: Path, size: int) -> dict[str, float]:
    """Write the submissions, a quarter of whose answers are wrong. Return the right scores."""
    scores = {}
    for number in range(size):
        answers, score = mixed_answer(random.Random(number))
        path = folder / f"sample{number:03}" / "exercise.py"
        path.parent.mkdir(parents=True)
        path.write_text(f"{with_answers(FIRST, answers)}# {number}\n", encoding="utf-8")
        scores[path.parent.name] = score
    return scores


def timed(arguments: Sequence[object], cwd: Path, **variables: str) -> float:
    start, settings = time.perf_counter(), environment(**variables)
    done = subprocess.run([*map(str, arguments)], cwd=cwd, env=settings, capture_output=True)
    if done.returncode not in (0, 1):
        sys.exit(done.stderr.decode())
    return time.perf_counter() - start


def require_scores(out: Path, expected: dict[str, float]) -> None:
    students = json.loads((out / "results.json").read_bytes())["students"]
    if {student["id"]: student["score"] for student in students} != expected:
        sys.exit("dojo grade gave the wrong scores, so its time means nothing.")


def time_dojo(root: Path, expected: dict[str, float], *options: str, **variables: str) -> float:
    out = Path(tempfile.mkdtemp(dir=root))
    arguments = command("grade", "class", "--out", out, "--jobs", "1", *options)
    seconds = timed(arguments, root, **variables)
    require_scores(out, expected)
    # Some of the wrong answers stop a game before its first frame, but most do not.
    if "--no-clips" not in options and len([*out.glob("clips/*.png")]) < len(expected) / 2:
        sys.exit("dojo grade filmed too few games, so its time means nothing.")
    return seconds


def fresh_pytest(chapter: Chapter, file: Path) -> list[object]:
    # Other plugins are kept out, so that this environment's test tools do not slow the peer.
    plugin = ["--disable-plugin-autoload", "-p", "arcade_dojo.checking.plugin"]
    return [sys.executable, "-m", "pytest", "-q", *plugin, chapter.checks, f"--dojo-file={file}"]


def assignment(source: str) -> nbformat.NotebookNode:
    def cell(text: str, name: str, **roles: object) -> nbformat.NotebookNode:
        plain = {"grade": False, "solution": False, "locked": True, "schema_version": 3}
        metadata = {"nbgrader": plain | {"grade_id": name} | roles}
        return nbformat.v4.new_code_cell(text, metadata=metadata)

    answer = source.partition('if __name__ == "__main__":')[0]
    cells = [cell(PRELUDE, "prelude"), cell(answer, "answer", solution=True, locked=False)]
    for task in FIRST.tasks:
        points = 0 if task.optional else task.points
        cells.append(cell(f"run_checks({task.id!r})", task.id, grade=True, points=points))
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})


def time_nbgrader(root: Path, expected: dict[str, float]) -> float:
    course, nbgrader = root / "nbgrader", [sys.executable, "-m", "nbgrader"]
    places = {f"submitted/{name}": root / "class" / name / "exercise.py" for name in expected}
    for place, file in {"source": FIRST.solution, **places}.items():
        (course / place / "lab").mkdir(parents=True)
        nbformat.write(assignment(file.read_text("utf-8")), course / place / "lab/lab.ipynb")
    # nbgrader runs `alembic` by name, which is not on the PATH unless the environment is active.
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ.get("PATH", "")])
    timed([*nbgrader, "generate_assignment", "lab"], course, PATH=path)
    seconds = timed([*nbgrader, "autograde", "lab"], course, PATH=path)
    timed([*nbgrader, "export"], course, PATH=path)
    with (course / "grades.csv").open() as file:
        if {row["student_id"]: float(row["score"]) for row in csv.DictReader(file)} != expected:
            sys.exit("nbgrader gave other scores, so it was not doing the same work.")
    return seconds


def compare(root: Path) -> bool:
    expected = make_class(root / "class", CLASS)
    files = sorted(root.glob("class/*/exercise.py"))
    ways = {
        NO_CLIPS: lambda: time_dojo(root, expected, "--no-clips"),
        CLIPS: lambda: time_dojo(root, expected),
        BROWSER: lambda: time_dojo(root, expected, "--no-clips", DOJO_WORKERS="browser"),
    }
    site_for_grader(print)  # which downloads the browser's Python, the first time
    # A machine's speed drifts, so our three rounds come before, between and after the peers.
    rounds = [[run() for run in ways.values()]]
    peers = {"pytest": sum(timed(fresh_pytest(FIRST, file), root) for file in files)}
    rounds += [[run() for run in ways.values()]]
    peers["nbgrader"] = time_nbgrader(root, expected)
    rounds += [[run() for run in ways.values()]]
    ours = {name: [each[n] for each in rounds] for n, name in enumerate(ways)}
    return print_comparison(ours, peers)


def print_comparison(ours: dict[str, list[float]], peers: dict[str, float]) -> bool:
    """Return whether every target is met."""
    headings = [f"{CLASS} submissions", "Seconds", *(f"Times sooner than {p}" for p in peers)]
    rows, met = [headings, ["---"] * len(headings)], True
    for name, runs in ours.items():
        seconds = statistics.median(runs)
        rows.append([name, f"{seconds:.1f} ({min(runs):.1f} to {max(runs):.1f})"])
        for peer, theirs in peers.items():
            target = TARGETS.get((name, peer), 0)
            met &= theirs / seconds >= target
            rows[-1].append(f"{theirs / seconds:.1f}" + (f" (target {target})" if target else ""))
    rows += [[peer, f"{seconds:.1f}", *[""] * len(peers)] for peer, seconds in peers.items()]
    for row in rows:
        print(f"| {' | '.join(row)} |")
    print("\nOurs is the median and range of three runs. Each peer ran once.")
    return met


def scale(root: Path) -> bool:
    print(
        "| Submissions | Seconds | Milliseconds each | Parent's peak, MB |\n" + "| --- " * 4 + "|"
    )
    each, peak = [], 0.0
    for size in (50, 500):
        expected, out = make_class(root / str(size), size), root / f"marks{size}"
        start = time.perf_counter()
        arguments = command("grade", root / str(size), "--out", out, "--no-clips")
        with subprocess.Popen(arguments, stdout=subprocess.DEVNULL, env=environment()) as run:
            while run.poll() is None:
                status = Path(f"/proc/{run.pid}/status").read_text().partition("VmHWM:")[2]
                peak = int(status.split()[0]) / 1024 if status else peak
                time.sleep(0.05)
        seconds = time.perf_counter() - start
        require_scores(out, expected)
        each.append(seconds / size)
        print(f"| {size} | {seconds:.1f} | {1000 * seconds / size:.0f} | {peak:.0f} |")
    print(f"\n{os.cpu_count()} cores")
    return each[1] <= each[0] * 1.1 and peak < MAX_PARENT_MB


def browsers_memory(root: Path, size: int = 300) -> bool:
    expected, out, samples = make_class(root / "class", size), root / "marks", []
    arguments = command("grade", root / "class", "--out", out, "--no-clips", "--jobs", "1")
    settings = environment(DOJO_WORKERS="browser")
    with psutil.Popen(arguments, stdout=subprocess.DEVNULL, env=settings) as run:
        while run.poll() is None:
            with contextlib.suppress(psutil.Error):  # a process ended while it was measured
                every = [run, *run.children(recursive=True)]
                samples.append(sum(each.memory_full_info().pss for each in every) / 2**20)
            time.sleep(1)
    require_scores(out, expected)
    third = len(samples) // 3
    first, last = max(samples[:third]), max(samples[-third:])
    print(f"{size} submissions in the browser. The peak of all processes together (PSS) is")
    print(f"{first:.0f} MB in the first third of the run, and {last:.0f} MB in the last.")
    return last <= first * MAX_GROWTH


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        others = {"--scale": scale, "--memory": browsers_memory}
        met = (others[sys.argv[1]] if sys.argv[1:] else compare)(Path(folder))
    sys.exit(0 if met else "A target was missed.")
