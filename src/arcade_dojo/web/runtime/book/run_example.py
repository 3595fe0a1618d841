"""Run a code block from the text, and gather what a notebook would show of it."""

import ast
import contextlib
import io
import itertools
import runpy
import sys
from collections.abc import Iterable, Sequence
from types import ModuleType, SimpleNamespace
from typing import Any

import arcade
from PIL import Image

from arcade_dojo.checking.advice.explain import Explanation, explain_syntax
from arcade_dojo.checking.guard import guarded
from arcade_dojo.checking.program import Program
from arcade_dojo.checking.transcript import MAX_OUTPUT, Flood
from arcade_dojo.course.chapter import Chapter
from arcade_dojo.course.source import parse
from arcade_dojo.course.starters import reference
from arcade_dojo.course.work import Work
from arcade_dojo.stage import clips
from arcade_dojo.web import examples
from arcade_dojo.web.runtime.book.checks import Reply, attempt, can_draw, runner_for
from arcade_dojo.web.runtime.book.student import COURSE, work_on

NAME = "example"
MAX_CHARACTERS = 20_000
MAX_OUTPUTS = 50
MAX_ROWS = 500
NO_FIGURE = "The figure is drawn with Matplotlib, so only the notebook can redraw it."
NOT_CALLED = "That defines `{name}`. To try it, call it on a new line at the end, with no indent."
TOO_MUCH = "There was more output than fits here."


class Outputs(io.TextIOBase):
    def __init__(self) -> None:
        self.shown: list[Reply] = []
        self.is_cut = False
        self._printed = 0

    def write(self, text: str) -> int:
        kept = text[: max(0, MAX_CHARACTERS - self._printed)]
        self._printed += len(text)
        if self._printed > MAX_OUTPUT:
            raise Flood
        self.is_cut |= kept != text
        if self.shown and self.shown[-1]["kind"] == "text":
            self.shown[-1]["text"] += kept
        elif kept:
            self.add(kind="text", text=kept)
        return len(text)

    def add(self, **output: object) -> None:
        if len(self.shown) < MAX_OUTPUTS:
            self.shown.append(output)
        else:
            self.is_cut = True

    def table(self, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        cells = [[str(cell) for cell in row] for row in itertools.islice(rows, MAX_ROWS + 1)]
        self.is_cut |= len(cells) > MAX_ROWS
        self.add(kind="table", header=[str(title) for title in header], rows=cells[:MAX_ROWS])

    def still(self, picture: Image.Image, alt: str = "The picture that this code made.") -> None:
        self.add(kind="picture", png=clips.exact_png(picture), alt=str(alt))

    def value(self, value: object) -> None:
        value = value.image if isinstance(value, arcade.Texture) else value
        if isinstance(value, Image.Image):
            self.still(value)
        elif value is not None:
            print(repr(value), file=self)


def example(chapter: str, code: str, earlier: list[str], seconds: float) -> list[Reply]:
    chosen = COURSE.chapter(chapter)
    work = Work.of(chosen, reference(chosen).encode()) if chosen.has_solution else work_on(chosen)
    try:
        parse(code)
        block, program = ast.parse(code), Program(code, NAME)
    except SyntaxError as error:
        return [_error(explain_syntax(error, f"{NAME}.py"))]
    groundwork = examples.groundwork(block, earlier)
    uses_game = any(
        getattr(n, "id", "") == "game" for s in (block, *groundwork) for n in ast.walk(s)
    )
    try:
        runner = runner_for(chosen, work if uses_game else Work.of(chosen, b""))
    except SyntaxError as error:
        return [_error(explain_syntax(error))]
    game, runner.program = runner.program, program
    module = sys.modules["__main__"] = ModuleType("__main__")
    names, outputs = vars(module), Outputs()
    drawable = examples.drawable_figures(chosen)

    def run(statements: list[ast.stmt], filename: str, into: Outputs) -> None:
        names.update(table=into.table, still=into.still)
        with contextlib.redirect_stdout(into), contextlib.redirect_stderr(into):
            for node in statements:
                if examples.is_figure(node) and not examples.draws_one_of(node, drawable):
                    into.add(kind="note", text=NO_FIGURE)
                elif node is statements[-1] and isinstance(node, ast.Expr):
                    into.value(eval(compile(ast.Expression(node.value), filename, "eval"), names))
                else:
                    exec(compile(ast.Module([node], []), filename, "exec"), names)

    def run_all() -> None:
        with guarded():
            names["game"] = game.load()
            if any(examples.draws_one_of(node, drawable) for node in block.body):
                names["figures"] = _figures(chosen, outputs)
            run(groundwork, "<an earlier example>", Outputs())
            run(block.body, program.filename, outputs)

    can_draw()
    why = attempt(runner, run_all, seconds)
    notes = [{"kind": "note", "text": TOO_MUCH}] if outputs.is_cut else []
    if not (outputs.shown or why) and block.body and isinstance(block.body[-1], ast.FunctionDef):
        notes.append({"kind": "note", "text": NOT_CALLED.format(name=block.body[-1].name)})
    return [*outputs.shown, *notes, *([_error(why)] if why else [])]


def _figures(chapter: Chapter, outputs: Outputs) -> SimpleNamespace:
    # The real `arcade_dojo.book` imports Matplotlib. The rewind after each example removes this.
    book = sys.modules["arcade_dojo.book"] = ModuleType("arcade_dojo.book")
    # A figure's own words tell of the book's picture, and this one may differ.
    vars(book).update(still=lambda picture, alt: outputs.still(picture), table=outputs.table)
    return SimpleNamespace(**runpy.run_path(str(examples.figures_file(chapter))))


def _error(why: Explanation) -> dict[str, Any]:
    line = why.line if why.file == f"{NAME}.py" else None
    return {"kind": "error", "messages": why.sentences(), "line": line}
