"""Off screen nothing is heard, so a sound that this computer cannot decode need not stop a game."""

import functools
import sys
from pathlib import Path
from typing import Any

import pyglet.media

# How OGG, MP3 and FLAC files begin. An MP3 with no tag begins with a frame's sync bits.
SIGNATURES = (b"OggS", b"ID3", b"fLaC", b"\xff\xfb", b"\xff\xfa", b"\xff\xf3", b"\xff\xf2")
SECONDS = 1.0


@functools.cache
def forgive_missing_decoders() -> None:
    if sys.platform == "emscripten":  # where the browser decodes
        return
    from pyglet.media.synthesis import Silence

    def forgiving(load: Any) -> Any:
        def load_or_silence(filename: str, *args: Any, **kwargs: Any) -> Any:
            try:
                return load(filename, *args, **kwargs)
            except Exception:  # each system's decoder has its own way to fail
                if not Path(filename).read_bytes().startswith(SIGNATURES):
                    raise
                return pyglet.media.StaticSource(Silence(SECONDS))

        return load_or_silence

    for name in {"load", "load_audio"} & vars(pyglet.media).keys():  # as pyglet 2 and 3 call it
        setattr(pyglet.media, name, forgiving(getattr(pyglet.media, name)))
