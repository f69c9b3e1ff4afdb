"""How many worker processes to use, and what each may spend on one document."""

from typing import NamedTuple


class Workforce(NamedTuple):
    jobs: int = 1
    timeout: float | None = None
    max_memory: int | None = None
