"""The sandbox on Linux. Landlock guards files and signals, and a seccomp filter refuses what it would let through."""

import ctypes
import errno
import os
import resource
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import cache
from pathlib import Path

import pyseccomp
from landlock import FSAccess, plumbing

_REFUSED_CALLS = (
    *("socket", "io_uring_setup"),  # local sockets too, through which D-Bus or Docker would act for a program
    *("setsid", "setpgid"),  # with a group of its own, a process would outlive the run
    *("truncate", "openat2"),  # before Linux 6.2, Landlock lets these empty any file
    *("keyctl", "request_key", "add_key"),  # the caller's keyring
)
# Landlock does not guard a file's mode, owner or dates. A linker must set a mode, so a build is allowed these.
_CALLS_ON_MODES = (
    *("chmod", "fchmod", "fchmodat", "fchmodat2", "chown", "fchown", "lchown", "fchownat"),
    *("setxattr", "lsetxattr", "fsetxattr", "setxattrat", "utime", "utimes", "futimesat", "utimensat"),
)
_NEWER_THAN_LIBSECCOMP = {"fchmodat2": 452, "setxattrat": 463}  # the same on every architecture
_PLACE_OF_FLAGS = {"open": 1, "openat": 2}

_FIRST_VERSION_WITH_SCOPES = 6  # of Landlock, in Linux 6.12
_SCOPE_SIGNALS = 0b10
_RULE_FOR_A_PATH = 1
_PR_SET_SECUREBITS = 28
_NO_POWERS_FOR_ROOT = 0b11  # SECBIT_NOROOT, and its lock
_LARGEST_FILE = 256 << 20  # bytes


class _ScopedRuleset(plumbing.RulesetAttr):  # type: ignore[misc]  # the library has no types
    """The kernel's `landlock_ruleset_attr`, with the two later fields that the library lacks."""

    _fields_ = (("handled_access_net", ctypes.c_uint64), ("scoped", ctypes.c_uint64))


def why_unavailable() -> str:
    ctypes.set_errno(0)
    try:
        plumbing.landlock_abi_version()
    except OSError:
        return "it needs Linux 5.13 or later, with Landlock switched on"
    return ""


def confinement(folder: Path, readable: Collection[Path], *, may_build: bool) -> Callable[[], None]:
    calls = _call_filter(may_build=may_build)
    create_ruleset = plumbing.get_create_ruleset()
    add_rule = plumbing.get_add_rule()
    restrict_self = plumbing.get_restrict_self()
    prctl = plumbing.get_prctl()

    reading = FSAccess.READ_FILE | FSAccess.READ_DIR | FSAccess.EXECUTE
    rights = dict.fromkeys(readable, reading)
    rights[Path("/proc/self")] = reading  # the rest of /proc shows other processes' environments
    rights[Path(os.devnull)] = FSAccess.all_file()
    rights[folder] = FSAccess.all() & ~(FSAccess.MAKE_CHAR | FSAccess.MAKE_BLOCK)
    rules = {
        str(path): access if os.path.isdir(path) else access & FSAccess.all_file()  # noqa: PTH112, as it never raises
        for path, access in rights.items()
    }
    guarded = _ScopedRuleset(FSAccess.all())
    if plumbing.landlock_abi_version() >= _FIRST_VERSION_WITH_SCOPES:
        guarded.scoped = _SCOPE_SIGNALS

    def confine() -> None:
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # the limit is lower already
            resource.setrlimit(resource.RLIMIT_FSIZE, (_LARGEST_FILE, _LARGEST_FILE))
        with suppress(OSError):  # it is refused to any other user, who has no powers to lose
            prctl(_PR_SET_SECUREBITS, _NO_POWERS_FOR_ROOT, 0, 0, 0)
        ctypes.set_errno(0)  # the library would take an earlier error for that of its next call
        ruleset = create_ruleset(ctypes.byref(guarded), ctypes.sizeof(guarded), 0)
        for path, access in rules.items():
            try:
                handle = os.open(path, os.O_PATH)
            except OSError:  # a broken link, or a folder that is closed to the caller too
                continue
            add_rule(ruleset, _RULE_FOR_A_PATH, ctypes.byref(plumbing.PathBeneathAttr(access, handle)), 0)
            os.close(handle)
        prctl(plumbing.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
        restrict_self(ruleset, 0)
        calls.load()

    return confine


@cache
def _call_filter(*, may_build: bool) -> pyseccomp.SyscallFilter:
    calls = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
    refuse = pyseccomp.ERRNO(errno.EPERM)
    for name in _REFUSED_CALLS if may_build else (*_REFUSED_CALLS, *_CALLS_ON_MODES):
        calls.add_rule(refuse, _NEWER_THAN_LIBSECCOMP.get(name, name))
    # Opening a file to empty it, but not to write it, is the other gap before Linux 6.2.
    for name, place in _PLACE_OF_FLAGS.items():
        for mode in (os.O_RDONLY, os.O_ACCMODE):
            only_empties = pyseccomp.Arg(place, pyseccomp.MASKED_EQ, os.O_ACCMODE | os.O_TRUNC, mode | os.O_TRUNC)
            calls.add_rule(refuse, name, only_empties)
    return calls
