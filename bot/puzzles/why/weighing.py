"""Why a puzzle with costs, rules or scattered discs has its answer: direct against detour, from the top down."""

from collections.abc import Iterable, Sequence
from functools import partial

from bot.core.text import block, brief
from bot.puzzles.drawing import strips
from bot.puzzles.drawing.paint import Drawing
from bot.puzzles.why.tables import PAIR_NAMES, Page, Pages, by_size, caption
from bot.tasks.course import CELL_FUNCTION, CELL_NAMES
from solver import Position
from solver.engine.calls import discs_smaller_than
from solver.engine.route import Route
from solver.engine.three_pegs import Choice, Engine, join
from solver.model.amounts import Amount
from solver.model.position import PAIRS, PEG_NAMES, arrow, tower_between
from solver.model.puzzle import Puzzle

_WAYS = {"Direct": strips.direct, "Detour": strips.detour}


class Weighing:
    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self._engine = Engine.of(puzzle)
        self._best = "lowest cost" if puzzle.is_priced else "fewest moves"
        ends = zip(puzzle.start.pegs, puzzle.goal.pegs, strict=True)
        self._top = max(disc for disc, (a, b) in enumerate(ends, 1) if a != b)

    def pages(self) -> Pages:
        puzzle, below = self._puzzle, self._top - 1
        pages: Pages = [self._choice, partial(self._way, "Direct"), partial(self._way, "Detour")]
        if below and not puzzle.is_classic:
            pages += [self._one_disc, self._towers] if below > 1 else [self._one_disc]
        pages += [self._gathering] * (len(set(puzzle.start.pegs[:below])) > 1)
        pages += [self._scattering] * (len(set(puzzle.goal.pegs[:below])) > 1)
        return [*pages, self._code]

    def on_one_page(self) -> Page:
        """Give a tower's table down to its last row, and the choice for the largest disc, which gives the answer."""
        disc = self._top
        start = self._puzzle.start.pegs[:disc]
        goal = self._puzzle.goal.pegs[:disc]
        text = f"Disc {disc} is the largest that must move. {self._ways(start[-1], goal[-1])}"
        if disc > 1 and self._puzzle.is_tower:
            table = f"Row n has the {self._best} for a tower of n discs. AB means from A to B.\n{self._table(disc)}"
            text = f"{table}\n{text} The smaller tower's numbers are in row {disc - 1}."
        elif disc > 1:
            text += (
                f" The large disc's own moves are in bold. Each other number is the {self._best} for the smaller discs."
            )
        return self._weighed(Page(description=text), start, goal, closing=True)

    def _choice(self) -> Page:
        """Give both sums for the largest disc, and the winner. The next two pages go through their terms."""
        choice = self._top_choice()
        text = f"Disc {choice.disc} is the largest that must move. {self._ways(choice.source, choice.target)}"
        heading, reason = self._winner(choice)
        sums = [f"{name}: {self._sum(choice, name)}" for name in _WAYS]
        return Page(description=text, fields=[(heading, "\n".join([*sums, reason]))])

    def _way(self, name: str) -> Page:
        choice = self._top_choice()
        start = self._puzzle.start.pegs[: self._top]
        goal = self._puzzle.goal.pegs[: self._top]
        text = "One disc has nothing in its way."
        if choice.disc > 1:
            text = (
                f"Before disc {choice.disc} moves, every smaller disc must be out of the way on the other peg. "
                f"Its own moves are in bold. Each other number is the {self._best} for moving the smaller discs."
            )
            if self._puzzle.is_classic:
                text += " A tower of n discs takes 2ⁿ − 1 moves between any two pegs."
            else:
                text += " Later pages work those out."
        return Page(text, name, [self._terms(start, goal, choice, name)], self._drawing(start, goal, choice, [name]))

    def _top_choice(self) -> Choice:
        choice = self._engine.choice(self._puzzle.start, self._puzzle.goal)
        assert choice  # a solved puzzle is not explained
        return choice

    def _ways(self, a: int, b: int) -> str:
        """Name both ways for the largest disc, and the rule that closes either."""
        costs, r = self._puzzle.costs, 3 - a - b
        direct = f"**direct**, {arrow(a, b)}"
        detour = f"on a **detour** through the spare peg, {arrow(a, r)} → {PEG_NAMES[b]}"
        forbids = f"The {costs.rule} rule forbids" if costs.rule else "The costs forbid"
        if not costs.allows(a, b):
            return f"{forbids} {arrow(a, b)}, so it cannot go direct. It must go {detour}."
        if closed := [arrow(*pair) for pair in ((a, r), (r, b)) if not costs.allows(*pair)]:
            return f"{forbids} {' and '.join(closed)}, so it cannot take the detour. It must go {direct}."
        return f"It can go {direct}, or {detour}."

    def _one_disc(self) -> Page:
        row = self._engine.towers[1]
        saving = [(a, b) for a, b in PAIRS if (way := row[a][b]) and way.length == 2]
        used = [pair for pair in saving if pair in self._towers_of_the_winner()] or self._towers_of_the_winner()
        a, b = (used or saving or [pair for pair in PAIRS if row[pair[0]][pair[1]]])[0]
        text = (
            f"Each column is a pair of pegs: AB means from A to B. The row n = 1 has the {self._best} for one disc, "
            f"and x means impossible.\n{self._table(1)}\n"
            "One disc has nothing in its way, so it can go in one move, or in two through the spare peg. "
        )
        if self._puzzle.is_priced:
            text += "The costs give the price of one move only, so a number here can be less than the one there. "
        return self._weighed(Page(f"{text}The cell for {arrow(a, b)} is worked out below.", "One disc"), (a,), (b,))

    def _towers(self) -> Page:
        size = self._top - 1
        pairs = self._towers_of_the_winner() or [pair for pair in PAIRS if self._engine.towers[size][pair[0]][pair[1]]]
        a, b = (pairs or PAIRS)[0]
        text = (
            f"Row n has the {self._best} for a tower of n discs, for each pair of pegs.\n{self._table(size)}\n"
            f"Every cell is the same choice, and takes its numbers from the row above. "
            f"The cell for a tower of {size}, {arrow(a, b)} is worked out below."
        )
        page = self._weighed(Page(title="Towers", description=text), (a,) * size, (b,) * size)
        for c, d in pairs[1:2] if self._towers_of_the_winner() else ():
            other = self._weighed(Page(""), (c,) * size, (d,) * size).fields
            sums = [f"{name.partition(',')[0]}: {lines.splitlines()[-1]}" for name, lines in other[:2]]
            page.fields.append((f"In the same way, a tower of {size}, {arrow(c, d)}", "\n".join(sums)))
        return page

    def _towers_of_the_winner(self) -> list[tuple[int, int]]:
        """Give the pegs between which the best route takes the smaller tower, if the puzzle is one whole tower."""
        choice = self._engine.choice(self._puzzle.start, self._puzzle.goal)
        if not choice or not self._puzzle.is_tower:
            return []
        a, b = choice.source, choice.target
        return [(a, b), (b, a)] if self._engine.takes_detour(choice) else [(a, 3 - a - b), (3 - a - b, b)]

    def _gathering(self) -> Page:
        pegs = self._puzzle.start.pegs[: self._top - 1]
        n, peg = _cell_to_work(pegs)
        table = by_size(len(pegs), "ABC", lambda size: self._amounts(self._engine.gather(pegs[:size])))
        text = (
            f"The smaller discs start scattered. Row n has the {self._best} to stack the n smallest on A, on B or on C."
            f"\n{table}\nIf disc n is on that peg already, the cell is the one above it. "
            "Otherwise disc n goes there direct or on the detour: the smaller discs are stacked out of its way "
            "(a number from the row above), it moves, and they follow as a tower. "
            f"The cell for row {n}, peg {PEG_NAMES[peg]} is worked out below."
        )
        return self._weighed(Page(title="From the start", description=text), pegs[:n], (peg,) * n)

    def _scattering(self) -> Page:
        pegs = self._puzzle.goal.pegs[: self._top - 1]
        n, peg = _cell_to_work(pegs)
        table = by_size(len(pegs), "ABC", lambda size: self._amounts(self._engine.scatter(pegs[:size])))
        text = (
            f"The smaller discs end scattered. Row n has the {self._best} to take a tower of the n smallest from A, "
            f"B or C to their goal.\n{table}\nIf disc n belongs on that peg, the cell is the one above it. "
            "Otherwise disc n goes to its peg direct or on the detour: the smaller discs go aside as a tower, "
            "it moves, and they go to their goal (a number from the row above). "
            f"The cell for row {n}, peg {PEG_NAMES[peg]} is worked out below."
        )
        return self._weighed(Page(title="To the goal", description=text), (peg,) * n, pegs[:n])

    def _code(self) -> Page:
        code, notes = CELL_FUNCTION, [CELL_NAMES]
        if self._puzzle.weights:
            code = code.replace("c[", "w*c[").replace("above, a, b)", "above, a, b, w)")
            notes.append("`w` is the weight of this row's largest disc.")
        if not all(self._puzzle.costs.allows(*pair) for pair in PAIRS):
            notes.append("Give each forbidden move the cost `math.inf`, so that no way that uses it is ever the lower.")
        text = (
            "This Python function gives one cell of the table. The row for no discs is all zeros.\n"
            f"{block(code, 'python')}\n"
            f"{' '.join(notes)}\nThe table takes one row for each disc. "
            "Listing the moves is exponential: n discs may take 3ⁿ − 1 of them."
        )
        return Page(title="The code", description=text)

    def _table(self, rows: int) -> str:
        return by_size(rows, PAIR_NAMES, lambda n: self._amounts([self._engine.towers[n][a][b] for a, b in PAIRS]))

    def _amounts(self, routes: Sequence[Route | None]) -> list[Amount | None]:
        return [self._puzzle.amount(route.cost) if route else None for route in routes]

    def _weighed(self, page: Page, start: tuple[int, ...], goal: tuple[int, ...], *, closing: bool = False) -> Page:
        """Add both ways for the largest of these discs, term by term, and which is the better."""
        choice = self._engine.choice(Position(start), Position(goal))
        assert choice  # every caller's largest disc has to move
        page.fields += [self._terms(start, goal, choice, name) for name in _WAYS]
        if closing:
            page.fields.append(self._winner(choice))
        else:
            best = join(choice.detour if self._engine.takes_detour(choice) else choice.direct)
            page.fields.append((f"So the cell is {self._shown(best)}", "The lower of the two goes in the table."))
        page.drawing = self._drawing(start, goal, choice, _WAYS)
        return page

    def _terms(self, start: tuple[int, ...], goal: tuple[int, ...], choice: Choice, name: str) -> tuple[str, str]:
        """Give a field with a line for each step of one way, and their sum."""
        disc, a, b = choice.disc, choice.source, choice.target
        r = 3 - a - b
        first = _place(start[:-1], "the start")
        last = _place(goal[:-1], "their goal")
        ends = {
            "Direct": [(first, r), (a, b), (r, last)],
            "Detour": [(first, b), (a, r), (b, a), (r, b), (a, last)],
        }
        lines = []
        for place, (part, pegs) in enumerate(zip(_parts(choice, name), ends[name], strict=True)):
            large = place % 2 == 1
            if large or disc > 1:  # disc 1 has no smaller discs
                lines.append(f"{_job(disc, *pegs, large=large)}: {self._term(disc, part, pegs, large=large)}")
        lines.append(self._sum(choice, name))
        return f"{name}, for disc {disc}", "\n".join(lines)

    def _drawing(
        self, start: tuple[int, ...], goal: tuple[int, ...], choice: Choice, names: Iterable[str]
    ) -> Drawing | None:
        """Draw those of the ways that are possible, if a whole tower moves."""
        possible = [
            _WAYS[name](choice.disc, choice.source, choice.target, self._captions(_parts(choice, name)))
            for name in names
            if join(_parts(choice, name))
        ]
        is_a_tower = len(set(start)) == len(set(goal)) == 1
        return strips.drawn(*possible) if possible and is_a_tower else None

    def _captions(self, parts: Sequence[Route | None]) -> list[str]:
        return [caption(amount or 0, priced=self._puzzle.is_priced) for amount in self._amounts(parts)]

    def _winner(self, choice: Choice) -> tuple[str, str]:
        direct, detour = join(choice.direct), join(choice.detour)
        name = "detour" if self._engine.takes_detour(choice) else "direct route"
        if not (direct and detour):
            return f"The {name} wins", "It is the only one possible."
        if direct.cost == detour.cost:
            why = f"I take the {name}" + ("" if direct.length == detour.length else ", which has fewer moves")
            return "It is a tie", f"Both come to {self._shown(direct)}. {why}."
        margin = brief(self._puzzle.amount(abs(direct.cost - detour.cost)))
        return f"The {name} wins", f"It is {'cheaper' if self._puzzle.is_priced else 'shorter'} by {margin}."

    def _term(self, disc: int, part: Route | None, ends: tuple[int | str, int | str], *, large: bool) -> str:
        """Give a term's number, and for scattered discs the cell that it comes from."""
        source, target = ends
        if large and part and part.move and (weights := self._puzzle.weights):
            cell = self._puzzle.costs.rows[part.move.source][part.move.target] or 0
            return f"weight {brief(weights.values[disc - 1])} × cost {brief(cell)} = {self._shown(part)}"
        if large:
            return self._shown(part) if part else "forbidden"
        if isinstance(source, str) and isinstance(target, int):
            return f"{self._shown(part)} (page *From the start*, row {disc - 1}, column {PEG_NAMES[target]})"
        if isinstance(target, str) and isinstance(source, int):
            return f"{self._shown(part)} (page *To the goal*, row {disc - 1}, column {PEG_NAMES[source]})"
        return self._shown(part)

    def _shown(self, route: Route | None) -> str:
        return brief(self._puzzle.amount(route.cost)) if route else "impossible"

    def _sum(self, choice: Choice, name: str) -> str:
        parts = _parts(choice, name)
        if (whole := join(parts)) is None:
            return "This way is impossible."
        steps = parts if choice.disc > 1 else parts[1::2]  # disc 1 has no smaller discs
        terms = [self._shown(step) for step in steps]
        if len(terms) == 1 or "≈" in "".join([*terms, self._shown(whole)]):  # rounded, they would not add up
            return f"{self._shown(whole)} in all"
        return f"`{' + '.join(terms)} = {self._shown(whole)}`"


def _parts(choice: Choice, name: str) -> tuple[Route | None, ...]:
    return choice.direct if name == "Direct" else choice.detour


def _cell_to_work(pegs: tuple[int, ...]) -> tuple[int, int]:
    """Return the first row whose discs are scattered, and the peg that none of them is on."""
    n = next(n for n in range(2, len(pegs) + 1) if pegs[n - 1] != pegs[0])
    return n, 3 - pegs[0] - pegs[n - 1]


def _place(pegs: tuple[int, ...], otherwise: str) -> int | str:
    """Return the one peg that these discs are on, or words for where they are."""
    return pegs[0] if len(set(pegs)) == 1 else otherwise


def _job(disc: int, source: int | str, target: int | str, *, large: bool) -> str:
    here, there = (PEG_NAMES[end] if isinstance(end, int) else end for end in (source, target))
    if large:
        return f"**disc {disc}, {here} → {there}**"
    if isinstance(source, str) or isinstance(target, str):
        return f"{discs_smaller_than(disc)} from {here} to {there}"
    return f"tower of {disc - 1}, already on {here}" if source == target else tower_between(disc - 1, source, target)
