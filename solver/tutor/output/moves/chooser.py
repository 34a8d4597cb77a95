"""The one place that plays what the readers propose. It takes one reading, or refuses and says why."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from solver.errors import MoveListError
from solver.model.amounts import counted
from solver.model.position import PEG_NAMES, Step, arrow
from solver.model.puzzle import Puzzle, Replay
from solver.tutor.output.moves.naming import DiscNumbers, Naming, disc_numbers, namings
from solver.tutor.output.moves.reading import Aside, Proposal, Reading, by_rule, naming_clause, no_such_peg, rank

_BEYOND_CHANCE = 7  # moves; a solution this long, in a reading that nothing pointed to, is no accident
_BEYOND_DOUBT = 5000  # legal moves; no misreading gets so far
_SHOWN_MOVES = 3


@dataclass(frozen=True)
class Played:
    """A proposal with its pegs named. `replay` goes by the pegs alone, and `legal_moves` by the discs' numbers too."""

    proposal: Proposal
    naming: Naming
    numbers: DiscNumbers
    steps: list[Step]
    replay: Replay
    legal_moves: int
    solves: bool

    @property
    def is_legal(self) -> bool:
        return self.replay.moves == len(self.steps)

    @property
    def is_flawless(self) -> bool:
        """Say whether the moves solve the puzzle, and every disc that they name is the one that moves."""
        return self.solves and self.legal_moves == len(self.steps)

    @property
    def merit(self) -> tuple[int, ...]:
        return rank(solves=self.solves, legal_by_pegs=self.replay.moves, legal_by_discs=self.legal_moves)


def choose(proposals: Iterable[Proposal], puzzle: Puzzle) -> Reading:
    """The likely proposals come first, and the others are made only if those fail."""
    groups = groupby(proposals, key=lambda proposal: proposal.likely)
    chosen, doubt, clauses = _best(list(next(groups)[1]), puzzle), "", []
    if not chosen.solves and (runs := runs_of_the_asked_size(chosen.proposal, puzzle)):
        each = [_best([run], puzzle) for run in runs]
        chosen = next((run for run in each if not run.is_flawless), each[0])
        doubt, which = "That holds several runs.", "those" if runs[1:] else "the one"
        clauses.append(f"found several runs, and checked {which} of {counted(puzzle.discs, 'disc')}")
    elif not chosen.solves and chosen.replay.moves < _BEYOND_DOUBT:
        chosen = next(_solutions((one for _, group in groups for one in group), puzzle), chosen)
    doubt = _passed_over(chosen, puzzle) or doubt
    _require_a_plain_reading(chosen, puzzle)
    return replace(_reading(chosen, puzzle, clauses), doubt=doubt)


def _require_a_plain_reading(chosen: Played, puzzle: Puzzle) -> None:
    """Moves that rest on a guess get a verdict only if they move a whole tower, which no misreading does."""
    end, count = chosen.replay.position, len(chosen.steps)
    moves_the_tower = chosen.legal_moves == count > 2 and end.is_tower and end != puzzle.start
    if (guess := chosen.proposal.account.guess) and not (chosen.is_flawless or moves_the_tower):
        start = ", ".join(arrow(*step[:2]) for step in chosen.steps[:_SHOWN_MOVES]) + ", …" * (count > _SHOWN_MOVES)
        read = f"From line {chosen.proposal.lines[0]:,} on I read {counted(count, 'move')}: {start}"
        raise by_rule(guess.rule, MoveListError(f"{guess.why} {read}. That is no solution, but I may have misread it."))


def _best(proposals: list[Proposal], puzzle: Puzzle) -> Played:
    """Take the reading that gets furthest. Two that are legal throughout and differ leave the text in doubt."""
    played, errors = [], []
    for proposal in proposals:
        try:
            played.append(_play(proposal, puzzle))
        except MoveListError as error:
            errors.append(error)
    likeliest_was_read = played and played[0].proposal is proposals[0]
    if not likeliest_was_read and not any(one.solves for one in played):
        raise errors[0]
    best = max(played, key=lambda one: one.merit)
    for rival in (one for one in played if one.merit == best.merit and one.is_legal and best.is_legal):
        pairs = enumerate(zip(best.steps, rival.steps, strict=True))
        if (at := next((at for at, (one, two) in pairs if one[:2] != two[:2]), None)) is not None:
            ways = f"{arrow(*best.steps[at][:2])} or {arrow(*rival.steps[at][:2])}"
            doubt = f"Move {at + 1:,}, on line {best.proposal.lines[at]:,}, could be {ways}"
            raise MoveListError(f"{doubt}, since a number may be a disc or a peg. Name the pegs A, B and C.")
    return best


def _solutions(proposals: Iterable[Proposal], puzzle: Puzzle) -> Iterator[Played]:
    for proposal in proposals:
        with suppress(MoveListError):
            if (played := _play(proposal, puzzle)).solves and len(played.steps) >= _BEYOND_CHANCE:
                yield played


def _passed_over(chosen: Played, puzzle: Puzzle) -> str:
    """Refuse what cannot be passed over, and give the doubt that an answer for points may not have."""
    account, pegs = chosen.proposal.account, chosen.naming.pegs
    ends = {(puzzle.start.pegs[-1], peg) for peg in (puzzle.goal.pegs[-1], chosen.replay.position.pegs[-1])}
    for remark in account.remarks:
        named = [pegs.get(name, pegs.get(name.upper())) for name in remark.pegs or ()]
        if None not in named and tuple(named) not in ends and (not chosen.naming.matched or chosen.solves):
            raise remark.in_doubt()
    words = [one for one in account.breaks if one.text]
    first = min((*account.remarks, *words), key=lambda one: one.line, default=None)
    return f"I can't be sure that line {first.line:,} is not a move." if first else ""


