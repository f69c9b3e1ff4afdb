"""What a file may still unpack. All the documents inside it draw on the same allowance."""

from ._errors import LimitError, over_limit, unpacks_too_far
from ._options import Limits


class Allowance:
    __slots__ = ("_limits", "_members", "bytes_left")

    def __init__(self, limits: Limits) -> None:
        self._limits, self._members, self.bytes_left = limits, 0, limits.max_unpacked_bytes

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
