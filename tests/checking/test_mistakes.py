import pytest

from arcade_dojo.checking.advice.explain import explain


@pytest.mark.parametrize("score", [3, 1.5])
def test_a_number_added_to_text_is_named(score):
    with pytest.raises(TypeError) as raised:
        "Score " + score
    explanation = explain(raised.value, None)
    assert explanation.mistake == "Added a number to text"
    assert "str(…)" in explanation.sentences()[-1]
