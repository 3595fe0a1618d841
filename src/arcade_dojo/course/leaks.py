"""Find a task's answer in text that is about to be handed out."""

import ast
import re
from dataclasses import dataclass

from arcade_dojo.course.chapter import Chapter, Task
from arcade_dojo.course.starters import reference, region, starter

SHORTEST = 16  # characters of code; less than this turns up by chance
# Between backticks, these show no code: a name, `name()`, a number, a string, or one operator.
MERE_WORD = re.compile(r"""[\w.]+(\((…|\.\.\.)?\))?|-[\d.]+|"[^"]*"|'[^']*'|[^\w\s]+""")


@dataclass(frozen=True)
class Answer:
    chapter: Chapter
    task: Task
    lines: frozenset[str]  # those that the starter lacks, without spaces or comments

    def __str__(self) -> str:
        return f"chapter {self.chapter.number}'s task {self.task.number} ({self.task.id})"


def answers(chapter: Chapter) -> list[Answer]:
    given = set(map(bare_code, starter(chapter).split("\n")))
    found = []
    for task in chapter.tasks:
        lines = set(map(bare_code, answer_lines(chapter, task))) - given
        if sum(map(len, lines)) >= SHORTEST:
            found.append(Answer(chapter, task, frozenset(lines)))
    return found


def answer_lines(chapter: Chapter, task: Task) -> list[str]:
    solution = reference(chapter)
    return solution.split("\n")[region(solution, task)]


def bare_code(line: str) -> str:
    return "".join(re.sub(r"(^|\s)#.*", "", line).split())


def held_in(text: str, secrets: list[Answer]) -> list[Answer]:
    """The answers of which the text has every line, however it is spaced or wrapped."""
    squeezed = "".join(text.split())
    return [answer for answer in secrets if all(line in squeezed for line in answer.lines)]


def shows_code(hint: str, chapter: Chapter, task: Task) -> bool:
    """Whether a hint has a block of code, an expression in backticks, or a line of the answer."""
    if re.search(r"(?m)^(\s*(```|~~~)|(  |\t)\s*\S)", hint):
        return True
    if not all(MERE_WORD.fullmatch(span.strip()) for span in re.findall(r"`([^`]+)`", hint)):
        return True
    lines = answer_lines(chapter, task) if chapter.has_solution else []
    codes = (bare_code(line.strip().removeprefix("return ")) for line in lines)
    squeezed = "".join(hint.split())
    return any(
        len(code) >= 8 and not MERE_WORD.fullmatch(code) and code in squeezed for code in codes
    )


def solution_only_helpers(chapter: Chapter, tasks: list[Task]) -> list[tuple[Task, str]]:
    """Functions and classes that are in the starter, though only these tasks' answers use them.

    A helper that a docstring or a comment names, as `name` or name(…), is meant to be given.
    """
    source = starter(chapter)
    tree, lines = ast.parse(source), source.split("\n")
    own = {part for task in chapter.tasks for part in task.function.split(".")}
    helpers = [
        (name, range(node.lineno, (node.end_lineno or node.lineno) + 1))
        for node in ast.walk(tree)
        if isinstance(node, ast.stmt) and (name := _defined_by(node)) and name not in own
        if not name.startswith(("__", "on_"))  # Python and Arcade call these
    ]
    uses = [(_used_by(node), node.lineno) for node in ast.walk(tree) if isinstance(node, ast.expr)]
    for number, line in enumerate(lines, start=1):
        named = re.findall(r"`[\w.]*?(\w+)[`(]|(?<!def )(?<!class )\b(\w+)\(", line)
        uses += [(quoted or called, number) for quoted, called in named]

    def is_used(name: str, unused: list[tuple[str, range]]) -> bool:
        places = (number for used, number in uses if used == name)
        return any(all(number not in span for _, span in unused) for number in places)

    while used := [helper for helper in helpers if is_used(helper[0], helpers)]:
        helpers = [helper for helper in helpers if helper not in used]
    found = []
    for task in tasks:
        code = "\n".join(line.partition("#")[0] for line in answer_lines(chapter, task))
        names = {name for name, _ in helpers}.intersection(re.findall(r"\w+", code))
        found += [(task, name) for name in sorted(names)]
    return found


def _defined_by(node: ast.stmt) -> str:
    match node:
        case (
            ast.FunctionDef(name) | ast.ClassDef(name) | ast.Assign([ast.Name(name)], ast.Lambda())
        ):
            return name
    return ""


def _used_by(node: ast.expr) -> str:
    match node:
        case ast.Name(name, ast.Load()) | ast.Attribute(_, name, ast.Load()):
            return name
    return ""
