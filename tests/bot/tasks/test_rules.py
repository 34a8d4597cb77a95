import re
from datetime import UTC, date, datetime, time
from fractions import Fraction
from random import Random
from zoneinfo import ZoneInfo

import pytest

from bot.errors import RefusalError
from bot.group.schedule.reading import read_days, read_time
from bot.group.schedule.rules import Timetable
from bot.group.schedule.zones import read_zone, zones_like
from bot.puzzles import statement
from bot.tasks.generator import Wanted, generate, own_task, unused_task
from bot.tasks.kinds import KINDS, mark, solution
from bot.tasks.marks import points
from bot.tasks.task import Difficulty, Kind, Task
from solver import HanoiError, solve
from solver.engine.game import has_one_best_route
from solver.engine.plan import plan_for
from solver.engine.verdict import Grade
from solver.model.codec import fingerprint
from solver.notation.puzzles import read_puzzle
from tests.support.printing import FORMATS, printed
from tests.support.search import legal_moves, replay, search
from tests.support.student import read_post, right_answer, tower_cost

LONGEST = {"easy": 10, "medium": 20, "hard": 35}
BERLIN = ZoneInfo("Europe/Berlin")


def weights_of(puzzle):
    return puzzle.weights and read_post(as_text(puzzle))[3]


def as_text(puzzle):
    return "\n".join(value for _, value in statement.fields(statement.Question.about(puzzle)))


def variety_of(puzzle):
    return "weights" if puzzle.weights else "four pegs" if puzzle.pegs == 4 else puzzle.costs.rule or "priced"


@pytest.mark.parametrize("difficulty", Difficulty)
@pytest.mark.parametrize("kind", [Kind.shortest, Kind.cheapest, Kind.predict])
def test_generated_routes_agree_with_a_search(kind, difficulty):
    for seed in range(0, 12_000, 997):
        task = generate(kind, difficulty, seed)
        puzzle, matrix = task.puzzle, task.puzzle.costs.rows
        cost, length, route = search(puzzle.start.pegs, puzzle.goal.pegs, matrix, weights_of(puzzle))
        assert task == generate(kind, difficulty, seed)
        assert 5 <= length <= LONGEST[difficulty]
        if kind is not Kind.cheapest:
            assert not puzzle.start.is_tower
        elif puzzle.pegs == 3 and not puzzle.weights:
            assert cost < replay(puzzle.start.pegs, solve(puzzle.discs).moves(), matrix)[-1][1]
        if kind is Kind.predict:
            position = puzzle.start
            for pair in route[: task.step]:
                position = position.move(*pair)
            assert solution(task) == str(position)
            assert has_one_best_route(puzzle)
            assert 0 < task.step < length
        else:
            assert mark(task, str([(a + 1, b + 1) for a, b in route])).grade is Grade.CORRECT


@pytest.mark.parametrize("difficulty", Difficulty)
def test_generated_totals_are_tall_and_reward_a_detour(difficulty):
    for seed in range(10):
        puzzle = (task := KINDS[Kind.total].generate(difficulty, seed)).puzzle
        assert solution(task) == str(tower_cost(puzzle.discs, puzzle.costs.rows))
        assert 8 < puzzle.discs < (solve(puzzle.discs, puzzle.costs).length).bit_length()


@pytest.mark.parametrize("difficulty", [Difficulty.medium, Difficulty.hard])
def test_totals_of_every_variety_agree_with_the_textbook(difficulty):
    tasks = [generate(Kind.total, difficulty, seed) for seed in range(40)]
    assert {variety_of(task.puzzle) for task in tasks} == {"priced", "weights", "four pegs", "cyclic", "adjacent"}
    for task in tasks:
        assert solution(task) == right_answer(f"{KINDS[Kind.total].ask(task)}\n{as_text(task.puzzle)}").replace(",", "")


@pytest.mark.parametrize("kind", Kind)
def test_easy_puzzles_are_always_plain(kind):
    assert {variety_of(generate(kind, Difficulty.easy, seed).puzzle) for seed in range(20)} <= {"classic", "priced"}


