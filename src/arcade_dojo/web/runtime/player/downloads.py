"""Fetch a file of the runtime while Python waits."""

import dojo_host

from arcade_dojo.course.errors import DojoError


def download(name: str) -> bytes:
    content = dojo_host.download(name)
    if content is None:
        raise DojoError(f"{name} could not be loaded.")
    return bytes(content.to_bytes())
