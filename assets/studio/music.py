"""Chapter 8's tune. It has 8 bits and a low rate, because every reader of the book downloads it."""

import wave
from pathlib import Path

RATE = 8000
BEAT = 1440  # samples in an eighth of a bar

# A word is a bar. A digit is a note of the five-note scale, "-" holds it, and "." is a rest.
SCALE = (62, 64, 67, 69, 71, 74, 76, 79, 81, 83)
MELODY = (
    "2-45-454 6-542-.. 3-46-543 4-210-.. 2-45-456 7-656-.. 5-423-13 2---.... "
    "6-67-656 5-454-.. 6-78-767 5---..45 7-656-54 5-424-.. 3-431-01 2---..0."
)
ROOTS = (55, 52, 57, 50, 55, 52, 50, 55, 48, 55, 48, 50, 52, 55, 50, 55)  # one for each bar


def _note(number: int, beats: int, loudness: int) -> list[int]:
    """A plucked triangle wave. It uses few levels, as an old sound chip did, so it packs small."""
    pitch, count = 440 * 2 ** ((number - 69) / 12), beats * BEAT
    samples = []
    for n in range(count):
        level = min(n / 40, 1 - n / count)
        samples.append(2 * round(loudness * level * (abs((n * pitch / RATE) % 1 - 0.5) * 4 - 1)))
    return samples


def tune() -> list[int]:
    melody, bass = list[int](), list[int]()
    for bar, root in zip(MELODY.split(), ROOTS, strict=True):
        for beat, sign in enumerate(bar):
            if sign.isdigit():
                rest = bar[beat + 1 :]
                melody += _note(SCALE[int(sign)], 1 + len(rest) - len(rest.lstrip("-")), 14)
            elif sign == ".":
                melody += [0] * BEAT
        for step in (0, 7, 0, 7):
            bass += _note(root + step, 1, 10) + [0] * BEAT
    return [high + low for high, low in zip(melody, bass, strict=True)]


def save(samples: list[int], path: Path) -> None:
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 1, RATE, 0, "NONE", ""))
        file.writeframes(bytes(128 + sample for sample in samples))
