"""Write the folder from which the report plays each project, with one copy of Python for them all.

The report is opened by a double click. Such a page can neither fetch a file nor import a module
from one, so files are wrapped as scripts, and the modules are inside the page.
web/static/report-page.js is the other end.
"""

import base64
import json
import re
from collections.abc import Iterable, Mapping

from arcade_dojo.course.out_folder import OutFolder
from arcade_dojo.grading.reports.project_view import Project
from arcade_dojo.handins.submission import Answer
from arcade_dojo.web.build import runtime
from arcade_dojo.web.build.packages import OnStep
from arcade_dojo.web.sharing import contents, game_page

FOLDER = "player"
FIRST_SCRIPT = "report-page.js"


def address(answer: Answer) -> str:
    """Of the page that plays it, from the report."""
    return f"{FOLDER}/play.html#{_key(answer)}"


def write(out: OutFolder, answers: Iterable[Answer], on_step: OnStep) -> None:
    """Raises a DojoError if Python cannot be fetched, or if somebody's file is in the way."""
    outdated = {name for name in out.names() if name.startswith(f"{FOLDER}/")}

    def put(name: str, content: bytes) -> None:
        out.write(f"{FOLDER}/{name}", content)
        outdated.discard(f"{FOLDER}/{name}")

    extras: set[str] = set()
    for key, answer in {_key(answer): answer for answer in answers}.items():
        project = Project(answer)
        files = project.game_files()
        extras |= contents.extras_for(files)
        listed = [(name, _base64(content)) for name, content in files.items()]
        put(f"games/{key}.js", _script({"main": project.entry, "files": listed}))
    player = runtime.confined_player(extras, on_step)
    put("LICENCES.txt", player.pop("LICENCES.txt"))
    for name, content in player.items():
        put(f"files/{name}.js", _script(_base64(content)))
    put("play.html", game_page.cover("Project", {}, _modules(runtime.scripts(FIRST_SCRIPT)), "."))
    out.remove(outdated)


def _key(answer: Answer) -> str:
    return answer.digest[:16]


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()


def _script(value: object) -> bytes:
    return f"document.currentScript.content = {json.dumps(value)};\n".encode()


def _modules(scripts: Mapping[str, bytes]) -> str:
    imports = {
        f"dojo/{name}": "data:text/javascript;base64,"
        + _base64(re.sub(rb' from "\./', b' from "dojo/', script))
        for name, script in scripts.items()
    }
    return (
        f'<script type="importmap">{json.dumps({"imports": imports})}</script>\n'
        f'<script type="module">import "dojo/{FIRST_SCRIPT}";</script>'
    )