@pytest.mark.parametrize("kind", [Kind.shortest, Kind.cheapest, Kind.predict])
def test_the_move_in_a_hint_begins_a_best_route_in_every_variety(kind):
    for seed in range(12):
        task = KINDS[kind].variation(Difficulty.medium, Random(seed))
        start, goal, matrix, weights = read_post(as_text(task.puzzle))
        source, target = map("ABCD".index, re.search(r"begins \*\*(.) → (.)", KINDS[kind].hint(task)).groups())
        ((disc, after),) = [(move[0], move[3]) for move in legal_moves(start, matrix) if move[1:3] == (source, target)]
        price = matrix[source][target] * (weights[disc - 1] if weights else 1)
        assert price + search(after, goal, matrix, weights)[0] == search(start, goal, matrix, weights)[0]


@pytest.mark.parametrize("difficulty", Difficulty)
def test_a_quarter_of_an_hour_draws_only_a_table_that_can_be_filled_in_by_hand(difficulty):
    for seed in range(8):
        _, task = unused_task(Wanted(Kind.total, difficulty, minutes=15), seed, (), ())
        assert task.puzzle.discs <= (7 if task.puzzle.is_priced else 26)


def test_the_lowest_total_agrees_with_a_search():
    tasks = (generate(Kind.total, Difficulty.easy, seed) for seed in range(99))
    puzzle = (task := next(task for task in tasks if task.puzzle.discs == 9)).puzzle
    assert solution(task) == str(search(puzzle.start.pegs, puzzle.goal.pegs, puzzle.costs.rows)[0])


def test_nothing_is_repeated_while_a_fresh_puzzle_remains():
    every = {(fingerprint(generate(Kind.shortest, Difficulty.easy, seed).puzzle), 0) for seed in range(500)}
    used = set()
    for _ in every:
        seed, task = unused_task(Wanted(Kind.shortest, Difficulty.easy), 7, used, ())
        assert task == generate(Kind.shortest, Difficulty.easy, seed)
        used.add((fingerprint(task.puzzle), 0))
    assert used == every
    still_open = {fingerprint(generate(Kind.shortest, Difficulty.easy, 7).puzzle)}
    assert unused_task(Wanted(Kind.shortest, Difficulty.easy), 7, used, still_open)[0] == 8


def test_stored_fingerprints_never_change():
    assert fingerprint(read_puzzle(2, "[[0,1.50,inf],[1,0,1],[1,1,0]]", "2|1|")) == "7325a1b2917a8f01"


@pytest.mark.parametrize(
    ("kind", "puzzle", "reason"),
    [
        (None, read_puzzle(3, goal="A"), "nothing to solve"),
        (Kind.shortest, read_puzzle(9), "up to 8 discs"),
        (Kind.shortest, read_puzzle(6, "adjacent"), "500 moves"),
        (Kind.cheapest, read_puzzle(3), "needs a matrix"),
        (Kind.shortest, read_puzzle(3, "0 1 2; 2 0 1; 3 2 0"), "counts moves"),
        (Kind.predict, read_puzzle(2, start="2|1|", goal="1|2|"), "exactly one"),
    ],
)
def test_an_unfit_puzzle_is_refused(kind, puzzle, reason):
    with pytest.raises(RefusalError, match=reason):
        own_task(kind, puzzle, 1)


@pytest.mark.parametrize(
    "text", ["1023", "1,023", "1.023", "1 023", "1023.0", "cost: 1023", "**1023** moves", "１０２３"]
)
def test_a_total_may_have_separators(text):
    assert mark(Task(Kind.total, read_puzzle(10)), text).grade is Grade.CORRECT


@pytest.mark.parametrize("text", ["", "lots", "1023 or 1024", "not 1023", "10,23", "1e999"])
def test_an_unreadable_total_is_an_error(text):
    with pytest.raises(HanoiError):
        mark(Task(Kind.total, read_puzzle(10)), text)


