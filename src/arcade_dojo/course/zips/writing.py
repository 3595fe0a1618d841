"""Make a zip in memory. It has no dates, so the same files give the same bytes."""

import io
import zipfile
from collections.abc import Iterable


def zipped(
    files: Iterable[tuple[str, bytes]], *, deflate: bool = True, comment: bytes = b""
) -> bytes:
    """Return a zip of (name, content). A file that starts with `#!` is marked as runnable."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.comment = comment
        for name, content in files:
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # Unix, or the mode below is ignored
            member.external_attr = (0o100755 if content.startswith(b"#!") else 0o100644) << 16
            is_stored = not deflate or content.startswith(b"\x1f\x8b")  # gzip shrinks no further
            archive.writestr(member, content, None if is_stored else zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
