"""Run a copy of a game off screen, to see whether it starts and which files it opens.

It runs in this process, which is of no use afterwards. So a page's worker can do it too.
"""

import builtins
import contextlib
import os
import sys
import tempfile
import webbrowser
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NoReturn
from unittest import mock

from arcade_dojo import search_path
from arcade_dojo.checking.advice import missing_files
from arcade_dojo.checking.advice.explain import IN_A_PAGE, Explanation, explain, explain_syntax
from arcade_dojo.checking.program import Forbidden, Program
from arcade_dojo.checking.transcript import Transcript
from arcade_dojo.course.game_files.naming import composed
from arcade_dojo.course.game_files.needs import Why
from arcade_dojo.course.source import decode, parse
from arcade_dojo.course.work import unpack
from arcade_dojo.projects.game import MAIN, Game
from arcade_dojo.stage import fonts

NEVER_RAN = (
    "The program ended before it drew anything. Does it open a window and call `arcade.run()`?"
)
CHANGES = {"os.remove", "os.rename", "os.rmdir", "os.truncate", "shutil.rmtree", "sqlite3.connect"}

Watch = Callable[[Program], contextlib.AbstractContextManager[object]]


@dataclass(frozen=True)
class Trial:
    opened: tuple[str, ...] = ()  # those of the game's files, spare ones too, that it read
    stopped: Explanation | None = None
    not_run: str = ""  # why this computer could not try it, which is no fault of the game's
    notes: tuple[str, ...] = ()


class Outside(BaseException):
    """The game was about to change a file that is not in the copy. The text names it."""


def run_trial(
    game: Game,
    folder: Path,
    *,
    for_page: bool = IN_A_PAGE,
    watch: Watch = lambda program: contextlib.nullcontext(),
    each_step: Callable[[], object] = lambda: None,
) -> Trial:
    """`folder` is an empty one. `watch` surrounds the game's own code, and may limit its time."""
    # Late, so that Arcade can be set up first, and so that `Trial` can be had without it.
    from arcade_dojo.stage.any_program import scripted
    from arcade_dojo.stage.game import ScriptedWindow
    from arcade_dojo.stage.visitor import visit

    root = folder.resolve() / "game"
    files = {**game.spare, **game.files, game.entry: game.files[MAIN]}
    try:
        parse(source := decode(files[game.entry]))
    except SyntaxError as error:
        return Trial(stopped=explain_syntax(error, game.entry))
    unpack(files, root)
    program, watcher = Program(source, path=root / game.entry), _Files(root, {*files})
    search_path.use(search_path.SearchPath((root,), beside=root))
    windows: list[ScriptedWindow] = []

    def drive(window: ScriptedWindow) -> None:
        windows.append(window)
        visit(window, each_step)

    try:
        with watch(program), _apart(program.path), watcher.watching(), scripted(drive):
            program.run_as("__main__")
        trial = Trial() if windows else Trial(stopped=Explanation((NEVER_RAN,), file=game.entry))
    except BaseException as error:
        is_over = isinstance(error, SystemExit) and windows and not error.code
        trial = Trial() if is_over else _ended_by(error, game, program, for_page)
    notes = tuple(map(fonts.advice, fonts.missing[:1]))
    return replace(trial, opened=tuple(sorted(watcher.opened)), notes=notes)


def _ended_by(error: BaseException, game: Game, program: Program, for_page: bool) -> Trial:
    if isinstance(error, Outside):
        return Trial(not_run=f"It changes {error}, which is outside the game's folder.")
    if isinstance(error, ModuleNotFoundError) and error.name == "numpy":
        return Trial(not_run="It imports numpy, which is not installed here.")
    if isinstance(error, Forbidden) and not for_page:
        return Trial(not_run=f"It calls `{error}`, and waits for someone to type.")
    why = explain(error, program, for_page=for_page)
    if isinstance(error, FileNotFoundError):
        path = (program.path.parent / missing_files.wanted(error)).as_posix()
        name = composed(path.removeprefix(f"{program.path.parent.as_posix()}/"))
        for each in game.left_out:
            if f"{name}/".startswith(composed(each.name).rstrip("/") + "/"):
                cure = "" if each.why is Why.LINK else f' To pack it, add: --with "{name}"'
                advice = f"{name} was left out. {each.why.value}{cure}"
                why = replace(why, messages=(*why.messages[:-1], advice))
    return Trial(stopped=why)


@contextlib.contextmanager
def _apart(file: Path) -> Iterator[None]:
    """Keys are pressed blindly, so the game has a home folder of its own, and opens no browser."""

    def refuse(*args: object) -> NoReturn:
        raise Forbidden("input()")

    home = file.parent.with_name("home")
    home.mkdir()
    os.chdir(file.parent)
    sys.argv, sys.dont_write_bytecode = [str(file)], True
    homes = dict.fromkeys(("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"), str(home))
    with (
        mock.patch.dict(os.environ, homes),
        mock.patch.object(tempfile, "tempdir", str(home)),
        mock.patch.object(builtins, "input", refuse),
        mock.patch.object(webbrowser, "open", lambda *args, **kwargs: True),
        contextlib.redirect_stdout(printed := Transcript()),
        contextlib.redirect_stderr(printed),
    ):
        yield


@dataclass
class _Files:
    """Hears of each file that Python opens."""

    root: Path
    names: set[str]
    opened: set[str] = field(default_factory=set)
    is_listening: bool = False

    @contextlib.contextmanager
    def watching(self) -> Iterator[None]:
        self._by_lower_case = {composed(name).casefold(): name for name in self.names}
        sys.addaudithook(self._hear)  # which cannot be taken away again
        self.is_listening = True
        try:
            yield
        finally:
            self.is_listening = False

    def _hear(self, event: str, arguments: tuple[Any, ...]) -> None:
        if not (self.is_listening and (event == "open" or event in CHANGES)):
            return
        if not isinstance(arguments[0], str | bytes | os.PathLike):
            return
        typed = os.fsdecode(arguments[0])
        path = Path(os.path.abspath(typed))  # noqa: PTH100
        flags = arguments[2] if event == "open" else os.O_RDWR
        is_written = flags & (os.O_WRONLY | os.O_RDWR)
        if not path.is_relative_to(self.root):
            is_device = typed == os.devnull or typed.startswith("/dev/")
            if is_written and not is_device and not path.is_relative_to(self.root.parent):
                raise Outside(typed)
            return
        name = path.relative_to(self.root).as_posix()
        real = name if name in self.names else self._by_lower_case.get(composed(name).casefold())
        if real and composed(real) != composed(name) and not is_written:
            # Windows and macOS would find it, and then a page would not.
            raise FileNotFoundError(2, "No such file or directory", typed)
        if real and not flags & (os.O_WRONLY | os.O_TRUNC):
            self.opened.add(real)
