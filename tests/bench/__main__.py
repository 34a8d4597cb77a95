import argparse
import asyncio
import sys

from tests.bench import crowds, history, judging, lab, load, meeting, reading, reviewing, solving
from tests.support.sandbox import build_for_every_process

PARTS = {
    "solver": solving.measure,
    "reading": reading.measure,
    "review": reviewing.measure,
    "judge": judging.measure,
    "load": load.measure,
    "standings": history.standings,
    "report": history.reports,
    "flood": crowds.flood,
    "lab": lab.measure,
    "meeting": meeting.measure,
    "files": crowds.files,
    "schedules": crowds.schedules,
}


async def run(names):
    build_for_every_process()
    print(f"{'Work / baseline':58}{'work':>10}{'baseline':>10}{'ratio':>12}{'limit':>7}")
    missed = False
    for name in names:
        async for figure in PARTS[name]():
            print(figure, flush=True)
            missed |= figure.missed
    return int(missed)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="make bench ONLY=…")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)} (default: all)")
    sys.exit(asyncio.run(run(parser.parse_args().parts or PARTS)))
