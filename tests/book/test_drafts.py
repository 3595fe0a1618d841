"""`%task`, `%%task` and Save, in an IPython shell."""

import html
import re
from unittest.mock import Mock

import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from traitlets.config import Config

from arcade_dojo.book.notebook import task_magic
from arcade_dojo.book.notebook.lesson import Lesson
from arcade_dojo.book.notebook.task_cells import CellLines, is_task_cell, read_cell
from arcade_dojo.checking.advice.explain import explain_timeout
from arcade_dojo.checking.sentences import Line, Sentence
from arcade_dojo.course.editing.splicing import function_text, splice
from arcade_dojo.course.progress import Progress
from arcade_dojo.course.starters import reference, starter
from arcade_dojo.workers.worker import WorkerStopped
from tests.kit import FIRST, dojo

slow = pytest.mark.slow
TASK = FIRST.task("frame_rect")
STARTER = starter(FIRST).encode()
RIGHT = "%%task frame_rect\n" + function_text(reference(FIRST), TASK)
STAND_IN = "%%task frame_rect\n" + function_text(starter(FIRST), TASK)
HEAD = "%%task frame_rect\ndef frame_rect(left, top, width, height, direction, frame):\n"


def words(page):
    return " ".join(html.unescape(re.sub(r"(?s)<style>.*?</style>|<[^>]*>", "", page)).split())


class Notebook:
    def __init__(self, lesson, monkeypatch):
        self.lesson, self.path = lesson, lesson.workspace.exercise(FIRST)
        self.shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
        self.next_input = self.saver = None
        self.shell.set_next_input = lambda text, replace: setattr(self, "next_input", text)
        monkeypatch.setattr(task_magic, "SaveButton", lambda saver: setattr(self, "saver", saver))
        lesson.show_beside_target = lambda *arguments: None  # filming takes most of the time
        task_magic.register(lesson)

    def run(self, source, cell="a"):
        self.saver = None
        with capture_output() as shown:
            self.shell.run_cell(source, cell_id=cell).raise_error()
        pages = [output.data.get("text/html", "") for output in shown.outputs]
        return shown.stdout + words(" ".join(pages))

    def save(self, *arguments, **options):
        reply = self.saver.save(*arguments, **options)
        self.consent = reply.get("consent")
        return reply["kind"], words(reply["html"])


@pytest.fixture
def notebook(checker, workspace, monkeypatch):
    yield Notebook(Lesson(workspace, FIRST, checker), monkeypatch)
    InteractiveShell.clear_instance()


@pytest.mark.parametrize(
    ("text", "draft", "is_usual"),
    [
        ("%%task walk\nx", "\nx", True),
        ("\n%%task walk  # mine\nx", "\n\nx", True),
        ("%task walk\nx", "\nx", False),
        ("# Mine.\n%%task walk\nx", "# Mine.\n\nx", False),
    ],
)
def test_the_task_line_is_found_and_the_others_keep_their_numbers(text, draft, is_usual):
    cell = read_cell(text)
    assert (cell.name, cell.draft, cell.is_usual) == ("walk", draft, is_usual)
    assert is_task_cell(text)


@pytest.mark.parametrize("text", ['"""\n%task walk\n"""', "%%writefile a\n%task walk", "%tasks"])
def test_other_cells_are_left_to_ipython(text):
    assert not is_task_cell(text)


@pytest.mark.parametrize(
    ("message", "in_the_cell"),
    [
        (Sentence(Line(30, "heading"), ":  a = 'line 30'"), "This cell, line 3:  a = 'line 30'"),
        (
            Sentence(Line(30, "start"), " overwrites `a`, so ", Line(9)),
            "Line 3 of this cell overwrites `a`, so line 9 of exercise.py",
        ),
        (Sentence(Line(9, "heading"), ":  a"), None),
        (Sentence(Line(30, "heading", "helpers.py"), ":  a"), None),
        ("JSONDecodeError: Expecting value: line 30 column 1", None),
    ],
)
def test_only_the_drafts_lines_are_renumbered(message, in_the_cell):
    assert CellLines({30: 3}).renumber([message]) == (in_the_cell or message,)


@pytest.mark.parametrize("source", ["%task frame_rect", "%%task 1", "%%task frame_rect\n\n"])
def test_an_empty_cell_fetches_the_function(notebook, source):
    notebook.run(source)
    assert notebook.next_input == STAND_IN


