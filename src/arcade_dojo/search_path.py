"""The one owner of where a running game finds its pictures, its modules and earlier chapters.

Whatever starts a game calls `use`. A game started as `python exercise.py` gets its own workspace.
"""

import ast
import importlib
import importlib.util
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from arcade_dojo.course.chapter import GIVEN, media_in, to_build_on
from arcade_dojo.course.edition import installed_course
from arcade_dojo.course.migration import migrate
from arcade_dojo.course.progress import Progress
from arcade_dojo.course.source import decode, skip_lines
from arcade_dojo.course.work import Finished
from arcade_dojo.course.workspace import Workspace, find_workspace

PACKAGE = f"{__package__}.chapters"


@dataclass(frozen=True)
class SearchPath:
    roots: tuple[Path, ...]  # laid out like a workspace: the student's first, the course last
    finished: Finished = field(default_factory=dict)  # imported from the first root
    beside: Path | None = None  # the program's own folder, for a plain `import helpers`
    saves: Path | None = None  # where a game may keep a best score

    def folders(self, chapter: str) -> list[str]:
        """Where a chapter's modules are. The given ones come first, so that none is hidden."""
        tops = [root / "chapters" / chapter for root in self.roots]
        given = [top / GIVEN for top in tops]
        return [str(folder) for folder in given + tops if folder.is_dir()]

    def exercise(self, chapter: str) -> Path:
        """The file that stands for a chapter when a later one imports it."""
        if chapter in self.finished:
            return self.roots[0] / "chapters" / chapter / "exercise.py"
        return to_build_on(self.roots[-1], chapter)

    def own_folders(self) -> list[str]:
        lent = [self.exercise(chapter).parent for chapter in self.finished]
        return [str(folder) for folder in filter(None, [self.beside, *lent])]


_chosen: SearchPath | None = None


def of_workspace(workspace: Workspace, finished: Finished, beside: Path | None) -> SearchPath:
    roots = tuple(dict.fromkeys([workspace.root, workspace.course.root]))
    return SearchPath(roots, finished, beside, workspace.private)


def is_chosen() -> bool:
    return _chosen is not None


def current() -> SearchPath:
    if _chosen is None:
        migrate(Path(sys.argv[0]))
        workspace = find_workspace(Path(sys.argv[0]), Path.cwd())
        use(
            of_workspace(workspace, Progress(workspace).finished(), None)
            if workspace
            else SearchPath((installed_course().root,))
        )
    assert _chosen
    return _chosen


def use(path: SearchPath) -> None:
    """From now on, find everything along this path. What it would find elsewhere is forgotten."""
    global _chosen
    if _chosen:
        forget_own_modules()
        sys.path[:] = [entry for entry in sys.path if entry not in _chosen.own_folders()]
    _chosen = path
    sys.path += path.own_folders()  # last, so that a student's modules hide nobody else's
    prefix = f"{PACKAGE}."
    loaded = {name: sys.modules[name] for name in list(sys.modules) if name.startswith(prefix)}
    for name, module in loaded.items():
        if name.count(".") == 2:
            module.__path__ = path.folders(name.rpartition(".")[2])
    if any(_has_moved(name, module) for name, module in loaded.items() if name.count(".") == 3):
        forget_chapters()


def forget_chapters() -> None:
    """Have every chapter's modules imported afresh: all, because they hold on to one another."""
    for name in [name for name in sys.modules if name.startswith(f"{PACKAGE}.")]:
        del sys.modules[name]
        vars(sys.modules[PACKAGE]).pop(name.removeprefix(f"{PACKAGE}."), None)


def home_of(file: Path, source: str) -> Path:
    """Where a program should think that it is, to find the pictures that belong beside it.

    That is where it is, unless it is a chapter's exercise that has been parted from all of them.
    """
    for folder in current().roots[-1].glob("chapters/*/") if "__file__" in source else ():
        names = [path.name for path in media_in(folder)]
        is_its_own = 2 * sum(name in source for name in names) > len(names)
        if is_its_own and not any(file.with_name(name).exists() for name in names):
            return folder / file.name
    return file


