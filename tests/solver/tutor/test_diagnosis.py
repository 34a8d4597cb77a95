import re
from random import Random

import pytest

from solver import HanoiError, diagnose, solve
from solver.tutor.cases import LARGE, PROBE, Assignment, Exercise
from tests.support.printing import printed, textbook
from tests.support.programs import COST, FAULTY_COSTS, FAULTY_MOVES, FIRST, MOVES, changed, output
from tests.support.search import legal_moves, ones
from tests.support.student import tower_cost


@pytest.mark.parametrize("discs", [3, 4, 8])
@pytest.mark.parametrize(("names", "fault"), FAULTY_MOVES)
def test_a_faulty_recursion_is_named(names, fault, discs):
    found = diagnose(discs, moves=output(changed(MOVES, fault), str(discs)))
    assert set(names.split()) in [{mistake.name for mistake in one} for one in found.explanations]


@pytest.mark.parametrize(
    ("line", "pegs"), [("{source} {target}", '"1", "3", "2"'), ("{n}号: {source}→{target}", '"X", "Z", "Y"')]
)
def test_the_wording_does_not_matter(line, pegs):
    fault = {
        FIRST: "hanoi(n - 1, source, target, spare)",
        "Move disk {n} from {source} to {target}": line,
        '"A", "C", "B"': pegs,
    }
    assert "first-call" in diagnose(4, moves=output(changed(MOVES, fault), "4")).mistakes


@pytest.mark.parametrize(("names", "fault"), [one for one in FAULTY_MOVES if one[0] in ("first-call", "second-call")])
def test_the_line_shown_as_yours_is_the_one_in_the_program(names, fault):
    shown = [mistake.wrong for (mistake,) in diagnose(4, moves=output(changed(MOVES, fault), "4")).explanations]
    size, source, target, spare = next(iter(fault.values()))[6:-1].replace(" - ", "-").split(", ")
    assert f"tower of {size}, {source} → {target}, using {spare}" in shown


def test_the_sentence_is_about_the_students_own_call():
    ((mistake,),) = diagnose(4, moves=output(changed(MOVES, FAULTY_MOVES[0][1]), "4")).explanations
    assert (
        mistake.sentence
        == "Your first recursive call sends the smaller discs to the target; they belong on the spare peg."
    )


def test_the_same_pegs_on_every_line_have_two_explanations():
    assert diagnose(3, moves="A -> C\n" * 7).mistakes == ["printed-pegs", "first-call", "second-call"]


def test_counting_from_zero_is_no_mistake():
    assert diagnose(4, moves=output(changed(MOVES, {"disk {n}": "disk {n - 1}"}), "4")).mistakes == []


def test_a_tie_comes_with_the_input_that_breaks_it():
    found = diagnose(3, total=8)
    assert (found.mistakes, len(found.explanations), found.advice) == (
        ["count-formula"],
        2,
        "The match may be chance. To tell them apart, try 1 disc.",
    )
    assert [len(diagnose(1, total=total).explanations) > 0 for total in (2**1, 1 * 1 - 1)] == [True, True]


@pytest.mark.parametrize("discs", [2, 3, 4, 5])
@pytest.mark.parametrize("pattern", ["{a} -> {b}", "disk {d}: {a} -> {b}"])
def test_no_slip_of_the_hand_is_named(discs, pattern):
    right = textbook(discs)
    slips = [
        [*right[:at], *instead, *right[at + 1 :]]
        for at, (disc, a, b) in enumerate(right)
        for instead in ([], [right[at]] * 2, [(disc, b, a)], [(disc, a, 3 - a - b)], [(disc, 3 - a - b, b)])
    ]
    slips += [[*right[:at], right[at + 1], right[at], *right[at + 2 :]] for at in range(len(right) - 1)]
    slips += [right[:at] for at in range(2, len(right))]
    assert [slip for slip in slips if diagnose(discs, moves=printed(slip, pattern)).mistakes] == []


def test_no_wandering_game_is_named():
    dice = Random(1)
    for _ in range(200):
        position, route = (0,) * 4, []
        for _ in range(dice.choice([7, 15, 15, 20])):
            *move, position = dice.choice(list(legal_moves(position, ones())))
            route.append(move)
        assert diagnose(4, moves=printed(route, "{a}{b}")).mistakes == []


