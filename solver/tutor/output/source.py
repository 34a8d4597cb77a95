"""Telling source code from what a program prints."""

import re

from solver.limits import MAX_SOURCE_BYTES
from solver.tutor.output.crashes import without_crash_report

DEFINITION = (
    r"\b(?:def|function\*?|func|fn|fun|void|procedure) +[^\s(]{1,60} ?\("
    r"|^[ \t]*(?:[\w:<>\[\]*&,]{1,40} +){1,5}[*&]?\w{1,60} ?\([^()\n]{0,200}\)\s{0,20}\{"
    r"|= ?(?:function ?|async ?)?\([^()\n]{0,200}\) ?(?:=>|\{)|= ?lambda\b"
)
_SIGNS_OF_CODE = [
    re.compile(pattern, re.MULTILINE)
    for pattern in (
        DEFINITION,
        r"#include ?[<\"]|^(?:import|using|package) [\w.]+|\bpublic (?:static|class)\b|^\w+ :: \w",
        r"\b(?i:print(?:f|ln)?|WriteLine|console\.log|puts|putStrLn)!? ?\(|\bcout ?<<|\b(?:puts|echo) \"",
        r"\b[^\W\d]\w{0,20} ?- ?1 ?[,)]",
        r"\b(?:if|while|for) ?\(.{1,80}\)|^[ \t]*(?:if|elif|while|for) .{1,120}:[ \t\r]*$|\bif \w{1,20} ?[=<>]",
        r"(?:^|[:;{)])[ \t]*(?:return|yield)\b(?! from \w+\()",
        r"^[ \t]*(?:(?:int|let|const|var|char) \w+|\w+ ?= ?\w+\(.*\)[ \t\r]*$)",
    )
]
_SIGNS_OF_A_TRACE = {3, 5}  # "hanoi(n-1, …)" and "return" are also what a program prints to show its calls


def is_source_code(text: str) -> bool:
    """
    >>> is_source_code("def f(n): return 2 * f(n - 1) + 1"), is_source_code("hanoi(2, A, B, C)\\nA -> C\\nreturn")
    (True, False)
    """
    sample = without_crash_report(text[:MAX_SOURCE_BYTES])
    signs = {number for number, sign in enumerate(_SIGNS_OF_CODE) if sign.search(sample)}
    return len(signs) > 1 and not signs <= _SIGNS_OF_A_TRACE
