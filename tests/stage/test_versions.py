"""These run on whichever Arcade is installed. CI runs them on both."""

import re

import arcade
import pytest

from arcade_dojo.checking.advice import old_names
from arcade_dojo.course.chapter import tomllib
from arcade_dojo.stage import versions
from tests.kit import ROOT


def advice_on(code):
    try:
        exec(code, {"arcade": arcade})
    except (AttributeError, ImportError) as error:
        return old_names.modern_advice(error)
    return "It works."


def test_the_arcade_in_use_is_known_and_supported():
    assert arcade.__version__.startswith(versions.in_use())
    assert versions.is_supported(arcade.__version__)
    assert not any(map(versions.is_supported, ["2.6.17", "3.30.0", "4.0.0.dev7", "4.0.0"]))


@pytest.mark.parametrize(
    ("python", "system", "machine", "expected"),
    [
        ("3.10", "linux", "x86_64", "<3.4,>=3.3.3"),
        ("3.13", "darwin", "arm64", "<3.4,>=3.3.3"),
        ("3.13", "win32", "AMD64", "<3.4,>=3.3.3"),
        ("3.12", "win32", "ARM64", f"=={versions.ARCADE_4}"),
        ("3.14", "darwin", "arm64", f"=={versions.ARCADE_4}"),
        ("3.15", "win32", "AMD64", f"=={versions.ARCADE_4}"),
    ],
)
def test_each_machine_is_given_one_arcade(python, system, machine, expected):
    from packaging.requirements import Requirement

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    here = {"python_version": python, "sys_platform": system, "platform_machine": machine}
    wanted = [each for each in map(Requirement, project["dependencies"]) if each.name == "arcade"]
    assert [str(each.specifier) for each in wanted if each.marker.evaluate(here)] == [expected]


def test_every_name_that_is_advised_exists():
    advised = [*old_names.RENAMED.values(), *(new for _, _, new in old_names.IN_MESSAGES)]
    names = set(re.findall(r"arcade(?:\.\w+)+", " ".join(advised)))
    names.remove("arcade.get_controllers")  # which Arcade leaves out where there is no display
    assert len(names) > 15
    assert {name: advice_on(name) for name in names} == dict.fromkeys(names, "It works.")


@pytest.mark.parametrize(
    ("code", "on_3", "on_4"),
    [
        ("arcade.Camera", "In Arcade 3.3: `arcade.Camera2D`", "In Arcade 4: `arcade.Camera2D`"),
        ("arcade.clamp", "from arcade.math import clamp", "from arcade.math import clamp"),
        ("arcade.ease_in", "from arcade.easing import ease_in", "from arcade.anim import"),
        ("from arcade import ease_out", "arcade.easing import", "from arcade.anim import"),
        ("import arcade.easing", "It works.", "from arcade.anim import"),
        ("from arcade.anim import Easing, ease", "`arcade.easing`", "It works."),
        ("arcade.Window.set_mouse_visible", "It works.", "`set_mouse_cursor_visible`"),
        ("arcade.Window.set_mouse_cursor_visible", "`set_mouse_visible`", "It works."),
        ("arcade.Camera2D.equalise", "It works.", "`equalize`"),
        ("arcade.PymunkPhysicsEngine", "It works.", "pip install pymunk"),
    ],
)
def test_advice_fits_the_arcade_in_use(code, on_3, on_4):
    assert (on_3 if versions.in_use() == "3.3" else on_4) in advice_on(code)


def test_a_name_that_no_arcade_has_gets_no_advice():
    assert advice_on("arcade.draw_dragon") is None
