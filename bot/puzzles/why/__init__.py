"""Why a puzzle has its answer, in pages that can be redone on paper."""

from typing import NamedTuple

from bot.core.text import brief
from bot.errors import RefusalError
from bot.puzzles.why import counting, needless_detour, weighing
from bot.puzzles.why.tables import Page, by_size
from solver.engine.plan import Plan, plan_for
from solver.model.amounts import Amount
from solver.model.puzzle import Puzzle


class Explanation(NamedTuple):
    """`number` is the place of `page` among the `pages`, from 0."""

    answer: Amount
    page: Page
    number: int
    pages: int


def explain(puzzle: Puzzle, number: int = 0) -> Explanation:
    if puzzle.start == puzzle.goal:
        raise RefusalError("That puzzle has no moves to explain.")
    plan = plan_for(puzzle)
    if puzzle.needs_search:
        pages = [lambda: _searched(puzzle)]
    elif puzzle.pegs > 3:
        pages = counting.many_pegs(puzzle)
    elif puzzle.is_classic_tower:
        pages = counting.classic(puzzle)
    else:
        pages = weighing.Weighing(puzzle).pages()
    pages.append(lambda: _moves_made(plan))
    number = min(number, len(pages) - 1)
    return Explanation(plan.cost, pages[number](), number, len(pages))


def explain_cost(puzzle: Puzzle, number: int = 0) -> Explanation:
    """Explain to someone who gave the costs, and who may be testing a program with them."""
    explanation = explain(puzzle, number)
    if explanation.number == 0 and puzzle.pegs == 3 and (warning := needless_detour.warning(puzzle)):
        explanation.page.fields.append(warning)
    return explanation


def working(puzzle: Puzzle) -> Explanation:
    """Give one page that reaches the answer by itself, for a post that has no other pages."""
    if puzzle.pegs > 3 or puzzle.is_classic_tower:
        return explain(puzzle)._replace(pages=1)
    return Explanation(plan_for(puzzle).cost, weighing.Weighing(puzzle).on_one_page(), number=0, pages=1)


def _searched(puzzle: Puzzle) -> Page:
    plans = [plan_for(puzzle.smallest(discs)) for discs in range(1, puzzle.discs + 1)]
    columns = ["cost", "moves"] if puzzle.is_priced else ["moves"]
    best = "the lowest cost, and its moves," if puzzle.is_priced else "the fewest moves"
    return Page(
        f"No recurrence is known for this puzzle on {puzzle.pegs} pegs, so there is no sum to redo on paper. "
        f"I searched among its {puzzle.pegs**puzzle.discs:,} positions, in a way that cannot miss a better route.\n\n"
        f"Row n has {best} for the same puzzle with only its n smallest discs.\n"
        + by_size(puzzle.discs, columns, lambda n: [plans[n - 1].cost, plans[n - 1].length][: len(columns)])
    )


def _moves_made(plan: Plan) -> Page:
    counts = plan.count()
    pairs = [f"{' → '.join(pair)}: {brief(times, 15)}" for pair, times in counts.by_pair.items() if times]
    return Page(
        "Row n says how often disc n moves. Disc 1 is the smallest.\n"
        + by_size(plan.puzzle.discs, ["moves"], lambda disc: [counts.by_disc[disc - 1]])
        + "\nThese are the moves between each pair of pegs:\n"
        + ("\n" if len(pairs) < 13 else ", ").join(pairs),
        "Who moves",
    )
