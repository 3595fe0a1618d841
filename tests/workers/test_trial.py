"""A trial run: what a game opens, whether it starts, and what its maker is told."""

from pathlib import Path

import pytest

from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.work import gather, unpack
from arcade_dojo.projects.packing import own_game
from arcade_dojo.web.sharing.readiness import review
from arcade_dojo.workers import trial as trials
from arcade_dojo.workers.games import at_path
from arcade_dojo.workers.trial import settle, tried
from tests.kit import COURSE, FIRST

pytestmark = pytest.mark.usefixtures("opengl")

GAME = """import arcade, os, sys
class Game(arcade.Window):
    def on_key_press(self, key, modifiers):
        if key == arcade.key.SPACE:
            {}
Game(200, 100)
arcade.run()
"""


def try_line(folder, line, files=None):
    """The line is the fifth of main.py, and runs once Space is pressed."""
    unpack({"main.py": GAME.format(line).encode(), **(files or {})}, folder)
    game, trial = tried(own_game(folder), for_page=True)
    return game, review(game, trial)


def test_a_file_that_it_really_opens_is_packed_and_its_own_folder_is_not_touched(tmp_path):
    line = "open('txt.sdrow'[::-1]); open('best', 'w'); open('a.png', 'w').write('x')"
    files = {"words.txt": b"", "secrets.json": b"", "a.png": b""}
    game, verdict = try_line(tmp_path, line, files)
    assert (sorted(game.files), verdict.ready) == (["a.png", "main.py", "words.txt"], True)
    assert [each.name for each in game.left_out] == ["secrets.json"]
    on_disk = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    assert on_disk == {**files, "main.py": game.files["main.py"]}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("arcade.load_texture('Art/' + 'a.png')", 'is called "art/a.png"'),
        ("arcade.load_texture('a.png')", 'has "art/a.png"'),
        ("arcade.load_sound('b.wav')", "in the game's folder"),
        ("open('.levels')", '--with ".levels"'),
        ("import scipy_of_my_dreams", "cannot install a package"),
        ("input()", "no terminal"),
    ],
)
def test_a_crash_past_the_menu_gets_its_line_and_true_advice(tmp_path, line, advice):
    verdict = try_line(tmp_path, line, {"art/a.png": b"", ".levels": b""})[1]
    (stop,) = verdict.stops
    assert f"main.py, line 5:  {line}" in stop
    assert advice in stop
    assert not any(untrue in stop for untrue in ("exercise.py", "chapter", "pip ", "dojo-"))
    assert (verdict.ready, verdict.warnings) == (False, ())


@pytest.mark.slow
@pytest.mark.parametrize(("reads", "is_packed"), [("", False), ("open(f).read(); ", True)])
def test_its_makers_own_best_score_stays_behind_if_it_starts_without(tmp_path, reads, is_packed):
    code = GAME.format(f"f = 'best.txt'; {reads}open(f, 'w').write('0')")
    unpack({"main.py": code.encode(), "best.txt": b"99"}, tmp_path)
    found = at_path(tmp_path, None, COURSE, [])
    assert ("best.txt" in found.game.files) == is_packed
    assert review(found.game, found.trial).ready


@pytest.mark.slow
def test_a_loop_that_never_ends_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(trials, "PATIENCE", 5)
    assert "line 5:  while True" in try_line(tmp_path, "while True: pass")[1].stops[0]


@pytest.mark.slow
def test_a_game_may_quit_but_not_before_it_has_begun(tmp_path):
    assert try_line(tmp_path, "sys.exit()")[1].ready
    assert "arcade.run()" in try_line(tmp_path, "", {"main.py": b"print(1)"})[1].stops[0]


@pytest.mark.slow
def test_a_trial_changes_no_file_outside_its_copy(tmp_path):
    (save := tmp_path / "save").write_bytes(b"level 9")
    verdict = try_line(tmp_path / "game", f"open({str(save)!r}, 'w')")[1]
    assert (save.read_bytes(), verdict.stops, verdict.ready) == (b"level 9", (), False)


@pytest.mark.slow
def test_with_no_graphics_a_game_is_neither_blamed_nor_called_ready(tmp_path, monkeypatch):
    monkeypatch.setenv("DOJO_GRAPHICS", "none")
    verdict = try_line(tmp_path, "1 / 0")[1]
    assert (verdict.stops, verdict.ready) == ((), False)
    assert "OpenGL" in verdict.warnings[0]


@pytest.mark.slow
def test_what_a_chapter_opens_or_is_given_is_then_seen_by_its_checks_too(workspace):
    home = f"chapters/{FIRST.name}"
    names = [f"{home}/words.txt", "assets/data.bin", f"{home}/credits.md", f"{home}/secrets.json"]
    unpack(dict.fromkeys(names, b""), workspace.root)
    opens = b"\nopen('txt.sdrow'[::-1]); open(asset('nib.atad'[::-1]))\n\n\ndef new_game"
    code = FIRST.solution.read_bytes().replace(b"\ndef new_game", opens)
    workspace.exercise(FIRST).write_bytes(code)
    assert {each.name for each in gather(workspace, FIRST).unused} == set(names)
    with pytest.raises(DojoError, match="a chapter that is being packed"):
        settle(workspace, [COURSE.chapter(2)], [workspace.root / names[3]])
    settle(workspace, [FIRST], [Path("credits.md")])
    work = gather(workspace, FIRST)
    assert set(work.files) == {f"{home}/exercise.py", *names[:3]}
    assert [each.name for each in work.unused] == names[3:]
