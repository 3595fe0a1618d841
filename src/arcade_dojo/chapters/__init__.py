"""Each chapter's given modules, importable from anywhere as `arcade_dojo.chapters.<chapter>`."""

from arcade_dojo.course.workspace import search_path

__path__ = [str(root / "chapters") for root in search_path()]
