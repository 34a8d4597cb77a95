"""Programs' outputs: each is read as the moves that were printed, or refused with its line."""

import re
from random import Random

import pytest

from solver import HanoiError
from solver.engine.verdict import check
from solver.notation.puzzles import read_puzzle
from solver.tutor.output.moves import read_list
from tests.support.outputs import CASES, ROUTE, verdict
from tests.support.printing import AFTER, BEFORE, FORMATS, NAMES, printed, stacks_after, textbook

POSITIONS = list(stacks_after(ROUTE, 3))


@pytest.mark.parametrize("case", [pytest.param(case, id=case["name"]) for case in CASES])
def test_the_sample_outputs(case):
    assert verdict(case["text"], case["discs"]).startswith(case["verdict"])
    assert verdict(" ".join(case["text"].split()), case["discs"]).startswith((case["verdict"], "refused"))


def spaced(stack):
    return " ".join(map(str, stack))


def labelled(noun, names):
    return lambda stacks: "\n".join(f"{noun}{name}: {spaced(stack)}" for name, stack in zip(names, stacks, strict=True))


def bars(stacks):
    cells = [["=" * (2 * stack[at] - 1) if at < len(stack) else "|" for stack in stacks] for at in (2, 1, 0)]
    return "\n".join([*(" ".join(cell.center(7) for cell in row) for row in cells), "-" * 23, "   A       B       C"])


def columns(stacks):
    return "\n".join("\t".join(str([*stack, 0, 0, 0][at]) for stack in stacks) for at in (2, 1, 0)) + "\n"


def in_order(**pegs):
    return lambda stacks: "\n".join(f"{label}: {', '.join(map(str, stacks[peg]))}" for label, peg in pegs.items())


DRAWN = {
    "lists": str,
    "towers": labelled("Tower ", "ABC"),
    "numbered pegs": labelled("Peg ", "123"),
    "a dict": lambda stacks: str(dict(zip("ABC", stacks, strict=True))),
    "padded": lambda stacks: str([[*stack, 0, 0, 0][:3] for stack in stacks]),
    "between bars": lambda stacks: " | ".join(map(spaced, stacks)),
    "top first": lambda stacks: "\n".join(str(stack[::-1]) for stack in stacks) + "\n#####",
    "words": labelled("Turm ", "123"),
    "roles, the spare last": in_order(Source=0, Destination=2, Spare=1),
    "other words, the spare last": in_order(origen=0, destino=2, auxiliar=1),
    "bars": bars,
    "columns": columns,
}


@pytest.mark.parametrize("draw", DRAWN.values(), ids=DRAWN)
def test_positions_alone_are_moves(draw):
    assert verdict("\n".join(map(draw, POSITIONS))) == "Optimal: 7 moves"
    assert verdict("\n".join(map(draw, POSITIONS[:-1]))) == "Unfinished: 1 move to go"
    assert re.match(r"refused: .* move 3, on line \d+", verdict("\n".join(map(draw, POSITIONS[:3] + POSITIONS[4:]))))


@pytest.mark.parametrize("names", ["ABC", "123"])
@pytest.mark.parametrize("draw", DRAWN.values(), ids=DRAWN)
def test_the_moves_count_and_not_the_positions_between_them(draw, names):
    def output(route):
        moves = [printed([move], "Scheibe {d} von {a} nach {b}", names) for move in route]
        return "\n".join(f"{draw(stacks)}\n{move}" for stacks, move in zip(POSITIONS, [*moves, ""], strict=True))

    assert verdict(output(ROUTE)) == "Optimal: 7 moves"
    assert verdict(output([*ROUTE[:4], (1, 0, 1), *ROUTE[5:]])) == "Illegal move 5"


def test_labels_that_name_the_pegs_are_not_renamed_to_make_positions_right():
    to_the_spare = "\n".join(map(in_order(source=0, target=1, spare=2), POSITIONS))
    assert verdict(to_the_spare).startswith("Unfinished")
    assert "read source, spare and target as A, B and C" in read_list(to_the_spare, read_puzzle(3)).note


def traced(call, move, names="ABC", n=3, a=0, b=2):
    if not n:
        return ""
    lines = [printed([(n, a, b)], pattern, names) + "\n" for pattern in (call, move)]
    return (
        lines[0]
        + traced(call, move, names, n - 1, a, 3 - a - b)
        + lines[1]
        + traced(call, move, names, n - 1, 3 - a - b, b)
    )


