"""Plays the music and turns the news into sounds. It is silent on a machine that has no sound."""

from typing import Any

import arcade

from arcade_dojo.assets import asset

MUSIC, MUSIC_VOLUME = "road_music.wav", 0.45
# For each kind of news: a file, and how loud to play it.
SOUNDS = {
    "jump": ("jump.wav", 0.6),
    "coin": ("coin.wav", 0.7),
    "stomp": ("hit.wav", 1.0),
    "spring": ("spring.wav", 0.8),
    "hurt": ("ouch.wav", 0.9),
    "lantern": ("power_up.wav", 0.6),
    "goal": ("wave.wav", 0.9),
}


class Speaker:
    """It is silent until it is switched on, so checks and recordings make no noise."""

    def __init__(self) -> None:
        self.muted = False
        self._sounds: dict[str, arcade.Sound] = {}
        self._music: Any = None

    def switch_on(self) -> None:
        try:
            self._sounds = {what: arcade.Sound(asset(file)) for what, (file, _) in SOUNDS.items()}
            self._music = arcade.Sound(asset(MUSIC)).play(MUSIC_VOLUME, loop=True)
        except Exception:  # each sound system has its own way to be missing
            self._sounds = {}

    def toggle(self) -> None:
        self.muted = not self.muted
        if self._music:
            self._music.volume = 0 if self.muted else MUSIC_VOLUME

    def play(self, what: str) -> None:
        if self.muted or what not in self._sounds:
            return
        try:
            self._sounds[what].play(SOUNDS[what][1])
        except Exception:  # the device has gone, and the game goes on without it
            self._sounds = {}
