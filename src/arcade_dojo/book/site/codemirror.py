"""The pinned packages of the editor and the studio. Browsers load their modules unbundled."""

import re

from arcade_dojo.web.build import packages

STUDIO = {"fflate": "0.8.4", "idb": "8.0.4", "uqr": "0.1.3"}  # a chapter never loads these
PINS = STUDIO | {
    "@codemirror/autocomplete": "6.20.4",
    "@codemirror/commands": "6.11.2",
    "@codemirror/lang-python": "6.2.1",
    "@codemirror/language": "6.13.1",
    "@codemirror/state": "6.7.6",
    "@codemirror/streamparser": "6.0.0",
    "@codemirror/view": "6.44.3",
    "@lezer/common": "1.5.7",
    "@lezer/highlight": "1.2.5",
    "@lezer/lr": "1.4.14",
    "@lezer/python": "1.1.21",
    "@marijn/find-cluster-break": "1.0.4",
    "crelt": "1.0.7",
    "style-mod": "4.1.5",
    "w3c-keyname": "2.2.8",
}
MODULES = dict.fromkeys(PINS, "dist/index.js") | {
    "@marijn/find-cluster-break": "src/index.js",
    "crelt": "index.js",
    "fflate": "esm/browser.js",
    "idb": "build/index.js",
    "style-mod": "src/style-mod.js",
    "uqr": "dist/index.mjs",
    "w3c-keyname": "index.js",
}
# Its reference manual is in its comments. With the indents, that is over a third of its size.
MANUAL = re.compile(rb"(?ms)^ *(?:/\*\*\n.*?\*/\n|//[^\n]*\n)?")


def file_name(package: str) -> str:
    return f"{package.removeprefix('@').replace('/', '-')}.js"


def addresses() -> dict[str, str]:
    """Where a page finds each module, if there was no npm to fetch it with."""
    return {name: packages.cdn_address(name, PINS[name]) + MODULES[name] for name in PINS}


def files(on_step: packages.OnStep) -> dict[str, bytes]:
    """Each package's module, and their licences."""
    if not packages.has_npm():
        places = (packages.cdn_address(name, version) for name, version in PINS.items())
        return {"LICENCES.txt": "".join(f"{place}LICENSE\n" for place in places).encode()}
    folder = packages.npm_packages(PINS, on_step)
    licences = (
        b"==== %s ====\n\n%s\n" % (name.encode(), path.read_bytes())
        for name in PINS
        for path in (folder / name).glob("LICENSE*")
    )
    modules = {
        file_name(name): MANUAL.sub(b"", (folder / name / MODULES[name]).read_bytes())
        for name in PINS
    }
    return modules | {"LICENCES.txt": b"\n".join(licences)}