def forget_own_modules() -> dict[str, ModuleType]:
    """Have the student's own modules imported afresh next time, and return the old ones."""
    forgotten = {}
    for folder in map(Path, _student_folders()):
        sys.path_importer_cache.pop(str(folder), None)
        for stem in {path.stem for path in folder.glob("*")} & sys.modules.keys():
            module = sys.modules[stem]
            places = [getattr(module, "__file__", None), *getattr(module, "__path__", ())]
            is_theirs = any(place and Path(place).parent == folder for place in places)
            if is_theirs and stem != "exercise":
                for name in [each for each in sys.modules if each.partition(".")[0] == stem]:
                    forgotten[name] = sys.modules.pop(name)
    return forgotten


def _student_folders() -> list[str]:
    # `python exercise.py` puts its own folder on the path, without asking us.
    chapters = current().roots[0] / "chapters"
    return current().own_folders() + [
        each for each in sys.path[:1] if Path(each).parent == chapters
    ]


def offer_additions(edited: Sequence[str], folder: Path) -> None:
    """Let an exercise import what its student added to a given module, but not what they changed.

    `edited` lists their copies in `folder`, such as `chapters/<chapter>/given/enemies.py`.
    """
    for name in edited:
        _, chapter, _, *rest = name.removesuffix(".py").split("/")
        module = importlib.import_module(".".join([PACKAGE, chapter, *rest]))
        vars(module)["__getattr__"] = _Additions(module, folder / name)


class _Additions:
    def __init__(self, module: ModuleType, file: Path) -> None:
        self._module, self._file = module, file
        self._names: dict[str, Any] | None = None

    def __call__(self, name: str) -> Any:
        if self._names is None and not name.startswith("__"):
            self._names = {"__name__": self._module.__name__, "__file__": str(self._file)}
            exec(compile(self._file.read_bytes(), self._file, "exec"), self._names)
        if self._names is None or name not in self._names:
            raise AttributeError(f"module {self._module.__name__!r} has no attribute {name!r}")
        return self._names[name]


def find_chapters() -> None:
    sys.meta_path.insert(0, _ChapterFinder)


class _ChapterFinder:
    """Finds `<chapter>` and `<chapter>.exercise`. Python finds the rest by itself."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if not name.startswith(f"{PACKAGE}."):
            return None
        chapter, *rest = name.removeprefix(f"{PACKAGE}.").split(".")
        if not rest and (folders := current().folders(chapter)):
            spec = ModuleSpec(name, None, is_package=True)
            spec.submodule_search_locations = folders
            return spec
        if rest == ["exercise"]:
            file = current().exercise(chapter)
            if not file.exists():
                raise ImportError(f"This game runs on {chapter}. Finish that chapter first.")
            loader = _ExerciseLoader(name, file, current().finished.get(chapter, ()))
            return importlib.util.spec_from_file_location(name, file, loader=loader)
        return None


class _ExerciseLoader(SourceFileLoader):
    """Imports a chapter without the lines that would start its own game, and leaves no .pyc."""

    def __init__(self, name: str, file: Path, skipped: Sequence[int]) -> None:
        super().__init__(name, str(file))
        self._skipped = skipped

    def get_code(self, fullname: str) -> CodeType:
        source = decode(self.get_data(self.path))
        code: str | ast.Module = source
        if self._skipped:
            code = skip_lines(source, self._skipped)
        return compile(code, self.path, "exec", dont_inherit=True)

    def exec_module(self, module: ModuleType) -> None:
        # Two chapters may each have a helpers.py, so this one's folder is the only one meanwhile.
        others = set(_student_folders()) - {str(Path(self.path).parent)}
        before = list(sys.path)
        set_aside = forget_own_modules()
        sys.path[:] = [entry for entry in before if entry not in others]
        try:
            super().exec_module(module)
        finally:
            forget_own_modules()
            sys.path[:] = before
            sys.modules.update(set_aside)


def _has_moved(name: str, module: ModuleType) -> bool:
    chapter, stem = name.split(".")[2:]
    if stem == "exercise":
        return module.__file__ != str(current().exercise(chapter))
    spec = PathFinder.find_spec(name, current().folders(chapter))
    return spec is None or spec.origin != getattr(module, "__file__", None)
