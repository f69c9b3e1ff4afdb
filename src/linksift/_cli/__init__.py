"""The command line. Results go to standard output, and all else to standard error."""

import gc
import io
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from importlib import import_module

from .. import __version__
from .terminal import DONE, INTERRUPTED, TROUBLE, complain, until_reader_leaves

_KILLED_BY = 128  # plus a signal's number, as a shell reports it


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    command = words.pop(0) if words[:1] in (["check"], ["extract"], ["replace"]) else "extract"
    _prepare_streams()
    status = DONE
    try:
        with until_reader_leaves(sys.stdout), _cleaning_up_when_stopped():
            if words == ["--version"]:  # the parser would load every option first
                print(f"linksift {__version__}")
            else:
                parser = import_module(f"{__name__}.{command}_flags").parser()
                given = parser.given(words)  # first, so that --help need not wait for the readers to load
                status = import_module(f"{__name__}.{command}").run(given, parser)
            sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        complain(error)
        return TROUBLE
    if arguments is None:
        gc.freeze()  # the process is about to end, and need not take its objects apart one by one
    return status


def _prepare_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # the caller closed it
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        # An odd file name must not end the run, and CSV brings its own line ends.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")


@contextmanager
def _cleaning_up_when_stopped() -> Iterator[None]:
    """SIGTERM and SIGHUP would end the process at once, and leave the draft of its output behind."""
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    with ExitStack() as restoring:
        with suppress(ValueError):  # only the main thread may
            for number in numbers:
                if signal.getsignal(number) == signal.SIG_DFL:  # nohup ignores SIGHUP, and must go on doing so
                    signal.signal(number, lambda number, frame: sys.exit(_KILLED_BY + number))
                    restoring.callback(signal.signal, number, signal.SIG_DFL)
        yield
