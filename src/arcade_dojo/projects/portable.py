"""Copy a game out of the course, so that it needs only Arcade. Every line keeps its number."""

import ast
import re
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath

from arcade_dojo.course.chapter import GIVEN, to_build_on
from arcade_dojo.course.edition import Course
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.game_files.naming import Speller, composed, named_by_map
from arcade_dojo.course.game_files.needs import GAME_KINDS
from arcade_dojo.course.source import decode, parse
from arcade_dojo.course.starters import BEGIN, END, reference
from arcade_dojo.course.work import Work, exercise_path, travels

TEMPLATES = Path(__file__).with_name("templates")
TOOLS = __name__.partition(".")[0]
CHAPTERS, ASSETS = f"{TOOLS}.chapters", f"{TOOLS}.assets"

IS_YOURS = '''"""The course's modules that this game uses."""

from types import ModuleType

YOURS: list[str] = {}


def is_yours(exercise: ModuleType) -> bool:
    """Whether you wrote this chapter yourself."""
    return exercise.__name__.split(".")[-2] in YOURS
'''


def portable(work: Work, course: Course) -> dict[str, bytes]:
    """Return the files of a folder in which `python main.py` plays this game."""
    top = f"chapters/{work.chapter}/"
    files = {
        name: path.read_bytes() for name, path in course.game_files.items() if _is_in(top, name)
    }
    files |= {name: content for name, content in work.files.items() if _is_in(top, name)}
    beside = {name.removeprefix(top): content for name, content in files.items()}
    if "main.py" in beside:
        raise DojoError("exercise.py becomes main.py here, so please rename your own main.py.")
    beside["main.py"] = _with_true_directions(beside.pop("exercise.py"), work.chapter)
    return with_what_it_needs(beside, work, course, "chapters")


def with_what_it_needs(
    files: Mapping[str, bytes], work: Work, course: Course, package: str
) -> dict[str, bytes]:
    """Add the course's modules that these files import, under `package`, and their assets."""
    found, folder = dict(files), package.replace(".", "/")
    waiting = [name for name in found if name.endswith(".py")]
    sources: dict[str, str] = {}
    while waiting:
        name = waiting.pop()
        sources[name] = _source(name, found[name])
        for wanted in _imported(sources[name]):
            if not f"{wanted}.".startswith((f"{CHAPTERS}.", f"{ASSETS}.")):
                raise DojoError(
                    f"{name} imports {wanted}, which cannot leave the course. "
                    "If you did not write that line, run `dojo update` and try again."
                )
            for inner, content in _module(wanted, work, course, package):
                if (path := f"{folder}/{inner}") not in found:
                    found[path] = content
                    waiting += [path] * path.endswith(".py")
    code = "\n".join(sources.values())
    for name, source in sources.items():
        if TOOLS in source:  # or it keeps its very bytes
            source = source.replace(CHAPTERS, package).replace(ASSETS, "assets")
            found[name] = re.sub(r"\A(.*\n)?(#.*?)coding[:=].*", r"\1\2", source).encode()
    if CHAPTERS in code:
        yours = IS_YOURS.format(sorted(work.finished))
        found[f"{folder}/__init__.py"] = (
            yours if "is_yours" in code else yours.split("\n")[0] + "\n"
        ).encode()
    if ASSETS in code:
        found["assets/__init__.py"] = (TEMPLATES / "assets.py").read_bytes()
    return {**dict(_assets(code, work, course)), **found}


def without_markers(solution: str) -> str:
    return "\n".join(line for line in solution.split("\n") if line.strip() not in (BEGIN, END))


def _with_true_directions(exercise: bytes, chapter: str) -> bytes:
    """Its docstring says how to play it and where its modules are, and both differ in the copy."""
    exercise = re.sub(rb"`dojo play \d+`[^.\n]*`dojo check \d+`", b"`python main.py`", exercise)
    return re.sub(rb" %s/(?=\w+\.py)" % GIVEN.encode(), f" chapters/{chapter}/".encode(), exercise)


def _is_in(top: str, name: str) -> bool:
    return name.startswith(top) and not name.startswith(f"{top}{GIVEN}/")


def _source(name: str, content: bytes) -> str:
    try:
        parse(source := decode(content))
    except SyntaxError as error:
        line = f", line {error.lineno}" if error.lineno else ""
        raise DojoError(f"Python cannot read {name}{line}: {error.msg}.") from error
    return source


