"""Start the Edge, Chrome or Chromium that is installed, with a throwaway profile and no network."""

import os
import shutil
from typing import Any

from playwright.async_api import Browser, Error, Playwright

from arcade_dojo.course.errors import DojoError
from arcade_dojo.stage import host

VARIABLE = "DOJO_BROWSER"  # the path of the one to use
START_SECONDS = 120
FETCH_ONE = "python -m playwright install --only-shell chromium"


async def launch(playwright: Playwright, address: str) -> Browser:
    """`address` is the only host and port that it can reach."""
    arguments = [
        # These hold for every kind of connection, and for numeric addresses too.
        f"--host-resolver-rules=MAP {address} {address}, MAP * ~NOTFOUND",
        "--no-proxy-server",
        "--disable-quic",
        "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
        "--enable-unsafe-swiftshader",  # WebGL in software, where there is no graphics card
    ]
    failures = []
    for choice in _choices():
        try:
            return await playwright.chromium.launch(
                **choice,
                args=arguments,
                chromium_sandbox=not host.is_root(),
                handle_sigint=False,
                timeout=START_SECONDS * 1000,
            )
        except Error as error:
            failures.append(error.message.strip().partition("\n")[0][:200])
    raise DojoError(
        "No submission can be run, because the sandbox on this computer is a browser, and none "
        "could be started. Install Microsoft Edge or Google Chrome, or fetch Chromium with:\n"
        f"  {FETCH_ONE}\n"
        "To run submissions with all your own rights instead, add --no-sandbox. "
        "These were the errors:\n  " + "\n  ".join(failures)
    )


def _choices() -> list[dict[str, Any]]:
    if chosen := os.environ.get(VARIABLE):
        return [{"executable_path": chosen}]
    on_path = filter(None, map(shutil.which, ("chromium", "chromium-browser")))
    installed = [{"channel": "msedge"}, {"channel": "chrome"}]
    return [*installed, *({"executable_path": path} for path in on_path), {}]  # last, Playwright's