@pytest.mark.parametrize(
    ("share", "penalties", "won"), [(1, 0, 30), (1, 1, 24), (1, 4, 6), (1, 9, 0), (Fraction(7, 16), 1, 10)]
)
def test_points(share, penalties, won):
    assert points(Difficulty.hard, Fraction(share), penalties) == won


@pytest.mark.parametrize(
    ("text", "means"),
    [
        ("9", "09:00"),
        ("0930", "09:30"),
        ("18h30", "18:30"),
        ("6:30 P.M.", "18:30"),
        ("12pm", "12:00"),
        ("noon", "12:00"),
    ],
)
def test_ways_to_write_a_time(text, means):
    assert read_time(text) == time.fromisoformat(means)


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("mon,thu", {0, 3}),
        ("Tues. & Thurs", {1, 3}),
        ("mon - wed", {0, 1, 2}),
        ("weekends", {5, 6}),
        ("every Friday", {4}),
    ],
)
def test_ways_to_write_days(text, days):
    assert read_days(text) == days


@pytest.mark.parametrize(
    ("read", "text", "reason"),
    [
        (read_time, "25:00", "not a time"),
        (read_time, "9.5", "not a time"),
        (read_time, "13pm", "not a time"),
        (read_days, "t", "Thursday or Tuesday"),
        (read_days, "mon,xyz", "'xyz' is not a day"),
        (read_zone, "UTC+2", "offset"),
        (read_zone, "Europe/Berln", "Did you mean Europe/Berlin"),
        (read_zone, "../etc/passwd", "not one time zone"),
    ],
)
def test_a_doubtful_schedule_is_refused(read, text, reason):
    with pytest.raises(HanoiError, match=reason):
        read(text)


def test_zones_are_found_by_city():
    assert [read_zone(text).key for text in ("europe/berlin", " New York ")] == ["Europe/Berlin", "America/New_York"]
    assert zones_like("ber", 25).index("Europe/Berlin") < zones_like("ber", 25).index("Australia/Canberra")


def test_both_clock_changes_have_one_slot():
    timetable = Timetable(time(2, 30), BERLIN)
    assert timetable.slot(date(2027, 3, 28)) == datetime(2027, 3, 28, 1, 30, tzinfo=UTC)
    first = timetable.slot(date(2027, 10, 31))
    assert (first, timetable.next_slot(first)) == tuple(
        datetime(2027, *rest, tzinfo=UTC) for rest in ((10, 31, 0, 30), (11, 1, 1, 30))
    )


def test_a_post_a_little_late_for_midnight_is_still_due():
    timetable = Timetable(time(23, 59), ZoneInfo("UTC"))
    slot, soon, late = (datetime(2027, 1, *rest, tzinfo=UTC) for rest in ((1, 23, 59), (2, 0, 5), (2, 8, 0)))
    assert [timetable.due(soon, slot), timetable.due(late, slot), timetable.due(soon, soon)] == [
        slot.date(),
        None,
        None,
    ]


@pytest.mark.parametrize("kind", [Kind.shortest, Kind.cheapest])
def test_a_generated_solution_is_correct_in_every_notation(kind):
    typed = [
        (pattern, between) for pattern in ("{a}{b}", "{a} {b}", "{a}-{b}", "{a}>{b}") for between in ("\n", " ", ", ")
    ]
    notations = [*typed, *((pattern, "\n") for pattern in FORMATS)]
    for seed in range(300):
        task, (pattern, between) = (
            generate(kind, list(Difficulty)[seed % 3], seed * 31),
            notations[seed % len(notations)],
        )
        route = list(plan_for(task.puzzle).moves())
        for names in ("ABCD", "abcd", "1234"):
            text = printed(route, pattern, names, between)
            assert mark(task, text).grade is Grade.CORRECT, text


@pytest.mark.parametrize("text", ["ab ad ac dc bc", "AB, AD, AC, DC, BC", "ad ab ac bc dc"])
def test_on_four_pegs_ad_is_a_move_among_other_pairs(text):
    assert mark(Task(Kind.shortest, read_puzzle(3, goal="C", pegs=4)), text).grade is Grade.CORRECT