def _imported(source: str) -> Iterator[str]:
    """Each name of the course's that may be a module."""
    for node in ast.walk(parse(source)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            stem = [node.module or ""] if isinstance(node, ast.ImportFrom) else []
            names = (".".join([*stem, alias.name]) for alias in node.names)
            yield from (name for name in names if name.startswith(f"{TOOLS}."))


def _module(wanted: str, work: Work, course: Course, package: str) -> Iterator[tuple[str, bytes]]:
    """The files behind `<chapter>.<module>`, by their paths in the package."""
    chapter, module, *_ = [*wanted.split(".")[2:], "", ""]
    if not wanted.startswith(CHAPTERS) or not module:
        return
    if module == "exercise":
        yield from _earlier_chapter(chapter, work, course, package)
        return
    for top in (f"chapters/{chapter}/{GIVEN}/", f"chapters/{chapter}/"):
        names = [
            name
            for name in {**course.game_files, **work.files}
            if name == f"{top}{module}.py" or name.startswith(f"{top}{module}/")
        ]
        for name in names:
            yield f"{chapter}/{name.removeprefix(top)}", content_of(name, work, course)
        if names:
            return


def _earlier_chapter(
    chapter: str, work: Work, course: Course, package: str
) -> Iterator[tuple[str, bytes]]:
    if chapter not in work.finished:
        file = to_build_on(course.root, chapter)
        source = decode(file.read_bytes()) if file.exists() else reference(course.chapter(chapter))
        yield f"{chapter}/exercise.py", without_markers(source).encode()
        return
    own = own_files(work, chapter)
    source = decode(work.files[exercise_path(chapter)])
    lines = source.split("\n")
    for node in parse(source).body:  # what would start that chapter's own game
        span = range(node.lineno, (node.end_lineno or node.lineno) + 1)
        for number in span if set(span) & set(work.finished[chapter]) else ():
            lines[number - 1] = f"# {lines[number - 1]}"
    for name, content in {**own, "exercise.py": "\n".join(lines).encode()}.items():
        yield f"{chapter}/{name}", rehomed(name, content, own, f"{package}.{chapter}")


def own_files(work: Work, chapter: str) -> dict[str, bytes]:
    """What the student keeps beside that chapter's exercise."""
    top = f"chapters/{chapter}/"
    beside = {
        name.removeprefix(top): data for name, data in work.files.items() if _is_in(top, name)
    }
    return {name: content for name, content in beside.items() if name != "exercise.py"}


def rehomed(name: str, content: bytes, own: Mapping[str, bytes], package: str) -> bytes:
    """Make a plain `import helpers` find the student's module in its new package."""
    stems = {each.split("/")[0].removesuffix(".py") for each in own if each.endswith(".py")}
    if not (stems and name.endswith(".py")):
        return content
    source, theirs = _source(name, content), "|".join(map(re.escape, sorted(stems)))
    for old, new in (
        (rf"from ({theirs})\b", rf"from {package}.\2"),
        (rf"import ({theirs})(\.[\w.]+)$", rf"import {package}.\2\3; from {package} import \2"),
        (rf"import ({theirs})(\.[\w.]+ as )", rf"import {package}.\2\3"),
        (rf"import ({theirs})\b", rf"from {package} import \2"),
    ):
        source = re.sub(rf"(?m)^(\s*){old}", rf"\1{new}", source)
    return source.encode()


def _assets(code: str, work: Work, course: Course) -> Iterator[tuple[str, bytes]]:
    """Those whose name the code could spell, even in pieces, as in f"walk{n}.png"."""
    strings = set(re.findall(r"""(?<=["'/{}])[^"'/{}\n]+(?=["'/{}])""", composed(code)))
    own, is_pieced = work.split(course)[0], re.search(r"""asset\((f["']|[^)]*[+%])""", code)
    speller = Speller(strings)
    offered = {composed(name): name for name in assets_for(work, course)}

    def is_named(name: str) -> bool:
        path = PurePosixPath(name)
        pieces = {path.name, path.stem, path.stem.rstrip("0123456789"), *path.parts[1:-1]}
        if offered[name] not in own:
            return bool(pieces & strings) if is_pieced else path.name in strings
        is_art = pieces & strings and GAME_KINDS.search(name)
        return bool(is_art) or speller.spells(name.removeprefix("assets/"))

    waiting = list(filter(is_named, offered))
    while waiting:
        if name := offered.pop(waiting.pop(), None):
            yield name, (content := content_of(name, work, course))
            waiting += map(composed, named_by_map(name, content))


def assets_for(work: Work, course: Course) -> list[str]:
    """All that `asset` can find for this game."""
    names = {**course.game_files, **work.files}
    return [name for name in names if name.startswith("assets/") and travels(name)]


def content_of(name: str, work: Work, course: Course) -> bytes:
    return work.files[name] if name in work.files else course.game_files[name].read_bytes()
