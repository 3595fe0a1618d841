"""A chapter's technique as a plain module: its tasks and what they use, without its game."""

import ast
import re

from arcade_dojo.course.chapter import Chapter
from arcade_dojo.course.editing.blocks import Block, alters, binds, blocks, reads
from arcade_dojo.course.source import Function, parse


def technique(source: str, chapter: Chapter, author: str) -> str:
    """`source` is an answer to the chapter. `author` ends the module's docstring."""
    every = blocks(source, parse(source).body)
    views = _views(every)
    wanted = {task.function.split(".")[0] for task in chapter.tasks} - views
    kept: set[Block] = set()
    while more := {b for b in every if (binds(b.node) | alters(b.node)) & wanted} - kept:
        kept |= more
        wanted = wanted.union(*(reads(block.node) for block in more))
    text = f'"""{chapter.title}, {author}."""'
    previous: Block | None = None
    for block in (block for block in every if block in kept):
        is_long = isinstance(block.node, Function | ast.ClassDef)
        was_long = previous and isinstance(previous.node, Function | ast.ClassDef)
        is_next_line = previous and previous.end == block.start
        text += "\n" * (3 if is_long or was_long else 1 if is_next_line else 2) + block.text
        previous = block
    return re.sub(r'"""Task \d+.*?: (.)', lambda found: '"""' + found[1].upper(), text) + "\n"


def _views(every: list[Block]) -> set[str]:
    """The classes that draw a chapter's own screens. Others borrow their helpers, and not them."""
    views: set[str] = set()
    for node in (block.node for block in every):
        if isinstance(node, ast.ClassDef):
            methods = {each.name for each in node.body if isinstance(each, Function)}
            if "on_draw" in methods or views & set().union(*map(reads, node.bases)):
                views.add(node.name)
    return views
