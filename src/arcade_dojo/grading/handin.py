"""The one zip that a student hands in."""

import io
import json
import zipfile
from collections.abc import Iterable

from arcade_dojo import __version__
from arcade_dojo.course.storage import FORMAT
from arcade_dojo.course.workspace import Workspace
from arcade_dojo.grading.submission import MANIFEST


def zipped(files: Iterable[tuple[str, bytes]]) -> bytes:
    """Return a zip of (name, content). A file that starts with `#!` is marked as runnable."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files:
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # Unix, or the mode below is ignored
            member.external_attr = (0o100755 if content.startswith(b"#!") else 0o100644) << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def pack(workspace: Workspace) -> bytes:
    files = [
        (f"chapters/{chapter.name}/exercise.py", workspace.exercise(chapter).read_bytes())
        for chapter in workspace.course.chapters
        if workspace.exercise(chapter).exists()
    ]
    manifest = json.dumps({"format": FORMAT, "version": __version__})
    return zipped([(MANIFEST, manifest.encode()), *files])
