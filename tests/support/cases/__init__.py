"""Texts and programs with their right results, in JSON files."""

import json
from pathlib import Path


def cases(name):
    return json.loads((Path(__file__).parent / f"{name}.json").read_text(encoding="utf-8"))["cases"]
