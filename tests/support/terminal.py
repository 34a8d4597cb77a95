"""Running the `hanoi` command as a real process."""

import subprocess
import sys
from pathlib import Path

HANOI = str(Path(sys.executable).with_name("hanoi"))


def hanoi(*args, stdin=b""):
    done = subprocess.run([HANOI, *args], input=stdin, capture_output=True, timeout=60, check=False)
    return done.returncode, done.stdout.decode().splitlines(), done.stderr.decode()
