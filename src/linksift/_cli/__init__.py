"""The command line. Results go to standard output, and all else to standard error."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from .terminal import DONE, INTERRUPTED, TROUBLE, complain


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    command = words.pop(0) if words[:1] in (["check"], ["extract"]) else "extract"
    if isinstance(sys.stdout, io.TextIOWrapper):
        # An odd file name must not end the run, and CSV brings its own line ends.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    try:
        parser = import_module(f"{__name__}.{command}_flags").parser()
        given = parser.given(words)
        # Only now, so that --help and --version need not wait for the library to load.
        status: int = import_module(f"{__name__}.{command}").run(given, parser)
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
