"""Choose the notebook that `dojo notebook` opens, and start JupyterLab on it."""

from pathlib import Path

from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.progress import Progress
from arcade_dojo.course.workspace import Workspace


def opening_notebook(workspace: Workspace, wanted: str | None) -> str | None:
    """The welcome, the primer or the glossary, if one is wanted. A newcomer gets the welcome."""
    names = [path.name for path in workspace.course.notebooks]
    opening = [name for name in names if name.startswith("00_")]
    closing = [name for name in names if name.startswith("99_")]
    begun = any(map(Progress(workspace).was_checked, workspace.course.chapters))
    word = (wanted or "").lower()
    if opening and (word in ("0", "00") or not (wanted or begun)):
        return opening[0]
    return next((name for name in opening + closing if word in Path(name).stem.split("_")), None)


def require_notebook(workspace: Workspace, name: str) -> None:
    if not (workspace.root / "notebooks" / name).exists():
        raise DojoError(f"{name} is not in this workspace. `dojo update` brings it in.")


def run_lab(workspace: Workspace, name: str, *, browser: bool, port: int) -> None:
    from jupyterlab.labapp import main

    from arcade_dojo.book.notebook.kernel import Kernels

    options = {
        "ServerApp.kernel_spec_manager_class": f"{Kernels.__module__}.{Kernels.__name__}",
        "ServerApp.root_dir": workspace.root,
        "ServerApp.open_browser": browser,
        "ServerApp.port": port,
        "ServerApp.allow_root": True,  # containers have no other user
        "LabApp.default_url": f"/lab/tree/notebooks/{name}",
        "LabApp.news_url": "",
        "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
    }
    main([f"--{option}={value}" for option, value in options.items()])
