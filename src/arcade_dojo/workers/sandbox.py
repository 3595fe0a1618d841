"""Confine a worker with Linux's own means: Landlock for files, seccomp for calls, and rlimits."""

import contextlib
import errno
import functools
import os
import sys
import sysconfig
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import arcade_dojo
from arcade_dojo.course.edition import Course, installed_course
from arcade_dojo.stage import host

MAX_FILE_BYTES = 16 * 2**20
MAX_OPEN_FILES = 256
MAX_CPU_SECONDS = 900  # a last resort, should the grader itself be killed
CLONE_THREAD = 0x10000
NOBODY = 65534

SYSTEM = (
    "/lib /lib64 /usr/lib /usr/lib64 /usr/local/lib /usr/share/fonts /usr/local/share/fonts "
    "/usr/share/fontconfig /usr/share/zoneinfo /etc/fonts /etc/ld.so.cache /etc/localtime "
    "/var/cache/fontconfig /sys/devices/system/cpu /dev/urandom"
)
FORBIDDEN_CALLS = (
    # The network, and other processes.
    "socket connect io_uring_setup fork vfork execve execveat kill tkill tgkill "
    "rt_sigqueueinfo rt_tgsigqueueinfo pidfd_open pidfd_getfd pidfd_send_signal ptrace "
    "process_vm_readv process_vm_writev setpriority sched_setscheduler sched_setattr ioprio_set "
    # Changes to files that Landlock does not see.
    "chmod fchmod fchmodat chown fchown lchown fchownat utime utimes futimesat utimensat "
    "setxattr lsetxattr fsetxattr removexattr lremovexattr fremovexattr truncate fallocate "
    # Ways round the limits, and what only root could do.
    "memfd_create "
    "setrlimit shmget shmat msgget semget mq_open add_key keyctl unshare setns mount umount2 "
    "open_by_handle_at bpf perf_event_open reboot kexec_load init_module finit_module "
    "delete_module swapon swapoff settimeofday clock_settime sethostname setdomainname iopl ioperm"
)
# An older libseccomp has no names for these, though the kernel may have the calls. Since Linux 5.1,
# a new call has the same number on x86 and on Arm.
NEWER_FORBIDDEN_CALLS = {
    "memfd_secret": 447,
    "fchmodat2": 452,
    "setxattrat": 463,
    "removexattrat": 466,
    "file_setattr": 469,
}


@dataclass(frozen=True)
class Protection:
    files: bool
    calls: bool

    @property
    def whole(self) -> bool:
        return self.files and self.calls

    def __str__(self) -> str:
        limits = "time, output, memory and file size" if host.LINUX else "time and output"
        held = [f"a process for each submission, with limits on {limits}"]
        held += ["Landlock (no reading or writing of your files)"] * self.files
        held += ["seccomp (no network, no child processes)"] * self.calls
        gaps = ["read and write your files (no Landlock)"] * (not self.files)
        gaps += ["use the network and start programs (no seccomp)"] * (not self.calls)
        warning = f"NOT sandboxed: a submission can {', and '.join(gaps)}. It has only "
        return ("Sandboxed: " if self.whole else warning) + "; ".join(held) + "."


@functools.cache
def protection() -> Protection:
    """What this machine offers."""
    if not host.LINUX:
        return Protection(files=False, calls=False)
    import landlockpy

    try:
        import pyseccomp

        calls = pyseccomp.get_api() > 1  # level 1 is what it answers when the kernel has nothing
    except (ImportError, RuntimeError, OSError):  # it needs the system's libseccomp
        calls = False
    try:
        files = landlockpy.abi_version() > 0
    except OSError:  # an older container refuses the question itself
        files = False
    return Protection(files=files, calls=calls)


@dataclass(frozen=True)
class Sandbox:
    course: Course
    private: tuple[Path, ...]  # these stay shut even inside an open folder
    drop_root: bool = False  # where there is no Landlock, run as a user who owns nothing
    memory: int | None = None  # bytes by which a worker may grow, if fewer than usual

    def rules(self, builds_on: Sequence[str]) -> dict[str, Any]:
        """What `prepare` needs to know, for a chapter that imports these earlier ones."""
        course = self.course
        files = [course.root / "assets", *(course.chapter(name).solution for name in builds_on)]
        files += [path for chapter in course.chapters for path in chapter.given_files]
        shut = [path.resolve() for path in (*self.private, course.root, installed_course().root)]
        return {
            "course_files": [str(path) for path in files if path.exists()],
            "course_folders": [str(course.root / "chapters"), str(course.root / "assets")],
            "hidden": [str(path) for path in shut],
            "landlock": protection().files,
            "drop_root": self.drop_root,
            "memory": self.memory,
        }


def for_course(
    course: Course, private: Iterable[Path], *, drop_root: bool = False, memory: int | None = None
) -> Sandbox | None:
    return Sandbox(course, tuple(private), drop_root, memory) if host.LINUX else None


