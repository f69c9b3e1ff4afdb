"""What is safe to show on a terminal, and the lines that go to standard error."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from .._patterns import lazily_compiled
from .._secrets import mask

DONE, FINDINGS, TROUBLE, INTERRUPTED = 0, 1, 2, 130

# Controls can move the cursor or retitle the window; direction marks can make a URL read backwards.
UNSAFE = lazily_compiled(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    return text if text.isprintable() else UNSAFE.sub(lambda unsafe: ascii(unsafe[0])[1:-1], text)


def say(message: str) -> None:
    with until_reader_leaves(sys.stderr):  # the results may well have a reader still
        print(f"linksift: {printable(mask(message))}", file=sys.stderr)


@contextmanager
def until_reader_leaves(stream: IO[str]) -> Iterator[None]:
    """Ends the block quietly when a pipe is closed, as by `| head`. Windows calls that an invalid argument."""
    try:
        yield
    except OSError as error:
        is_as_on_windows = os.name == "nt" and error.errno == errno.EINVAL and error.filename is None
        if not isinstance(error, BrokenPipeError) and not is_as_on_windows:
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())  # or Python's last flush would complain


def complain(error: Exception) -> None:
    if isinstance(error, OSError) and error.strerror:
        say(f"{error.filename}: {error.strerror}" if error.filename else error.strerror)
    else:
        say(str(error))


def wants_colour(stream: IO[str]) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
