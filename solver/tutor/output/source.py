"""Telling source code from what a program prints."""

import re

from solver.limits import MAX_SOURCE_BYTES
from solver.tutor.output.crashes import without_crash_report

DEFINITION = (
    r"\b(?:def|function\*?|func|fn|fun|void|procedure) +[^\s(]{1,60} ?\("
    r"|^[ \t]*(?:[\w:<>\[\]*&,]{1,40} +){1,5}[*&]?\w{1,60} ?\([^()\n]{0,200}\)\s{0,20}\{"
    r"|= ?(?:function ?|async ?)?\([^()\n]{0,200}\) ?(?:=>|\{)|= ?lambda\b"
)
_SIGNS_OF_CODE = {
    "a definition": DEFINITION,
    "an import": r"#include ?[<\"]|^(?:import|using|package) [\w.]+|\bpublic (?:static|class)\b|^\w+ :: \w",
    "a print": r"\b(?i:print(?:f|ln)?|WriteLine|console\.log|puts|putStrLn)!? ?\(|\bcout ?<<|\b(?:puts|echo) \"",
    "n - 1": r"\b[^\W\d]\w{0,20} ?- ?1 ?[,)]",
    "a test": r"\b(?:if|while|for) ?\(.{1,80}\)|^[ \t]*(?:if|elif|while|for) .{1,120}:[ \t\r]*$|\bif \w{1,20} ?[=<>]",
    "a return": r"(?:^|[:;{)])[ \t]*(?:return|yield)\b(?! from \w+\()",
    "a variable": r"^[ \t]*(?:(?:int|let|const|var|char) \w+|\w+ ?= ?\w+\(.*\)[ \t\r]*$)",
}
_SIGNS_OF_A_TRACE = {"n - 1", "a return"}  # a program also prints these, to show its calls


def is_source_code(text: str) -> bool:
    """Say whether a text is code. That takes two different signs of it.

    >>> is_source_code("def f(n): return 2 * f(n - 1) + 1"), is_source_code("hanoi(2, A, B, C)\\nA -> C\\nreturn")
    (True, False)
    """
    sample = without_crash_report(text[:MAX_SOURCE_BYTES])
    signs = {sign for sign, pattern in _SIGNS_OF_CODE.items() if re.search(pattern, sample, re.MULTILINE)}
    return len(signs) > 1 and not signs <= _SIGNS_OF_A_TRACE
