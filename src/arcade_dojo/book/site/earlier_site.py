"""Recognise, by their contents, the files of a book that was built before `site` kept a record."""

import re
from pathlib import Path

from arcade_dojo.course.storage import digest

PAGE_MARK = b'data-index="search.js?v='
LIVE_FILE = re.compile(r"live/[0-9a-f]{12}/((course|libraries)\.json|(runtime|editor|page)/.+)")


def files(out: Path) -> list[str]:
    def read(name: str) -> bytes:
        return (out / name).read_bytes() if (out / name).is_file() else b""

    inside = (path.relative_to(out).as_posix() for path in out.glob("live/**/*") if path.is_file())
    found = [*filter(LIVE_FILE.fullmatch, inside)]
    if read("offline-worker.js").startswith(b"self.edition = "):
        found.append("offline-worker.js")
    if PAGE_MARK not in (front := read("index.html")):
        return found
    linked = {name.decode() for name in re.findall(rb'href="(\d\d_[^"/#]+\.html)', front)}
    pages = [name for name in ["index.html", *linked] if PAGE_MARK in read(name)]
    text = b"".join(map(read, pages)).decode(errors="replace")
    figures = re.findall(r"figures/\d\d_[\w-]+-[0-9a-f]{10}(?:-still)?\.png", text)
    scripts = [n for n in ("book.js", "search.js") if f"{n}?v={digest(read(n))[:10]}" in text]
    return [*found, *pages, *figures, *scripts]


def shows_solutions(path: Path) -> bool:
    """Whether this is a page of some book, or a copy of one, with its solutions folded in."""
    content = path.read_bytes() if path.suffix == ".html" and path.is_file() else b""
    return PAGE_MARK in content and b"<summary>A solution</summary>" in content
