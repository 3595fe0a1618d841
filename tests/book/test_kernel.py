"""A check, Save and Play in a real kernel, after a traceback and after a press of Stop."""

import sys
import time

import pytest
from jupyter_client.manager import start_new_kernel

from arcade_dojo.course.editing.splicing import function_text
from arcade_dojo.course.starters import reference, starter
from tests.kit import FIRST, environment

pytestmark = pytest.mark.slow

PATIENCE = 120
BEGUN = starter(FIRST, ["walk"])
DRAFT = "%%task frame_rect\n" + function_text(reference(FIRST), FIRST.task(1))
# If this goes wrong again, the kernel grows without end. It must not take the machine with it.
MEMORY_CAP = "import resource; resource.setrlimit(resource.RLIMIT_DATA, (2 * 2**30, -1))"


class Kernel:
    def __init__(self, manager, client):
        self.manager, self.client = manager, client

    def hear(self, is_wanted):
        """Return the contents of the kernel's messages, up to the one that is wanted."""
        heard = []
        while not (heard and is_wanted(heard[-1])):
            heard.append(self.client.get_iopub_msg(timeout=PATIENCE)["content"])
        return heard

    def run(self, code, meanwhile=lambda: None):
        self.client.execute(code, stop_on_error=False)
        self.hear(lambda content: content.get("code") == code)
        meanwhile()
        return self.hear(lambda content: content.get("execution_state") == "idle")

    def use_widget(self, code, message, last_kinds):
        """Run a cell, speak to its widget as the page would, and return the widget's answer."""
        shown = (content.get("data", {}) for content in self.run(code))
        (view,) = filter(None, (d.get("application/vnd.jupyter.widget-view+json") for d in shown))

        def send(content):
            body = {"comm_id": view["model_id"], "data": {"method": "custom", "content": content}}
            self.client.shell_channel.send(self.client.session.msg("comm_msg", body))

        def answer(content):
            return content.get("data", {}).get("content", {})

        send(message)
        return answer(self.hear(lambda content: answer(content).get("kind") in last_kinds)[-1])


@pytest.fixture
def kernel(workspace, opengl, tmp_path):
    settings = environment(IPYTHONDIR=str(tmp_path / "ipython"), OPENBLAS_NUM_THREADS="1")
    manager, client = start_new_kernel(PATIENCE, cwd=workspace.root / "notebooks", env=settings)
    kernel = Kernel(manager, client)
    try:
        if sys.platform == "linux":
            kernel.run(MEMORY_CAP)
        kernel.run("from arcade_dojo.book import open_chapter\nlesson = open_chapter(1)")
        yield kernel
    finally:
        client.stop_channels()
        manager.shutdown_kernel()


def test_all_still_works_after_a_traceback_and_after_stop(kernel, workspace):
    path, reached = workspace.exercise(FIRST), workspace.root / "reached"

    def check_save_and_play(run):
        path.write_text(BEGUN, encoding="utf-8")
        assert "Task 3: passed" in str(kernel.run("lesson.check('walk', 'Alt')"))
        click = {"click": run, "cell": DRAFT, "consent": "", "open": False}
        saved = kernel.use_widget(DRAFT, click, ("saved", "refused", "question"))
        assert "Task 1 passes" in saved["html"]
        play = {"kind": "play", "run": run}
        assert kernel.use_widget("lesson.play()", play, ("frame", "stopped"))["kind"] == "frame"

    def press_stop():
        deadline = time.monotonic() + PATIENCE
        while not reached.exists() and time.monotonic() < deadline:
            time.sleep(0.05)
        kernel.manager.interrupt_kernel()

    said = kernel.run("import arcade\narcade.load_texture('nowhere' + '.png')")
    assert "FileNotFoundError" in [content.get("ename") for content in said]
    check_save_and_play("after a traceback")

    path.write_text(f"{BEGUN}\nopen({str(reached)!r}, 'w')\nwhile True: pass\n", encoding="utf-8")
    said = kernel.run("lesson.check('walk', 'Alt')", press_stop)
    (traceback,) = (content["traceback"] for content in said if "traceback" in content)
    assert traceback == ["You stopped this cell. Run it again when you are ready."]
    check_save_and_play("after Stop")
