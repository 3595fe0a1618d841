"""The process in which workers begin: it loads Arcade and collects the checks, once.

Where forking is safe it then forks a worker on each request. Elsewhere it is the worker itself.
It never holds a student's file, nor a solution if there is a sandbox, so no worker inherits one.
"""

import functools
import gc
import json
import os
import signal
import sys
from dataclasses import asdict
from pathlib import Path
from typing import IO

from arcade_dojo import search_path
from arcade_dojo.checking.collection import collect, describe
from arcade_dojo.stage import host
from arcade_dojo.workers import forking, sandbox
from arcade_dojo.workers.launch import Setup
from arcade_dojo.workers.worker import send


def serve(setup: Setup, control: int | None, requests: IO[bytes], replies: IO[bytes]) -> None:
    root, folder = Path(setup.root), Path(setup.folder)
    search_path.use(search_path.SearchPath((root,)))
    send(replies, {"opening_graphics": True})  # a driver can take the whole process with it
    host.prepare_offscreen()
    # Only now, because Arcade reads those settings as it is imported.
    from arcade_dojo.stage.screen import open_screen, why_no_screen
    from arcade_dojo.workers.serving import serve_one
    from arcade_dojo.workers.warm_up import rehearse, rehearse_film, rehearse_while_idle

    no_opengl = why_no_screen()
    renderer = "none" if no_opengl else open_screen().ctx.info.RENDERER
    send(replies, {"opening_graphics": False})
    if (items := collect(root, [*map(Path, setup.checks)], folder)) is None:
        sys.stdout.flush()  # the parent reads pytest's reason as soon as the pipes close
        sys.exit(1)
    gc.freeze()  # or a collection would look through all of Arcade
    gc.enable()
    forks = bool(control) and forking.is_safe(renderer)
    rehearses = setup.rehearsals and not no_opengl
    if forks and rehearses:
        rehearse(items, setup.rehearsals)
    confine = sandbox.prepare(**setup.sandbox) if setup.sandbox else None
    checks = [asdict(check) for check in describe(items)]
    send(replies, {"checks": checks, "no_opengl": no_opengl, "forks": forks})
    with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        for stream in (1, 2):
            os.dup2(nowhere.fileno(), stream)
    work = functools.partial(serve_one, items, confine)
    if forks and control:
        film = functools.partial(rehearse_film, setup.rehearsals, [])
        forking.fork_on_request(control, work, film, folder, inherited=(requests, replies))
    else:
        if rehearses and not confine:  # a sound could start a thread outside the sandbox
            rehearse_while_idle(items, setup.rehearsals, requests)
        work(requests, replies)
    os._exit(0)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent to answer
    host.crash_quietly()
    gc.disable()  # importing makes little garbage, and looking for it is slow
    # The pipes move out of the way of whatever the student's code reads or writes.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    if "early" in sys.argv:
        # The grader draws little, so software OpenGL loses time by optimising its shaders.
        os.environ.setdefault("GALLIVM_PERF", "nopt")
        host.prepare_offscreen()
        from arcade_dojo.stage.screen import warm_up, why_no_screen

        if not why_no_screen():
            warm_up()
    first = json.loads(requests.readline())
    serve(Setup(**first["setup"]), first["control"], requests, replies)


if __name__ == "__main__":
    main()
