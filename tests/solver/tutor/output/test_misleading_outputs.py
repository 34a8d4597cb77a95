"""The ways in which a reader could misjudge: each is read rightly, or refused."""

import re
import subprocess
import sys
from random import Random

import pytest

from solver import HanoiError
from solver.engine.verdict import check
from solver.notation.puzzles import read_puzzle
from solver.tutor.output.moves import read_list
from solver.tutor.output.totals import read_total
from tests.support.cases import cases
from tests.support.outputs import ROUTE, verdict
from tests.support.printing import AFTER, BEFORE, FORMATS, NAMES, printed, textbook
from tests.support.terminal import hanoi

THREE = read_puzzle(3)
ARROWS = printed(ROUTE, "{a} -> {b}")
SENTENCES = printed(ROUTE, "Move disk {d} from {a} to {b}")
LISTS = [case for case in cases("misjudged-outputs") if "matrix" not in case]


def said(text, discs=3, format=None):
    puzzle = read_puzzle(discs)
    try:
        reading = read_list(text, puzzle, format)
    except HanoiError as error:
        return f"refused: {error}"
    found = check(puzzle, reading.steps)
    return " ".join([found.headline, *found.details, reading.note, reading.crash]).strip()


@pytest.mark.parametrize("case", cases("hard-outputs") + LISTS, ids=lambda case: case["name"])
def test_each_hard_output(case):
    reply = said(case["text"], case["discs"], case.get("format"))
    assert reply.startswith((case["verdict"], "refused") if case.get("may_refuse") else case["verdict"])
    assert case.get("says", "") in reply
    assert case.get("never", "\0") not in reply


def test_a_traceback_is_no_total_whatever_numbers_it_holds():
    [case] = [case for case in cases("misjudged-outputs") if "matrix" in case]
    with pytest.raises(HanoiError, match="crashed: IndexError"):
        read_total(case["text"], read_puzzle(3, case["matrix"]))


@pytest.mark.parametrize("prompt", ["Enter the number of disks: ", "Enter n:\n", "How many discs? 3\n", "n = 3\n\n"])
@pytest.mark.parametrize("pattern", ["{a} -> {b}", "Move disk {d} from {a} to {b}", "{a} {b}", "{n}. {a} to {b}"])
@pytest.mark.parametrize("names", ["ABC", "123"])
def test_a_wrong_list_in_a_plain_form_is_marked_under_an_ordinary_prompt(prompt, pattern, names):
    assert said(prompt + printed(ROUTE[:2] + ROUTE[3:], pattern, names)).startswith("Illegal move 3")


def test_the_stages_of_a_reading_are_printed(tmp_path):
    (file := tmp_path / "out.txt").write_text("swap A with C\nswap A with B\nswap A with C")
    ran = subprocess.run([sys.executable, "-m", "solver.tutor.output.moves", file], capture_output=True, text=True)
    stages = [line.partition(":")[0] for line in ran.stdout.splitlines()]
    assert stages == ["positions", "alphabet", "template", "wording", "selection", "refusal", "refused by"]
    assert ran.stdout.endswith("has_unknown_words\n")


def garbled(move, pattern, names, dice):
    """The line of a move, with a peg lost or replaced, or cut short before its last peg."""
    field = dice.choice(["{a}", "{b}"])
    ways = [pattern.replace(field, junk) for junk in ("", "?", "D" if names == "ABC" else "9", "-1", "#REF!")]
    if "{a}" in pattern[: pattern.index("{b}")]:
        ways.append(pattern[: pattern.index("{b}")])
    return printed([move], dice.choice(ways), names)


