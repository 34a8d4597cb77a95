"""A typed answer is read whole, or refused."""

import re
from decimal import Decimal
from random import Random

import pytest

from bot.tasks import kinds
from bot.tasks.task import Kind, Task
from solver.errors import HanoiError, MoveListError, NumberError
from solver.notation.numbers import read_count
from solver.notation.puzzles import read_puzzle
from solver.tutor.output.answers import read_route_to_check, read_total_to_check, read_typed_route, read_typed_total

TEN = read_puzzle(10)
THREE = read_puzzle(3)
BEST = "AC AB CB AC BA BC AC"
DISCS = [1, 2, 1, 3, 1, 2, 1]

TOTALS = [
    "1023",
    "1,023",
    "1 023 moves in all",
    "(2^10)-1",
    "2 × 511 + 1",
    "2x511+1",
    "2**10 − 1",
    "2¹⁰ - 1",
    "2^{10}-1",
    "2046/2",
    "1/3 * 3069",
    "-1 + 2^2^3 * 4",
    "2^10 - 1 = 1023",
    "**Answer:** 1023.",
    "I think it's ||1023|| moves!",
    "The minimum cost is $1,023 for 10 discs",
]


def written(pattern, between="\n", names="ABC"):
    peg = dict(zip("ABC", names, strict=True))
    moves = enumerate(zip(DISCS, BEST.split(), strict=True), 1)
    return between.join(pattern.format(n=n, d=disc, a=peg[a], b=peg[b]) for n, (disc, (a, b)) in moves)


PATTERNS = [
    "{a}{b}",
    "{a} {b}",
    "{a}-{b}",
    "{a} -> {b}",
    "{b} <- {a}",
    "({a},{b})",
    "['{a}', '{b}']",
    "{n}. {a} to {b}",
    "{n}) {a}{b}",
    "disc {d} to {b}",
    "d{d} {a} → {b}",
    "{a} → {b} (disc {d})",
    "Move a disc from {a} to {b}",
    "Step {n}: move disk {d} from peg {a} to peg {b}.",
    "move disc {d} to {b} from {a}",
]
LETTER_PATTERNS = ["{d} to {b}", "{d}{b}", "{d}->{b}", "{d}: {a}{b}", "Move {n} from {a} to {b}", "{d} {a} to {b}"]
TYPED_ROUTES = [
    *(
        written(pattern, between, names)
        for pattern in PATTERNS
        for between in ("\n", " ", ", ", " then ")
        for names in ("ABC", "123")
    ),
    *(written(pattern, between) for pattern in LETTER_PATTERNS for between in ("\n", " ", ", ")),
    written("{a}{b}", ""),
    written("{a}{b}", " -> "),
    written("- {a} to {b}", names=["left", "middle", "right"]),
    f"My answer: **{BEST}** (7 moves)",
    f"Solution for 3 discs:\n{BEST}\nTotal moves: 7",
]
PRINTED_ROUTES = [
    written("Scheibe {d} von {a} nach {b}", names="LMR"),
    "Enter the number of disks: 3\n" + written("{a} {b}", names="012") + "\nTotal moves: 7",
    "Anzahl der Scheiben: 3\n" + written("Bewege Scheibe {d} von {a} nach {b}"),
    "[" + written('{{"disk": {d}, "from": "{a}", "to": "{b}"}}', ", ") + "]",
]


def pairs(reading):
    return " ".join("ABC"[step.source] + "ABC"[step.target] for step in reading.steps)


@pytest.mark.parametrize("text", TOTALS)
def test_a_total_may_be_a_sum_with_a_label(text):
    assert read_typed_total(text, TEN) == 1023
    assert read_total_to_check(text, TEN).value == 1023


@pytest.mark.parametrize(
    ("text", "value"),
    [("1023 + 1", "1024"), ("2¹⁰⁻¹", "512"), ("-2^2", "-4"), ("0.1 + 0.2", "0.3"), ("2^100 + 1 - 2^100", "1")],
)
def test_a_sum_is_worked_out_exactly(text, value):
    assert read_typed_total(text, TEN) == Decimal(value)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("not 1023", "'not'"),
        ("Answer: not 1023 moves", "'not'"),
        ("1023 million", "'million'"),
        ("cost: 1023 million", "'million'"),
        ("1023 moves + 1", "'moves'"),
        ("1023 moves, doubled", "'moves'"),
        ("1023k", "'k'"),
        ("1023 or 1024 moves", "'or'"),
        ("1023 (511 moves twice, plus 1)", "'('"),
        ("> 1023", "'>'"),
        ("1023*", "'*'"),
        ("1023 +", "missing after '+'"),
        ("(1023", "never closed"),
        ("0x400", "'0x400'"),
        ("Answer - 1023", "dash"),
        ("2^10 = 1023 moves", "not equal"),
        ("1023/0", "divides by zero"),
        ("0^-1", "divides by zero"),
        ("1024/3", "never ends"),
        ("4^0.5", "whole number"),
        ("9^9^9", "over the limit"),
        ("9^999 * " * 50 + "1", "over the limit"),
        ("(" * 500 + "1" + ")" * 500, "over the limit"),
    ],
    ids=lambda value: value[:30],
)
@pytest.mark.parametrize("read", [read_typed_total, read_total_to_check])
def test_a_total_with_anything_else_is_refused_with_the_cause(read, text, reason):
    with pytest.raises(NumberError, match=re.escape(reason)):
        read(text, TEN)


