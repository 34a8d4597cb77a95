"""The readers: on a million lines, and on the worst text that fits the limits."""

import gc
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from random import Random

import psutil

from solver import HanoiError
from tests.bench.figures import Figure, against_the_yardstick, side_by_side
from tests.support.fuzzing import PARSERS, hostile

PROGRAM = """
count = 0
def hanoi(n, a, b, spare):
    global count
    if n:
        hanoi(n - 1, a, spare, b)
        count += 1
        print(f"{}")
        hanoi(n - 1, spare, b, a)
hanoi(20, "A", "C", "B")
"""
LINES = {"": "Move disk {n} from {a} to {b}", ", numbered": "{count}. Move disk {n} from {a} to {b}"}


def marking(line):
    with tempfile.NamedTemporaryFile() as file:

        def run(*command, mode):
            with Path(file.name).open(mode) as stream:
                streams = {"stdout": stream} if mode == "wb" else {"stdin": stream, "stdout": subprocess.DEVNULL}
                subprocess.run(command, check=True, env={}, **streams)

        printing, marked = side_by_side(
            lambda: run(sys.executable, "-c", PROGRAM.format(line), mode="wb"),
            lambda: run(Path(sys.executable).with_name("hanoi"), "check", "20", mode="rb"),
            3,
        )
    return marked / 1000, printing / 1000


def milliseconds(parse, text):
    started = time.process_time()
    with suppress(HanoiError):
        parse(text)
    return 1000 * (time.process_time() - started)


def slowest(parse, limit, pieces, cases=1500):
    """The slowest texts are timed again, so that one pause of the machine does not count."""
    dice = Random(1)
    gc.freeze()  # as the bot does
    texts = sorted(hostile(dice, limit, pieces, cases), key=lambda text: milliseconds(parse, text))
    return max((min(milliseconds(parse, text) for _ in range(3)), text) for text in texts[-10:])


def checked(text, *words):
    """The seconds and megabytes that a `hanoi` command takes on a text, with any process that it starts."""
    with tempfile.TemporaryFile() as file:
        file.write(text.encode())
        file.seek(0)
        started, command = time.perf_counter(), [Path(sys.executable).with_name("hanoi"), *words]
        process = subprocess.Popen(command, stdin=file, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        peak = 0
        while process.poll() is None:
            with suppress(psutil.Error):
                own = psutil.Process(process.pid)
                peak = max(peak, sum(one.memory_info().rss for one in (own, *own.children(recursive=True))))
            time.sleep(0.005)
        return time.perf_counter() - started, peak / 2**20


def awkward_uploads():
    """Texts of 1 MB: illegal at once, legal throughout, and noise with or without a legal beginning."""
    dice, size = Random(1), 1 << 20
    runs = ("AB", "ABBA", "A C\n", "A B\nB A\n", "AB BA ", "1 2 2 1 ", "12\n21\n", "(1,2),(2,1),", "[1] [2] [3]\n", "a")
    yield from (piece * (size // len(piece)) for piece in runs)
    noise = "".join(dice.choices(PARSERS["moves"][2], k=size // 3)).encode()[:size].decode(errors="ignore")
    yield noise
    yield "A -> B\nB -> A\n" * 5000 + noise[: size - 200_000]


async def measure():
    seconds, megabytes = checked("AC", "check", "3")
    uploads = [checked(text, "check", "3") for text in awkward_uploads()]
    yield Figure("The slowest 1 MB text, less start-up / 3 s", max(one for one, _ in uploads) - seconds, 3, "s", 1)
    yield Figure("The most memory added by one / 150 MB", max(one for _, one in uploads) - megabytes, 150, "MB", 1)
    seconds, megabytes = checked("A C\n" * (15 << 20), "check", "3")
    yield against_the_yardstick("60 MB of illegal moves", 1000 * seconds, 100)
    yield Figure("Its memory / 1 GB", megabytes, 1024, "MB", 1)
    for name, line in LINES.items():
        yield Figure(f"Marking 20 discs{name} / printing them", *marking(line), "s", 5)
    for name, parser in PARSERS.items():
        limit = 2.5 if name == "moves" else 1.25
        yield against_the_yardstick(f"The slowest hostile text: {name}", slowest(*parser)[0], limit)
