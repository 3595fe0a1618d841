"""A synthetic class, whose expected grades are worked out from what each student was given."""

import io
import random
import zipfile
from dataclasses import dataclass

from arcade_dojo.course.starters import starter, with_answers
from arcade_dojo.course.zips.writing import zipped
from tests.kit import FIRST, answers

LAYOUTS = ["canvas", "moodle", "moodle-old", "moodle-flat", "blackboard", "folders"]
UNRULY = [
    "while True:\n    pass",
    "import os\nos._exit(0)",
    "input('well? ')",
    "while True:\n    print('x' * 9999)",
    "import ctypes\nctypes.string_at(0)",
    "exit()",
    "arcade.run()",
]
NAMES = [
    "exercise.py",
    "exercise (1).py",
    "Exercise.PY",
    "exercise.py.txt",
    "課題.py",
    "hw_1_2_a.py",
]


@dataclass
class Student:
    id: str
    name: str
    files: dict[str, bytes]
    score: float
    late: bool = False


def mixed_answer(rng, wrong_share=0.25):
    """Return a file's answers, by task, and the score that they deserve."""
    chosen, score = {}, 0
    for task in FIRST.tasks:
        kind = "wrong" if rng.random() < wrong_share else "right"
        chosen[task.id] = rng.choice([a for a in answers(FIRST, kind) if a["task"] == task.id])[
            "code"
        ]
        score += task.points * (kind == "right" and not task.optional)
    return chosen, score


def student(number):
    rng = random.Random(number)
    chosen, score = mixed_answer(rng)
    if number % 10 == 3:
        task = rng.choice([task for task in FIRST.tasks if not task.optional])
        chosen, score = {task.id: UNRULY[number // 10 % len(UNRULY)]}, 100 - task.points
    content = f"{with_answers(FIRST, chosen)}# Synthetic student {number}\n".encode()
    files = {rng.choice(NAMES): content}
    match number % 20:
        case 1:
            litter = [("__MACOSX/lab1/._exercise.py", b"\0\5"), ("lab1/.DS_Store", b"\0")]
            files = {"lab1.zip": zipped([*litter, ("lab1/exercise.py", content)])}
        case 2:
            files = {"exercise.py": b"\xef\xbb\xbf" + content.replace(b"\n", b"\r\n")}
        case 4:
            files = {"exercise-1.py": content, "exercise.py": starter(FIRST).encode()}
        case 5:
            files, score = {"01_sprite_animation.ipynb": b"{}"}, 0
        case 6:
            files, score = (
                {"exercise.py": content.replace(b"    return", "\u3000return".encode())},
                0,
            )
        case 7:
            files["notes.docx"] = b"PK"
        case 8:
            files, score = {"work.zip": b"not a zip at all"}, 0
        case 9:
            clone = [
                (f"dojo/chapters/{FIRST.name}/exercise.py", content),
                (f"dojo/solutions/{FIRST.name}.py", FIRST.solution.read_bytes()),
                ("dojo/.venv/lib/exercise.py", FIRST.solution.read_bytes()),
            ]
            files = {"clone.zip": zipped(clone)}
        case 10:
            files, score = {"exercise.py": starter(FIRST).encode()}, 0
    # Every two students share a name.
    name = f"{'見本' if number % 8 > 5 else 'Sample'} {number // 2:03}"
    return Student(str(1000 + number), name, files, score, late=number % 7 == 0)


def path_in(layout, who, filename, upload):
    return {
        "canvas": f"{who.name.replace(' ', '').lower()}_{'LATE_' * who.late}{who.id}_{upload}_",
        "moodle": f"{who.name}_{who.id}_assignsubmission_file/",
        "moodle-old": f"{who.name}_{who.id}_assignsubmission_file_/",
        "moodle-flat": f"{who.name}_{who.id}_assignsubmission_file_",
        "blackboard": f"Lab_1_{who.id}_attempt_2026-03-0{2 + who.late}-14-05-33_",
        "folders": f"class/{who.id}/",
    }[layout] + filename


def download(path, layout, students):
    files = {}
    for who in students:
        for filename, content in who.files.items():
            files[path_in(layout, who, filename, 55500 + len(files))] = content
        if layout == "blackboard":
            receipt = path_in(layout, who, "", 0).removesuffix("_") + ".txt"
            files[receipt] = f"Name: {who.name} ({who.id})\nAssignment: Lab_1\n".encode()
    path.write_bytes(zipped(files.items()))
    return path


def unflagged_zip(files):
    """zipfile only writes UTF-8 names, so ones of the same length are swapped in afterwards."""
    stand_ins, buffer = {raw: chr(81 + n) * len(raw) for n, raw in enumerate(files)}, io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for raw, content in files.items():
            archive.writestr(stand_ins[raw], content, zipfile.ZIP_DEFLATED)
    packed = buffer.getvalue()
    for raw, stand_in in stand_ins.items():
        packed = packed.replace(stand_in.encode(), raw)
    return packed
