"""Wait for files to be saved."""

from collections.abc import Iterator, Sequence
from pathlib import Path


def saves(files: Sequence[Path]) -> Iterator[Path]:
    """Yield each file at once, and again whenever its content changes."""
    import watchfiles

    seen: dict[Path, bytes] = {}
    # Watch the folders: many editors save by renaming a new file over the old one.
    # The timeout catches a save made before the watch began, or on a drive that sends no events.
    events = watchfiles.watch(
        *{file.parent for file in files},
        recursive=False,
        step=10,
        rust_timeout=300,
        yield_on_timeout=True,
    )
    while True:
        for file in files:
            try:
                content = file.read_bytes()
            except OSError:  # half-way through a save
                continue
            if content != seen.get(file) and (content or file not in seen):
                seen[file] = content
                yield file
        next(events)