def _play(proposal: Proposal, puzzle: Puzzle) -> Played:
    """Where the names leave it open, the goal is the peg on which the largest disc ends."""
    if proposal.account.damage:
        raise proposal.account.damage
    written = [proposal.meanings[record] for record in dict.fromkeys(proposal.records)]
    names = list(dict.fromkeys(name for move in written for name in move[:2] if name is not None))
    numbers = disc_numbers({move.disc for move in written if move.disc is not None}, puzzle)
    options = []
    for naming in namings(names, puzzle, len(proposal.records)):
        steps = _steps(proposal, naming, numbers, puzzle)
        replay = puzzle.replay(steps)
        legal_moves = replay.moves
        if legal_moves < len(steps) and numbers.discs:
            replay = puzzle.replay(steps, check_discs=False)
        solves = replay.moves == len(steps) and replay.position == puzzle.goal
        options.append(Played(proposal, naming, numbers, steps, replay, legal_moves, solves))
    return max(options, key=lambda one: _fit_of_names(one, puzzle)) if options[1:] else options[0]


def _fit_of_names(played: Played, puzzle: Puzzle) -> tuple[int, ...]:
    goal = puzzle.goal.pegs[-1]
    said = [step.target for step in played.steps if (step.disc or 0) >= puzzle.discs]
    opens_as_usual = (played.steps[0].target == goal) == (puzzle.discs % 2 == 1)
    return rank(
        legal_moves=played.replay.moves,
        ends_on_the_goal=played.replay.position.pegs[-1] == goal,
        cheapness=-played.replay.cost,
        names_the_goal=said[-1:] == [goal],
        opens_as_usual=opens_as_usual,
    )


def _steps(proposal: Proposal, naming: Naming, numbers: DiscNumbers, puzzle: Puzzle) -> list[Step]:
    made = {}
    for record in dict.fromkeys(proposal.records):
        source, target, disc = proposal.meanings[record]
        if unknown := next((name for name in (source, target) if name is not None and name not in naming.pegs), None):
            at = proposal.records.index(record)
            numbered = "0 to {0}, since the list has a peg 0" if "0" in naming.pegs else "A to {2}, or 1 to {1}"
            pegs = numbered.format(puzzle.pegs - 1, puzzle.pegs, PEG_NAMES[puzzle.pegs - 1])
            raise no_such_peg(at + 1, proposal.lines[at], unknown, f"The pegs are {pegs}.")
        ends = naming.pegs[source] if source else -1, naming.pegs[target]
        made[record] = Step(*ends, None if disc is None else numbers.discs[disc])
    steps = list(map(made.__getitem__, proposal.records))
    return list(_from_their_discs(steps, proposal, puzzle)) if any(step.source < 0 for step in made.values()) else steps


def _from_their_discs(steps: list[Step], proposal: Proposal, puzzle: Puzzle) -> Iterator[Step]:
    """A move that names one peg starts from wherever its disc is."""
    where = dict(enumerate(puzzle.start.pegs, 1))
    for at, (source, target, disc) in enumerate(steps):
        if disc is None or disc not in where:
            why = f"It names one peg, and no disc from 1 to {puzzle.discs}."
            raise MoveListError(f"I can't read move {at + 1:,}, on line {proposal.lines[at]:,}. {why}")
        yield Step(where[disc] if source < 0 else source, target, disc)
        where[disc] = target


def _reading(played: Played, puzzle: Puzzle, last_clauses: list[str]) -> Reading:
    proposal, (pegs, matched) = played.proposal, played.naming
    own = {peg: name for name, peg in reversed(pegs.items())}
    clauses = list(proposal.clauses)
    if any(name.upper() not in (PEG_NAMES[peg], str(peg + 1)) for name, peg in pegs.items()):
        clauses.append(naming_clause(own))
    clauses += filter(None, [played.numbers.clause, *last_clauses])
    if skipped := proposal.account.skipped_lines:
        clauses.append(f"skipped {counted(skipped, 'line')} with no move in {'it' if skipped == 1 else 'them'}")
    names = tuple(own.get(peg, PEG_NAMES[peg]) for peg in range(puzzle.pegs))
    first_disc = played.numbers.first
    return Reading(played.steps, proposal.lines, names, matched, first_disc, tuple(clauses), played.legal_moves)


def runs_of_the_asked_size(proposal: Proposal, puzzle: Puzzle) -> list[Proposal]:
    """There are none unless the list's breaks cut it into pieces that are each as long as some tower's solution."""
    breaks = proposal.account.breaks
    if not breaks and 2 < len(lines := dict.fromkeys(proposal.lines)) < len(proposal.lines):  # a run on each line
        breaks = [Aside(bisect_left(proposal.lines, line), line, "a new line") for line in lines][1:]
    edges = [0, *dict.fromkeys(one.moves_before for one in breaks), len(proposal.records)]
    lengths = [end - start for start, end in pairwise(edges)]
    if not breaks or not puzzle.is_classic_tower or any(length & (length + 1) for length in lengths):
        return []
    # One move beside a solution is a move too many, unless headings show it to be a run of one disc.
    has_headings = all(one.text for one in breaks) and (proposal.lines[0] > 1 or len(lengths) > 2)
    if 1 in lengths and not (has_headings and lengths in (sorted(set(lengths)), sorted(set(lengths), reverse=True))):
        if 2**puzzle.discs - 1 in lengths:
            raise breaks[0].in_doubt("I can't tell whether a new run begins there. Send only one run.")
        return []
    account = replace(proposal.account, breaks=(), guess=None)
    runs = [slice(start, end) for start, end in pairwise(edges) if end - start == 2**puzzle.discs - 1]
    return [replace(proposal, records=proposal.records[at], lines=proposal.lines[at], account=account) for at in runs]
