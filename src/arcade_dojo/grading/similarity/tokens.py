"""Split a student's file into lines of tokens, even if Python would refuse it.

`ast` and `tokenize` stop at the first error, and a report has most to say about broken files.
Pygments is given one line at a time, since most lines are the starter's and are read only once.
"""

import functools
import keyword
import re
from typing import Any, Literal, NamedTuple

from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Number, String

from arcade_dojo.course.source import MAX_SOURCE_BYTES, decode

MAX_LINES = 5_000  # fifteen times the longest solution
MAX_LINE_LENGTH = 1_000

Kind = Literal["space", "comment", "string", "number", "keyword", "name", "symbol"]

LEXER = PythonLexer()
KINDS: list[tuple[Any, Kind]] = [(Comment, "comment"), (String, "string"), (Number, "number")]
PAIRS = re.compile(r"[-+*/%<>=!]=|\*\*|//|->")  # Pygments gives each character by itself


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
    tokens, in_string, carried = list[Token](), bool(open_quote), open_quote
    open_quote = ""
    for _, token_type, piece in LEXER.get_tokens_unprocessed(f"{carried}{text}\n"):
        kind = "string" if open_quote else _kind_of(token_type, piece)
        if token_type in String and piece in ('"""', "'''") and open_quote in ("", piece):
            open_quote = "" if open_quote else piece
        joined = tokens[-1].text + piece if tokens and tokens[-1].kind == kind else ""
        if joined and (kind in ("string", "space") or PAIRS.fullmatch(joined)):
            tokens[-1] = Token(kind, joined)
        else:
            tokens.append(Token(kind, piece))
    tokens[0] = Token(tokens[0].kind, tokens[0].text.removeprefix(carried))
    tokens[-1] = Token(tokens[-1].kind, tokens[-1].text.removesuffix("\n"))
    tokens = [token for token in tokens if token.text]
    code = tuple(token for token in tokens if token.kind not in ("space", "comment"))
    # A full-width space, typed by mistake, usually stands for one level.
    spaced = text.replace("\u3000", "\t").expandtabs(4)
    return Line(tuple(tokens), code, len(spaced) - len(spaced.lstrip()), in_string), open_quote


def _kind_of(token_type: Any, piece: str) -> Kind:
    if found := next((kind for general, kind in KINDS if token_type in general), None):
        return found
    if piece.isidentifier():
        return "keyword" if keyword.iskeyword(piece) else "name"
    return "symbol" if piece.strip() else "space"
