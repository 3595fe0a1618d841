"""Chip-style sound effects, built from soft square waves and filtered noise."""

import math
import random
import struct
import wave
from itertools import zip_longest
from pathlib import Path

RATE = 22050
FADE = 0.005  # Seconds. A sound that starts or stops faster than this clicks.

Sound = list[float]


def _shaped(sound: Sound, decay: float) -> Sound:
    """Fade both ends, and let the sound die away: not at all if `decay` is 0."""
    last = len(sound) - 1
    return [
        value * min(1, min(n, last - n) / (FADE * RATE)) * math.pow(1 - n / last, decay)
        for n, value in enumerate(sound)
    ]


def _tone(start: float, end: float, seconds: float, decay: float = 1) -> Sound:
    """Slide between two pitches. Three harmonics suggest a square wave without its harshness."""
    count = round(seconds * RATE)
    sound, phase = [], 0.0
    for n in range(count):
        phase += math.tau * start * math.pow(end / start, n / count) / RATE
        sound.append(math.sin(phase) + math.sin(3 * phase) / 4 + math.sin(5 * phase) / 10)
    return _shaped(sound, decay)


def _noise(start: float, end: float, seconds: float) -> Sound:
    """Hiss through a low-pass filter whose cut-off slides between two frequencies."""
    rng = random.Random(0)
    count = round(seconds * RATE)
    sound, value = [], 0.0
    for n in range(count):
        cutoff = start * math.pow(end / start, n / count)
        value += (rng.uniform(-4, 4) - value) * (1 - math.exp(-math.tau * cutoff / RATE))
        sound.append(value)
    return _shaped(sound, 1.6)


def _tune(beat: float, *notes: tuple[int, int]) -> Sound:
    """Play notes, each a MIDI number and a length in beats."""
    sound = []
    for number, beats in notes:
        pitch = 440 * math.pow(2, (number - 69) / 12)
        sound += _tone(pitch, pitch, beat * beats, decay=0.7)
    return sound


def _mix(peak: float, *voices: Sound) -> Sound:
    total = [sum(values) for values in zip_longest(*voices, fillvalue=0.0)]
    gain = peak / max(map(abs, total))
    return [value * gain for value in total]


def _coarse(sound: Sound) -> Sound:
    """Use fewer levels, as an old sound chip did. That halves the size of the download."""
    return [round(value * 512) * 64 / 32767 for value in sound]


def effects() -> dict[str, Sound]:
    return {
        "beep": _mix(0.16, _tone(2000, 2000, 0.16, decay=0)),
        # The shot is heard ten times a second, so it is the quietest.
        "shot": _mix(0.12, _tone(1300, 380, 0.09)),
        "hit": _mix(0.22, _tone(340, 140, 0.08), _noise(2600, 700, 0.06)),
        "explosion": _mix(0.35, _noise(1700, 70, 0.55), _tone(120, 38, 0.4, decay=2)),
        "power_up": _mix(0.22, _tune(0.055, (72, 1), (76, 1), (79, 1), (84, 1), (88, 1), (91, 3))),
        "jump": _coarse(_mix(0.14, _tone(300, 640, 0.11))),
        "coin": _coarse(_mix(0.16, _tune(0.045, (86, 1), (91, 3)))),
        "spring": _coarse(_mix(0.2, _tone(150, 900, 0.22))),
        "ouch": _coarse(_mix(0.26, _tone(520, 90, 0.3), _noise(1800, 200, 0.12))),
        "wave": _mix(
            0.28,
            _tune(0.1, (67, 1), (69, 1), (72, 1), (76, 2), (74, 1), (79, 5)),
            _tune(0.1, (48, 3), (53, 3), (55, 5)),
        ),
        "game_over": _mix(
            0.28,
            _tune(0.18, (76, 1), (72, 1), (71, 1), (69, 1), (65, 1), (64, 1), (57, 4)),
            _tune(0.18, (57, 2), (53, 2), (52, 2), (45, 4)),
        ),
    }


def festival() -> dict[str, Sound]:
    """Chapter 7's sounds."""
    return {
        "splash": _mix(0.2, _tone(260, 720, 0.11), _noise(1500, 300, 0.2)),
        "chime": _mix(0.24, _tune(0.07, (81, 1), (86, 1), (88, 1), (93, 4))),
    }


def save(sound: Sound, path: Path) -> None:
    """Write a 16-bit mono WAV file."""
    with wave.open(str(path), "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(RATE)
        file.writeframes(struct.pack(f"<{len(sound)}h", *(round(v * 32767) for v in sound)))
