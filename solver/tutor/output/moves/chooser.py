"""The one place that plays what the readers propose. It takes one reading, or refuses and says why."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby

from solver.errors import MoveListError
from solver.model.amounts import counted
from solver.model.position import PEG_NAMES, Step, arrow
from solver.model.puzzle import Puzzle, Replay
from solver.tutor.output.moves.naming import DiscNumbers, Naming, disc_numbers, namings
from solver.tutor.output.moves.reading import Proposal, Reading, by_rule, naming_clause, no_such_peg, rank
from solver.tutor.output.moves.runs import runs_of_the_asked_size

_BEYOND_CHANCE = 7  # moves; a solution this long, in a reading that nothing pointed to, is no accident
_BEYOND_DOUBT = 5000  # legal moves; no misreading gets so far
_SHOWN_MOVES = 3
_UNNAMED = -1  # the source of a move that names only its disc and its target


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
    """Take the best reading of a text. The likely proposals come first, and the others are made only if those fail."""
    groups = (group for _, group in groupby(proposals, key=lambda proposal: proposal.likely))
    chosen = _best(list(next(groups)), puzzle)
    doubt = ""
    clauses = []
    runs = [] if chosen.solves else runs_of_the_asked_size(chosen.proposal, puzzle)
    if runs:
        played_runs = [_best([run], puzzle) for run in runs]
        chosen = next((run for run in played_runs if not run.is_flawless), played_runs[0])
        doubt = "That holds several runs."
        which = "those" if len(runs) > 1 else "the one"
        clauses.append(f"found several runs, and checked {which} of {counted(puzzle.discs, 'disc')}")
    elif not chosen.solves and chosen.replay.moves < _BEYOND_DOUBT:
        unlikely = (proposal for group in groups for proposal in group)
        chosen = next(_solutions(unlikely, puzzle), chosen)
    doubt = _passed_over(chosen, puzzle) or doubt
    _require_a_plain_reading(chosen, puzzle)
    return replace(_reading(chosen, puzzle, clauses), doubt=doubt)


def _require_a_plain_reading(chosen: Played, puzzle: Puzzle) -> None:
    """Refuse moves that rest on a guess, unless they move a whole tower, which no misreading does."""
    guess = chosen.proposal.account.guess
    end = chosen.replay.position
    count = len(chosen.steps)
    moves_the_tower = chosen.legal_moves == count and count > 2 and end.is_tower and end != puzzle.start
    if guess is None or chosen.is_flawless or moves_the_tower:
        return
    shown = [arrow(*step.pair) for step in chosen.steps[:_SHOWN_MOVES]]
    if count > _SHOWN_MOVES:
        shown.append("…")
    read = f"From line {chosen.proposal.lines[0]:,} on I read {counted(count, 'move')}: {', '.join(shown)}"
    raise by_rule(guess.rule, MoveListError(f"{guess.why} {read}. That is no solution, but I may have misread it."))


def _best(proposals: list[Proposal], puzzle: Puzzle) -> Played:
    """Take the reading that gets furthest. Two that are legal throughout and differ leave the text in doubt."""
    readings = []
    errors = []
    for proposal in proposals:
        try:
            readings.append(_play(proposal, puzzle))
        except MoveListError as error:
            errors.append(error)
    likeliest_was_read = readings and readings[0].proposal is proposals[0]
    if not likeliest_was_read and not any(played.solves for played in readings):
        raise errors[0]
    best = max(readings, key=lambda played: played.merit)
    for rival in readings:
        if rival is not best and rival.merit == best.merit and rival.is_legal and best.is_legal:
            _require_the_same_moves(best, rival)
    return best


def _require_the_same_moves(best: Played, rival: Played) -> None:
    for at, (step, other) in enumerate(zip(best.steps, rival.steps, strict=True)):
        if step.pair != other.pair:
            ways = f"{arrow(*step.pair)} or {arrow(*other.pair)}"
            doubt = f"Move {at + 1:,}, on line {best.proposal.lines[at]:,}, could be {ways}"
            raise MoveListError(f"{doubt}, since a number may be a disc or a peg. Name the pegs A, B and C.")


def _solutions(proposals: Iterable[Proposal], puzzle: Puzzle) -> Iterator[Played]:
    """Give the proposals that solve the puzzle, in too many moves for that to be chance."""
    for proposal in proposals:
        with suppress(MoveListError):
            played = _play(proposal, puzzle)
            if played.solves and len(played.steps) >= _BEYOND_CHANCE:
                yield played


def _passed_over(chosen: Played, puzzle: Puzzle) -> str:
    """Refuse what cannot be passed over, and give the doubt that an answer for points may not have."""
    account = chosen.proposal.account
    pegs = chosen.naming.pegs
    ends = {(puzzle.start.pegs[-1], peg) for peg in (puzzle.goal.pegs[-1], chosen.replay.position.pegs[-1])}
    for remark in account.remarks:
        named = [pegs.get(name, pegs.get(name.upper())) for name in remark.pegs or ()]
        if None not in named and tuple(named) not in ends and (not chosen.naming.matched or chosen.solves):
            raise remark.in_doubt()
    words = [aside for aside in account.breaks if aside.text]
    first = min((*account.remarks, *words), key=lambda aside: aside.line, default=None)
    return f"I can't be sure that line {first.line:,} is not a move." if first else ""


def _play(proposal: Proposal, puzzle: Puzzle) -> Played:
    """Play a proposal under each naming of its pegs, and keep the best.

    Where the names leave it open, the goal is the peg on which the largest disc ends.
    """
    if proposal.account.damage:
        raise proposal.account.damage
    written = [proposal.meanings[record] for record in dict.fromkeys(proposal.records)]
    names = list(dict.fromkeys(name for move in written for name in (move.source, move.target) if name is not None))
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
    if len(options) == 1:
        return options[0]
    return max(options, key=lambda played: _fit_of_names(played, puzzle))


def _fit_of_names(played: Played, puzzle: Puzzle) -> tuple[int, ...]:
    goal = puzzle.goal.pegs[-1]
    targets_of_the_largest = [step.target for step in played.steps if (step.disc or 0) >= puzzle.discs]
    opens_as_usual = (played.steps[0].target == goal) == (puzzle.discs % 2 == 1)
    return rank(
        legal_moves=played.replay.moves,
        ends_on_the_goal=played.replay.position.pegs[-1] == goal,
        cheapness=-played.replay.cost,
        names_the_goal=targets_of_the_largest[-1:] == [goal],
        opens_as_usual=opens_as_usual,
    )


def _steps(proposal: Proposal, naming: Naming, numbers: DiscNumbers, puzzle: Puzzle) -> list[Step]:
    """Turn the text's own names and numbers into pegs and discs. Each different record is turned once."""
    made = {}
    for record in dict.fromkeys(proposal.records):
        move = proposal.meanings[record]
        for name in (move.source, move.target):
            if name and name not in naming.pegs:
                at = proposal.records.index(record)
                raise no_such_peg(at + 1, proposal.lines[at], name, _the_pegs_are(naming, puzzle))
        source = naming.pegs[move.source] if move.source else _UNNAMED
        disc = None if move.disc is None else numbers.discs[move.disc]
        made[record] = Step(source, naming.pegs[move.target], disc)
    steps = [made[record] for record in proposal.records]
    if any(step.source == _UNNAMED for step in made.values()):
        return list(_from_their_discs(steps, proposal, puzzle))
    return steps


