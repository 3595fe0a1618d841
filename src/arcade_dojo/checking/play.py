"""Run a game in a real window, in a process of its own, and explain whatever stops it."""

import os
import subprocess
import sys
from pathlib import Path
from types import ModuleType

from arcade_dojo.checking import borrowing
from arcade_dojo.checking.explain import explain, explain_syntax
from arcade_dojo.checking.notes import notes_on
from arcade_dojo.checking.program import Program
from arcade_dojo.course.chapter import Chapter
from arcade_dojo.course.edition import Course
from arcade_dojo.course.source import decode, parse
from arcade_dojo.course.workspace import SEARCH_PATH_VARIABLE, Workspace
from arcade_dojo.stage import host


def launch(
    file: Path, course: Course, chapter: Chapter, workspace: Workspace | None
) -> subprocess.Popen[bytes]:
    """Start the game. With a workspace, it uses that one's assets and earlier chapters."""
    roots = [workspace.root, course.root] if workspace else [course.root]
    arguments = [file.resolve(), chapter.name, *roots]
    return subprocess.Popen(
        [sys.executable, "-m", __name__, *map(str, arguments)],
        cwd=Path(__file__).parents[1] / "chapters",  # where a student's arcade.py cannot be
        env=os.environ | {SEARCH_PATH_VARIABLE: os.pathsep.join(map(str, roots))},
    )


def _run(file: Path, chapter_name: str, roots: list[Path]) -> tuple[str, ...]:
    """Play until the window closes, and return what went wrong."""
    course = Course(roots[-1])
    chapter = course.chapter(chapter_name)
    try:
        source = decode(file.read_bytes())
        tree = parse(source)
    except SyntaxError as error:
        return explain_syntax(error).told()
    for note in notes_on(tree):
        print(f"Note: {note}", file=sys.stderr)
    if len(roots) > 1:
        borrowing.lend(borrowing.earned(Workspace(roots[0], course), chapter))
    else:
        borrowing.lend(borrowing.references(course, chapter))
    program = Program(source)
    module = sys.modules["__main__"] = ModuleType("__main__")
    module.__file__ = sys.argv[0] = str(file)
    os.chdir(file.parent)
    sys.path.append(str(file.parent))  # last, so that the student's modules hide nobody else's
    try:
        exec(program.code, vars(module))
    except KeyboardInterrupt:
        pass
    except Exception as error:
        if host.is_graphics_error(error):
            return (f"No window could be opened: {error}", host.graphics_advice())
        return explain(error, program).told()
    return ()


if __name__ == "__main__":
    host.die_with_parent()
    host.forgive_unprintable()
    messages = _run(Path(sys.argv[1]), sys.argv[2], [Path(root) for root in sys.argv[3:]])
    sys.exit("\n".join(["The game stopped.", *messages]) if messages else 0)
