"""The files that a command is given."""

import glob
import os


def files_matching(pattern: str) -> list[str]:
    """Expand a pattern such as `subs/**/*.py`, which quotes, or a shell of Windows, have passed on as it is."""
    if os.path.lexists(pattern):  # a file's own name may hold brackets
        return [pattern]
    return sorted(glob.glob(os.path.expanduser(pattern), recursive=True))  # noqa: PTH111, PTH207
