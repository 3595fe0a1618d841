"""Choose, of Arcade's own 26 MB of pictures, sounds, maps and fonts, those that a game names."""

import contextlib
import re
import zipfile
from collections.abc import Iterable

from arcade_dojo.course.naming import Speller, named_by_map, strings_in
from arcade_dojo.course.source import decode, parse
from arcade_dojo.web import engine, parts

TOP = "arcade/resources/"
HANDLE = re.compile(rb":(resources|system|assets):")
CONSTANT = re.compile(r'(?m)^(\w+) = \(?\s*"(:\w+:[^"]+)"')  # such as `resources.image_coin_gold`


def resources_named_in(sources: Iterable[bytes], on_step: parts.OnStep) -> dict[str, bytes]:
    """Those that the engine's pack leaves out, by their paths in Arcade's wheel."""
    wheels = parts.wheels(engine.WHEELS["arcade"], engine.PYTHON, on_step)
    with zipfile.ZipFile(next(path for path in wheels if path.name.startswith("arcade-"))) as wheel:
        return resources_in(wheel, list(sources))


def resources_in(wheel: zipfile.ZipFile, sources: list[bytes]) -> dict[str, bytes]:
    code = b"\n".join(sources)
    words = set(re.findall(r"\w+", code.decode(errors="replace")))
    constants = CONSTANT.findall(wheel.read(f"{TOP}__init__.py").decode())
    strings = [path for name, path in constants if name in words]
    strings += [path.decode() for path in re.findall(rb'":\w+:[\w/.\\-]+(?=")', code)]  # in a map
    for source in sources if HANDLE.search(code) else ():
        with contextlib.suppress(SyntaxError):
            strings += [text for text, _ in strings_in(parse(decode(source), thorough=False))]
    speller = Speller(each.lstrip('"').replace("\\/", "/") for each in strings)
    offered = {n for n in wheel.namelist() if n.startswith(TOP) and engine.LEFT_OUT.match(n)}
    waiting = [name for name in offered if speller.spells(name.split("/", 3)[-1])]
    if "load_liberation_fonts" in words:
        waiting += [name for name in offered if "/Liberation/" in name and name.endswith(".ttf")]
    found: dict[str, bytes] = {}
    while waiting:
        name = waiting.pop()
        found[name] = wheel.read(name)
        waiting += (named_by_map(name, found[name]) & offered) - found.keys()
    return found
