"""The shape of the package. Each rule is also shown a breach, so that none can pass by default."""

import ast
import graphlib
import re
import subprocess
import sys

import pytest

from tests.kit import COURSE, ROOT, environment

pytestmark = pytest.mark.one_python

LAYERS = """course search_path assets chapters projects stage checking handins web
    workers grading studio book cli __main__"""
RANKS = {layer: rank for rank, layer in enumerate(["", *LAYERS.split()])}
SOURCES = {
    ".".join(path.relative_to(ROOT / "src").with_suffix("").parts).removesuffix(".__init__"): (
        path.read_text(encoding="utf-8")
    )
    for path in (ROOT / "src" / "arcade_dojo").rglob("*.py")
    if "pillow" not in path.parts  # in a page that is a package of its own, named PIL
}


def layer_of(module):
    return "".join(module.split(".")[1:2])


def imports(source):
    """Wherever they stand: at the top, in a function, or only for the type checker."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, "a relative import would hide from these rules"
            for name in (f"{node.module}.{alias.name}" for alias in node.names):
                yield name if name in SOURCES else node.module


def ours(source):
    return {name for name in imports(source) if name.split(".")[0] == "arcade_dojo"}


def upward_imports(sources):
    return [
        (module, other)
        for module, source in sources.items()
        for other in ours(source)
        if RANKS[layer_of(other)] > RANKS[layer_of(module)]
    ]


def cycles(sources):
    try:
        graphlib.TopologicalSorter({name: ours(text) for name, text in sources.items()}).prepare()
    except graphlib.CycleError as error:
        return error.args[1]
    return []


def imports_in_strings(sources):
    """A module of ours, named in a string. A module may name itself, to be run as a program."""
    found = []
    for module, source in sources.items():
        tree = ast.parse(source)
        docstrings = {id(node.value) for node in ast.walk(tree) if isinstance(node, ast.Expr)}
        for node in ast.walk(tree):
            if isinstance(node, ast.Constant) and id(node) not in docstrings:
                names = re.findall(r"arcade_dojo(?:\.\w+){2,}", str(node.value))
                found += [(module, name) for name in names if name in SOURCES and name != module]
        found += [(module, "resolve_name")] * ("resolve_name(" in source)
    return found


def search_path_changers(sources):
    change = r"sys\.(meta_)?path(\.(insert|append|extend|remove)|(\[.*\])? \+?= )|__path__ = "
    return [
        module
        for module, source in sources.items()
        if re.search(change, source) and module != "arcade_dojo.search_path"
    ]


def processes_in_checking(sources):
    unwanted = {"subprocess", "threading", "multiprocessing", "socket", "concurrent.futures"}
    return [m for m, s in sources.items() if layer_of(m) == "checking" and unwanted & {*imports(s)}]


def named_chapters(sources):
    return [m for m, s in sources.items() if any(each.name in s for each in COURSE.chapters)]


@pytest.mark.parametrize(
    ("rule", "breach"),
    [
        (upward_imports, "def f():\n    from arcade_dojo.workers import checker"),
        (cycles, "def f():\n    import arcade_dojo.checking.verdict"),
        (imports_in_strings, "import_module('arcade_dojo.grading.run')"),
        (search_path_changers, "sys.path.insert(0, 'here')"),
        (processes_in_checking, "import subprocess"),
        (named_chapters, f"name = {COURSE.chapters[0].name!r}"),
    ],
)
def test_the_package_keeps_a_rule_that_would_catch_a_breach(rule, breach):
    assert rule(SOURCES) == []
    module = "arcade_dojo.checking.report"
    assert rule({**SOURCES, module: breach})


def test_given_modules_import_nothing_of_the_tools():
    allowed = ("arcade_dojo.assets", "arcade_dojo.chapters")
    files = [path for each in COURSE.chapters for path in (each.solution, *each.given_files)]
    for path in (path for path in files if path.suffix == ".py"):
        assert all(name.startswith(allowed) for name in ours(path.read_text("utf-8"))), path


def test_the_shooter_loads_no_checker_and_no_pytest(workspace):
    program = (
        "import runpy, sys\n"
        "from arcade_dojo.stage.host import prepare_offscreen\n"
        "prepare_offscreen()\n"
        "print(runpy.run_path('exercise.py')['Toolbox']().yours, *sys.modules)"
    )
    folder = workspace.exercise(COURSE.chapter(6)).parent
    printed = subprocess.check_output(
        [sys.executable, "-c", program], cwd=folder, env=environment()
    )
    assert printed.startswith(b"[False, False, False, False, False]")
    assert not re.search(rb"pytest|arcade_dojo\.(checking|workers)", printed)
