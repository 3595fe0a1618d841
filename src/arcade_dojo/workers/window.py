"""Run a game in a real window, in a process of its own, and explain whatever stops it."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any, NoReturn

from arcade_dojo import search_path
from arcade_dojo.checking.advice.explain import explain, explain_syntax
from arcade_dojo.checking.program import Program
from arcade_dojo.course.choice import Choice
from arcade_dojo.course.source import decode, parse, read_capped
from arcade_dojo.course.work import Work
from arcade_dojo.course.workspace import find_workspace
from arcade_dojo.search_path import SearchPath
from arcade_dojo.stage import host, versions


def launch(choice: Choice, work: Work) -> subprocess.Popen[bytes]:
    if choice.workspace:
        path = search_path.of_workspace(choice.workspace, work.finished, None)
    else:  # the finished game keeps its best score in the clone that it came from, if there is one
        home = find_workspace(choice.course.root)
        path = SearchPath((choice.course.root,), saves=home.private if home else None)
    roots, saves = [str(root) for root in path.roots], path.saves and str(path.saves)
    job = json.dumps([str(choice.file.resolve()), roots, path.finished, saves])
    python, settings = host.this_python()
    return subprocess.Popen(
        [python, "-m", __name__, job, str(os.getpid())],
        env=os.environ | settings,
        cwd=Path(__file__).parents[1] / "chapters",  # where a student's arcade.py cannot be
    )


def _stop(*messages: str) -> NoReturn:
    sys.stdout.flush()
    print("The game stopped.", *messages, sep="\n", file=sys.stderr, flush=True)
    os._exit(1)  # inside a callback from the system, even SystemExit would be swallowed


def _play(file: Path) -> None:
    try:
        source = decode(read_capped(file))
        parse(source)
    except SyntaxError as error:
        _stop(*explain_syntax(error, file.name).sentences())
    program = Program(source, path=file)

    def on_swallowed_error(report: Any) -> None:
        # Windows and macOS call handlers through ctypes, which lets no error out.
        error = report.exc_value
        if "ctypes callback" not in (report.err_msg or "") or error is None:
            sys.__unraisablehook__(report)
        elif isinstance(error, SystemExit | KeyboardInterrupt):
            sys.stdout.flush()
            os._exit(0)
        else:
            _stop(*explain(error, program).sentences())

    sys.unraisablehook = on_swallowed_error
    sys.argv = [str(file)]
    sys.dont_write_bytecode = True  # a stale .pyc can hide a save made within the same second
    os.chdir(file.parent)
    try:
        versions.import_arcade()
        program.run_as("__main__")
    except KeyboardInterrupt:
        pass
    except Exception as error:
        if host.is_graphics_error(error):
            _stop(f"No window could be opened: {error}", host.graphics_advice())
        _stop(*explain(error, program).sentences())


def main(job: str, parent: int) -> None:
    host.die_with_parent(parent)
    host.forgive_unprintable()
    name, roots, finished, saves = json.loads(job)
    file, lent = Path(name), {chapter: tuple(lines) for chapter, lines in finished.items()}
    search_path.use(SearchPath(tuple(map(Path, roots)), lent, file.parent, saves and Path(saves)))
    _play(file)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
