"""Give a notebook whose words have changed the outputs that it had, without running it."""

import ast
from itertools import zip_longest
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_output

from arcade_dojo.book import cells, stored
from arcade_dojo.book.cards import card_for
from arcade_dojo.book.notebook.outputs import is_task_card, rubric_table, task_card
from arcade_dojo.course.chapter import Chapter
from arcade_dojo.course.edition import Course
from arcade_dojo.course.errors import DojoError

ALT_POSITIONS = {"lesson.demo": 0, "lesson.check": 1}  # which argument describes the picture
RUN_IT = "Build it without --keep-outputs."


def keep_outputs(notebook: NotebookNode, path: Path, course: Course) -> None:
    """Take the outputs from the notebook at `path`, and renew its cards, rubrics and alt texts."""
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    if not code:
        return
    if not (path.exists() and stored.is_published(before := stored.read(path))):
        raise DojoError(f"{path.name} has no outputs from an earlier build to keep. {RUN_IT}")
    opened = stored.opened_chapter(stored.code_cells(notebook))
    for new, old in zip_longest(code, (c for c in before.cells if c.cell_type == "code")):
        if not (new and old) or _parts(new.source)[0] != _parts(old.source)[0]:
            raise DojoError(
                f"The code of {path.name} has changed at this cell, so its outputs may be wrong. "
                f"{RUN_IT}\n\n{(new or old).source}"
            )
        new.outputs, new.execution_count = old.outputs, old.execution_count
        _renew_alts(new, dict(zip(_parts(old.source)[1], _parts(new.source)[1], strict=True)))
        if opened:
            _renew_cards(new, course.chapter(opened))
            _renew_rubric(new, course.chapter(opened))


def _parts(source: str) -> tuple[list[str], list[str]]:
    """What a cell does, apart from its comments and layout, and the alt texts that it gives."""
    nodes, alts = cells.statements(source), []
    for node in nodes:
        match node:
            case ast.Expr(ast.Call(function, arguments)) if ast.unparse(function) in ALT_POSITIONS:
                position = ALT_POSITIONS[ast.unparse(function)]
                if arguments[position:] and isinstance(alt := arguments[position], ast.Constant):
                    alts.append(str(alt.value))
                    alt.value = ""
    return [*map(ast.dump, nodes)] or [source], alts


def _renew_alts(cell: NotebookNode, changes: dict[str, str]) -> None:
    for output in cell.outputs:
        picture = output.get("metadata", {}).get("image/png", {})
        if picture.get("alt") in changes:
            picture["alt"] = output.data["text/plain"] = changes[picture["alt"]]


def _renew_cards(cell: NotebookNode, chapter: Chapter) -> None:
    places = [n for n, output in enumerate(cell.outputs) if is_task_card(output.get("data", {}))]
    for place, name in zip(places, cells.lesson_calls(cell.source, "task"), strict=False):
        card = task_card(card_for(chapter, chapter.task(name)))
        cell.outputs[place] = new_output("display_data", card)


def _renew_rubric(cell: NotebookNode, chapter: Chapter) -> None:
    """Only in a cell of its own, where its table cannot be mistaken for another."""
    if len(cells.statements(cell.source)) == 1:
        for name in cells.lesson_calls(cell.source, "rubric"):
            cell.outputs = [new_output("display_data", rubric_table(chapter, name))]
