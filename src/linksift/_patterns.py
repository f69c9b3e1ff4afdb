"""Patterns that are compiled on first use. Compiling them all would be a fifth of the command's start-up."""

import re
from typing import Any, AnyStr, cast


class _LazyPattern:
    def __init__(self, pattern: str | bytes, flags: int) -> None:
        self._pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> Any:
        """Each method is kept, so that only its first use comes here."""
        value = getattr(re.compile(self._pattern, self._flags), name)
        setattr(self, name, value)
        return value


def lazily_compiled(pattern: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """It has all the methods of a pattern, but the functions of `re` do not take it."""
    return cast("re.Pattern[AnyStr]", _LazyPattern(pattern, flags))
