"""Nothing in one student's file may stop the class, or cost the grader much time or memory."""

import contextlib
import io
import json
import os
import random
import subprocess
import sys
import tarfile
import textwrap

import pytest

from arcade_dojo.checking.advice.explain import explain_syntax
from arcade_dojo.checking.advice.failed_task_slips import slip_in
from arcade_dojo.checking.advice.silent_slips import notes_on
from arcade_dojo.course.source import MAX_SOURCE_BYTES, decode, definition, parse
from arcade_dojo.course.zips.writing import zipped
from arcade_dojo.grading import plan, run
from arcade_dojo.grading.assignment import Settings
from arcade_dojo.grading.marks_folder import open_marks_folder
from arcade_dojo.grading.plan import Plan
from arcade_dojo.handins.downloads.intake import take_in
from tests.grading.office import FULL, THIRTY, LenientExaminer
from tests.handins.test_choose_answer import draft, notebook, tarred
from tests.kit import COURSE, FIRST, ROOT, attempted_tasks, dojo, environment, first_with

ROOM = MAX_SOURCE_BYTES - len(FULL) - 20_000


def filled(unit, before="", after=""):
    return before + unit * (ROOM // (len(unit) + 4 * unit.count("\n"))) + after


def nested(line, depth, last):
    return "".join(" " * n + line + "\n" for n in range(depth)) + " " * depth + last


# Each stands in a task, where the most is done with it.
LEGAL = {
    "long number": "n = 0x" + "f" * 4000,
    "deep attributes": "n = 0 and x" + ".a" * 600,
    "long sum": "n = " + "+".join(["x"] * 900),
    "many elifs": "if x is None: pass\n" + "elif x is None: pass\n" * 300,
    "deep f-string": "n = f'{x:{" + "+".join(["1"] * 300) + "}}'",
}
ABSURD = {
    "longer sum": "n = " + "+".join(["x"] * 2945),
    "longest sum": filled("x+", "n = ", "x"),
    "fields": filled("{x}", "n = f'", "'"),
    "fields at the limit": "n = f'''" + ("{x}" + " " * 40 + "\n") * 4500 + "'''",
    "keywords": "f(" + ",".join(f"a{n}=1" for n in range(20_000)) + ")",
    "lambdas": filled("lambda:0\n"),
    "targets": filled("a.b=", "", "1"),
    "swaps": "".join(f"a{n}=b\nb=a{n}\n" for n in range(8000)),
    "hooks": "class A(View):\n" + "".join(f" def on_dr{n}(s):0\n" for n in range(9000)),
    "nested views": nested("class A(View):", 80, "def on_draw(s):" + "a;" * 50_000),
    "nested draws": "".join(
        f"{' ' * 2 * n}class A(View):\n{' ' * (2 * n + 1)}def on_draw(s):\n" for n in range(40)
    )
    + (" " * 80 + "a;" * 50_000),
    "finally": "".join(f"{' ' * n}try: return x\n{' ' * n}finally:\n" for n in range(19))
    + (" " * 19 + "x()"),
    "brackets": "n = " + "[" * 5000,
    "quotes": filled('"\\'),
    "one name": filled("a"),
}


def mangled(content, rng):
    """The file with a few pieces overwritten, repeated or cut out."""
    data = bytearray(content)
    for _ in range(rng.randint(1, 6)):
        at, size = rng.randrange(len(data)), rng.choice([1, 2, 4, 40])
        piece = data[at : at + size]
        data[at : at + size] = rng.choice([rng.randbytes(size), b"\xff" * size, piece * 300, b""])
    return bytes(data)


def long_header():
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz", pax_headers={"comment": "1" * 10**7}):
        pass
    return buffer.getvalue()


def mangled_uploads(seeds):
    work = {"lab/exercise.py": THIRTY, "lab/mine.png": b"1", "dojo-submission.json": b'{"a": []}'}
    sound = {
        "w.zip": zipped(work.items()),
        "w.tar": tarred(work, "w")[:2048],
        "w.tar.gz": tarred(work),
        "w.ipynb": notebook(draft("walk"), draft("cut_out")),
        "exercise.py": FULL,
    }
    for seed in seeds:
        rng = random.Random(seed)
        name = rng.choice(sorted(sound))
        yield name, mangled(sound[name], rng)


def absurd_uploads():
    for code in (LEGAL | ABSURD).values():
        yield "exercise.py", first_with(walk=code)
    for encoding in ("punycode", "idna", "utf-7", "unicode_escape", "rot13", "zlib", "undefined"):
        yield (
            "exercise.py",
            f"# coding: {encoding}\ndef walk(): '+2AA-\\ud800'-".encode() + b"b" * ROOM,
        )
    yield "w.zip", zipped([("a/" * 1200 + "exercise.py", FULL), ("_" * 60_000, b"")])
    yield "w.zip", zipped((f"{n}.zip", zipped([])) for n in range(3000))
    yield "w.zip", zipped([("exercise.py", FULL), *((f"{n}.png", b"") for n in range(20_000))])
    yield "w.zip", zipped([("exercise.py", FULL), ("a.png", b""), ("a.png/b.png", b"")])
    for manifest in ("[]", "[" * 9999, '{"version": 1, "edition": 5}', '{"version": "\\ud800"}'):
        yield "w.zip", zipped([("exercise.py", FULL), ("dojo-submission.json", manifest.encode())])
    yield "w.tar.gz", long_header()
    yield "w.ipynb", b'{"cells": ["%%task", ' + b"[]," * 5_000_000 + b"[]]}"
    yield "w.ipynb", b'"%%task"' + b"[" * 100_000
    yield "w.ipynb", notebook("%%task walk\ndef walk(): '\ud800'")
    yield "w.ipynb", notebook("%%task walk\n" + "a=b\nb=a\n" * 900 + "def walk(): a")


class ReadingExaminer(LenientExaminer):
    """Does with a file all that the real one does outside its workers."""

    def examine(self, chapter, work):
        try:
            tree = parse(decode(work.content))
        except SyntaxError as error:
            explain_syntax(error, "exercise.py").sentences()
            return super().examine(chapter, work.with_content(THIRTY))
        notes_on(tree)
        for task in attempted_tasks(chapter, tree):
            slip_in(definition(tree, task.function))
        return super().examine(chapter, work)


def download(path, uploads):
    files = {f"s_{n}_1_{name}": content for n, (name, content) in enumerate(uploads, start=1)}
    path.write_bytes(zipped([("sound_0_1_exercise.py", FULL), *files.items()]))
    return path


def unread(submissions):
    """Those that only the last resort caught, which is for what nobody has thought of."""
    return [each.flags for each in submissions if "could not be read (" in " ".join(each.flags)]


def grade_under_caps(folder):
    """The program of a process. Each file has the same few seconds, and all share the memory."""
    import resource

    resource.setrlimit(resource.RLIMIT_DATA, (500 * 2**20,) * 2)
    plan.Examiner = ReadingExaminer
    classes = [*([upload] for upload in absurd_uploads()), list(mangled_uploads(range(30, 330)))]
    for n, uploads in enumerate(classes):
        print(n, uploads[0][1][:20], flush=True)
        allowed = int(sum(os.times()[:2])) + 15 + len(uploads) // 10
        resource.setrlimit(resource.RLIMIT_CPU, (allowed, resource.RLIM_INFINITY))
        source = download(folder / f"{n}.zip", uploads)
        settings = Settings(source, folder / str(n), ["1"], 1, clips=False)
        with open_marks_folder(settings.out) as out:
            marks = run.Grading(Plan(settings, out, lambda: COURSE), lambda *_: None).run().marks
        assert len(marks) == len(uploads) + 1
        assert [mark.score for mark in marks if mark.submission.id == "0"] == [100]
        assert unread(mark.submission for mark in marks) == []


def test_a_mangled_file_costs_only_its_student(tmp_path):
    found = take_in(download(tmp_path / "class.zip", mangled_uploads(range(30))), COURSE)
    assert (len(found.submissions), unread(found.submissions)) == (31, [])
    assert found.submissions[-1].answers[FIRST.name].content == FULL


def test_folders_too_deep_for_the_system_cost_only_their_student(tmp_path):
    for name in ("a", "b/" + "c/" * 60):
        with contextlib.suppress(OSError):
            (tmp_path / name).mkdir(parents=True)
            (tmp_path / name / "exercise.py").write_bytes(FULL)
    assert [bool(each.answers) for each in take_in(tmp_path, COURSE).submissions] == [True, False]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="it sets limits on a process")
