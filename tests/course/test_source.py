import ast

from arcade_dojo.course.source import nodes_in, parse


def test_a_parent_left_on_a_shared_operator_is_not_followed(monkeypatch):
    earlier = ast.parse("stranger + 1").body[0].value
    assert ast.parse("a + b").body[0].value.op is earlier.op  # one `+` serves every tree
    monkeypatch.setattr(earlier.op, "parent", earlier.left, raising=False)
    names = [node.id for node in nodes_in(parse("a + b")) if isinstance(node, ast.Name)]
    assert names == ["a", "b"]
