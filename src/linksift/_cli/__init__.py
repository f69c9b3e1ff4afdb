"""The command line. Results go to standard output, and all else to standard error."""

import io
import os
import sys
from collections.abc import Sequence

from .terminal import DONE, INTERRUPTED, TROUBLE, complain


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    command = words.pop(0) if words[:1] in (["check"], ["extract"]) else "extract"
    if isinstance(sys.stdout, io.TextIOWrapper):
        # An odd file name must not end the run, and CSV brings its own line ends.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    try:
        if command == "check":
            from .check import run
        else:
            from .extract import run
        status = run(words)
        sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes once more on its way out, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return DONE
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        complain(error)
        return TROUBLE
    return status
