"""The parts of the judge. `trial` marks a run and starts nothing, so the reviewer shares it."""
