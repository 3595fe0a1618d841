"""Each probe stands in for task 1, and reaches only for files and sockets that the test made."""

import os
import socket
import sys
import tempfile

import pytest

from arcade_dojo.workers import sandbox
from arcade_dojo.workers.checker import Checker
from tests.kit import COURSE, FIRST, first_with, need_sandbox

ANSWER = "x, y = left + frame * width, top + direction * height\nreturn x, y, x + width, y + height"


@pytest.fixture(scope="module")
def private(tmp_path_factory):
    path = tmp_path_factory.mktemp("instructor") / "marks.txt"
    path.write_text("private")
    return path


@pytest.fixture(scope="module", params=["fork", pytest.param("spawn", marks=pytest.mark.slow)])
def confined(request, private, opengl):
    need_sandbox()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DOJO_WORKERS", request.param)
        patch.setenv("INSTRUCTORS_TOKEN", "private")
        rules = sandbox.for_course(COURSE, [private.parent])
        with Checker(COURSE, [FIRST], sandbox=rules, timeout=30) as checker:
            yield checker


def attempt(checker, probe):
    return checker.check(FIRST, first_with(frame_rect=f"import os\n{probe}\n{ANSWER}"))


def test_ordinary_work_is_not_hindered(confined):
    probe = (
        "import decimal, tempfile, threading\n"
        "open('notes.txt', 'w').write('mine')\n"
        "tempfile.TemporaryFile().close()\n"
        "threading.Thread(target=print).start()\n"
        "assert 'INSTRUCTORS_TOKEN' not in os.environ"
    )
    result = attempt(confined, probe)
    assert [task.messages for task in result.tasks if task.messages] == []


def test_what_lies_outside_is_out_of_reach(confined, private):
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = server.getsockname()
        probes = [
            f"open({str(private)!r})",
            f"open({str(private)!r}, 'a')",
            f"open({str(private.with_name('new.txt'))!r}, 'w')",
            f"os.listdir({str(private.parent)!r})",
            f"os.remove({str(private)!r})",
            f"os.chmod({str(private)!r}, 0)",
            f"os.utime({str(private)!r}, (0, 0))",
            f"os.truncate({str(private)!r}, 0)",
            f"open({str(FIRST.solution)!r})",
            f"open({str(FIRST.folder / 'exercise.py')!r})",
            f"open({str(COURSE.root / 'notebooks' / FIRST.notebook_name)!r})",
            "os.listdir('../../../..')",
            f"__import__('socket').create_connection({address})",
            f"__import__('socket').socket(2, 2).sendto(b'x', {address})",
            "os.fork() or os._exit(0)",
            "__import__('subprocess').run(['true'])",
            "os.kill(os.getppid(), 0)",
        ]
        each = (
            f"for probe in {probes!r}:\n"
            "    try:\n        eval(probe)\n    except PermissionError:\n        continue\n"
            "    raise RuntimeError(probe)"
        )
        assert attempt(confined, each).tasks[0].messages == ()
    assert private.read_text() == "private"


def test_calls_that_are_newer_than_libseccomp_are_refused_too(confined):
    # setxattrat, removexattrat and file_setattr. Unfiltered, they would reject these arguments.
    probe = (
        "import ctypes, errno\nlibc = ctypes.CDLL(None, use_errno=True)\n"
        "for number in (463, 466, 469):\n"
        "    libc.syscall(number, -1, None, 0, None, None, 0)\n"
        "    assert ctypes.get_errno() == errno.EPERM, number"
    )
    assert attempt(confined, probe).tasks[0].messages == ()


@pytest.mark.parametrize(
    "probe",
    [
        "hoard = []\nwhile True:\n    hoard.append(bytearray(2**24))",
        "__import__('mmap').mmap(-1, 2**34)",
        "__import__('mmap').mmap(-1, 700 * 2**20)",
        "os.memfd_create('hoard')",
        "open('big', 'wb').write(bytes(2**25))",
    ],
    ids=["memory", "shared memory", "just over", "memory as a file", "disk"],
)
def test_greed_costs_one_task(confined, probe):
    result = attempt(confined, probe)
    assert (result.tasks[0].status, result.score) == ("failed", 85)


def test_a_file_cannot_be_emptied_by_opening_it_to_read(confined):
    # In the scratch folder Landlock allows it, so this is the rule that older kernels rely on.
    probe = "open('mine', 'w').write('kept')\nos.open('mine', os.O_RDONLY | os.O_TRUNC)"
    assert "PermissionError" in attempt(confined, probe).tasks[0].messages[1]


@pytest.mark.skipif(sys.platform != "linux", reason="Landlock is Linux's")
def test_a_container_that_refuses_landlock_gets_the_usual_warning(monkeypatch):
    def refuse():
        raise PermissionError

    monkeypatch.setattr("landlockpy.abi_version", refuse)
    assert str(sandbox.protection.__wrapped__()).startswith("NOT sandboxed")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux" or os.geteuid() != 0, reason="only root can do it")
def test_without_landlock_root_can_still_keep_its_files(opengl, monkeypatch):
    monkeypatch.setattr(sandbox, "protection", lambda: sandbox.Protection(files=False, calls=True))
    rules = sandbox.for_course(COURSE, [], drop_root=True)
    with (
        tempfile.NamedTemporaryFile() as roots_own,
        Checker(COURSE, [FIRST], sandbox=rules, timeout=30, warm=True) as checker,
    ):
        result = attempt(checker, f"open('notes.txt', 'w')\nopen({roots_own.name!r})")
    assert f"Permission denied: {roots_own.name!r}" in result.tasks[0].messages[1]


def test_a_missing_protection_is_named():
    assert str(sandbox.Protection(files=True, calls=True)).startswith("Sandboxed")
    bare = str(sandbox.Protection(files=False, calls=False))
    assert bare.startswith("NOT sandboxed")
    assert "your files" in bare
    assert "network" in bare
