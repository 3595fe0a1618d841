"""Let any cell of a lesson be the first one run. `dojo notebook` loads this into its kernels."""

import os
import re
from pathlib import Path
from typing import Any

from IPython.core.interactiveshell import ExecutionInfo, ExecutionResult, InteractiveShell
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager

from arcade_dojo.book import stored
from arcade_dojo.book.notebook.opening import open_chapter
from arcade_dojo.book.notebook.outputs import show_errors, show_notice, table
from arcade_dojo.book.notebook.task_magic import accept_task_cells
from arcade_dojo.course.errors import DojoError

USES_THE_LESSON = re.compile(r"\b(lesson|figures|game|table)\b|%task\b")


class Kernels(KernelSpecManager):
    """Jupyter's list of kernels, in which the one that runs this Python loads this module."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        spec = super().get_kernel_spec(kernel_name)
        if kernel_name == "python3":
            spec.argv = [*spec.argv, f"--ext={__name__}"]
        return spec


def load_ipython_extension(shell: InteractiveShell) -> None:
    def open_if_needed(info: ExecutionInfo) -> None:
        code = info.raw_cell or ""
        if "lesson" in shell.user_ns or "open_chapter(" in code or not USES_THE_LESSON.search(code):
            return
        chapter = stored.opened_chapter(_code_cells())
        if chapter is not None:
            with show_errors():
                lesson = open_chapter(chapter)
                names: dict[str, Any] = {"lesson": lesson, "table": table}
                names |= {"figures": lesson.figures, "game": lesson.reference}
                shell.push(names | shell.user_ns)

    def say_what_to_run(result: ExecutionResult) -> None:
        error = result.error_in_exec
        if isinstance(error, NameError) and error.name and result.info:
            name = re.escape(error.name)
            made = re.compile(rf"(?m)^((def|class|import|from .* import) .*\b{name}\b|{name}\b.*=)")
            if any(made.search(code) for code in _code_cells() if code != result.info.raw_cell):
                show_notice(
                    f"`{error.name}` comes from another cell, which has not been run yet. "
                    "Click on this cell, and choose Run ▸ Run All Above Selected Cell."
                )

    accept_task_cells(shell)
    shell.events.register("pre_run_cell", open_if_needed)
    shell.events.register("post_run_cell", say_what_to_run)


def _code_cells() -> list[str]:
    """The cells of the notebook that this kernel serves, as it was last saved."""
    path = Path(Path(os.environ.get("JPY_SESSION_NAME", "")).name)  # it starts in that folder
    try:
        return stored.code_cells(stored.read(path))
    except (DojoError, OSError):
        return []
