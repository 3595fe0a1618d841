"""Wait for a student's files to be saved."""

import time
from collections.abc import Callable, Iterator, Sequence

from arcade_dojo.course.choice import Choice
from arcade_dojo.course.errors import DojoError

GONE_SECONDS = 2  # no editor takes so long between removing a file and writing the new one


def saves(
    choices: Sequence[Choice], matters: Callable[[str], bool] = lambda name: True
) -> Iterator[Choice]:
    """Yield each choice at once, and again whenever a file of its that `matters` has changed."""
    import watchfiles

    seen: dict[Choice, dict[str, bytes]] = {}
    last_found = dict.fromkeys(choices, time.monotonic())
    # Watch the folders: many editors save by renaming a new file over the old one. The timeout
    # catches a save made before the watch began, in another folder, or on a drive with no events.
    events = watchfiles.watch(
        *{folder for choice in choices for folder in choice.folders()},
        recursive=False,
        step=10,
        rust_timeout=300,
        yield_on_timeout=True,
    )
    while True:
        for choice in choices:
            try:
                if not choice.file.stat().st_size and choice in seen:  # half-way through a save
                    continue
                files = {name: data for name, data in choice.watched().items() if matters(name)}
            except (OSError, DojoError) as error:
                if time.monotonic() - last_found[choice] < GONE_SECONDS:
                    continue
                raise DojoError(
                    f"{choice.file} has gone, so the watch has stopped. "
                    "If you moved or renamed its folder, start again from there."
                ) from error
            if files != seen.get(choice):
                seen[choice] = files
                yield choice
            last_found[choice] = time.monotonic()
        next(events)