@pytest.mark.parametrize("seed", range(4))
def test_a_list_with_one_bad_line_is_never_optimal_and_no_other_move_is_blamed(seed):
    dice, marked = Random(seed), 0
    for _ in range(400):
        discs, names, pattern = dice.choice([3, 4]), dice.choice(["ABC", "123"]), dice.choice(FORMATS)
        route = textbook(discs)
        lines, at = printed(route, pattern, names).split("\n"), dice.randrange(len(route) - 1)
        kind = dice.choice(["drop", "repeat", "swap", "garble", "add", "add a garbled one"])
        if kind.startswith("add"):
            at = dice.choice([0, at, len(route)])
        extra, bad = printed([dice.choice(route)], pattern, names), garbled(route[at - 1], pattern, names, dice)
        if bad.strip().isdecimal():  # a lone number is a count, or what was typed at a prompt
            continue
        changed = {
            "drop": lines[:at] + lines[at + 1 :],
            "repeat": lines[: at + 1] + lines[at:],
            "swap": lines[:at] + lines[at : at + 2][::-1] + lines[at + 2 :],
            "garble": [*lines[:at], bad, *lines[at + 1 :]],
            "add": [*lines[:at], extra, *lines[at:]],
            "add a garbled one": [*lines[:at], bad, *lines[at:]],
        }[kind]
        before, after = (dice.choice(texts).format(a=names[0], b=names[2], s=names[1]) for texts in (BEFORE, AFTER))
        text = before + "\n".join(changed) + after
        reply = said(text, discs)
        assert not reply.startswith("Optimal"), text
        if not reply.startswith("refused"):
            marked += 1
            assert "garble" not in kind, text
            moves = [re.sub(r"^\W*\d+\D", "", line) if "{n" in pattern else line for line in changed]
            right = [re.sub(r"^\W*\d+\D", "", line) if "{n" in pattern else line for line in lines]
            first = next(
                (n for n, pair in enumerate(zip(moves, right, strict=False), 1) if len(set(pair)) > 1), len(right) + 1
            )
            named = [int(number) for number in re.findall(r"(?:Illegal|is) move (\d+)", reply)]
            assert min(named, default=first) == first or "{n" in pattern, text
    assert marked > 200


@pytest.mark.parametrize(
    "text",
    [
        f"{SENTENCES}\nMove disk 1 from C to D",
        f"{ARROWS}\nback C->A",
        f"{SENTENCES}\nC -> A",
        printed(ROUTE, "from {a} to {b}", "123").replace("from 1", "from -1", 1),
        "Discs: A -> B\n" + ARROWS,
        f"{ARROWS}\n\nA -> C",
    ],
)
def test_a_damaged_or_extra_move_is_not_passed_over(text):
    assert not said(text).startswith("Optimal")


@pytest.mark.parametrize("seed", range(2))
def test_a_right_output_that_lost_its_line_breaks_is_optimal_or_refused(seed):
    dice, optimal = Random(seed), 0
    for _ in range(400):
        discs, names = dice.choice([2, 3, 4]), dice.choice([*NAMES, "ABC", "123"])
        before, after = (dice.choice(texts).format(a=names[0], b=names[2], s=names[1]) for texts in (BEFORE, AFTER))
        text = (before + printed(textbook(discs), dice.choice(FORMATS), names) + after).replace("\n", " ")
        reply = said(text, discs)
        assert reply.startswith(("Optimal", "refused")), text
        optimal += reply.startswith("Optimal")
    assert optimal > 280


@pytest.mark.parametrize(
    ("before", "pattern", "names", "discs"),
    [
        pytest.param("Discs: 3", "to={b} from={a} disk={d}", "123", 3, id="a-prompt's-answer-shifts-the-discs"),
        pytest.param("Discs: 3", "Mover disco {d} de la torre {a} a la torre {b}", "123", 3, id="or-the-pegs"),
        pytest.param("$ python3 hanoi.py 4", "{a} {b}", "123", 3, id="pairs-that-divide-into-threes"),
        pytest.param("Going by way of 2:", "{d} {a} {b}", "123", 3, id="a-heading-that-ends-in-a-number"),
        pytest.param("Hanoi", "第 {n} 步：将 {d} 号盘从 {a} 移到 {b}", "XYZ", 2, id="counters-that-look-like-pegs"),
    ],
)
def test_text_on_the_line_of_the_moves_does_not_make_a_right_list_wrong(before, pattern, names, discs):
    assert said(f"{before} {printed(textbook(discs), pattern, names, ' ')}", discs).startswith(("Optimal", "refused"))


@pytest.mark.parametrize(
    ("text", "discs"),
    [
        ("Mover disco 1 de S para D usando A\n\nProcess finished with exit code 0", 1),
        (f"{BEFORE[6]}move(S,A). move(S,D). move(A,D). The stack went from S to D.".replace("\n", " "), 2),
    ],
)
def test_a_spare_peg_called_a_is_not_taken_for_the_first_peg(text, discs):
    assert said(text, discs).startswith(("Optimal", "refused"))


def test_a_wrong_list_on_one_line_with_a_prompt_is_still_marked():
    wrong = printed(ROUTE[:3] + ROUTE[4:], "Move disk {d} from {a} to {b}", between=" ")
    assert said(f"Enter the number of disks: 3 {wrong} Total moves: 6").startswith("Unfinished")


def test_a_wrong_reading_of_unknown_words_is_refused_with_what_was_read():
    text = printed(ROUTE, "Sposta il disco {d} su {b} da {a}")
    assert re.search("refused: .*which peg is the source.*7 moves: C → A, B → A", said(text))
    assert said(text, format="su {to} da {from}").startswith("Optimal")


