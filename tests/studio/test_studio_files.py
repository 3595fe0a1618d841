"""What the build gives the studio."""

from arcade_dojo.course.edition import Course
from arcade_dojo.studio import arcade_names, site_files
from tests.book.live_kit import first_chapter_alone
from tests.kit import FIRST

SPRITES = b'''
class Base:
    def __init__(self):
        self.angle, self._hidden = 0, 0
    @property
    def left(self):
        """The left edge of the :py:class:`Sprite`. More words."""
    @left.setter
    def left(self, value): ...
    def kill(self): ...

class Sprite(Base):
    def __init__(self, path, scale=1): ...
    def kill(self, quietly): ...
'''


def test_completion_offers_public_names_with_what_a_class_inherits(monkeypatch):
    monkeypatch.setattr(arcade_names, "CLASSES", "Sprite")
    monkeypatch.setattr(arcade_names, "CONSTANTS", ["key"])
    sources = {
        "arcade/__init__.py": b"__all__ = ['Sprite', 'key', '__version__']",
        "arcade/key.py": b"LEFT = 1\nplatform = 2",
        "arcade/sprite.py": SPRITES,
    }
    assert arcade_names.names_in(sources) == {
        "arcade": [{"label": "Sprite", "detail": "(path, scale)"}, {"label": "key"}],
        "arcade.key": [{"label": "LEFT"}],
        "Sprite": [
            {"label": "angle"},
            {"label": "left", "info": "The left edge of the Sprite"},
            {"label": "kill", "detail": "(quietly)"},
        ],
    }


def test_the_first_game_has_no_technique_whose_solution_the_book_withholds(tmp_path):
    course = first_chapter_alone(tmp_path)
    technique = f"techniques/{FIRST.name.partition('_')[2]}.py"
    assert technique in site_files.small_game(course)
    course.chapters[0].solution.unlink()
    files = site_files.small_game(Course(tmp_path))
    assert technique not in files
    assert "main.py" in files
