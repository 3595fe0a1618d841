"""Rewrite a notebook for a release, which has neither the solutions nor the figures' code.

A cell that needs them is replaced by one that shows what it showed when the notebook was made.
"""

import ast
import html
import re
from collections.abc import Collection, Iterator

import nbformat
from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from arcade_dojo.book import notebooks, stored
from arcade_dojo.book.cards import card_for
from arcade_dojo.book.notebook.outputs import is_task_card, task_card
from arcade_dojo.book.notebook.task_cells import is_task_cell
from arcade_dojo.course.chapter import Chapter
from arcade_dojo.course.editing.blocks import Import, alters, binds, imports, reads
from arcade_dojo.course.leaks import Answer, held_in
from arcade_dojo.course.storage import digest
from arcade_dojo.web.examples import is_figure

STILL_WORK = ("demo", "task", "check", "play", "rubric", "chapter", "workspace")  # of `lesson.…`
STAND_INS = ("lesson.reference", "lesson.figures")  # these can be named, though not used
LEFT_OUT_MODULE = re.compile(r"arcade_dojo\.chapters\.\w+\.(figures|exercise)")
ONLY_SHOWN = (
    "*This code runs on the finished game, which your copy of the course leaves out. "
    "Its results below are recorded.*"
)


def without_answers(
    notebook: NotebookNode, chapter: Chapter | None, secrets: list[Answer], others: Collection[str]
) -> NotebookNode:
    """`chapter` is the released one that it opens, and `others` the notebooks released with it."""
    rewriter, cells = _Rewriter(chapter, secrets), []
    for cell in notebook.cells:
        if cell.cell_type != "code":
            cells.append(nbformat.from_dict({**cell, "source": unlink(cell.source, others)}))
        elif not is_task_cell(cell.source):  # that would be its owner's draft
            cells += rewriter.rewrite(cell)
    for number, cell in enumerate(cells):
        cell.id, cell.metadata = f"{digest(cell.source.encode())[:8]}-{number}", NotebookNode()
    released: NotebookNode = new_notebook(cells=cells, metadata=notebooks.METADATA)
    return released


def readable_texts(notebook: NotebookNode) -> Iterator[str]:
    """Each cell's source, and each output as a person would read it."""
    for cell in notebook.cells:
        yield cell.source
        yield from map(_text_of, cell.get("outputs", ()))


class _Rewriter:
    def __init__(self, chapter: Chapter | None, secrets: list[Answer]) -> None:
        self._chapter, self._secrets = chapter, secrets
        self._missing: set[str] = set()  # names that the released notebook cannot use
        self._modules: set[str] = set()  # a call such as `arcade.draw_point()` spoils none of them
        self._recordings = 0

    def rewrite(self, cell: NotebookNode) -> list[NotebookNode]:
        body = ast.parse(TransformerManager().transform_cell(cell.source)).body
        kept = [output for output in cell.outputs if not is_task_card(output.get("data", {}))]
        outputs = [output for output in kept if not held_in(_text_of(output), self._secrets)]
        is_secret = bool(held_in(cell.source, self._secrets)) or outputs != kept
        stuck = [node for node in body if self._cannot_run(node)]
        if not (stuck or is_secret):
            return [_code_cell(cell.source, [*self._cards(body), *outputs], cell)]

        live = [node for node in body if node not in stuck and _is_the_lessons(node)]
        if any("open_chapter" in reads(node) for node in live):
            live = [n for n in body if n in live or (isinstance(n, Import) and n not in stuck)]
        rest = [node for node in body if node not in live]
        self._missing.update(*map(binds, rest))
        cells = []
        if live:
            cells.append(_code_cell("\n".join(map(ast.unparse, live)), self._cards(live), cell))
        if not (is_secret or _films_an_answer(body) or all(map(is_figure, rest))):
            note = f"\n\n{ONLY_SHOWN}" if outputs else ""
            cells.append(new_markdown_cell(f"````python\n{cell.source}\n````{note}"))
        if outputs and self._chapter:
            self._recordings += 1
            name = digest(f"{self._recordings} {cell.source}".encode())[:8]
            cells.append(_code_cell(stored.recording_call(name), outputs, cell))
        return cells

    def _cannot_run(self, node: ast.stmt) -> bool:
        """Also notes which names the statement makes usable, or not."""
        if isinstance(node, ast.Assign) and _only_names_stand_ins(node):
            self._missing |= binds(node)
            return False
        if isinstance(node, Import):
            self._modules |= binds(node)
            stuck = any(map(LEFT_OUT_MODULE.match, imports(node).values()))
        else:
            stuck = bool((reads(node) - _own_variables(node)) & self._missing) or any(
                name not in STILL_WORK for name in _of_the_lesson(node)
            )
        if stuck:
            self._missing |= binds(node) | (alters(node) - self._modules - {"lesson"})
        else:
            self._missing -= binds(node)
        return stuck

    def _cards(self, body: list[ast.stmt]) -> list[NotebookNode]:
        chapter = self._chapter
        return [
            new_output("display_data", task_card(card_for(chapter, chapter.task(name))))
            for name in _task_ids(body)
            if chapter
        ]


def _code_cell(source: str, outputs: list[NotebookNode], original: NotebookNode) -> NotebookNode:
    cell: NotebookNode = new_code_cell(source, execution_count=original.execution_count)
    cell.outputs = outputs
    return cell


def _own_variables(node: ast.stmt) -> set[str]:
    """A loop sets its variable before it reads it, whatever an earlier cell left there."""
    return binds(node.target) if isinstance(node, ast.For) else set()


def _of_the_lesson(node: ast.AST) -> list[str]:
    attributes = (each for each in ast.walk(node) if isinstance(each, ast.Attribute))
    return [each.attr for each in attributes if ast.unparse(each.value) == "lesson"]


def _is_the_lessons(node: ast.stmt) -> bool:
    return bool(_of_the_lesson(node)) or "open_chapter" in reads(node)


def _only_names_stand_ins(node: ast.Assign) -> bool:
    values = node.value.elts if isinstance(node.value, ast.Tuple) else [node.value]
    return all(ast.unparse(value) in STAND_INS for value in values)


def _calls(body: list[ast.stmt], function: str) -> list[ast.Call]:
    calls = (each for node in body for each in ast.walk(node) if isinstance(each, ast.Call))
    return [call for call in calls if ast.unparse(call.func) == function]


def _films_an_answer(body: list[ast.stmt]) -> bool:
    return any(len(call.args) + len(call.keywords) > 1 for call in _calls(body, "lesson.film"))


def _task_ids(body: list[ast.stmt]) -> list[str]:
    arguments = (each for call in _calls(body, "lesson.task") for each in call.args)
    return [str(each.value) for each in arguments if isinstance(each, ast.Constant)]


def _text_of(output: NotebookNode) -> str:
    data = {kind: each for kind, each in output.get("data", {}).items() if kind != "image/png"}
    page = html.unescape(re.sub(r"<[^>]*>", "", data.pop("text/html", "")))
    return "\n".join([page, output.get("text", ""), *map(str, data.values())])


def unlink(markdown: str, released: Collection[str]) -> str:
    """A link to a notebook that is not released would lead nowhere, so only its words stay."""
    return re.sub(
        r"\[([^\]]*)\]\((\w+\.ipynb)(#[^)]*)?\)",
        lambda link: link[0] if link[2] in released else link[1],
        markdown,
    )