def prepare(
    course_files: list[str],
    course_folders: list[str],
    hidden: list[str],
    landlock: bool,
    drop_root: bool,
    memory: int | None = None,
) -> Callable[[str], None]:
    """Work out the rules once, in the server. Return the function that each worker applies."""
    python = [
        sysconfig.get_path("stdlib"),
        sysconfig.get_path("platstdlib"),
        f"{sys.base_prefix}/lib",
    ]
    python += [entry for entry in sys.path if entry.endswith("-packages")]
    roots = {Path(entry).resolve() for entry in (*SYSTEM.split(), *python, *arcade_dojo.__path__)}
    roots = {root for root in roots if root.exists()}
    shut = [Path(entry) for entry in hidden]
    readable = [path for root in roots for path in _all_but(root, shut)]
    readable += map(Path, course_files)
    listable = [path for path in (*roots, *map(Path, course_folders)) if path.is_dir()]
    calls = _call_filter() if protection().calls else None

    def confine(scratch: str) -> None:
        os.environ["HOME"] = tempfile.tempdir = scratch
        sys.dont_write_bytecode = True
        if memory:
            host.limit_memory(memory)
        _set_limits()
        if landlock:
            _restrict_files(readable, listable, scratch)
        elif drop_root and os.geteuid() == 0:
            _become_nobody(Path(scratch))
        if calls:
            calls.load()

    return confine


def _all_but(root: Path, shut: list[Path]) -> Iterator[Path]:
    # Landlock cannot take back part of a folder, so the rest is allowed piece by piece.
    if root in shut:
        return
    if any(path.is_relative_to(root) for path in shut):
        for child in root.iterdir():
            if not child.is_symlink():
                yield from _all_but(child, shut)
    else:
        yield root


def _set_limits() -> None:
    import resource

    # RLIMIT_DATA, which every worker has, does not count shared mappings.
    pages = Path("/proc/self/statm").read_bytes().split()
    not_data = (int(pages[0]) - int(pages[5])) * resource.getpagesize()
    for kind, most in (
        (resource.RLIMIT_AS, not_data + resource.getrlimit(resource.RLIMIT_DATA)[0]),
        (resource.RLIMIT_FSIZE, MAX_FILE_BYTES),
        (resource.RLIMIT_NOFILE, MAX_OPEN_FILES),
        (resource.RLIMIT_CPU, MAX_CPU_SECONDS),
    ):
        with contextlib.suppress(ValueError):  # the system's own limit is already tighter
            resource.setrlimit(kind, (most, most))


def _become_nobody(scratch: Path) -> None:
    scratch.parent.chmod(0o711)
    for path in (scratch, *scratch.rglob("*")):
        os.chown(path, NOBODY, NOBODY)
    os.setgroups([])
    os.setgid(NOBODY)
    os.setuid(NOBODY)


def _restrict_files(readable: list[Path], listable: list[Path], scratch: str) -> None:
    from landlockpy import AccessFS, Ruleset, Scope

    read, write = AccessFS.READ_FILE, AccessFS.WRITE_FILE | AccessFS.TRUNCATE
    tidy = AccessFS.MAKE_REG | AccessFS.MAKE_DIR | AccessFS.REMOVE_FILE | AccessFS.REMOVE_DIR
    with Ruleset(scoped=Scope.SIGNAL | Scope.ABSTRACT_UNIX_SOCKET) as rules:
        for path in readable:
            rules.allow_path(path, read)
        for path in listable:
            rules.allow_path(path, AccessFS.READ_DIR)
        rules.allow_path(os.devnull, read | write)
        rules.allow_path(scratch, read | write | tidy | AccessFS.READ_DIR)
        rules.restrict()


def _call_filter() -> Any:
    import pyseccomp as seccomp

    def is_known(name: str) -> bool:  # an old library lacks a few
        return bool(seccomp.resolve_syscall(seccomp.Arch.NATIVE, name) != -1)

    refuse = seccomp.ERRNO(errno.EPERM)
    rules = seccomp.SyscallFilter(seccomp.ALLOW)
    for name in filter(is_known, FORBIDDEN_CALLS.split()):
        rules.add_rule(refuse, name)
    for number in NEWER_FORBIDDEN_CALLS.values():
        rules.add_rule(refuse, number)
    rules.add_rule(refuse, "clone", seccomp.Arg(0, seccomp.MASKED_EQ, CLONE_THREAD, 0))
    # Their flags cannot be inspected. Told that they are missing, the C library does without.
    for name in filter(is_known, ("clone3", "openat2")):
        rules.add_rule(seccomp.ERRNO(errno.ENOSYS), name)
    # Before Linux 6.2, Landlock lets a file that may be read be emptied as it is opened.
    for name, flags in (("open", 1), ("openat", 2)):
        for mode in (os.O_RDONLY, os.O_ACCMODE):
            emptying = seccomp.Arg(
                flags, seccomp.MASKED_EQ, os.O_ACCMODE | os.O_TRUNC, mode | os.O_TRUNC
            )
            if is_known(name):
                rules.add_rule(refuse, name, emptying)
    rules.add_rule(refuse, "prlimit64", seccomp.Arg(2, seccomp.NE, 0))
    return rules