def test_of_several_runs_those_of_the_asked_size_are_marked():
    def runs(*routes):
        return "\n".join(f"size {len(route).bit_length()}\n" + printed(route, "{a} -> {b}") for route in routes)

    text = runs(*map(textbook, (1, 2, 3, 4)))
    assert re.match("Optimal: 7 moves.*several runs, and checked the one of 3 discs", said(text))
    assert verdict(runs(ROUTE, ROUTE[::-1])) == "Illegal move 2"
    with pytest.raises(HanoiError, match="several runs"):
        read_list(text, THREE, one_run=True)


def test_an_answer_for_points_may_have_no_line_in_doubt():
    text = f"{ARROWS}\nThe whole stack went from A -> C"
    assert verdict(text) == "Optimal: 7 moves"
    with pytest.raises(HanoiError, match="line 8"):
        read_list(text, THREE, one_run=True)


def test_a_flawless_tower_to_another_peg_is_said_to_be_one():
    to_b = printed(textbook(3, 0, 1, 2), "{a}{b}")
    status, lines, _ = hanoi("check", "3", stdin=to_b.encode())
    assert status == 3
    assert lines[1].startswith("This is a flawless tower to B")
    assert "--goal B" in " ".join(lines)
    assert hanoi("check", "3", "--goal", "B", stdin=to_b.encode())[0] == 0
    assert "flawless" not in said(to_b + " BA AB")


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("8\n{}", 8),
        ("{}\nTotal moves: 6", 6),
        ("It takes 8 steps\n{}", 8),
        ("3\n{}\n7", None),
        ("{}\nexit code 0", None),
    ],
)
def test_a_wrong_count_is_pointed_out(text, count):
    reply = said(text.format(ARROWS))
    assert reply.startswith("Optimal")
    assert re.findall("number of moves as (.), but it lists 7", reply) == ([str(count)] if count else [])


@pytest.mark.parametrize("text", ["10", "15", " 12\n", "7 moves"])
def test_a_lone_number_is_no_move(text):
    assert "I need the moves" in said(text)


@pytest.mark.parametrize(
    ("format", "pattern"),
    [
        ("{from}{to}", "{a}{b}"),
        ("{}: {to} <{disc}| {from}", "{n}: {b}  <{d}| {a}"),
        ("{disc} on {to}", "put {d} on {b}!"),
    ],
)
def test_a_format_reads_what_it_says(format, pattern):
    assert said(f"Hello!\n{printed(ROUTE, pattern)}\nGoodbye.", format=format).startswith("Optimal")


@pytest.mark.parametrize(
    ("format", "reason"),
    [("{from}", "needs {from} and {to}"), ("{to}{from}{to}", "twice"), ("{from} nach {to}", "No line is written like")],
)
def test_a_format_that_cannot_work_says_why(format, reason):
    assert reason in said(SENTENCES, format=format)


def test_a_format_does_not_pass_over_a_damaged_move():
    assert "line 8" in said(f"{SENTENCES}\nMove disk 1 from C to", format="Move disk {disc} from {from} to {to}")


def test_every_refusal_in_the_terminal_offers_a_format():
    assert "--format" in hanoi("check", "3", stdin=b"AC AB C")[2]


def test_endless_output_is_read_only_as_far_as_its_first_illegal_move():
    reading = read_list("A C\n" * 1_000_000, THREE)
    assert check(THREE, reading.steps).headline == "Illegal move 2"
    assert len(reading.steps) < 20_000


COSTLY = read_puzzle(4, "0 997 9; 29 0 26; 8 1 0")


@pytest.mark.parametrize("case", cases("totals"), ids=lambda case: case["name"])
def test_the_total_is_found_among_other_numbers(case):
    if case.get("may_refuse"):
        with pytest.raises(HanoiError, match="333"):
            read_total(case["text"], COSTLY)
    else:
        assert read_total(case["text"], COSTLY).value == (334 if case["verdict"] == "Correct" else 4165)


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("Enter 9 costs: Enter n: 4165", 4165),
        ("Minimum cost: 31\nElapsed: 334 ms", 31),
        ("Moves: 334\nCost: 4165", 4165),
        ("-2147483648\nProcess finished with exit code 0", -(2**31)),
        ("0\nProcess finished with exit code 0", 0),
        ("It costs 4,165.", 4165),
        ("2^8 - 1", 255),
    ],
)
def test_the_total_is_not_chosen_for_being_right(text, total):
    assert read_total(text, COSTLY).value == total
