"""How many worker processes to use, and what each may spend on one document."""

import os
import sys
from contextlib import suppress
from typing import NamedTuple

_MAX_AUTOMATIC_JOBS = 8
_MEMORY_OF_OCR, _USUAL_MEMORY = 2**30, 8 * 2**30  # bytes


class Workforce(NamedTuple):
    jobs: int = 1
    timeout: float | None = None
    max_memory: int | None = None


def automatic_jobs(*, for_ocr: bool = False) -> int:
    """One for each core that this process may use. For OCR, no more than fill half of the memory."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, max(_memory() // 2 // _MEMORY_OF_OCR, 1) if for_ocr else cores, _MAX_AUTOMATIC_JOBS)


def _memory() -> int:
    """In bytes: the machine's, or its container's if that is less."""
    sizes = []
    with suppress(OSError, ValueError), open("/sys/fs/cgroup/memory.max") as limit:
        sizes.append(int(limit.read()))
    if sys.platform != "win32":
        sizes.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
    return min(sizes, default=_USUAL_MEMORY)
