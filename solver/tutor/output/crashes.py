"""The report that a program leaves in its output when it crashes. It is known by its shape, whatever the error."""

import re

_ENDLESS = "the recursion never ends: the base case is missing, is never met, or does not return"
_OUTSIDE = "an index is outside its list. A table for n discs needs n + 1 rows, and an empty peg has no top disc"

# What an error's text may hold, and what that usually means in a Hanoi program.
_CAUSES = {
    r"RecursionError|(?i:maximum recursion|stack ?overflow|too much recursion)|Maximum call stack|0xC00000FD": _ENDLESS,
    r"(?i:segmentation fault)|SIGSEGV": f"{_ENDLESS}. It can also mean an index outside its array",
    r"pop from (?:an )?empty|EmptyStack": (
        "a move took a disc from an empty peg: the pegs are in the wrong order, or there is a move too many"
    ),
    r"IndexError|OutOfBounds|(?i:out.?of.?range)": _OUTSIDE,
    r"UnboundLocalError": "a function changes an outer variable without `global`, or uses a variable too early",
    r"NameError|ReferenceError": "a name is spelled wrongly, or is used before it is given a value",
    r"can only concatenate str": (
        "text and a number are joined with `+`. To print them, the number needs `str(…)`. "
        "To add them, what `input()` gives needs `int(…)`"
    ),
    r"TypeError.*(?:'str' and '(?:int|float)'|'(?:int|float)' and 'str'|'str' object cannot be interpreted)": (
        "a number is still text. What `input()` gives needs `int(…)` around it"
    ),
    r"required positional argument|positional arguments? but": "a call has too few or too many arguments",
    r"'NoneType'|NullPointer|of undefined": "a value was never set, as when a function ends without `return`",
    r"unsupported operand|not supported between|can only concatenate|'(?:int|float|list|str|tuple)' object is not"
    r"|indices must be|cannot be interpreted as": "a value has the wrong type, such as a row in place of one cell",
    r"KeyError": "a dictionary is asked for a key that it does not have",
    r"ZeroDivisionError|(?i:floating point exception)|/ by zero": "a number is divided by zero",
    r"invalid literal for int|values to unpack|EOFError|NumberFormat|InputMismatch|NoSuchElement": (
        "the program expects other values than it gets, often from its input"
    ),
    r"(?i:time limit)": "a loop never ends, or the same smaller tower is solved again and again, with no memo",
}

_BEFORE_A_NAME = r'.{0,200}Exception in thread "[^"\n]*" |Unhandled [Ee]xception[.:] |Uncaught '

_NAME = r"(?:\w{1,40}\.){0,8}(?P<name>[A-Z]\w{1,60}(?:Error|Exception))"
# How each kind of report names its error, the most exact first. Each is matched at the start of a line.
_ERROR_LINES = [
    re.compile(pattern, re.MULTILINE)
    for pattern in (
        rf"^(?:{_BEFORE_A_NAME}|[ \t]*){_NAME}(?::.*|\r?$)",
        r"^(?P<name>Error): .*(?=\n[ \t]+at )",
        r"^.{0,200}terminate called (?:after throwing an instance of '(?P<name>[\w:]{1,60})')?.*(?:\n.*what\(\).*)?",
        r"^.{0,200}?(?P<name>(?i:segmentation fault|floating point exception|bus error)|SIGSEGV|SIGABRT).*",
        r"^.{0,200}?(?P<name>(?i:stack ?overflow(?!\.com)\w*)|stack smashing|too much recursion).*",
        r"^.{0,200}?(?P<name>(?i:(?:time|memory|output) limit exceeded|runtime error)|0xC0000[0-9A-F]{3}).*",
        r"^.{0,200}?(?P<name>[Mm]aximum (?:recursion depth|call stack size) exceeded|RecursionError).*",
        r"^.{0,200}?(?P<name>pop from (?:an )?empty \w+).*",
        r"^(?P<name>)(?:thread '.*' .*panicked at|panic: |Killed\r?$|Aborted\b).*",
        r"^(?P<name>).{0,200}(?:\(core dumped\)|AddressSanitizer).*",
        r"^(?P<name>).{0,200}(?:Traceback \(most recent call|Exception in thread|exit code (?:13[469]\b|-1073741)).*",
    )
]
_STACK = re.compile(
    "|".join(
        (
            r"^.*Traceback \(most recent call.*(?:\n[ \t].*)*(?:\n[\w.]+(?::.*)?$)?",  # Python
            r"^[ \t]+File \".*\", line \d+.*(?:\n {4}.*)*|^[ \t]+\[Previous line repeated.*",
            r"^\S.*:\d+\r?\n.*\n[ \t]*\^+\r?$|^Node\.js v.*",  # Node.js quotes the line
            r"^[ \t]+at \S.*[:(].*",  # Java, C# and Node.js
        )
    ),
    re.MULTILINE,
)
# Every report has one of these, and looking for them is far quicker.
_SIGN = re.compile(
    "(?i)error|exce|fault|overflow|recursion|termin|smash|sig|0xc0|empty|panic|kill|abort|core|saniti|trace|exit"
)

_SEARCHED = 100_000  # characters at each end of the output; a report of 1,024 Java calls fits


def crash_in(output: str) -> str:
    """Return a sentence or two on the crash that the output reports, or nothing.

    >>> crash_in("A -> C\\nSegmentation fault (core dumped)").partition(".")[0]
    'Your program crashed: Segmentation fault'
    """
    ends = output[:_SEARCHED] + output[_SEARCHED:][-_SEARCHED:]
    if not _SIGN.search(ends):
        return ""
    for pattern in _ERROR_LINES:
        if reports := list(pattern.finditer(ends)):
            last = reports[-1]
            name = last["name"] or ""
            ended = "was stopped" if "limit exceeded" in name.lower() else "crashed"
            what = f"{ended}: {name}" if name else ended
            return f"Your program {what}. {usual_cause(last.group())}".strip()
    return ""


def usual_cause(error: str) -> str:
    """Say what an error usually means in a Hanoi program, if that is known.

    >>> usual_cause("KeyError: 'D'")
    'Here that usually means that a dictionary is asked for a key that it does not have.'
    """
    for pattern, cause in _CAUSES.items():
        if re.search(pattern, error[:500]):
            return f"Here that usually means that {cause}."
    return ""


def without_crash_report(output: str) -> str:
    """Return the output with the lines of a crash's report left blank, so that the others keep their numbers."""
    if not crash_in(output):
        return output
    head = output[:_SEARCHED]
    rest = output[_SEARCHED:]
    return _blanked(head) + rest[:-_SEARCHED] + _blanked(rest[-_SEARCHED:])


def _blanked(text: str) -> str:
    for pattern in (_STACK, *_ERROR_LINES):
        text = pattern.sub(lambda report: "\n" * report[0].count("\n"), text)
    return text
