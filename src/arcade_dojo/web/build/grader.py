"""What the grader's page may load. None of it is the course's, so any submission may read it."""

import functools
import gzip
from collections.abc import Callable
from pathlib import Path

from arcade_dojo.web.build import engine, libraries, resources
from arcade_dojo.web.build.packages import OnStep
from arcade_dojo.web.build.runtime import STATIC, own_pack
from arcade_dojo.web.sharing.contents import LIBRARIES, ON_DEMAND

Site = dict[str, Callable[[], bytes]]  # what reads each file, by its address


def site_for_grader(on_step: OnStep) -> Site:
    """Raises PartsUnavailableError."""

    def unzipped(pack: Path) -> Callable[[], bytes]:
        return lambda: gzip.decompress(pack.read_bytes())

    def library(name: str) -> Callable[[], bytes]:
        return functools.cache(lambda: gzip.decompress(libraries.library(name, on_step)))

    packs, laid_out = engine.prepare(on_step, with_pyodide=True), resources.prepare(on_step)
    own = gzip.decompress(own_pack(on_step))
    files: Site = {
        ON_DEMAND + path.name: path.read_bytes for path in laid_out.glob(f"{ON_DEMAND}*")
    }
    files |= {name: unzipped(packs / pack) for name, pack in engine.PACKED.items()}
    files |= {f"{name}.pack": unzipped(packs / f"{name}.pack") for name in engine.WHEELS}
    files |= {"resources.pack": unzipped(laid_out / "resources.pack"), "dojo.pack": lambda: own}
    files |= {f"{name}.pack": library(name) for name in LIBRARIES}
    web = STATIC.parent
    scripts = {path.relative_to(web).as_posix(): path.read_bytes for path in web.rglob("*.js")}
    return {f"static/{name}": read for name, read in files.items()} | scripts
