"""The calls and moves of a function for three discs, with its own name and its own pegs."""

from solver.model.position import textbook_moves
from solver.tutor.review.follow.marking import Marker, Marking, Roles, count_of, first_bad_move
from solver.tutor.review.follow.parameters import Recursion
from solver.tutor.review.follow.values import Frame
from solver.tutor.review.result import TraceLine
from solver.tutor.review.syntax.nodes import Number, Text

TRACED_DISCS = 3
_MOST_LINES = 48
_LONGEST_NAME = 24


def trace(marker: Marker, marking: Marking, roles: Roles | None) -> tuple[TraceLine, ...]:
    """Write out the calls and moves, and mark the first fault. `roles` are None for a function that only counts."""
    recursion = marker.recursion
    reading = marking.reading
    attempt = marker.attempt(marking.size_for(TRACED_DISCS), reading, {})
    labels = _labels(recursion, reading.numbers, roles or Roles(0, 2, 1))
    wanted = list(textbook_moves(TRACED_DISCS, *(reading.numbers[role] for role in roles))) if roles else []
    reversed_wordings = dict(marking.reversed_wordings)
    bad = first_bad_move(attempt.moves, wanted, reversed_wordings)

    def label(peg: int | None) -> str:
        return "?" if peg is None else labels.get(peg, str(peg))

    def right_move(place: int) -> str:
        if place >= len(wanted):
            return "the tower was finished"
        return f"it must be {' → '.join(map(label, wanted[place].pair))}"

    def call_line(frame: Frame) -> TraceLine:
        values = {recursion.size: str(frame.size), **dict(zip(recursion.pegs, map(label, frame.pegs), strict=True))}
        arguments = ",".join(values[name] for name, _ in recursion.function.parameters if name in values)
        return TraceLine(frame.depth, f"{recursion.function.name[:_LONGEST_NAME]}({arguments})")

    lines: list[TraceLine] = []
    with_moves = {frame for move in attempt.moves for frame in _open_calls(move.output.frame)}
    # A call for no discs that only returns would stand just above a move, and seem to have made it.
    shows_all = attempt.run.stopped or not roles
    waiting = [frame for frame in attempt.run.frames if frame.size > 0 or frame in with_moves or shows_all]
    for place, move in enumerate(attempt.moves):
        later = with_moves.difference(_open_calls(move.output.frame))  # these calls wait for their own moves
        while waiting and waiting[0].order < move.output.calls_before and waiting[0] not in later:
            lines.append(call_line(waiting.pop(0)))
        ends = move.reversed_pair if reversed_wordings.get(move.wording) else move.pair
        fault = f"Move {place + 1} is the first that is wrong: {right_move(place)}." if place == bad else ""
        if fault and move.contradicted:
            fault = f"Move {place + 1} is the first that is wrong: what is printed differs from what is done."
        frame = move.output.frame
        text = f"{place + 1}. {' → '.join(map(label, ends))} ({recursion.size[:5]}={frame.size})"
        lines.append(TraceLine(frame.depth + 1, text, fault))
    lines += map(call_line, waiting)
    if len(lines) > _MOST_LINES or attempt.run.stopped:
        endings = {"endless": "The calls never end.", "crash": "The program stops with an error here."}
        del lines[_MOST_LINES - 1 :]
        lines.append(TraceLine(lines[-1].depth, "…", endings.get(attempt.run.stopped, "")))
    elif roles is None:
        count = count_of(attempt.run)
        lines.append(TraceLine(0, f"= {count}", "" if count == 7 else "Three discs take 7 moves."))
    elif bad == len(attempt.moves):
        lines.append(TraceLine(0, "(the end)", f"Move {bad + 1} is missing: {right_move(bad)}."))
    first_fault = next((line for line in lines if line.fault), None)
    return tuple(line if line is first_fault else line._replace(fault="") for line in lines)


def _open_calls(frame: Frame | None) -> list[Frame]:
    return [frame, *_open_calls(frame.caller)] if frame else []


def _labels(recursion: Recursion, numbers: tuple[int, ...], roles: Roles) -> dict[int, str]:
    """Return the pegs as the file's first call names them, if it gives three short names; or else A, B and C."""
    if len(recursion.pegs) == 2:
        return {number: chr(number) if number > 64 else str(number) for number in numbers}
    given = (node for node in map(recursion.first_argument, recursion.pegs) if isinstance(node, Number | Text))
    names = [recursion.program.text(node).strip("'\"") for node in given]
    if len(set(names)) == 3 and all(0 < len(name) <= 6 and name.isalnum() for name in names):
        return dict(zip(numbers, names, strict=True))
    return {numbers[role]: name for role, name in zip(roles, "ACB", strict=True)}
