"""Pictures made darker or brighter."""

from typing import NoReturn

from . import missing
from .Image import Image, blend, new


class Brightness:
    def __init__(self, image: Image) -> None:
        self.image = image

    def enhance(self, factor: float) -> Image:
        black = new(self.image.mode, self.image.size)
        if self.image.mode.endswith("A"):
            black.putalpha(self.image.getchannel("A"))
        return blend(black, self.image, factor)


def __getattr__(name: str) -> NoReturn:
    missing("ImageEnhance", name)
