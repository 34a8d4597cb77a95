"""Reviewing in a process whose memory is capped, since some text makes a grammar take gigabytes.

The process is started as a module. `multiprocessing` would import the caller's script again, and run it.
"""

import atexit
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import cache

from solver.errors import HanoiError, SourceError
from solver.process_limits import is_memory_limited, limit_memory
from solver.tutor.review.result import Review

_TOO_LARGE = "That takes too much memory to read as code. Send only the Hanoi program."
_one_at_a_time = threading.Lock()


def within_the_cap(job: Callable[[], Review]) -> Review:
    """Do the job here if this process is capped already, or cannot be, and otherwise in one that is."""
    if sys.platform != "linux" or is_memory_limited():
        return job()
    with _one_at_a_time:
        if _process().poll() is not None:
            _stop()
        process = _process()
        assert process.stdin
        assert process.stdout
        try:
            pickle.dump(job, process.stdin)
            process.stdin.flush()
            outcome: Review | Exception = pickle.load(process.stdout)
        except (EOFError, BrokenPipeError):
            _stop()
            raise SourceError(_TOO_LARGE) from None
        except BaseException:  # such as Ctrl-C, after which its answer would be taken for the next job's
            _stop()
            raise
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


@cache
def _process() -> "subprocess.Popen[bytes]":
    # With -P, a student's `random.py` in the working folder is not imported.
    command = [sys.executable, "-P", "-m", __name__]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)


@atexit.register
def _stop() -> None:
    if _process.cache_info().currsize:
        with suppress(BrokenPipeError), _process() as process:
            process.kill()
        _process.cache_clear()


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    limit_memory()
    while True:
        try:
            job = pickle.load(sys.stdin.buffer)
        except EOFError:
            return
        outcome: Review | Exception
        try:
            outcome = job()
        except MemoryError:
            outcome = SourceError(_TOO_LARGE)
        except HanoiError as error:
            outcome = error
        except Exception as error:
            error.add_note(traceback.format_exc())
            outcome = error
        pickle.dump(outcome, sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve()
