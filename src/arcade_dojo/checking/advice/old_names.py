"""Answer names from another Arcade: above all 2.6, which most tutorials on the web still use."""

import importlib
import re

from arcade_dojo.stage import versions

NEW_HOMES = ("math", "types", "particles", "shape_list", "geometry", "hitbox", "isometric")

TEXTURE_RECT = "arcade.draw_texture_rect(texture, arcade.{})"
CENTRED, CORNERED = "XYWH(x, y, width, height)", "LBWH(left, bottom, width, height)"
GRID = "arcade.SpriteSheet(path).get_texture_grid(size, columns, count)"

RENAMED = {
    **{
        old.format(style): new.format(style)
        for style in ("filled", "outline")
        for old, new in {
            "draw_rectangle_{}": f"arcade.draw_rect_{{}}(arcade.{CENTRED}, color)",
            "draw_lrtb_rectangle_{}": "arcade.draw_lrbt_rectangle_{}(left, right, bottom, top, …)",
            "draw_xywh_rectangle_{}": "arcade.draw_lbwh_rectangle_{}(left, bottom, width, …)",
        }.items()
    },
    "draw_texture_rectangle": TEXTURE_RECT.format(CENTRED),
    "draw_scaled_texture_rectangle": TEXTURE_RECT.format(CENTRED),
    "draw_lrwh_rectangle_textured": TEXTURE_RECT.format(CORNERED),
    "AnimatedTimeBasedSprite": "arcade.TextureAnimationSprite",
    "AnimationKeyframe": "arcade.TextureKeyframe",
    "TextureAtlas": "arcade.DefaultTextureAtlas",
    "AtlasRegion": "arcade.texture_atlas.AtlasRegion",
    "load_textures": GRID,
    "load_texture_pair": "texture.flip_left_right()",
    "color_from_hex_string": "arcade.types.Color.from_hex_string",
    "create_text": "arcade.Text",
    "create_text_image": "arcade.create_text_sprite",
    "get_game_controllers": "arcade.get_controllers",
    "get_joysticks": "arcade.get_controllers",
    "get_scaling_factor": "window.get_pixel_ratio()",
    "lerp_vec": "arcade.math.lerp_2d",
    "read_tmx": "arcade.load_tilemap",
    "pause": "time.sleep",
    **dict.fromkeys(
        ("Camera", "set_viewport", "get_viewport", "get_projection"), "arcade.Camera2D"
    ),
    **dict.fromkeys(
        ("get_four_byte_color", "make_transparent_color", "float_to_byte_color"),
        "arcade.types.Color",
    ),
}

# What Python says, the old spelling, and the new one.
IN_MESSAGES = (
    (r"Sprite\w*' object has no attribute 'draw'", "sprite.draw()", "arcade.draw_sprite(sprite)"),
    (r"'Texture' object has no attribute 'draw_", "texture.draw_…", TEXTURE_RECT.format(CENTRED)),
    (r"keyword argument 'start_[xy]'", "start_x= and start_y=", "x= and y="),
    (r"(Text.__init__|draw_text)\(\) missing .*'[xy]'", "start_x= and start_y=", "x= and y="),
    (r"load_spritesheet\(\) (takes|got)", "load_spritesheet(path, width, height, …)", GRID),
    (r"load_texture\(\) (takes|got)", "load_texture(path, x, y, …)", "arcade.SpriteSheet(path)"),
)
MISSING = r"module 'arcade' has no attribute '(\w+)'|cannot import name '(\w+)' from 'arcade'"


def modern_advice(error: BaseException) -> str | None:
    """If a name from another Arcade raised this error, say how the one in use writes it."""
    text = str(error)
    for pattern, old, new in IN_MESSAGES:
        if re.search(pattern, text):
            return _advice(old, new)
    if advice := versions.advice_on(text):
        return advice
    if missing := re.search(MISSING, text):
        name = missing[1] or missing[2]
        if name in RENAMED:
            return _advice(f"arcade.{name}", RENAMED[name])
        for home in (*NEW_HOMES, versions.easing_module()):
            if hasattr(importlib.import_module(f"arcade.{home}"), name):
                return _advice(f"arcade.{name}", f"from arcade.{home} import {name}")
    return None


def _advice(old: str, new: str) -> str:
    return (
        f"`{old}` is from Arcade 2.6, which many tutorials still use. "
        f"In Arcade {versions.in_use()}: `{new}`"
    )
