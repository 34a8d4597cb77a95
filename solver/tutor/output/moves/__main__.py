"""`python -m solver.tutor.output.moves FILE [DISCS]`: each stage of reading a text, and the rule that refused it."""

import argparse
import traceback
from collections.abc import Iterator
from pathlib import Path

from solver.errors import HanoiError
from solver.model.position import arrow
from solver.model.puzzle import Puzzle
from solver.notation.encoding import decode
from solver.notation.puzzles import read_puzzle
from solver.tutor.output.moves import positions, read_list, repeated
from solver.tutor.output.moves.selecting import selections
from solver.tutor.output.moves.symbols import prepared


def stages(text: str, puzzle: Puzzle) -> Iterator[str]:
    pictures = positions.find(plain := prepared(text), puzzle)
    yield f"positions: {len(pictures)}"
    if listing := repeated.find(positions.blanked(plain, pictures), puzzle):
        page, spelled = listing.page, listing.page.alphabet.spelled
        yield f"alphabet: {[page.alphabet.vocabulary.spelled(name) for name in page.alphabet.names] or 'numbers'}"
        yield from (f"template: {count} × {spelled(shape)}" for shape, count in page.counts.most_common(20))
        yield from (f"wording: {spelled(one.template.shape)}: {one.columns.ends}" for one in page.wordings)
        yield from (f"selection: lines {[page.lines[at] for at in one.places[:40]]}" for one in selections(page))
    try:
        reading = read_list(text, puzzle)
        yield from (f"note: {reading.note}", f"moves: {', '.join(arrow(*step[:2]) for step in reading.steps[:40])}")
    except HanoiError as error:
        rules = getattr(error, "__notes__", None) or [traceback.extract_tb(error.__traceback__)[-1].name]
        yield from (f"refusal: {error}", f"refused by: {rules[0]}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("discs", nargs="?", type=int, default=3)
    args = parser.parse_args()
    print(*stages(decode(args.file.read_bytes()), read_puzzle(args.discs)), sep="\n")
