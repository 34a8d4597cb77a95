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
    """Describe what each part of the reader makes of a text, a line for each finding."""
    plain = prepared(text)
    pictures = positions.find(plain, puzzle)
    yield f"positions: {len(pictures)}"
    if listing := repeated.find(positions.blanked(plain, pictures), puzzle):
        page = listing.page
        alphabet = page.alphabet
        yield f"alphabet: {[alphabet.vocabulary.spelled(name) for name in alphabet.names] or 'numbers'}"
        for shape, count in page.counts.most_common(20):
            yield f"template: {count} × {alphabet.spelled(shape)}"
        for wording in page.wordings:
            yield f"wording: {alphabet.spelled(wording.template.shape)}: {wording.columns.ends}"
        for selection in selections(page):
            yield f"selection: lines {[page.lines[place] for place in selection.places[:40]]}"
    try:
        reading = read_list(text, puzzle)
    except HanoiError as error:
        rules = getattr(error, "__notes__", None) or [traceback.extract_tb(error.__traceback__)[-1].name]
        yield f"refusal: {error}"
        yield f"refused by: {rules[0]}"
    else:
        yield f"note: {reading.note}"
        yield f"moves: {', '.join(arrow(*step.pair) for step in reading.steps[:40])}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("discs", nargs="?", type=int, default=3)
    args = parser.parse_args()
    print(*stages(decode(args.file.read_bytes()), read_puzzle(args.discs)), sep="\n")
