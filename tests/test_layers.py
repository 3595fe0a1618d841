import ast

import pytest

from tests.kit import COURSE, ROOT

PACKAGE = ROOT / "src" / "arcade_dojo"
RANKS = {"course": 0, "stage": 1, "checking": 2, "grading": 3, "book": 3, "cli": 4}


@pytest.mark.parametrize("layer", RANKS)
def test_imports_run_one_way_and_no_chapter_is_named(layer):
    for path in (PACKAGE / layer).rglob("*.py"):
        text = path.read_text(encoding="utf-8")
        modules = [n.module for n in ast.walk(ast.parse(text)) if isinstance(n, ast.ImportFrom)]
        used = {name.split(".")[1] for name in modules if name.startswith("arcade_dojo.")}
        assert all(RANKS[other] < RANKS[layer] for other in used - {layer}), path
        assert not any(chapter.name in text for chapter in COURSE.chapters), path
