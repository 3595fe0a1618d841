"""Two pictures of one size and mode, compared level by level."""

from typing import NoReturn

from . import missing
from .Image import Image, combine


def lighter(image1: Image, image2: Image) -> Image:
    return combine("lighter", image1, image2)


def darker(image1: Image, image2: Image) -> Image:
    return combine("darker", image1, image2)


def difference(image1: Image, image2: Image) -> Image:
    return combine("difference", image1, image2)


def __getattr__(name: str) -> NoReturn:
    missing("ImageChops", name)
