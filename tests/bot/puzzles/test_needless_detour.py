import re
from random import Random

from bot.puzzles.why.needless_detour import warning
from solver import Costs
from solver.notation.puzzles import read_puzzle
from tests.support.search import search

HEADING = "The detour makes no difference here"


def always_direct(discs, rows, source, target):
    if not discs:
        return 0
    spare = 3 - source - target
    before = always_direct(discs - 1, rows, source, spare)
    return before + rows[source][target] + always_direct(discs - 1, rows, spare, target)


def detour_matters(discs, rows, source, target):
    return search((source,) * discs, (target,) * discs, rows)[0] < always_direct(discs, rows, source, target)


def test_the_warning_is_given_exactly_when_it_is_true_and_its_costs_need_the_detour():
    dice = Random(1)
    warned = 0
    for _ in range(150):
        discs = dice.randint(1, 4)
        source, target = dice.sample(range(3), 2)
        rows = tuple(tuple(0 if row == column else dice.randint(1, 9) for column in range(3)) for row in range(3))
        field = warning(read_puzzle(discs, Costs(rows), start="ABC"[source], goal="ABC"[target]))
        assert (field is None) == detour_matters(discs, rows, source, target)
        if field:
            warned += 1
            offered = Costs.parse(re.search("`(.*)`", field[1])[1])
            assert detour_matters(discs, offered.rows, source, target)
    assert 20 < warned < 130


async def test_why_warns_of_the_usual_sample_but_not_of_the_costs_that_it_offers(world):
    why = await world.press(await world.slash("hanoi cost", discs=3, matrix="0 1 2; 2 0 1; 3 2 0"), "Why?")
    offered = re.search("also with `(.*?)`", why.text)[1]
    assert HEADING in why.text
    assert HEADING not in (await world.press(await world.slash("hanoi cost", discs=3, matrix=offered), "Why?")).text
    assert HEADING not in (await world.press(await world.slash("hanoi moves", discs=3), "Why?")).text