def by_disc(*patterns, names="ABC"):
    return "\n".join(printed([move], patterns[min(move[0], len(patterns)) - 1], names) for move in ROUTE)


@pytest.mark.parametrize(
    "text",
    [
        traced("Move {d} disks from {a} to {b} using {s}", "Move disk {d} from {a} to {b}"),
        traced("hanoi({d}, {a}, {b}, {s})", "{a} -> {b}", "123"),
        traced("Moving tower of height {d} from {a} to {b} using {s}", "moving disk from {a} to {b}", "123"),
        traced("call hanoi n={d} {a} {b}", "disk {d}: {a} -> {b}"),
        printed(ROUTE, "Take disk {d} from {a}\nPut disk {d} on {b}"),
        printed(ROUTE, "Step {n}:\nMove from {a} to {b}\n"),
        printed(ROUTE, "- from: {a}\n  to: {b}"),
        printed(ROUTE, "{a}\n{b}", "123"),
        printed(ROUTE, "Moving disk {d} from {a} to {b}\nMoved disk {d}: {a} -> {b}"),
        "\n".join(f"Between {'ABC'[min(a, b)]} and {'ABC'[max(a, b)]}:\n{'ABC'[a]} to {'ABC'[b]}" for _, a, b in ROUTE),
        printed(ROUTE, "Move disk{d}from{a}to{b}"),
        printed(ROUTE, "Move disk {d} from {a} to {b}", between=""),
        printed(ROUTE, "Mover disco {d} de {a} a {b}", "abc"),
        printed(ROUTE, "from {a} to {b}", ("65", "66", "67")),
        printed(ROUTE, "Move disk {d} from {a} to {b}", ("from", "via", "to")),
        printed(ROUTE, "Disk {d} -> {b}"),
        printed(ROUTE, "// {a} -> {b}"),
        printed(ROUTE, "2024-01-02 03:01:0{n},12{n} {a} {b}", "123"),
        printed(ROUTE, "Move disk {d} from {a} to {b}", "١٢٣"),
        "(" + printed(ROUTE, "({a} {b})", ("LEFT", "MIDDLE", "RIGHT"), " ") + ")",
        "Enter number of disks: " + printed(ROUTE, "{a} -> {b}"),
        "Enter number of disks" + printed(ROUTE, "Move {a} to {b}"),
        "n? 7\n" + printed(ROUTE, "{a} {b}", "123"),
        by_disc("Move top disk from {a} to {b}", "Shift disk {d} from pole {a} onto pole {b}", names="123"),
        by_disc("Move disk 1 from {a} to {b}", "Move disk {d} from {a} to {b} using {s}"),
        by_disc("Move 1 disk from {a} to {b}", "Move {d} disks from {a} to {b}", names="123"),
        by_disc("{a}-->{b}", "把第{d}个盘子从{a}移到{b}", names="123"),
        by_disc("Move disk 1 from{a}to{b}", "Move disk {d} from {a} to {b}", names="XYZ"),
        by_disc(*(f"Move disk {width} from {{a}} to {{b}}" for width in (3, 5, 7))),
        by_disc("Переложить диск с {a} на {b}", "Диск {d} с {a} на {b}", names="123"),
        by_disc(*(f"Move {size} disk from {{a}} to {{b}}" for size in ("small", "medium", "large"))),
        by_disc(*(f"Move disk {name} from {{a}} to {{b}}" for name in "ABC"), names="XYZ"),
        by_disc(*(f"depth {depth}: {{a}} -> {{b}}" for depth in (3, 2, 1))),
        "\n".join(f"원반 {d}을 {a + 1}에서 {b + 1}{'으' * (b == 2)}로 이동" for d, a, b in ROUTE),
        "a to c, a to b, then c->b, AC, B-A, b c, A > C",
        "Ac ab cb\nac\nba bc ac",
        "1 3 1 2 3 2\n1 3\n2 1 2 3 1 3",
        "First the small disc from A to C\nthe medium one goes from A to B\nnow put the small one from C on B\n"
        "big: A to C\nsmall B to A\nmedium from B to C\nand finally the small one from A to C",
    ],
)
def test_other_kinds_of_output(text):
    assert verdict(text) == "Optimal: 7 moves"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (printed(ROUTE[:-1], "disc {d} goes from {a} to {b}") + "\nIt all went from A to C.", "Unfinished: 1 move"),
        ("Solving from A to C\n" + printed(ROUTE[1:], "disc {d} goes from {a} to {b}"), "Illegal move 1"),
        ("Solving from A to C\n" + printed(ROUTE[1:], "from {a} to {b}"), "refused: .* line 1"),
        (printed(ROUTE[:-1], "Move {a} to {b}") + "\nMove A to", "refused: .* move 7, on line 7"),
        (printed(textbook(3, 0, 1, 2), "{a} -> {b}", ("towera", "towerb", "towerc")), "Unfinished"),
        (printed(textbook(3, 0, 1, 2), "{a} -> {b}", ("T1", "T2", "T3")), "Unfinished"),
        (printed([(4 - d, a, b) for d, a, b in ROUTE], "disc {d}: {a} -> {b}"), "Illegal move 1"),
        (printed(ROUTE[:5], "{a} -> {b}") + "\n" + printed(ROUTE[5:], "then it went {a} -> {b}"), "refused: .* line 6"),
        (printed(ROUTE, "de {a} para {b} usando {s}", ("first pole", "spare", "last pole")), "refused|Optimal"),
        ("Move disk 1 to 3\nMove disk 1 to 2", "refused: Move 2, on line 2.* could be A → B or C → B"),
    ],
)
def test_nothing_is_dropped_added_or_renamed_to_make_a_list_right(text, expected):
    assert re.match(expected, verdict(text))


