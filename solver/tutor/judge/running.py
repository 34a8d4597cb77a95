"""Running someone's own program on their own machine, within limits. The bot never imports this."""

import contextlib
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from pathlib import Path
from typing import IO

from solver.errors import HanoiError
from solver.notation.encoding import decode
from solver.tutor.grading import Ran

MAX_OUTPUT = 16 << 20
_LAST_WORDS = 4000  # bytes of standard error
_WINDOWS_CRASHES = {
    0xC0000005: "an access violation: it used memory that is not its own",
    0xC0000094: "a division by zero",
    0xC00000FD: "a stack overflow",
    0xC0000135: "a missing DLL",
    0xC0000374: "damage to its heap",
    0xC0000409: "a failed check, or an exception that nothing caught",
}

stop_all = threading.Event()  # once set, every run ends its program and raises KeyboardInterrupt


def run(command: Sequence[str], text: str, seconds: float, folder: Path | None = None) -> Ran:
    """Run a command with no shell. Whatever the program started is ended with it."""
    with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as errors:
        given.write(text.encode())
        given.seek(0)
        try:
            env = os.environ | {"PYTHONUTF8": "1"}  # or a program that prints an arrow would crash on Windows
            process = subprocess.Popen(
                command, stdin=given, stdout=out, stderr=errors, cwd=folder, env=env, start_new_session=True
            )
        except OSError as error:
            raise HanoiError(f"{command[0]} cannot be run: {error.strerror}.") from None
        try:
            ended = _watch(process, (out, errors), seconds)
        finally:
            _end(process)
        out.seek(0)
        errors.seek(max(0, _size(errors) - _LAST_WORDS))
        return ended._replace(output=decode(out.read(MAX_OUTPUT)), errors=decode(errors.read(_LAST_WORDS)))


def _watch(process: subprocess.Popen[bytes], streams: Sequence[IO[bytes]], seconds: float) -> Ran:
    deadline = time.monotonic() + seconds
    while not stop_all.is_set():
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(0.005)
        if sum(map(_size, streams)) > MAX_OUTPUT:
            fault = f"It printed more than {MAX_OUTPUT >> 20} MB, and was stopped. Does the recursion ever end?"
            return Ran("", "", fault, stopped=True)
        status = process.returncode
        if status is not None:
            return Ran("", "", f"It crashed, with {status_in_words(status)}." if status else "")
        if time.monotonic() > deadline:
            fault = f"It was still running after {seconds:g} s, and was stopped. --timeout gives it longer."
            return Ran("", "", fault, stopped=True, timed_out=True)
    raise KeyboardInterrupt


def status_in_words(status: int) -> str:
    """Describe the exit status of a program that failed.

    >>> status_in_words(3221225725), status_in_words(1)
    ('a stack overflow (code 0xC00000FD)', 'exit status 1')
    """
    if meaning := _WINDOWS_CRASHES.get(code := status & 0xFFFFFFFF):
        return f"{meaning} (code 0x{code:X})"
    return f"signal {-status} ({signal.strsignal(-status)})" if status < 0 else f"exit status {status}"


def _end(process: subprocess.Popen[bytes]) -> None:
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True, check=False)
    else:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()


def _size(stream: IO[bytes]) -> int:
    return os.fstat(stream.fileno()).st_size