def _the_pegs_are(naming: Naming, puzzle: Puzzle) -> str:
    last = puzzle.pegs - 1
    if "0" in naming.pegs:
        return f"The pegs are 0 to {last}, since the list has a peg 0."
    return f"The pegs are A to {PEG_NAMES[last]}, or 1 to {puzzle.pegs}."


def _from_their_discs(steps: list[Step], proposal: Proposal, puzzle: Puzzle) -> Iterator[Step]:
    """Give each move that names one peg its source, which is wherever its disc is."""
    where = dict(enumerate(puzzle.start.pegs, 1))
    for at, step in enumerate(steps):
        disc = step.disc
        if disc is None or disc not in where:
            why = f"It names one peg, and no disc from 1 to {puzzle.discs}."
            raise MoveListError(f"I can't read move {at + 1:,}, on line {proposal.lines[at]:,}. {why}")
        source = where[disc] if step.source == _UNNAMED else step.source
        yield Step(source, step.target, disc)
        where[disc] = step.target


def _reading(played: Played, puzzle: Puzzle, last_clauses: list[str]) -> Reading:
    """Give the chosen moves, with the clauses that say how they were read."""
    proposal = played.proposal
    pegs = played.naming.pegs
    own = {peg: name for name, peg in reversed(pegs.items())}
    clauses = list(proposal.clauses)
    if any(name.upper() not in (PEG_NAMES[peg], str(peg + 1)) for name, peg in pegs.items()):
        clauses.append(naming_clause(own))
    if played.numbers.clause:
        clauses.append(played.numbers.clause)
    clauses += last_clauses
    if skipped := proposal.account.skipped_lines:
        clauses.append(f"skipped {counted(skipped, 'line')} with no move in {'it' if skipped == 1 else 'them'}")
    names = tuple(own.get(peg, PEG_NAMES[peg]) for peg in range(puzzle.pegs))
    return Reading(
        played.steps,
        proposal.lines,
        names,
        matched=played.naming.matched,
        first_disc=played.numbers.first,
        clauses=tuple(clauses),
        legal_moves=played.legal_moves,
    )
