"""How much of the machine a process may use."""

import math
import os
import sys
from contextlib import suppress
from pathlib import Path

MEMORY_LIMIT = 400 << 20  # bytes of data

_QUOTA_FILES = (("cpu.max",), ("cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"))  # for cgroups 2, and for cgroups 1


def usable_cores(cgroup: Path = Path("/sys/fs/cgroup")) -> int:
    """Count the cores that this process may use. `os.cpu_count` counts the machine's, even in a container."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    for files in _QUOTA_FILES:
        with suppress(OSError, ValueError):  # there is no such file, or the quota is "max"
            quota, period = (int(word) for file in files for word in (cgroup / file).read_text().split())
            if quota > 0:
                return min(cores, math.ceil(quota / period))
    return cores


def is_memory_limited() -> bool:
    """Say whether `limit_memory` has capped this process, or something else has capped it as low."""
    if sys.platform != "linux":
        return False
    import resource

    return 0 <= resource.getrlimit(resource.RLIMIT_DATA)[0] <= MEMORY_LIMIT


def limit_memory() -> None:
    """Cap this process, on Linux, which is the one system that enforces it. A lower cap stays."""
    if sys.platform == "linux":
        import resource

        limits = [MEMORY_LIMIT, *resource.getrlimit(resource.RLIMIT_DATA)]
        lowest = min(limit for limit in limits if limit != resource.RLIM_INFINITY)
        resource.setrlimit(resource.RLIMIT_DATA, (lowest, lowest))
