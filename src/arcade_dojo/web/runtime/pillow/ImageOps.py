"""Pictures turned over."""

from typing import NoReturn

from . import missing
from .Image import Image, Transpose


def flip(image: Image) -> Image:
    return image.transpose(Transpose.FLIP_TOP_BOTTOM)


def mirror(image: Image) -> Image:
    return image.transpose(Transpose.FLIP_LEFT_RIGHT)


def __getattr__(name: str) -> NoReturn:
    missing("ImageOps", name)
