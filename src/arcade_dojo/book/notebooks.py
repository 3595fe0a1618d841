"""Make the published notebooks from their text, and run them on the reference solutions.

`python -m arcade_dojo.book.notebooks COURSE [NOTEBOOK]... [--keep-outputs]` rebuilds them.
"""

import argparse
import os
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

import jupytext
import nbformat
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbconvert.preprocessors import ExecutePreprocessor
from nbformat import NotebookNode

from arcade_dojo.book import stored
from arcade_dojo.book.kept_outputs import keep_outputs
from arcade_dojo.book.notebook.outputs import BOOK_VARIABLE
from arcade_dojo.course.edition import Course, open_course
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.storage import digest, write_whole

CELL_SECONDS = 600
METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python"},
}


def from_text(path: Path) -> NotebookNode:
    """Read a notebook's Markdown. A cell's id comes from its source, so it outlives other edits."""
    notebook: NotebookNode = jupytext.reads(path.read_text(encoding="utf-8-sig"), "md")
    notebook.metadata, notebook.nbformat_minor = nbformat.from_dict(METADATA), 5
    seen: Counter[str] = Counter()
    for cell in notebook.cells:
        name = digest(cell.source.encode())[:8]
        seen[name] += 1
        cell.id, cell.metadata = f"{name}-{seen[name]}", nbformat.from_dict({})
    return notebook


def has_same_cells(one: NotebookNode, other: NotebookNode) -> bool:
    return [cell.source for cell in one.cells] == [cell.source for cell in other.cells]


def execute(
    notebook: NotebookNode,
    name: str,
    course: Course,
    on_cell: Callable[[int], object] = lambda index: None,
) -> None:
    """Fill in the outputs, with the reference in the student's place."""
    if course.is_release:  # it has no reference, and its outputs are the ones to show
        return
    if not stored.code_cells(notebook):
        return
    at = [0]

    def starting(cell: NotebookNode, cell_index: int) -> None:
        at[0] = cell_index
        on_cell(cell_index)

    runner = ExecutePreprocessor(
        timeout=CELL_SECONDS, record_timing=False, on_cell_start=starting, coalesce_streams=True
    )
    runner.extra_arguments = ["--IPKernelApp.log_level=ERROR"]
    os.environ[BOOK_VARIABLE] = str(course.root)  # the kernel inherits it
    try:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            runner.preprocess(notebook, {"metadata": {"path": folder}})
    except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
        cause = f"{error.ename}: {error.evalue}" if isinstance(error, CellExecutionError) else error
        raise DojoError(
            f"Cell {at[0] + 1} of {name} failed:\n\n{notebook.cells[at[0]].source}\n\n"
            + re.sub(r"\x1b\[[\d;]*m", "", str(cause))
        ) from error
    finally:
        del os.environ[BOOK_VARIABLE]
    notebook.metadata = nbformat.from_dict(METADATA)


def chosen_texts(course: Course, wanted: Sequence[str]) -> list[Path]:
    """The texts that have these numbers, or these words in their names. With none, all of them."""
    texts = sorted((course.root / "notebooks" / "text").glob("[0-9][0-9]_*.md"))
    texts = [text for text in texts if f"{text.stem}.ipynb" not in course.replaced]
    chosen = set() if wanted else set(texts)
    for word in wanted:
        found = {text for text in texts if word.lower().zfill(2) in text.stem.split("_")}
        if not found:
            raise DojoError(f"No text in notebooks/text has the number or the name {word}.")
        chosen |= found
    return sorted(chosen)


def rebuild(course: Course, text: Path, *, run: bool = True) -> Path:
    notebook, path = from_text(text), text.parents[1] / f"{text.stem}.ipynb"
    if run:
        execute(notebook, text.name, course)
    else:
        keep_outputs(notebook, path, course)
    write_whole(path, nbformat.writes(notebook) + "\n")
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description="Make notebooks from their text.")
    parser.add_argument("course", type=Path)
    parser.add_argument("notebooks", nargs="*", help="Numbers or names, such as 8 or primer.")
    parser.add_argument(
        "--keep-outputs", action="store_true", help="Run nothing, because only words have changed."
    )
    options = parser.parse_intermixed_args()
    course = open_course(options.course)
    for text in chosen_texts(course, options.notebooks):
        path = rebuild(course, text, run=not options.keep_outputs)
        print(f"{path.name}: {path.stat().st_size / 1e6:.2f} MB")


if __name__ == "__main__":
    try:
        main()
    except DojoError as error:
        sys.exit(str(error))