def test_no_file_takes_the_grader_past_its_caps(tmp_path):
    program = "import pathlib, sys, tests.grading.test_fuzz as fuzz\n"
    program += "fuzz.grade_under_caps(pathlib.Path(sys.argv[1]))"
    arguments = [sys.executable, "-c", program, tmp_path]
    done = subprocess.run(arguments, cwd=ROOT, env=environment(), capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-200:] + done.stderr[-3000:]


@pytest.mark.slow
def test_an_odd_but_right_answer_keeps_its_marks_and_a_monster_loses_only_its_own(tmp_path, opengl):
    def with_function(code):
        return FULL + f"def unused(x):\n{textwrap.indent(code, ' ')}\n".encode()

    # Each check imports the file anew, and once is deep enough.
    folders = b"import os\nwhile os.getcwd().count('/a') < 1200:\n os.mkdir('a')\n os.chdir('a')\n"
    files = [with_function("\n".join(LEGAL.values())) + b"\nSKIPPED = input()\n"]
    files += [with_function(ABSURD["finally"].replace("x()", "x();" * 99)), FULL + folders]
    files += [with_function("try: pass\nfinally: break")]
    download(tmp_path / "class.zip", [("exercise.py", content) for content in files])
    done = dojo("grade", "class.zip", "--out", "marks", "--no-clips", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    students = json.loads((tmp_path / "marks/results.json").read_bytes())["students"]
    scores = {student["id"]: student["score"] for student in students}
    assert [scores[id] for id in "0124"] == [100, 100, 0, 0]
    assert "'break' outside loop" in students[3]["notes"][0]
