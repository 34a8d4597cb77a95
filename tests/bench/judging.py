"""What the sandbox adds to marking a class."""

import subprocess
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.bench.figures import Figure, side_by_side
from tests.support.classes import RIGHT, WRONG, hand_in
from tests.support.terminal import HANOI


def mark(folder, *flags):
    command = [HANOI, "judge", "cost", "--each", "subs/*", *flags]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert "20 of 30 files passed." in done.stdout, done.stdout + done.stderr


async def measure():
    sources = {}
    for ending in RIGHT:
        sources |= {f"subs/right{number}.{ending}": RIGHT[ending] for number in range(4)}
        sources |= {f"subs/wrong{number}.{ending}": WRONG[ending] for number in range(2)}
    with TemporaryDirectory() as folder:
        hand_in(Path(folder), sources)
        inside, outside = side_by_side(partial(mark, folder), partial(mark, folder, "--no-sandbox"), 3)
    yield Figure("30 mixed submissions in the sandbox / without it", inside / 1000, outside / 1000, "s", 1.5)
