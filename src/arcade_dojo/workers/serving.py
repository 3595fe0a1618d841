"""A worker process's life: take one student's file, and answer requests about it in time."""

import base64
import functools
import json
import os
from collections.abc import Callable
from typing import IO

import pytest

from arcade_dojo.checking.advice.explain import Explanation
from arcade_dojo.checking.job import Job
from arcade_dojo.checking.runner import Runner
from arcade_dojo.checking.session import Session, as_reply
from arcade_dojo.stage import host
from arcade_dojo.workers.watchdog import Watchdog
from arcade_dojo.workers.worker import send


def serve_one(
    items: list[pytest.Item],
    confine: Callable[[str], None] | None,
    requests: IO[bytes],
    replies: IO[bytes],
) -> None:
    first = json.loads(requests.readline())  # the request to "prepare"
    runner = Runner(items, Job(**first["job"]), base64.b64decode(first["content"]))
    host.limit_memory(first["memory"])
    if confine:  # before any thread starts, or it would escape the sandbox
        confine(first["scratch"])
    send(replies, {})

    def give_up(why: Explanation) -> None:
        send(replies, as_reply(why))
        os._exit(1)

    watchdog = Watchdog(runner.program, give_up)
    for request in map(json.loads, requests):
        watchdog.allow(request.pop("timeout"))
        action = getattr(Session(runner, watchdog.allow), request.pop("do"))
        reply = runner.attempt(functools.partial(action, **request))
        watchdog.pause()
        send(replies, as_reply(reply))
