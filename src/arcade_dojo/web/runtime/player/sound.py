"""pyglet's sources and players, as games use them. static/speaker.js makes the noise."""

import itertools
import math
import time
from collections.abc import Iterable
from pathlib import Path
from typing import IO, Any

from pyglet.event import EventDispatcher

from arcade_dojo.web.runtime.player.sound_length import seconds_of

# What the page needs to know.
HEARD = ("playing", "volume", "position", "pitch", "loop", "_takes")

_numbers = itertools.count()
_sent: set[str] = set()  # the files that the page has
_changed: dict[int, "Player"] = {}
_sounding: dict[int, "Player"] = {}


class Source:
    def __init__(
        self,
        filename: str | Path,
        file: IO[bytes] | None = None,
        streaming: bool = True,
        decoder: object = None,
    ) -> None:
        self.content = file.read() if file else Path(filename).read_bytes()
        self.filename = f"{hash(self.content)}/{Path(filename).name}"
        self.duration = seconds_of(self.content)

    def play(self) -> "Player":
        player = Player()
        player.queue(self)
        player.play()
        return player


class Player(EventDispatcher):
    def __init__(self) -> None:
        self.number = next(_numbers)
        self.playing, self.volume, self.pitch, self.loop = False, 1.0, 1.0, False
        self.position = (0.0, 0.0, 1.0)
        self._queue: list[Source] = []
        self._played, self._since = 0.0, 0.0
        self._takes = 0  # how often it has jumped, after which the page must start the sound anew

    def __setattr__(self, name: str, value: object) -> None:
        if name == "pitch" and self.playing:  # the time so far passed at the old speed
            self._played, self._since = self._elapsed(), time.monotonic()
        super().__setattr__(name, value)
        if name in HEARD:
            _changed[self.number] = self

    @property
    def source(self) -> Source | None:
        return self._queue[0] if self._queue else None

    def _elapsed(self) -> float:
        is_running = self.playing and self._queue
        return self._played + ((time.monotonic() - self._since) * self.pitch if is_running else 0)

    def queue(self, source: Source | Iterable[Source]) -> None:
        if not self._queue:
            self._jump(0)
        self._queue += [source] if isinstance(source, Source) else source

    def play(self) -> None:
        if not self.playing:
            self._since, self.playing = time.monotonic(), True
            _sounding[self.number] = self

    def pause(self) -> None:
        self._played, self.playing = self._elapsed(), False
        _sounding.pop(self.number, None)

    delete = pause

    def seek(self, timestamp: float) -> None:
        if self.source:
            self._jump(max(0, min(timestamp, self.source.duration)))

    def next_source(self) -> None:
        del self._queue[:1]
        if self._queue:
            self._jump(0)
            self.dispatch_event("on_player_next_source")
        else:
            self.pause()
            self.dispatch_event("on_player_eos")

    def on_eos(self) -> None:
        if self.loop:
            self._jump(0)
        else:
            self.next_source()

    def _jump(self, seconds: float) -> None:
        self._played, self._since = seconds, time.monotonic()
        self._takes += 1

    def _finish(self, source: Source) -> None:
        if math.isinf(source.duration):  # it is known now, and `Sound.is_complete` needs it
            source.duration = self._elapsed()
        self._played, self._since = source.duration, time.monotonic()
        self.dispatch_event("on_eos")

    @property
    def time(self) -> float:
        seconds, source = self._elapsed(), self.source
        return seconds % source.duration if self.loop and source and source.duration else seconds


for _event in ("on_eos", "on_player_eos", "on_player_next_source"):
    Player.register_event_type(_event)


def finish(numbers: list[int]) -> None:
    """End the players that the page has played out, and any whose time is up in a silent page."""
    for number, player in list(_sounding.items()):
        source = player.source
        is_over = source and not player.loop and player.time >= source.duration + 0.5
        if source and (number in numbers or is_over):
            player._finish(source)


def keep_for_later() -> None:
    """The page is silent. Its next changes will be all that is still playing, from where it is."""
    _changed.clear()
    _sent.clear()
    for player in _sounding.values():
        player._jump(player._elapsed())


def changes() -> list[dict[str, Any]]:
    """The state of each player that has changed, with its file the first time that it is used."""
    states = []
    for player in _changed.values():
        source = player.source
        is_new = source is not None and source.filename not in _sent
        states.append(
            {
                "number": player.number,
                "file": source.filename if source else "",
                "content": source.content if source and is_new else None,
                "playing": player.playing and source is not None,
                "take": player._takes,
                "time": float(player._played),
                "volume": float(player.volume),
                "pan": float(player.position[0]),
                "speed": float(player.pitch),
                "loop": bool(player.loop),
            }
        )
        if source:
            _sent.add(source.filename)
    _changed.clear()
    return states