def test_a_sum_does_not_run_over_lines():
    with pytest.raises(NumberError, match="more than one line"):
        read_typed_total("1024\n-1", TEN)


@pytest.mark.parametrize("text", ["Discs (1-20)? 10 Moves: 1023", "10\n1023\nexit code 0"])
def test_a_printed_total_can_be_checked_but_is_no_typed_answer(text):
    assert read_total_to_check(text, TEN).value == 1023
    with pytest.raises(NumberError):
        read_typed_total(text, TEN)


@pytest.mark.parametrize(("text", "word"), [("not 5", "not"), ("twice 5", "twice"), ("5 dozen", "dozen")])
def test_a_count_keeps_no_word_that_could_change_it(text, word):
    with pytest.raises(NumberError, match=f"'{word}'"):
        read_count(text)


@pytest.mark.parametrize("read", [read_typed_route, read_route_to_check])
def test_ways_to_write_a_route(read):
    for text in TYPED_ROUTES + PRINTED_ROUTES:
        assert pairs(read(text, THREE)) == BEST, text


@pytest.mark.parametrize("read", [read_typed_route, read_route_to_check])
def test_a_disc_moves_from_wherever_it_is(read):
    puzzle = read_puzzle(4, start="A: 4 1, C: 3 2")
    assert pairs(read("2 to B, 1 to B, 4 to C", puzzle)) == "CB AB AC"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (f"not {BEST}", "'not'"),
        (f"{BEST} backwards", "'backwards'"),
        (f"{BEST} x2", "'x'"),
        ("move A to C, move A to B, do not move C to B", "'do'"),
        ("AC AB or CB", "'or'"),
        ("AC AB C", "move 3: 'c'"),
        ("AC AD", "no peg D"),
        ("A → B → C", "move 2"),
        ("1. AC 2. AB 4. AC", "numbered 4, but it is move 3"),
        ("AC 2 AB", "'2'"),
        ("5 to B", "no disc 5"),
        ("A to 3", "letters or by numbers"),
    ],
)
@pytest.mark.parametrize("read", [read_typed_route, read_route_to_check])
def test_a_route_with_anything_else_is_refused_with_the_cause(read, text, reason):
    with pytest.raises(MoveListError, match=re.escape(reason)):
        read(text, THREE)


@pytest.mark.parametrize("start", ["Tower of Hanoi: ", "7 "])
def test_output_that_lost_its_lines_can_still_be_checked(start):
    assert pairs(read_route_to_check(start + written("{a} {b}", " ", "123"), THREE)) == BEST


@pytest.mark.parametrize("line", ["now undo the last one", "Goal B", "A: [] B: [3, 2, 1]"])
def test_no_line_of_an_answer_is_passed_over(line):
    for route in (written("{a} to {b}"), PRINTED_ROUTES[0]):
        with pytest.raises(MoveListError):
            read_typed_route(f"{route}\n{line}", THREE)


def with_a_token(text, tokens, dice):
    """Put a token between two others, or at either end, with spaces or line breaks around it."""
    at = dice.choice([0, len(text), *(gap.start() for gap in re.finditer(r"\s", text))])
    around = dice.choice(" \n")
    return f"{text[:at]}{around}{dice.choice(tokens)}{around}{text[at:]}"


def test_a_meaningful_token_changes_a_total_or_is_refused():
    dice = Random(1)
    tokens = ["not", "twice", "million", "k", "%", "<", "or 5", "+ 1", "- 7", "× 2", "/ 2", "5", "512", "½"]
    for _ in range(3000):
        text = with_a_token(dice.choice(TOTALS), tokens, dice)
        try:
            total = read_typed_total(text, TEN)
        except HanoiError:
            continue
        assert total != 1023, text


def test_a_meaningful_token_changes_a_route_or_is_refused():
    dice = Random(1)
    tokens = ["not", "twice", "undo", "reversed", "or", "x2", "* 2", "B", "2", "BA", "C to A", "disc 2", "goal B"]
    for _ in range(1500):
        accepted = dice.choice(dice.choice([TYPED_ROUTES, TYPED_ROUTES, PRINTED_ROUTES]))
        text = with_a_token(accepted, tokens, dice)
        try:
            reading = read_typed_route(text, THREE)
        except HanoiError:
            continue
        assert reading.steps != read_typed_route(accepted, THREE).steps, text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("AB AC BC (4 moves)", "as 4, but I count 3 moves"),
        ("do not move A to B\ndo not move A to C\ndo not move B to C", "what 'do' means"),
    ],
)
def test_a_route_that_its_own_words_contradict_is_refused(text, cause):
    with pytest.raises(HanoiError, match=cause):
        read_typed_route(text, read_puzzle(2))


def test_a_total_may_be_labelled_as_a_function_of_its_own_size():
    assert read_typed_total("T(10) = 1023", TEN) == 1023
    with pytest.raises(HanoiError):
        read_typed_total("T(9) = 1023", TEN)


def test_a_negative_total_is_refused_and_not_marked():
    with pytest.raises(HanoiError, match="no total is below 0"):
        kinds.mark(Task(Kind.total, TEN), "1023-1024")
