"""Wait for a student's files to be saved."""

import time
from collections.abc import Callable, Iterator, Sequence

from arcade_dojo.course.choice import Choice
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.work import Work

GONE_SECONDS = 2  # no editor takes so long between removing a file and writing the new one


def saves(
    choices: Sequence[Choice], matters: Callable[[str], bool] = lambda name: True
) -> Iterator[tuple[Choice, Work]]:
    """Yield each choice at once, and again whenever a file of its that `matters` has changed.

    Use the work that comes with it. A second reading could meet the next save half-way.
    """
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
                work = choice.work()
                found = {**work.files, **choice.stamps()}
                choice.file.stat()  # a folder that moved just now would seem to have lost files
            except (OSError, DojoError) as error:
                if time.monotonic() - last_found[choice] < GONE_SECONDS:
                    continue
                raise DojoError(
                    f"{choice.file} has gone, so the watch has stopped. "
                    "If you moved or renamed its folder, start again from there."
                ) from error
            files = {name: data for name, data in found.items() if matters(name)}
            is_half_saved = choice in seen and not work.content
            if files != seen.get(choice) and not is_half_saved:
                seen[choice] = files
                yield choice, work
            last_found[choice] = time.monotonic()
        next(events)
