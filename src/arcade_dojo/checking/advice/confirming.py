"""Name a mistake only where the student's code bears it out. Elsewhere, say only the symptom."""

import ast
import re
import textwrap
from dataclasses import replace

from arcade_dojo.checking.advice.explain import Explanation
from arcade_dojo.course.chapter import Evidence, Task
from arcade_dojo.course.source import Definition, Function, nodes_in, statements

MAX_NODES = 3000  # patterns are matched outside any timeout


def confirmed(why: Explanation, task: Task, function: Definition | None) -> Explanation:
    if why.mistake == "No return" and function and _always_returns_a_value(function):
        return replace(why, mistake=None)
    evidence = task.evidence.get(why.mistake or "")
    if evidence is None or (function and _shows(evidence, function, why)):
        return why
    return replace(why, mistake=None, messages=(*why.messages, *filter(None, [evidence.symptom])))


def _shows(evidence: Evidence, function: Definition, why: Explanation) -> bool:
    if len(nodes_in(function)) > MAX_NODES:
        return False
    code = code_of(function, evidence.inside)
    return bool(
        re.search(evidence.has, code, re.DOTALL)
        and not (evidence.lacks and re.search(evidence.lacks, code, re.DOTALL))
        and re.search(evidence.error, "\n".join(why.messages), re.DOTALL)
    )


def code_of(definition: Definition, method: str = "") -> str:
    """Its statements in Python's own layout, with no comments, docstrings or parameters."""
    lines = []
    for node in statements(definition):
        if isinstance(node, Function) and isinstance(definition, ast.ClassDef):
            if method in ("", node.name):
                lines += [f"def {node.name}:", textwrap.indent(code_of(node), "    ")]
        elif not method:
            lines.append(ast.unparse(node))
    return "\n".join(lines)


def _always_returns_a_value(definition: Definition) -> bool:
    returns = [node for node in nodes_in(definition) if isinstance(node, ast.Return)]
    return _ends_in_return(definition.body) and all(node.value for node in returns)


def _ends_in_return(block: list[ast.stmt]) -> bool:
    match block:
        case [*_, ast.If(body=body, orelse=orelse)]:
            return _ends_in_return(body) and _ends_in_return(orelse)
    return bool(block) and isinstance(block[-1], ast.Return | ast.Raise)
