"""`linksift replace`: files and moves in, and out comes each place that is replaced or left."""

import os
import sys
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from typing import IO, Any

from .. import _defaults
from .._batch.tasks import Outcome, Skipped
from .._batch.workforce import Workforce, automatic_jobs
from .._input.walking import LeftOut, Walker, identity_of
from .._records import Record, location_of
from .._replace.maps import read_map
from .._replace.moves import Move, Moves, value_of
from .._replace.plans import LEFT, REPLACED, Plan
from .._replace.running import Replacement
from .arguments import Parser
from .extract import count_left_out, refuse_unknown_output
from .extract_flags import PASSWORD_VARIABLE
from .formats import Selection, format_by_extension, write
from .output import Output
from .progress import with_progress
from .terminal import DONE, FINDINGS, TROUBLE, complain, counted, printable, say, until_reader_leaves


def run(given: dict[str, Any], parser: Parser) -> int:
    paths, output = given.get("paths", []), Output(given.get("output"))
    format = given.get("output_format") or format_by_extension(output.path)
    try:
        _refuse_contradictions(given, paths, output)
        walker = Walker(given.get("exclude", ()), no_ignore="no_ignore" in given, hidden="hidden" in given)
        options = {"password": os.environ.get(PASSWORD_VARIABLE)} | given
        job = Replacement(paths, walker, _moves(given), options, write="write" in given, into=given.get("into"))
    except (ImportError, TypeError, ValueError) as error:
        parser.error(str(error))
    output.refuse_to_destroy(lambda: any(output.is_same_file(entry.path) for entry in job.batch.entries()))
    if output.path and output.may_refuse:  # which would show only when the files have changed
        parser.error(f"{output.path} is not known to be linksift's own; choose another file for -o")
    jobs = given.get("jobs", automatic_jobs(for_ocr="ocr" in given))
    workforce = Workforce(jobs, given.get("timeout", _defaults.TIMEOUT), given.get("max_memory", _defaults.MAX_MEMORY))
    spared = output.files() + ([identity_of(given["map"], os.stat(given["map"]))] if "map" in given else [])
    tally, is_written = _Tally("quiet" in given), "write" in given or "into" in given
    selection = Selection(redact=given.get("redact", format == "html"), command=parser.command_line())
    with output.opened() as stream, ExitStack() as bar, closing(job.outcomes(workforce, spared)) as outcomes:
        shows_progress = "quiet" not in given and sys.stderr.isatty()
        plans = tally.watch(with_progress(outcomes, job.batch, bar) if shows_progress else outcomes)
        with until_reader_leaves(sys.stdout):
            if format == "text":
                _write_lines(selection.records(plans), stream)
            elif format == "html":
                from .formats.html.replace import write_replacements

                write_replacements(plans, stream, selection, is_written=is_written, into=given.get("into"))
            else:
                write(format, plans, stream, selection)
            stream.flush()
        deque(plans, 0)  # `| head` must not leave the job half done
    tally.close(given.get("into"), is_written=is_written)
    return TROUBLE if tally.failures else FINDINGS if tally.left else DONE


def _refuse_contradictions(given: dict[str, Any], paths: list[str], output: Output) -> None:
    if not paths or "-" in paths or any(path.startswith(("http://", "https://")) for path in paths):
        raise ValueError("name the files or folders whose links are to move")
    if ("map" in given) == ("old" in given) or len(given.get("old", ())) != len(given.get("new", ())):
        raise ValueError("give either --from and --to, as often the one as the other, or --map")
    if "write" in given and "into" in given:
        raise ValueError("give --write to change the files, or --into for copies, not both")
    if given.get("into") == "":
        raise ValueError("--into needs the name of a folder")
    refuse_unknown_output(given, output)
    if all(map(output.is_same_file, paths)) or ("map" in given and output.is_same_file(given["map"])):
        raise ValueError(f"{output.path or 'a file'} is both an input and the output; choose another file for -o")


def _moves(given: dict[str, Any]) -> Moves:
    if "map" in given:
        return read_map(given["map"])
    pairs = zip(given["old"], given["new"], strict=True)
    return Moves(Move(value_of(old), value_of(new), f"--from {old}") for old, new in pairs)


def _write_lines(records: Iterable[Record], stream: IO[str]) -> None:
    for record in records:
        if record["status"] == REPLACED:
            stream.write(printable(f"{location_of(record)}: {record['url']} -> {record['new_url']}") + "\n")
        elif record["status"] == LEFT:
            stream.write(printable(f"{location_of(record)}: {record['url']} (left: {record['message']})") + "\n")


class _Tally:
    """Reports errors and warnings as they pass, and counts the rest for the closing line."""

    def __init__(self, quiet: bool) -> None:
        self._quiet = quiet
        self.failures = self.left = self._replaced = self._files = self._passed_over = 0
        self._left_out: Counter[tuple[LeftOut, bool]] = Counter()

    def watch(self, outcomes: Iterable[Outcome]) -> Iterator[Plan]:
        for outcome in outcomes:
            if isinstance(outcome, Plan):
                self._note(outcome)
                yield outcome
            elif isinstance(outcome, Skipped) and outcome.entry and outcome.entry.left_out:
                self._left_out[outcome.entry.left_out, outcome.entry.is_folder] += 1
            else:
                self._passed_over += 1

    def _note(self, plan: Plan) -> None:
        replaced = sum(not place.cause for place in plan.places)
        self._replaced += replaced
        self._files += bool(replaced)
        self.left += len(plan.places) - replaced
        if plan.error:
            self.failures += 1
            complain(plan.error)
        for notice in () if self._quiet else plan.warnings:
            say(f"warning: {notice}")

    def close(self, into: str | None, *, is_written: bool) -> None:
        done = f"{counted(self._replaced, 'link')} in {counted(self._files, 'file')}"
        if not self._replaced:
            parts = ["no link replaced" if is_written else "no link to replace"]
        elif is_written:
            parts = [f"{done} replaced" + (f", in copies under {into}" if into else "")]
        else:
            parts = [f"{done} would be replaced (--write does it)"]
        parts.append(f"{counted(self.left, 'place')} left" if self.left else "nothing left")
        if self.failures:
            parts.append(f"{counted(self.failures, 'file')} could not be read or written")
        if self._passed_over:
            parts.append(f"{counted(self._passed_over, 'non-document')} passed over")
        if not self._quiet:
            say("; ".join([*parts, *count_left_out(self._left_out)]))