def test_two_bare_columns_are_from_and_to():
    assert verdict("1 2\n2 3\n1 3", 2) == "Illegal move 3"  # as disc and target it would be a solution


def test_a_first_pair_that_equals_the_number_of_lines_after_it_is_a_move():
    route = [(1, 0, 2), (1, 2, 1)] + [(1, 1, 2), (1, 2, 1)] * 6
    assert len(read_list(printed(route, "{a}{b}", "123"), read_puzzle(3)).steps) == 14


def test_a_column_of_prices_is_not_the_disc():
    assert verdict("A -> B 2\nB -> C 1", 1, costs="0 2 9; 1 0 1; 1 1 0") == "Optimal: cost 3"


def test_other_names_cannot_be_matched_to_a_scattered_start():
    assert "could be any peg" in verdict("x z\nx y\nz y", start="3 2 | | 1")


def test_the_reading_keeps_what_was_written_and_says_how_it_was_read():
    reading = read_list("Go!\n" + printed(ROUTE, "disc {z}: {a} -> {b}", "LMR") + "\nDone", read_puzzle(3))
    assert (reading.names, reading.written_discs) == (("L", "M", "R"), [0, 1, 0, 2, 0, 1, 0])
    assert list(reading.lines) == list(range(2, 9))
    assert (
        reading.note
        == "I read L, M and R as A, B and C, counted the discs from 0, and skipped 2 lines with no move in them."
    )
    assert read_list(printed(ROUTE, "{a} -> {b}"), read_puzzle(3)).note == ""


def damaged(route, dice):
    at = dice.randrange(len(route))
    disc, a, b = route[at]
    instead = dice.choice([[], [route[at]] * 2, [(disc, b, a)], [(disc, a, 3 - a - b)]])
    return [*route[:at], *instead, *route[at + 1 :]]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("damage", [False, True], ids=["right", "damaged"])
def test_any_format_gives_back_the_moves_that_were_printed(seed, damage):
    dice, read = Random(seed), 0
    for _ in range(200):
        discs, names = dice.choice([3, 3, 4, 5] if damage else [2, 3, 4, 5]), dice.choice(NAMES[:-1])
        route = damaged(textbook(discs), dice) if damage else textbook(discs)
        before, after = (dice.choice(texts).format(a=names[0], b=names[2], s=names[1]) for texts in (BEFORE, AFTER))
        text, puzzle = before + printed(route, dice.choice(FORMATS), names) + after, read_puzzle(discs)
        try:
            reading = read_list(text, puzzle)
        except HanoiError as error:
            assert re.search(r"line \d", str(error)), text  # noqa: PT017
            continue
        read += 1
        if damage and "numbers of each move" in reading.note:  # bare columns, none of them legal: it says which it took
            assert (len(reading.steps), check(puzzle, reading.steps).grade != "correct") == (len(route), True), text
        elif damage and reading.matched:
            assert [(reading.names[a], reading.names[b]) for a, b, _ in reading.steps] == [
                (names[a], names[b]) for _, a, b in route
            ], text
        else:
            assert [step[:2] for step in reading.steps] == [move[1:] for move in route], text
            assert all(step.disc in (None, move[0]) for step, move in zip(reading.steps, route, strict=True)), text
    assert read >= (140 if damage else 190)  # a wrong list is refused where its words or fields are a guess
