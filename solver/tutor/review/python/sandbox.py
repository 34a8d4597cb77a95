"""Running Python in Monty, with no mount, no `os` handler and no host function: only text goes in and comes out."""

import ast
import builtins
import collections
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from pydantic_monty import CollectString, Monty, MontyError, MontyRuntimeError

from solver.tutor.grading import Ran
from solver.tutor.output.crashes import usual_cause

_MOST_MEMORY, _MOST_OUTPUT = 64 << 20, 1 << 20
_READ, _RESTART = "\x1c", "\x1d"
START_AGAIN = f"print({_RESTART!r}, end='')"  # a line of code after which earlier output is dropped

# Monty has no input, and little of `sys`. This runs inside it first, and prints a mark for each line that is read.
_PRELUDE = f"""
class _Stream:
    def __init__(self): self.buffer, self.taken = self, 0
    def readline(self):
        print({_READ!r}, end="")
        self.taken += 1
        if self.taken > len(_lines) + 3: raise RuntimeError("The input has ended.")
        return _lines[self.taken - 1] if self.taken <= len(_lines) else ""
    def readlines(self): return [self.readline() for _ in _lines[self.taken :]]
    def read(self): return "".join(self.readlines())
    def __iter__(self): return iter(self.readlines())
    def write(self, text): print(text, end="")
    def flush(self): pass
class _Lacking:
    def __init__(self):
        self.stdin = self.stdout = _Stream()
        self.maxsize, self.argv = 2**63 - 1, ["main.py", _lines[0].strip()] if _lines else ["main.py"]
    def setrecursionlimit(self, limit): pass
    def exit(self, status=0): raise SystemExit
_sys = _Lacking()
def input(prompt=""): return _sys.stdin.readline().rstrip("\\n")
def exit(status=0): raise SystemExit
quit = exit
"""
_SPECIAL_METHODS = {"__init__", "__str__", "__repr__", "__eq__", "__hash__", "__getitem__", "__iter__", "__next__"}
_PYTHON_2 = {"raw_input", "xrange", "long"}


class CannotRunError(Exception):
    """The program needs something that Monty lacks, which is never its author's fault."""


class Run(NamedTuple):
    """`line` is where it crashed, and `lines_read` how many lines of input it asked for."""

    ran: Ran
    line: int | None
    lines_read: int


@contextmanager
def opened() -> Iterator[Callable[[str, str, float], Run]]:
    """Give a function that runs a source on an input for some seconds, each time in a new session."""
    try:
        pool = Monty(max_processes=1, request_timeout=3, execution_clock="cpu" if sys.platform == "linux" else "wall")
        pool.__enter__()
    except (OSError, RuntimeError):
        raise CannotRunError("the sandbox did not start") from None
    try:
        yield partial(_run, pool)
    finally:
        pool.__exit__(None, None, None)


def replaced_imports(tree: ast.Module) -> Iterator[tuple[ast.stmt, str]]:
    """Give each import of `sys`, and the code that uses our stand-in in its place."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import) and any(one.name == "sys" for one in node.names):
            parts = [f"import {ast.unparse(one)}" for one in node.names if one.name != "sys"]
            parts += [f"{one.asname or 'sys'} = _sys" for one in node.names if one.name == "sys"]
            yield node, "; ".join(parts)
        elif isinstance(node, ast.ImportFrom) and node.module == "sys" and node.names[0].name != "*":
            yield node, "; ".join(f"{one.asname or one.name} = _sys.{one.name}" for one in node.names)
        elif isinstance(node, ast.FunctionDef) and node.name[-2:] == "__" and node.name not in _SPECIAL_METHODS:
            raise CannotRunError(f"my sandbox does not call `{node.name}`")  # and would go on without a word
        elif isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "random":
            raise CannotRunError("it uses random numbers, so one run says nothing of the next")


def _run(pool: Monty, source: str, text: str, seconds: float) -> Run:
    printed, ending, line = CollectString(_MOST_OUTPUT), Ran("", "", ""), None
    try:
        with pool.checkout(
            limits={"max_feed_duration_secs": seconds, "max_memory": _MOST_MEMORY},
            os_policy={"sleep": "zero", "random_start": {"seed": 0}},
            assert_message_annotations=False,
        ) as session:
            session.feed_run(_PRELUDE, inputs={"_lines": text.splitlines(keepends=True)})
            session.feed_run(f"{source}\nNone", print_callback=printed)  # so that no value of theirs comes out
    except MontyRuntimeError as error:
        frames = [frame for frame in error.traceback() if (frame.source_line or "").strip() in source]
        last = frames[-1] if frames else None
        ending = _ending(str(error), (last and last.source_line) or "", len(printed.output))
        line = last.line if last else None
    except MontyError as error:
        raise CannotRunError(f"my sandbox stopped: {str(error)[:100]}") from None
    output = printed.output.rpartition(_RESTART)[2].replace(_READ, "")
    return Run(ending._replace(output=output[:2000] if ending.stopped else output), line, printed.output.count(_READ))


def _ending(error: str, statement: str, printed: int) -> Ran:
    """Only the errors that CPython is known to give too are the program's own."""
    if printed > _MOST_OUTPUT // 2:
        return Ran("", "", "It printed far more than any solution needs, and I stopped it.", stopped=True)
    if error.startswith("TimeoutError"):
        return Ran("", "", "It kept running, and I stopped it. Does every loop end?", stopped=True, timed_out=True)
    if error.startswith("MemoryError"):
        return Ran("", "", f"It needed more than {_MOST_MEMORY >> 20} MB, and I stopped it.", stopped=True)
    if error.startswith("SystemExit"):
        return Ran("", "", "")
    name = found[1] if (found := re.match(r"NameError: name '(\w+)'", error)) else ""
    is_lacking = hasattr(builtins, name) or name in _PYTHON_2
    if attribute := re.fullmatch(r"AttributeError: '([^\W_]\w*)' object has no attribute '(\w+)'", error):
        kinds = (getattr(builtins, attribute[1], None), getattr(collections, attribute[1], None))
        is_own = not any(hasattr(kind, attribute[2]) for kind in kinds if kind) and attribute[1] != "function"
    else:
        is_raised = statement.lstrip().startswith(("raise", "assert"))
        is_own = bool(usual_cause(error)) or is_raised or "input has ended" in error
    if is_lacking or not is_own:
        raise CannotRunError(f"my sandbox gave `{error[:120]}`, which real Python may not")
    return Ran("", error[:300], "It crashed.")