def test_a_fetch_never_wipes_what_the_cell_holds(notebook):
    notebook.run("# My plan.\n%task frame_rect")
    assert notebook.next_input == STAND_IN.replace("\n", "\n# My plan.\n", 1)
    notebook.next_input = None
    assert "does not define frame_rect" in notebook.run("x = 1\n%task 1")
    assert notebook.next_input is None


@slow
@pytest.mark.parametrize("source", [RIGHT[1:], "# Mine.\n" + RIGHT])
def test_a_draft_under_a_misplaced_task_line_is_kept_and_checked(notebook, source):
    said = notebook.run(source)
    assert "first line" in said
    assert "Passed" in said
    assert notebook.next_input is None
    assert notebook.save(source)[0] == "saved"


@slow
def test_a_draft_is_told_the_suspect_line_by_the_cells_numbers(notebook, monkeypatch):
    monkeypatch.setattr("arcade_dojo.workers.suspects.SECONDS", 60)  # on a busy machine too
    body = "    x = left + frame * width\n    y = top - direction * height\n"
    said = notebook.run(HEAD + body + "    return x, y, x + width, y + height")
    assert "One small change to line 4 of this cell makes" in said


@slow
def test_save_writes_what_the_cell_shows_and_says_so(notebook, workspace):
    notebook.run(STAND_IN)
    kind, said = notebook.save(RIGHT.replace("def ", "import cmath\n# Mine.\ndef "))
    assert kind == "saved"
    assert "Added import cmath Replaced frame_rect Task 1 passes" in said
    assert b"# Mine.\ndef frame_rect" in notebook.path.read_bytes()
    assert Progress(workspace).passed(FIRST) == {"frame_rect"}
    assert Progress(workspace).is_current(FIRST)
    assert notebook.save(STAND_IN)[0] == "saved"  # its own earlier save needs no question


@slow
def test_code_from_elsewhere_is_replaced_only_after_a_yes(notebook):
    notebook.run(STAND_IN)
    answer = splice(STARTER, TASK, read_cell(RIGHT).draft)
    notebook.path.write_bytes(answer)
    notebook.run(STAND_IN)  # as Run All does
    kind, said = notebook.save(STAND_IN)
    assert (kind, notebook.path.read_bytes()) == ("question", answer)
    assert "x = left + frame * width" in said

    notebook.path.write_bytes(answer.replace(b"frame * width", b"width * frame"))
    assert notebook.save(STAND_IN, notebook.consent)[0] == "question"
    assert notebook.save(STAND_IN, notebook.consent)[0] == "saved"
    assert notebook.path.read_bytes() == STARTER


@slow
def test_a_fetched_answer_is_familiar_only_to_its_own_cell(notebook):
    notebook.path.write_bytes(splice(STARTER, TASK, read_cell(RIGHT).draft))
    notebook.run("%task 1", cell="new")
    notebook.run(STAND_IN, cell="old")
    assert notebook.save(STAND_IN)[0] == "question"
    notebook.run(STAND_IN, cell="new")
    assert notebook.save(STAND_IN)[0] == "saved"


@slow
def test_where_the_cell_cannot_be_read_save_shows_what_it_would_write(notebook):
    notebook.run(RIGHT)
    kind, said = notebook.save(None)
    assert (kind, notebook.path.read_bytes()) == ("question", STARTER)
    assert "x = left + frame * width" in said
    assert notebook.save(None, notebook.consent)[0] == "saved"


@slow
@pytest.mark.parametrize(
    ("shown", "reason"),
    [
        (HEAD + "    return (", "line 3"),
        (HEAD + "    return PAD\nPAD = 1 / 0", "ZeroDivisionError"),
        (RIGHT.replace("def ", "import no_such_module\ndef "), "no_such_module"),
        (RIGHT.replace("task frame_rect", "task walk"), "no longer says"),
        ("print(1)", "no longer says"),
    ],
)
def test_what_would_stop_the_file_is_refused(notebook, workspace, shown, reason):
    notebook.run(RIGHT)
    kind, said = notebook.save(shown)
    assert (kind, notebook.path.read_bytes()) == ("refused", STARTER)
    assert reason in said
    assert not list(workspace.private.glob("backups/*/*"))


@slow
def test_try_out_lines_run_in_the_cell_and_are_not_saved(notebook):
    source = RIGHT + "\n\nbox = frame_rect(0, 0, 4, 4, 1, 1)\nWIDTH = 7\nprint(box[0], WIDTH)\nbox"
    said = notebook.run(source)
    assert said.startswith("4 7\n(4, 4, 8, 8)\n")
    assert "WIDTH belongs to the game" in said
    assert "points in this chapter" not in said
    notebook.save(source)
    assert notebook.path.read_bytes() == splice(STARTER, TASK, read_cell(RIGHT).draft)