@pytest.mark.parametrize(("name", "fault"), FAULTY_COSTS)
def test_a_faulty_table_is_named_from_the_inputs_that_debug_gives(name, fault):
    for puzzle in (PROBE, LARGE):
        total = output(changed(COST, fault), Exercise.cost.input(puzzle))
        if total != f"{tower_cost(puzzle.discs, puzzle.costs.rows)}\n":
            assert name in diagnose(puzzle.discs, total=total, costs=puzzle.costs).mistakes
            return
    pytest.fail("Neither input shows it.")


@pytest.mark.parametrize(
    ("discs", "total", "names"),
    [
        (10, 1024, ["count-formula"]),
        (10, 512, ["count-formula"]),
        (10, 19, ["count-formula"]),
        (10, 99, ["count-formula"]),
        (10, "2,046", ["count-formula"]),
        (10, 511, ["disc-count"]),
        (20, "1.04858e+06", ["floats"]),
        (64, 2**64, ["count-formula", "floats"]),
        (64, "−1", ["overflow"]),
        (40, 2**31 - 1, ["small-infinity"]),
        (10, 1023, []),
        (10, 1000, []),
    ],
)
def test_a_wrong_count(discs, total, names):
    assert diagnose(discs, total=total).mistakes == names


def test_no_number_from_nowhere_is_named():
    dice, right = Random(1), solve(12, PROBE.costs).cost
    assert not any(
        diagnose(12, total=dice.randint(right // 2, 2 * right), costs=PROBE.costs).mistakes for _ in range(60)
    )


def test_a_small_total_is_said_to_be_weak_evidence():
    assert (
        "may be chance" in diagnose(3, total=solve(4, "0 1 2; 2 0 1; 3 2 0").cost, costs="0 1 2; 2 0 1; 3 2 0").advice
    )


def test_a_long_output_gets_advice():
    assert re.search("too long.*4 discs", diagnose(12, moves="AC " * 4095).advice)


def test_one_kind_of_output_is_needed():
    with pytest.raises(HanoiError, match="either"):
        diagnose(3)


@pytest.mark.parametrize(
    ("exercise", "source", "faults"),
    [(Exercise.moves, MOVES, FAULTY_MOVES), (Exercise.cost, COST, FAULTY_COSTS)],
    ids=["moves", "cost"],
)
def test_every_known_mistake_fails_a_test_file_and_the_right_program_none(exercise, source, faults):
    files = dict(Assignment(exercise).files())
    cases = [(text, files[name.replace(".in", ".out")]) for name, text in files.items() if name.endswith(".in")]
    assert len(cases) >= 10
    assert all(output(source, given) == wanted for given, wanted in cases)
    formula = [] if exercise is Exercise.moves else [("count-formula", {"print(T[0][2])": "print(2**n)"})]
    for name, fault in [*faults, *formula]:
        assert any(output(changed(source, fault), given) != wanted for given, wanted in cases), name


@pytest.mark.parametrize("discs", [2, 3, 4, 6, 9])
def test_under_one_nearby_total_in_twenty_is_counted_as_a_mistake(discs):
    dice = Random(discs)
    for _ in range(5):
        costs = "; ".join(" ".join(str(dice.randint(1, 9) * (a != b)) for b in range(3)) for a in range(3))
        right = solve(discs, costs).cost
        near = [total for total in range(max(right - 10, 0), right + 11) if total != right]
        assert not any(diagnose(discs, total=total, costs=costs).counted for total in near)


def test_a_total_that_only_one_mistake_comes_near_is_counted():
    total = int(output(changed(COST, FAULTY_COSTS[0][1]), "0 11 343\n151 0 9553\n49 153 0\n4"))
    found = diagnose(4, total=total, costs="0 11 343; 151 0 9553; 49 153 0")
    assert found.counted == ["no-detour"]
    assert next(found.lines()).startswith("That is what you get if")


def test_a_rounded_total_is_not_put_down_to_chance():
    found = diagnose(40, total=int(float(solve(40, LARGE.costs).cost)), costs=LARGE.costs)
    assert (found.counted, found.advice) == (["floats"], "")
