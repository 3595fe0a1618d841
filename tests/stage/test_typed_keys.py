import pytest

from arcade_dojo.course.errors import DojoError
from arcade_dojo.stage.typed_keys import read_keys


def test_keys_are_held_and_tapped_however_they_are_typed():
    assert read_keys("RIGHT 0-2, SPACE 1") == (("RIGHT", 0, 2), ("SPACE", 1))
    assert read_keys(" left .5 - 1.5,1 2, click 3,") == (
        ("LEFT", 0.5, 1.5),
        ("KEY_1", 2),
        ("MOUSE_BUTTON_LEFT", 3),
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [("RIHGT 1", "Did you mean RIGHT"), ("RIGHT", "followed by a time"), ("UP 2-1", "come up")],
)
def test_a_wrong_entry_is_explained(text, words):
    with pytest.raises(DojoError, match=words):
        read_keys(text)
