"""The reader for a `format` that the member gives, such as `Move {disc} from {from} to {to}`. It guesses nothing."""

import re
from collections.abc import Hashable, Iterator

from solver.errors import FormatError
from solver.limits import MAX_FORMAT_TEXT
from solver.notation.text import quoted
from solver.tutor.output.moves.reading import Account, Aside, Proposal, Written, unreadable
from solver.tutor.output.moves.symbols import prepared

_FIELD = re.compile(r"\{\s*(\w*)\s*\}")
_SAME_FIELD = {"source": "from", "src": "from", "target": "to", "dest": "to", "dst": "to", "disk": "disc"}
_NAME = r"-?\w{1,30}"
_NUMBER = "[0-9]{1,9}"
_LONGEST_LINE = 400  # characters that are compared with the format, in a line that does not match it


def propose(text: str, format: str) -> Iterator[Proposal]:
    """Give the one reading of a text in which the moves are written in this format."""
    whole, damaged = _patterns(format)
    records: list[Hashable] = []
    lines: list[int] = []
    meanings: dict[Hashable, Written] = {}
    known: dict[str, list[Written]] = {}
    others: list[Aside] = []
    for number, line in enumerate(text.split("\n"), 1):
        moves = known.get(line)
        if moves is None:
            moves = [meanings.setdefault(move, move) for move in map(_written, whole.finditer(line))]
            if len(known) < 1000:
                known[line] = moves
        records += moves
        lines += [number] * len(moves)
        if not moves and line.strip():
            others.append(Aside(len(records), number, line))
    if not records:
        advice = "Copy one move, and put fields in place of its pegs."
        raise FormatError(f"No line is written like {quoted(format)}. {advice}")
    inner = [other for other in others if 0 < other.moves_before < len(records)]
    near = [other for other in others if lines[0] - 1 <= other.line <= lines[-1] + 1]
    cut_short = next((other for other in near if damaged.fullmatch(other.text[:_LONGEST_LINE].strip())), None)
    why = "It only partly fits the format."
    damage = cut_short and unreadable(cut_short.moves_before + 1, cut_short.line, cut_short.text, why)
    yield Proposal(records, meanings, lines, Account(len(others), damage, breaks=inner))


def _written(move: re.Match[str]) -> Written:
    fields = move.groupdict()
    disc = int(fields["disc"]) if "disc" in fields else None
    return Written(fields.get("from"), fields["to"], disc)


def _patterns(format: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """Give the pattern of a move, and that of a line which has the format's words but a field missing or garbled."""
    if len(format) > MAX_FORMAT_TEXT:
        raise FormatError(f"The format is over the limit of {MAX_FORMAT_TEXT} characters.")
    parts = _FIELD.split(prepared(format).strip())
    words = parts[::2]  # before each field, and after the last
    fields = [_SAME_FIELD.get(name.lower(), name.lower()) for name in parts[1::2]]
    if "to" not in fields or not {"from", "disc"} & set(fields) or len(fields) > 6:
        raise FormatError("The format needs {from} and {to}. It may have {disc}, and {} for up to three other values.")
    if twice := next((name for name in ("from", "to", "disc") if fields.count(name) > 1), None):
        raise FormatError(f"The format has {{{twice}}} twice.")
    texts = [r"[ \t]*+".join(map(re.escape, re.split(r"\s+", text))) for text in words]
    whole = r"(?<![A-Za-z0-9])" if not texts[0] else texts[0]
    for at, name in enumerate(fields):
        touches_a_field = (at > 0 and not words[at]) or (at + 1 < len(fields) and not words[at + 1])  # {from}{to}
        if name == "disc":
            whole += f"(?P<disc>{_NUMBER})"
        elif name in ("from", "to"):
            peg = r"\w" if touches_a_field else _NAME
            whole += f"(?P<{name}>{peg})"
        else:
            whole += r"[^\s]{1,40}?"
        whole += r"[ \t]++" if words[at + 1].isspace() else texts[at + 1]
    has_words = any(text.strip() for text in words)
    if not texts[-1]:
        whole += "(?![A-Za-z0-9])"
    return re.compile(whole), re.compile(r"\S{0,8}".join(texts) if has_words else "(?!)")
