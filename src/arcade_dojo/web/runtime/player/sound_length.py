"""How long a sound is, from its headers. A game may ask before the browser has decoded it."""

import contextlib
import io
import math
import re
import struct
import wave

MP3_FRAME = re.compile(rb"\xff[\xe2\xe3\xf2\xf3\xfa\xfb]")
MPEG_1_KILOBITS = (0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 0)
MPEG_2_KILOBITS = (0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160, 0)


def seconds_of(content: bytes) -> float:
    """The length of a WAV, Ogg or MP3 file. It is infinite for any other."""
    with contextlib.suppress(wave.Error, EOFError, struct.error, ValueError, ZeroDivisionError):
        if content.startswith(b"RIFF"):
            with wave.open(io.BytesIO(content)) as file:
                return float(file.getnframes() / file.getframerate())
        if content.startswith(b"OggS"):
            return _ogg(content)
        if content.startswith(b"ID3") or MP3_FRAME.match(content):
            return _mp3(content) or math.inf
    return math.inf


def _ogg(content: bytes) -> float:
    """The last page of the file says how many samples there have been."""
    samples: int = struct.unpack_from("<q", content, content.rindex(b"OggS\0") + 6)[0]
    if b"OpusHead" in content[:64]:
        return samples / 48_000
    rate: int = struct.unpack_from("<I", content, content.index(b"\x01vorbis") + 12)[0]
    return samples / rate


def _mp3(content: bytes) -> float:
    """Add up the frames, since their sizes may vary."""
    at, seconds = 0, 0.0
    if content.startswith(b"ID3"):  # a tag, whose size is written with seven bits to a byte
        at = 10 + sum(byte << 7 * n for n, byte in enumerate(reversed(content[6:10])))
    while found := MP3_FRAME.search(content, at, len(content) - 1):
        at = found.start()
        version, details = content[at + 1] >> 3 & 3, content[at + 2]
        kilobits = (MPEG_1_KILOBITS if version == 3 else MPEG_2_KILOBITS)[details >> 4]
        rate = (44_100, 48_000, 32_000, 0)[details >> 2 & 3] // {3: 1, 2: 2, 0: 4}[version]
        if not (kilobits and rate):
            at += 1
            continue
        samples = 1152 if version == 3 else 576
        seconds += samples / rate
        at += 125 * kilobits * samples // rate + (details >> 1 & 1)
    return seconds