@slow
def test_an_error_is_placed_by_its_line_in_the_cell(notebook):
    del notebook.lesson.show_beside_target
    said = notebook.run(HEAD + "    print('in')\n    return 1 / 0\n\nframe_rect(*range(6))\n")
    assert said.count("line 4") + said.count("Line 4") == 2  # in the try-out, and in the check
    assert "exercise.py" not in said
    assert "the same line stops the game" in said
    assert "ine 5" in notebook.run(HEAD + "    return 1\n\nprint(nothing)")


@slow
def test_the_students_own_modules_and_pictures_count(notebook, workspace):
    del notebook.lesson.show_beside_target
    notebook.path.with_name("boxes.py").write_text("def box(x, y, w, h): return x, y, x + w, y + h")
    (workspace.root / "assets/mine.png").write_bytes(
        (workspace.root / "assets/mark.png").read_bytes()
    )
    source = HEAD.replace("def ", "import boxes\nMINE = asset('mine.png')\ndef ") + (
        "    return boxes.box(left + frame * width, top + direction * height, width, height)\n"
        "print(MINE.name)"
    )
    said = notebook.run(source)
    assert said.startswith("mine.png\n")
    assert "Passed" in said
    assert "stopped" not in said
    assert notebook.save(source)[0] == "saved"
    notebook.shell.user_ns["lesson"] = notebook.lesson
    said = notebook.run("lesson.check('frame_rect', 'Alt')")
    assert "Passed" in said
    assert "stopped" not in said


@slow
def test_a_save_that_an_editor_undoes_is_noticed_and_can_be_got_back(notebook, workspace):
    notebook.run(RIGHT)
    saver = notebook.saver
    assert "open in another tab" in notebook.save(RIGHT, open_in_tab=True)[1]
    saved = notebook.path.read_bytes()
    notebook.path.write_bytes(STARTER + b"# typed in the stale tab\n")
    notebook.shell.user_ns["lesson"] = notebook.lesson
    assert "has gone back" not in notebook.run("lesson.check('walk', 'Alt')")
    check = "lesson.check('frame_rect', 'Alt')"
    (copy,) = re.findall(r"copy it from (\S+\.py)", notebook.run(check))
    assert (workspace.root / copy).read_bytes() == saved
    assert "has gone back" not in notebook.run(check)

    saver.save(RIGHT)
    notebook.path.write_bytes(STARTER)
    assert "has gone back" in dojo("check", "1", cwd=workspace.root).stdout
    assert "has gone back" not in notebook.run(check)
    saver.save(RIGHT)
    dojo("reset", "1", cwd=workspace.root)
    assert "has gone back" not in notebook.run(check)


@slow
def test_run_all_waits_once_for_an_endless_loop(notebook, checker, monkeypatch):
    del notebook.lesson.show_beside_target
    notebook.shell.user_ns["lesson"] = notebook.lesson
    notebook.path.write_bytes(splice(STARTER, TASK, HEAD[18:] + "    while True: pass"))
    checks, check = [], checker.check
    monkeypatch.setattr(checker, "timeout", 1)
    monkeypatch.setattr(checker, "check", lambda *given: checks.append(1) or check(*given))
    monkeypatch.setattr(checker, "record", lambda *given: pytest.fail("a film would wait again"))
    said = [notebook.run(f"lesson.check('{task.id}', 'Alt')") for task in FIRST.tasks]
    assert (len(checks), "never ends" in said[0]) == (1, True)
    notebook.run("lesson.check('frame_rect', 'Alt')")  # asked again, so it tries again
    assert len(checks) == 2
    notebook.path.write_bytes(b"(")
    assert "cannot read" in notebook.run("lesson.check('walk', 'Alt')")


@slow
def test_run_all_waits_once_for_a_loop_that_only_the_game_reaches(notebook, checker, monkeypatch):
    del notebook.lesson.show_beside_target
    notebook.shell.user_ns["lesson"] = notebook.lesson
    film = Mock(side_effect=WorkerStopped(explain_timeout(10)))
    monkeypatch.setattr(checker, "record", film)
    said = [notebook.run(f"lesson.check({n}, 'Alt')") for n in ("'1'", "'2'", "'2'")]
    assert ["never ends" in each for each in said] == [True, False, True]
    assert film.call_count == 2
