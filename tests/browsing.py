"""What the tests in Chromium share."""

from axe_playwright_python.sync_playwright import Axe


def open_watched(browser, url, **options):
    """Return a page, and a list that collects its errors and its requests to the outside."""
    page, faults = browser.new_context(**options).new_page(), []
    home = "file://" if url.startswith("file:") else "/".join(url.split("/")[:3])

    def route(request):
        if request.request.url.startswith(home):
            request.continue_()
        else:
            faults.append(f"outside request: {request.request.url}")
            request.abort()

    page.route("**/*", route)
    page.on("console", lambda line: line.type == "error" and faults.append(line.text))
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.goto(url)
    return page, faults


def serious_barriers(page):
    found = Axe().run(page).response["violations"]
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    return [(each["id"], each["nodes"][0]["html"][:120]) for each in serious]


def spills_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


def moves(image):
    image.scroll_into_view_if_needed()
    first = image.screenshot()
    return any(image.page.wait_for_timeout(130) or image.screenshot() != first for _ in range(40))
