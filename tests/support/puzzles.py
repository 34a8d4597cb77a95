"""Puzzles that several tests ask the bot about."""

import random

from solver import Position

MATRIX = "0 1 2; 2 0 1; 3 2 0"
WIDEST = "0 {0} {0}; {0} 0 x; {0} {0} 0".format("999999999999999999.999999999999999999")


def scattered(discs, seed=1):
    dice = random.Random(seed)
    return str(Position([dice.randrange(3) for _ in range(discs)]))
