"""Split a student's file into lines of tokens, even if Python would refuse it.

`ast` and `tokenize` stop at the first error, and a report has most to say about broken files.
"""

import functools
import keyword
import re
from typing import Literal, NamedTuple

from arcade_dojo.course.source import MAX_SOURCE_BYTES, decode

MAX_LINES = 5_000  # fifteen times the longest solution
MAX_LINE_LENGTH = 1_000

Kind = Literal["space", "comment", "string", "number", "keyword", "name", "symbol"]

# Every branch moves forward and none can fail late, so the time is linear in the line's length.
_TOKEN = re.compile(
    r"""(?P<space>\s+)
    | (?P<comment>\#.*)
    | (?P<long>[rRbBfFuU]{0,2}(?:\"\"\"|'''))
    | (?P<string>[rRbBfFuU]{0,2}(?:"(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'?))
    | (?P<number>\d[\w.]*)
    | (?P<name>\w+)
    | (?P<symbol>[-+*/%<>=!]=|\*\*|//|->|.)""",
    re.VERBOSE,
)


class Token(NamedTuple):
    kind: Kind
    text: str


class Line(NamedTuple):
    tokens: tuple[Token, ...]  # together they spell the line
    code: tuple[Token, ...]  # without spaces and comments
    indent: int
    in_string: bool  # it begins inside a triple-quoted string


def split(content: bytes) -> list[Line]:
    """The file's lines, as Python numbers them. Very long lines and files are cut short."""
    try:
        source = decode(content)
    except SyntaxError:
        source = content[:MAX_SOURCE_BYTES].replace(b"\0", b"").decode(errors="replace")
    lines, open_quote = [], ""
    for text in source.rstrip().split("\n")[:MAX_LINES]:
        shown = text if len(text) <= MAX_LINE_LENGTH else f"{text[:MAX_LINE_LENGTH]} …"
        line, open_quote = _scan(shown, open_quote)
        lines.append(line)
    return lines


@functools.lru_cache(maxsize=4096)  # most of every file is the starter's
def _scan(text: str, open_quote: str) -> tuple[Line, str]:
    """Return the line, and the triple quote that it leaves open."""
    tokens, position, in_string = [], 0, bool(open_quote)
    while position < len(text):
        start = position
        kind: Kind = "string"
        if not open_quote and (found := _TOKEN.match(text, position)):
            position = found.end()
            if found.lastgroup == "long":
                open_quote = found[0][-3:]
            else:
                kind = "keyword" if keyword.iskeyword(found[0]) else found.lastgroup  # type: ignore[assignment]
        if open_quote:
            end = text.find(open_quote, position)
            position, open_quote = (len(text), open_quote) if end < 0 else (end + 3, "")
        tokens.append(Token(kind, text[start:position]))
    code = tuple(token for token in tokens if token.kind not in ("space", "comment"))
    # A full-width space, typed by mistake, usually stands for one level.
    spaced = text.replace("\u3000", "\t").expandtabs(4)
    return Line(tuple(tokens), code, len(spaced) - len(spaced.lstrip()), in_string), open_quote
