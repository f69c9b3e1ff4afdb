"""How many worker processes to use, and what each may spend on one document."""

import os
from typing import NamedTuple

_MAX_AUTOMATIC_JOBS = 8


class Workforce(NamedTuple):
    jobs: int = 1
    timeout: float | None = None
    max_memory: int | None = None


def automatic_jobs() -> int:
    """One for each core that this process may use."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, _MAX_AUTOMATIC_JOBS)
