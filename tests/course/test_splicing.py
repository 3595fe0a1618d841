import pytest

from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.source import decode, parse
from arcade_dojo.course.splicing import function_text, splice
from arcade_dojo.course.starters import reference, starter
from tests.kit import COURSE, FIRST

STARTER = starter(FIRST).encode()


@pytest.mark.parametrize("chapter", COURSE.chapters, ids=lambda c: c.name)
def test_saving_every_task_in_turn_makes_the_solution(chapter):
    content, solution = starter(chapter).encode(), reference(chapter)
    for task in chapter.tasks:
        content = splice(content, task, function_text(solution, task))
    # A region's closing comment is not part of its function.
    kept = [line for line in solution.split("\n") if "# END SOLUTION" not in line]
    assert [line for line in decode(content).split("\n") if "# END SOLUTION" not in line] == kept


def test_helpers_are_saved_once_and_trials_not_at_all():
    draft = (
        "import cmath\nPAD = 1\n"
        "def gap(a):\n    return a\n"
        "def near(self):\n    return 1\n"
        "def touches(self, other):\n    return gap(self.near())\n"
        "print(touches)\ntried = touches\n"
    )
    once = splice(STARTER, FIRST.task("touches"), draft)
    assert splice(once, FIRST.task("touches"), draft) == once
    text = decode(once)
    assert all(line in text for line in ("\nimport cmath", "\nPAD", "\ndef gap", "\n    def near"))
    assert "print(touches)" not in text
    assert "tried" not in text
    assert parse(text)


def test_a_bom_and_crlf_are_kept():
    windows = b"\xef\xbb\xbf" + STARTER.replace(b"\n", b"\r\n")
    task = FIRST.task("walk")
    assert splice(windows, task, function_text(starter(FIRST), task)) == windows


def test_a_draft_of_something_else_is_refused():
    with pytest.raises(DojoError, match="does not define `walk`"):
        splice(STARTER, FIRST.task("walk"), "def run():\n    pass")
