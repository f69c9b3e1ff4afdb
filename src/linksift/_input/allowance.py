"""What a file may still unpack. All the documents inside it draw on the same allowance."""

from collections.abc import Iterator
from contextlib import contextmanager

from .._errors import LimitError, over_limit, unpacks_too_far
from .._options import Limits

_MAX_REFUNDS = 3  # each lets a file cause one more allowance's worth of work


class Allowance:
    __slots__ = ("_limits", "_members", "_refunds", "bytes_left")

    def __init__(self, limits: Limits) -> None:
        self._limits, self._members, self.bytes_left = limits, 0, limits.max_unpacked_bytes
        self._refunds = 0

    @contextmanager
    def refunding(self) -> Iterator[None]:
        """If the member or page read within uses up the allowance and fails, gives it back for the next ones."""
        before = self.bytes_left
        try:
            yield
        except LimitError:
            if before and not self.bytes_left and self._refunds < _MAX_REFUNDS:
                self.bytes_left, self._refunds = before, self._refunds + 1
            raise

    def take(self, size: int) -> None:
        """Before unpacking. A size that is refused costs nothing, so that smaller members can still be read."""
        if size > self.bytes_left:
            raise unpacks_too_far(self._limits.max_unpacked_bytes)
        self.bytes_left -= size

    def spend(self, size: int) -> None:
        """After unpacking. The work has been done, so it counts even if it was too much."""
        if size > self.bytes_left:
            raise self.exhausted()
        self.bytes_left -= size

    def exhausted(self) -> LimitError:
        self.bytes_left = 0
        return unpacks_too_far(self._limits.max_unpacked_bytes)

    def count_member(self) -> None:
        self._members += 1
        self.expect_members(self._members)

    def expect_members(self, count: int) -> None:
        if count > self._limits.max_members:
            raise over_limit("it holds too many members", "max_members", self._limits.max_members)
