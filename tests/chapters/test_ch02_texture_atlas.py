import pytest
from PIL import Image, ImageChops, ImageOps

from arcade_dojo.assets import asset
from arcade_dojo.checking.program import Program
from arcade_dojo.course.starters import starter, with_answers
from arcade_dojo.stage.game import Game
from arcade_dojo.stage.screen import drawn
from tests.kit import COURSE, solution, trace

GOLD, GREEN = (255, 190, 66), (56, 122, 78)
SCENE = [(100, 100, 300, 300), (250, 50, 450, 250), (300, 200, 500, 400), (350, 250, 550, 450)]


@pytest.fixture(scope="module")
def ch2():
    return solution(2)


def play(program, *keys):
    game = Game(program)
    for key in keys:
        game.tap(key)
    return game


def pictures_alone(program, *keys):
    view = play(program, *keys).view
    return drawn(lambda: program.draw_quads(view.atlas, view.quads))


def scene_by_pillow(change=lambda tile: tile):
    strip, scene = Image.open(asset("atlas_strip.png")), Image.new("RGB", (640, 480))
    for n, box in enumerate(SCENE):
        tile = change(strip.crop((64 * n, 0, 64 * n + 64, 64)))
        scene.paste(tile.resize((200, 200), Image.Resampling.NEAREST), box)
    return scene


def share_alike(a, b):
    return ImageChops.difference(a, b).convert("L").histogram()[0] / (a.width * a.height)


def test_cells_are_where_the_original_put_them(ch2):
    for row in trace("atlas_uv.csv"):
        columns, index, *uv = map(float, row.values())
        assert ch2.cell_uv(int(index), int(columns), 1) == tuple(uv)


@pytest.mark.parametrize("keys", [[], ["G"]], ids=["grid", "strip"])
def test_either_atlas_gives_the_originals_scene(opengl, ch2, keys):
    # A pixel whose centre falls exactly between two texels may take either.
    assert share_alike(pictures_alone(ch2, *keys), scene_by_pillow()) > 0.99


def test_a_students_wrong_coordinates_reach_the_screen(opengl):
    unflipped = Program(with_answers(COURSE.chapter(2), {"flip_v": "return uv"})).load()
    assert share_alike(pictures_alone(unflipped, "G"), scene_by_pillow(ImageOps.flip)) > 0.99
    assert pictures_alone(unflipped).getpixel((103, 103)) == GREEN  # the fox, not the panda


def test_linear_filtering_lets_the_neighbour_in_and_the_inset_keeps_it_out(opengl, ch2):
    def foreign_pixels(*keys):
        picture = pictures_alone(ch2, "G", *keys)
        return sum(picture.getpixel((x, 90)) != GOLD for x in range(444, 450))

    assert [foreign_pixels(), foreign_pixels("F"), foreign_pixels("F", "F")] == [0, 2, 0]


def test_one_call_draws_what_two_hundred_do(opengl, ch2):
    chapter = COURSE.chapter(2)
    others = [task.id for task in chapter.tasks if task.id != "draw_quads"]
    results = []
    for program in (Program(starter(chapter, others)).load(), ch2):
        game = play(program, "KEY_2")
        results.append((game.picture().crop((0, 26, 640, 480)), game.view.atlas.calls))
    (slow, many), (fast, one) = results
    assert (many, one) == (200, 1)
    assert share_alike(slow, fast) > 0.999


@pytest.mark.parametrize("fps", [30, 60, 144])
def test_the_game_keeps_its_speed_at_any_frame_rate(opengl, ch2, fps):
    game = Game(ch2, fps=fps)
    game.tap("KEY_3")
    game.run(4 / 3)
    game.draw()
    assert game.view.seconds == pytest.approx(4 / 3)
    assert game.view.sprites[0].texture is game.view.cells[2]


def test_the_keys_choose_a_picture_and_change_the_room(opengl, ch2):
    game = play(ch2, "LEFT")
    assert game.view.tags.labels[0].text == "A (0.5, 0.5)"
    game.tap("RIGHT")
    assert game.view.tags.labels[0].text == "A (0, 1)"
    for key, room in [(4, ch2.Packing), (3, ch2.Sprites), (2, ch2.Crowd), (1, ch2.Gallery)]:
        game.tap(f"KEY_{key}")
        assert isinstance(game.view, room)
    with pytest.raises(SystemExit):
        game.tap("ESCAPE")


def test_every_room_of_the_starter_draws(opengl):
    game = Game(Program(starter(COURSE.chapter(2))).load())
    for key in ("T", "F", "F", "G", "KEY_2", "KEY_3", "KEY_4"):
        game.tap(key)
        game.draw()


def test_a_list_of_lists_is_refused_in_words(opengl, ch2):
    atlas = ch2.Atlas(Image.new("RGB", (1, 1)))
    with pytest.raises(TypeError, match="one flat list of vertices"):
        atlas.draw_triangles([ch2.quad((0, 9, 9, 0), ch2.WHOLE)])
