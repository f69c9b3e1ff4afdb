"""How many worker processes to use, and what each may spend on one document."""

from typing import Any, NamedTuple


class Workforce(NamedTuple):
    jobs: int = 1
    timeout: float | None = None
    max_memory: int | None = None


def seconds(name: str, value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise TypeError(f"{name} must be a number of seconds, not {type(value).__name__}")
    if not 0 < value < 1e6:
        raise ValueError(f"{name} must be above 0 and below a million seconds, not {value}")
    return float(value)
