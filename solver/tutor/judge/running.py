"""Running one process, within limits of time and output. The bot never imports this."""

import contextlib
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import IO, NamedTuple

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


class Surroundings(NamedTuple):
    """Where and how a process starts. By default that is as the caller's own would.

    The new process calls `confine` before it becomes the program. The files behind its standard streams are made in
    `streams_folder`, since a confined program could not open `/dev/stdin` if they lay elsewhere.
    """

    folder: Path | None = None
    environment: Mapping[str, str] = os.environ
    confine: Callable[[], None] | None = None
    streams_folder: Path | None = None


def run(
    command: Sequence[str], text: str, seconds: float, surroundings: Surroundings, *, errors_as_output: bool = False
) -> Ran:
    """Run a command with no shell. Whatever the program started is ended with it."""
    with contextlib.ExitStack() as stack:
        try:
            given, out, errors = (
                stack.enter_context(tempfile.TemporaryFile(dir=surroundings.streams_folder)) for _ in range(3)
            )
            _fill(given, text)
            process = subprocess.Popen(
                command,
                stdin=given,
                stdout=out,
                stderr=out if errors_as_output else errors,
                cwd=surroundings.folder,
                env={**surroundings.environment, "PYTHONUTF8": "1"},  # or printing an arrow would crash on Windows
                start_new_session=True,
                preexec_fn=surroundings.confine,
            )
        except OSError as error:
            raise HanoiError(f"{command[0]} cannot be run: {error.strerror}.") from None
        except subprocess.SubprocessError:
            raise HanoiError("The sandbox cannot be started. If you trust the program, pass --no-sandbox.") from None
        try:
            ended = _watch(process, (out, errors), seconds)
        finally:
            _end(process)
        out.seek(0)
        errors.seek(max(0, _size(errors) - _LAST_WORDS))
        return ended._replace(
            output=decode(out.read(MAX_OUTPUT)),
            errors=decode(errors.read(_LAST_WORDS)),
            left_input_unread=not _was_read(given),
        )


def _fill(given: IO[bytes], text: str) -> None:
    """Write a program's input, and mark it as never read."""
    given.write(text.encode())
    given.seek(0)
    if os.utime in os.supports_fd:
        os.utime(given.fileno(), (0, 0))


def _was_read(given: IO[bytes]) -> bool:
    """Say whether a program read its input. One that opens `/dev/stdin` anew moves only the time of last access."""
    has_moved = os.lseek(given.fileno(), 0, os.SEEK_CUR) > 0
    return has_moved or (os.utime in os.supports_fd and os.fstat(given.fileno()).st_atime > 0)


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
