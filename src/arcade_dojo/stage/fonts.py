"""Draw a letter that a game's font lacks, such as あ, with another font of this computer.

Windows, macOS and browsers do that by themselves. On Linux pyglet would draw an empty box.
"""

import contextlib
import ctypes
import functools
import importlib
import sys
from typing import Any

JAPANESE = "あ"
missing: list[str] = []  # the letters that were drawn as boxes, because no font has them


def advice(letter: str = JAPANESE) -> str:
    return (
        f'No font on this computer has the letter "{letter}", so a game draws a box in its place. '
        "For Japanese, Chinese or Korean on Debian or Ubuntu, run: sudo apt install "
        "fonts-noto-cjk. Or put a font file that has the letter, such as Noto Sans JP, beside your "
        "game, load it with `arcade.load_font`, and give its name as the text's `font_name`."
    )


def can_draw(letter: str) -> bool:
    """Whether an installed font has this letter. Only Linux is asked."""
    return sys.platform != "linux" or family_with(letter) is not None


@functools.cache
def family_with(letter: str) -> str | None:
    """The name of an installed font that has this letter, as fontconfig chooses it."""
    try:
        library = ctypes.CDLL("libfontconfig.so.1")
    except OSError:
        return None
    pointer = ctypes.c_void_p
    library.FcNameParse.restype = library.FcFontMatch.restype = pointer
    # pyglet cannot scale the pictures of a colour emoji font.
    wanted = pointer(library.FcNameParse(b"sans-serif:color=false:charset=%x" % ord(letter)))
    library.FcConfigSubstitute(None, wanted, 0)
    library.FcDefaultSubstitute(wanted)
    nearest = pointer(library.FcFontMatch(None, wanted, ctypes.byref(ctypes.c_int())))
    library.FcPatternDestroy(wanted)
    if not nearest:
        return None
    letters, name = pointer(), ctypes.c_char_p()
    library.FcPatternGetCharSet(nearest, b"charset", 0, ctypes.byref(letters))
    library.FcPatternGetString(nearest, b"family", 0, ctypes.byref(name))
    family = name.value if library.FcCharSetHasChar(letters, ord(letter)) else None
    library.FcPatternDestroy(nearest)
    return family.decode(errors="replace") if family else None


@functools.cache
def borrow_missing_letters() -> None:
    """Call this on Linux, after Arcade has been imported."""
    freetype: Any = importlib.import_module("pyglet.font.freetype")
    own_glyph = freetype.FreeTypeFont.get_glyph_slot

    def has(font: Any, letter: str) -> bool:
        fonts = [font, *getattr(font, "fallbacks", ())]
        return any(each.face.get_character_index(letter) for each in fonts)

    def glyph(font: Any, letter: str) -> Any:
        if has(font, letter) or not (letter.isprintable() or letter == "\u3000"):  # a wide space
            return own_glyph(font, letter)
        if family := family_with(letter):
            lenders = vars(font).setdefault("_lenders", {})  # a glyph lasts as long as its font
            with contextlib.suppress(freetype.base.FontException):  # such as a font of one size
                if family not in lenders:
                    lenders[family] = type(font)(
                        family, font.size, weight=font.weight, dpi=font.dpi
                    )
                return own_glyph(lenders[family], letter)
        if not missing:
            print(advice(letter), file=sys.stderr)
        if letter not in missing:
            missing.append(letter)
        return own_glyph(font, letter)

    freetype.FreeTypeFont.get_glyph_slot = glyph
