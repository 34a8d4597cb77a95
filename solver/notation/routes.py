"""A route as a person types it. Every token has a part, or the text is refused.

    route  = {move | aside | separator}
    move   = [counter] ["move"] [disc] pegs ["(" disc ")"] [costs]
    pegs   = AC | ["from"] A ["to"] C | "to" C "from" A | C "←" A | "to" C

The last form needs a disc. An aside says nothing about the route: a label, a count, or a line of the bot's own pages.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from solver.errors import MoveListError
from solver.model.amounts import counted
from solver.model.position import PEG_NAMES, Step
from solver.model.puzzle import Puzzle
from solver.notation.text import clean, peg_called, quoted, with_plain_arrows

_END = r"(?![^\W_])"
_NUMBER = r"[0-9]{1,9}+(?![0-9])"
_AMOUNT = r"(?:\.\.\.)?[0-9]++(?:[.,][0-9]++)*+"
_PEG_NOUN = r"(?:peg|rod|pole|tower|stack|post)"
_SIDE = r"left|middle|centre|center|right"
_TO = r"(?:→|-++|(?:to|onto|into)(?![a-z]{2})[:=]?)"
_FROM = r"from[:=]? ?"
_DISC = r"(?:(?:the )?(?:dis[ck]|ring) ?[#:=]? ?|d)"


def _peg(group: str) -> str:
    return rf"(?:the )?(?:{_PEG_NOUN} ?)?(?P<{group}>(?:{_SIDE})(?: {_PEG_NOUN})?|[a-z0-9]){_END}"


_SOURCE = _peg("source")
_TARGET = _peg("target")
_COUNTERS = (
    rf"(?:step|move) ?#?(?P<counter>{_NUMBER})(?: ?[:.)])"
    rf"|step ?#?(?P<step>{_NUMBER})"
    rf"|#?(?P<item>{_NUMBER})(?: ?[.)](?![0-9]{_END}(?! ?(?:{_TO}|[a-z0-9]{_END})))|:?(?= (?:move|{_DISC}[0-9])))"
)
_LEAD = rf"(?:(?:{_COUNTERS}) ?)?(?:(?:moves?|moving|put) )?"
_NAMED_DISC = rf"{_DISC}(?P<disc>{_NUMBER})[:,]? ?(?:(?:moves|moved|goes) )?"
_ANY_DISC = r"(?:a|the top|the|top) dis[ck] "
_BARE_NUMBER = rf"(?P<bare>{_NUMBER})"
_COSTS = rf"[ \n]\+{_AMOUNT}[ \n]= ?{_AMOUNT}"
_TRAIL = rf"(?: ?\({_DISC}(?P<disc_after>{_NUMBER})\))?(?: ◂)?(?:{_COSTS})?"

_GLUED = rf"(?P<source>[a-h])(?P<target>[a-h]){_END}"
_LINKED = rf"(?:{_FROM})?{_SOURCE},? ?{_TO} ?{_TARGET}"
_BACKWARD = rf"(?:{_TO} ?)?{_TARGET} ?(?:←|{_FROM}) ?{_SOURCE}"
_SIDE_BY_SIDE = rf"{_SOURCE}(?: |, ?){_TARGET}(?! ?(?:→|←|to\b))"
_LETTERS_NEXT = rf"(?=from|(?:{_PEG_NOUN} )?(?:[a-z]{{1,2}}(?<!to)|{_SIDE}){_END})"
_MOVE_FORMS = [
    re.compile(f"{_LEAD}{form}{_TRAIL}")
    for form in (
        rf"(?:{_NAMED_DISC}|{_ANY_DISC})?{_LINKED}(?! from\b(?! \w++ to))",
        rf"(?:{_NAMED_DISC}|{_ANY_DISC})?{_BACKWARD}(?! to\b)",
        rf"(?:{_NAMED_DISC}|{_ANY_DISC})?{_GLUED}",
        rf"{_NAMED_DISC}{_TO} ?{_TARGET}",
        rf"{_BARE_NUMBER}[:,]? ?{_LETTERS_NEXT}{_LINKED}",
        rf"{_BARE_NUMBER}[:,]? ?(?={_TO}){_BACKWARD}(?! to\b)",
        rf"{_BARE_NUMBER}[:,]? ?{_GLUED}",
        rf"{_BARE_NUMBER}[:,]? ?{_LETTERS_NEXT}{_SIDE_BY_SIDE}",
        rf"(?:{_NAMED_DISC})?{_SIDE_BY_SIDE}",
        rf"(?:{_NAMED_DISC})?(?P<source>[0-9])(?P<target>[0-9]){_END}",
        rf"(?P<disc>{_NUMBER})(?P<target>[a-h]){_END}",
    )
]
_SEPARATOR = re.compile(
    rf"(?<![^\n])[-*•] |[ \n,;|/()\[\]{{}}]|[.!](?![.0-9])|(?:and|then|next|first|finally){_END}"
    rf"|(?:(?<=\b[a-h]{{2}})|(?<=\b[a-h]{{2}} ))[→-](?= ?[a-h]{{2}}{_END})"  # as in AC → AB
)
_RUN_OF_PAIRS = re.compile(r"\b(?:[a-h]{2}){2,}+\b")
_WRAPPED = re.compile(r"""(?<![\w*])(\*\*|["'])([^*"'\n]{1,4000}+)\1(?![\w*])""")
_CSV_ROW = re.compile(r"^([0-9]++),([0-9]++),([a-h]),([a-h])(?:,[0-9.]++,[0-9.]++)?$", re.MULTILINE)
_TOKEN = re.compile(r"[^\W\d_]++|[0-9]++|\S")
_KNOWN_TOKEN = re.compile(
    rf"[a-h]{{1,2}}|[0-9]+|{_SIDE}|{_PEG_NOUN}|dis[ck]|ring|moves?|step|from|to|onto|the|top|[-→←:,.#()]"
)

_LABEL_WORD = r"(?:here|is|are|my|the|best|optimal|shortest|cheapest|solution|route|answer|moves|steps|output)"
_STATED_COUNT = re.compile(
    rf"(?:(?:total|minimum|number|of) ){{0,4}}(?:moves|steps|answer|count) ?[:=] ?(?P<after>{_NUMBER})(?=\.?(?:\n|$))"
    rf"|(?:(?:solved in|in|it takes|total:?) )?(?P<before>{_NUMBER}) (?:moves|steps|move(?=\.?(?:\n|$)))"
    rf"(?: in (?:total|all))?(?::|(?= ?[\n.,)]|$))"
)
_ASIDES = (
    r"(?:{label} ){{0,5}}{label}(?: for {discs} dis[ck]s)?(?: ?[:=]|(?=\n))",
    r"(?:enter )?(?:the )?(?:(?:number of |how many )?dis[ck]s|n) ?[:=?] ?+(?:{discs}(?![0-9])|(?![0-9]+\n))",
    r"{discs} dis[ck]s\b:?",
    r"(?:(?:minimum|total) )?cost ?[:=]? ?{amount}(?= ?[\n.)]|$)",
    r"process finished with exit code 0",
    # The rest are from the bot's own pages and files.
    r"cost total(?=\n)",
    r"· {rule} \(only (?:to the next peg, in a circle|between neighbours)\)",
    r"move,disc,from,to(?:,cost,total)?",
    r"moves {amount}-{amount} · page {amount} of {amount}",
    r"(?:· )?(?:pictured: just before this page|d[0-9]+ means disc [0-9]+|◂ marks move {amount})",
    r"the route with the fewest moves \({amount}\) would cost {amount}",
    r"the total was {amount} before\. the route (?:is the same|has changed)",
    r"an exact search found this route, and no other does better",
    r"this is frame-stewart's route, (?:optimal for four pegs|the best known)",
)


class MiscountedError(MoveListError):
    """The moves' own numbers, or a count beside them, show that one is missing or extra."""


class TypedRoute(NamedTuple):
    """The moves, the line that each stood on, and any number of moves that the text states and that differs."""

    steps: list[Step]
    lines: list[int]
    other_count: int | None


class _Typed(NamedTuple):
    """One move in the words of the text. A `bare` number may turn out to be its disc, or its place in the list."""

    text: str
    line: int
    source: str | None
    target: str
    disc: int | None
    counter: int | None
    bare: int | None


def read_route(text: str, puzzle: Puzzle) -> TypedRoute:
    """Read one list of moves, whole.

    >>> from solver.notation.puzzles import read_puzzle
    >>> read_route("1 to B, disc 2 from A to C, then bc", read_puzzle(2)).steps
    [Step(source=0, target=1, disc=1), Step(source=0, target=2, disc=2), Step(source=1, target=2, disc=None)]
    """
    parts = list(_parts(_prepared(text, puzzle), puzzle))
    moves = [part for part in parts if isinstance(part, _Typed)]
    if not moves:
        raise MoveListError("I found no moves in that text.")
    steps = _steps(_with_numbers_settled(moves), puzzle)
    other_counts = (part for part in parts if isinstance(part, int) and part != len(steps))
    return TypedRoute(steps, [move.line for move in moves], other_count=next(other_counts, None))


def is_aside(line: str, puzzle: Puzzle) -> bool:
    """Say whether a line is only a label, a count or the like, and so says nothing about the route."""
    try:
        return not any(isinstance(part, _Typed) for part in _parts(_prepared(line, puzzle) + "\n", puzzle))
    except MoveListError:
        return False


def _prepared(text: str, puzzle: Puzzle) -> str:
    """Write each thing in one way: small letters, plain arrows, single spaces, and ACAB as two moves."""
    text = with_plain_arrows(clean(text)).lower().replace("↩\n", "")
    text = "\n".join(" ".join(line.split()) for line in text.split("\n"))
    text = _WRAPPED.sub(r"\2", text)
    text = _CSV_ROW.sub(r"\1 disc \2 \3 → \4", text)
    names = set(PEG_NAMES[: puzzle.pegs].lower())
    return _RUN_OF_PAIRS.sub(lambda run: " ".join(re.findall("..", run[0])) if set(run[0]) <= names else run[0], text)


def _parts(text: str, puzzle: Puzzle) -> Iterator[_Typed | int]:
    """Give each move, and each number of moves that the text states."""
    asides = _asides(puzzle)
    at = 0
    line = 1
    moves = 0
    while at < len(text):
        if found := _SEPARATOR.match(text, at):
            pass
        elif found := _STATED_COUNT.match(text, at):
            yield int(found["after"] or found["before"])
        elif found := asides.match(text, at):
            pass
        elif found := next(filter(None, (form.match(text, at) for form in _MOVE_FORMS)), None):
            moves += 1
            yield _typed(found, line)
        else:
            raise _no_part(text[at:], moves + 1)
        line += found[0].count("\n")
        at = found.end()


def _asides(puzzle: Puzzle) -> re.Pattern[str]:
    """Match any aside. The lines in which the bot states a puzzle are asides only if they state this one."""
    names = PEG_NAMES[: puzzle.pegs]
    statement = [
        "Puzzle",
        "Costs",
        f"· {counted(puzzle.discs, 'disc')}",
        f"· {puzzle.pegs} pegs",
        f"· Costs {puzzle.costs}",
        f"· Start {puzzle.start}",
        f"· Goal {puzzle.goal}",
        f"Goal {puzzle.goal}",
        " ".join(f"to {name}" for name in names),
        *(f"from {name} {' '.join(row)}" for name, row in zip(names, puzzle.costs.cells(), strict=True)),
    ]
    if puzzle.weights:
        statement.append(f"· Weights {puzzle.weights}")
    stated = "|".join(re.escape(part.lower()) for part in statement)
    general = "|".join(_ASIDES).format(label=_LABEL_WORD, discs=puzzle.discs, amount=_AMOUNT, rule=puzzle.costs.rule)
    return re.compile(rf"{general}|(?:{stated})(?= ·|\n|$)")


def _typed(found: re.Match[str], line: int) -> _Typed:
    fields = found.groupdict()

    def number(*names: str) -> int | None:
        numbers = {int(digits) for name in names if (digits := fields.get(name))}
        if len(numbers) > 1:
            raise MoveListError(f"{quoted(found[0])} names two discs.")
        return numbers.pop() if numbers else None

    source = fields.get("source")
    target = found["target"]
    disc = number("disc", "disc_after")
    if source and source.isdecimal() and target.isalpha() and disc is None and not re.search("from|←", found[0]):
        disc = int(source)  # as in 2 to B
        source = None
    return _Typed(found[0], line, source, target, disc, number("counter", "step", "item"), number("bare"))


def _no_part(rest: str, move: int) -> MoveListError:
    """Quote the word that spoils the next move, or else the move itself, which is then incomplete."""
    item = re.split("[,;\n]", rest, maxsplit=1)[0]
    for token in _TOKEN.findall(item)[:12]:
        if not _KNOWN_TOKEN.fullmatch(token):
            advice = "Send the moves of one solution, and nothing else."
            return MoveListError(f"I can't tell what {quoted(token)} means, at move {move:,}. {advice}")
    return MoveListError(f"I can't read move {move:,}: {quoted(item)}. Each move needs two pegs, or a disc and a peg.")


def _check_counters(moves: Sequence[_Typed]) -> None:
    counters = [move.counter for move in moves if move.counter is not None]
    is_rising = counters == sorted(counters) and len(set(counters)) > 1 and counters[0] == 1
    for place, move in enumerate(moves, 1):
        if move.counter not in (None, place):
            error = MiscountedError if is_rising else MoveListError
            raise error(f"{quoted(move.text)} is numbered {move.counter:,}, but it is move {place:,}.")


def _with_numbers_settled(moves: Sequence[_Typed]) -> Sequence[_Typed]:
    """Check the counters. Bare numbers are counters too if they run 1, 2, 3…, and otherwise they are discs."""
    _check_counters(moves)
    numbered = [move for move in moves if move.bare is not None]
    if not numbered or [move.bare for move in moves] == list(range(1, len(moves) + 1)):
        return moves
    is_doubtful = any(move.disc is not None for move in numbered)
    if is_doubtful or any(move.bare is None and move.disc is None for move in moves):
        raise MoveListError(f"I can't tell what '{numbered[0].bare}' means in {quoted(numbered[0].text)}.")
    return [move if move.bare is None else move._replace(disc=move.bare) for move in moves]


def _steps(moves: Sequence[_Typed], puzzle: Puzzle) -> list[Step]:
    """Name the pegs. Where a move gives only its disc, it starts from wherever that disc is by then."""
    names = [name for move in moves for name in (move.source, move.target) if name]
    if "0" in names:
        raise MoveListError(f"There is no peg 0. {_pegs_in_words(puzzle)}")
    peg_of = dict(enumerate(puzzle.start.pegs, 1))
    steps = []
    for place, move in enumerate(moves, 1):
        if move.disc is not None and move.disc not in peg_of:
            raise _unreadable(move, place, f"There is no disc {move.disc}: the discs are 1 to {puzzle.discs}.")
        if any(_naming(name) != _naming(names[0]) for name in (move.source, move.target) if name):
            raise _unreadable(move, place, "Name the pegs in one way, such as by letters or by numbers.")
        target = _peg_named(move.target, place, puzzle)
        source = _peg_named(move.source, place, puzzle) if move.source else peg_of[move.disc or 0]
        if source == target and move.target.isdecimal():  # such numbers are more likely columns than a move
            raise _unreadable(move, place, "It starts and ends on the same peg.")
        steps.append(Step(source, target, move.disc))
        top = next((disc for disc, peg in peg_of.items() if peg == source), None)
        if top is not None:
            peg_of[top] = target
    return steps


def _naming(name: str) -> str:
    if name.isdecimal():
        return "number"
    return "letter" if len(name) == 1 else "side"


def _peg_named(name: str, place: int, puzzle: Puzzle) -> int:
    word = name.split()[0]
    peg = int(word) - 1 if word.isdecimal() else peg_called(word)
    if peg is None or peg >= puzzle.pegs or (len(word) > 1 and puzzle.pegs > 3):
        shown = word.upper() if len(word) == 1 else quoted(word)
        raise MoveListError(f"I can't read move {place:,}: there is no peg {shown}. {_pegs_in_words(puzzle)}")
    return peg


def _pegs_in_words(puzzle: Puzzle) -> str:
    return f"The pegs are A to {PEG_NAMES[puzzle.pegs - 1]}, or 1 to {puzzle.pegs}."


def _unreadable(move: _Typed, place: int, why: str) -> MoveListError:
    return MoveListError(f"I can't read move {place:,}: {quoted(move.text)}. {why}")
