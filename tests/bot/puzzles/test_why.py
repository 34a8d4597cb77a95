import csv
import io
import re

import pytest
from hypothesis import assume, given, settings

from bot.puzzles import why
from bot.puzzles.explaining import laid_out
from bot.puzzles.statement import Question
from tests.support.puzzles import WIDEST, scattered
from tests.support.search import search
from tests.support.strategies import puzzles
from tests.support.sums import number, sums_in


async def pages(world, name, **options):
    reply = await world.press(await world.slash(f"hanoi {name}", **options), "Why?")
    texts = [reply.text]
    while "Next" in reply.enabled:
        texts.append((await world.press(reply, "Next")).text)
    assert reply.private
    assert "Start `" in texts[0]
    return texts


@settings(max_examples=80)
@given(puzzles)
def test_every_term_and_sum_is_true(puzzle):
    matrix, start, goal = puzzle.costs.rows, puzzle.start.pegs, puzzle.goal.pegs
    assume(start != goal and (best := search(start, goal, matrix)))

    def truly(job):
        if move := re.fullmatch(r"\*\*disc \d, (.) → (.)\*\*", job):
            return matrix["ABC".index(move[1])]["ABC".index(move[2])]
        if "already on" in job:
            return 0
        count, here, there = (
            re.fullmatch(r"tower of (\d), (.) → (.), using .", job) or re.search(r"(\d) from (.+) to (.+)", job)
        ).groups()
        ends = [
            whole[: int(count)] if len(end) > 1 else ("ABC".index(end),) * int(count)
            for end, whole in ((here, start), (there, goal))
        ]
        return (search(*ends, matrix) or [None])[0]

    totals = {}  # the first page's winner is judged by the terms of the two pages after it
    for page in (1, 2, 0, 3, 4, 5, 6, 7):
        embed = laid_out(Question.about(puzzle), why.explain(puzzle, page)).embeds[0]
        if page > 2:
            totals = {}
        for field in (field for field in embed.fields if re.match("Direct|Detour", field.name)):
            *lines, last = field.value.split("\n")
            terms = [
                None if value.startswith(("impossible", "forbidden")) else number(value.split()[0])
                for _, value in (line.split(": ") for line in lines)
            ]
            assert terms == [truly(line.split(": ")[0]) for line in lines]
            assert "impossible" in last if None in terms else len(terms) == 1 or sums_in(last) == [terms]
            totals[field.name[:6].lower()] = None if None in terms else sum(terms)
        if page == 0:
            winner = re.fullmatch("The (direct|detour).* wins|It is a tie", embed.fields[-1].name)[1]
            assert [way for way, total in totals.items() if total == best[0]] == ([winner] if winner else list(totals))
            for way, total in totals.items():
                said = re.search(rf"{way.capitalize()}: (.*)", embed.fields[-1].value)[1]
                assert "impossible" in said if total is None else number(re.findall(r"[\d,.]+", said)[-1]) == total
        elif page > 2 and (possible := [total for total in totals.values() if total is not None]):
            assert number(embed.fields[-1].name.split()[-1]) == min(possible)


async def test_the_classic_recursion(world):
    text = "\n".join(await pages(world, "moves", discs=4, goal="B"))
    for part in (
        "tower of 3, A → C, using B (7 moves)",
        "a(n) = 2a(n−1) + 1",
        "2ⁿ − 1",
        "2 × 7 + 1 = 15",
        "exponential",
    ):
        assert part in text


async def test_the_table_and_both_sums(world):
    first, direct, detour, one_disc, *_ = await pages(world, "cost", discs=2, matrix="0 1 20; 2 0 1; 3 2 0")
    assert re.search(r"n +AB +AC +BA +BC +CA +CB\n1 +1 +2 +2 +1 +3 +2\n", one_disc)
    assert "can be less than the one there" in one_disc
    for part in ("1 + 20 + 1 = 22", "2 + 1 + 3 + 1 + 2 = 9", "The detour wins", "cheaper by 13"):
        assert part in first
    assert "**disc 2, A → C**: 20" in direct
    assert "tower of 1, A → C, using B: 2\n**disc 2, A → B**: 1" in detour


async def test_a_classic_scramble_has_no_table_of_equal_costs(world):
    text = "\n".join(await pages(world, "moves", discs=3, start="3 1 | 2 |"))
    assert "The direct route wins" in text
    assert "detour wins" not in text
    assert "AB AC" not in text
    assert "From the start" in text


@pytest.mark.parametrize(
    ("name", "options", "part"),
    [
        ("moves", {"discs": 1}, "The only disc goes straight from A to C."),
        ("moves", {"discs": 1, "pegs": 8}, "Why 1 move?"),
        ("moves", {"discs": 2, "pegs": 4}, "Park the top 1 disc on B"),
        ("moves", {"discs": 1000}, "1000 ≈1.1×10^301"),
        ("moves", {"discs": 10, "pegs": 4}, "2 × 17 + 15 = 49"),
        ("moves", {"discs": 4, "rules": "cyclic"}, "The cyclic rule forbids A → C, so it cannot go direct"),
        ("moves", {"discs": 4, "rules": "adjacent", "goal": "B"}, "forbids A → C, so it cannot take the detour"),
        ("moves", {"discs": 4, "rules": "adjacent"}, "`math.inf`"),
        ("moves", {"discs": 3, "start": "3 1 | 2 |"}, "1 (page *From the start*, row 2, column B)"),
        ("moves", {"discs": 3, "start": "3 | | 2 1", "goal": "2 1 | | 3"}, "0 + 1 + 3 + 1 + 0 = 5"),
        ("cost", {"discs": 1000, "matrix": WIDEST}, "\n  … "),
        ("cost", {"discs": 100, "matrix": WIDEST, "start": scattered(100), "goal": scattered(100, 2)}, "wins"),
    ],
)
async def test_every_kind_of_puzzle_reads_as_sense(world, name, options, part):
    text = "\n".join(await pages(world, name, **options))
    sums_in(text)
    assert part in text
    assert not re.search(r"\b0 (smaller )?discs", text)


async def test_the_whole_table_is_a_file(world):
    reply = await world.press(await world.slash("hanoi cost", discs=40, matrix="0 1 9; 1 0 1; 1 1 0"), "Why?")
    rows = list(csv.DictReader(io.StringIO((await world.press(reply, "Whole table")).files["table.csv"].decode())))
    assert (len(rows), [row["A to C"] for row in rows[:3]]) == (40, ["2", "7", "17"])


async def test_later_pages_work_out_the_winners_terms_and_do_not_repeat_the_costs(world):
    first, *later = await pages(world, "cost", discs=3, matrix="0 1 2; 2 0 1; 3 2 0")
    assert "5 + 2 + 5 = 12" in first
    assert "The direct route wins" in first
    assert re.search(r"(?s)\*\*disc 2, A → B\*\*.*So the cell is 5.*a tower of 2, B → C", later[3])
    assert not any("from A" in text and "to C\n" in text for text in later)
