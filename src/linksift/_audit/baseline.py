"""Known findings that do not count, so that an old project can adopt `check` and still hear of each new one.

An entry names a file, a rule and its subject, but no line, and says how often that occurs.
"""

import hashlib
import json
import os
import re
from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

from .._git.asking import top_of
from .._git.history import History
from .._model import Location, Notice
from .._writing.replacing import replace_file
from .paths import joined, read_text, relative
from .rules.rule import Problem

_KEY, _VERSION = "linksift-baseline", 1  # every later release reads this version
_DIGEST_LENGTH = 12
_LOCK_PATIENCE = 60  # seconds
# Release 1.1 stored the message where there was no URL.
_MESSAGE_AS_SUBJECT = re.compile(
    r"""(?sx) (?: a\ bracket\ in\ the\ label\  | nothing\ refers\ to\  )? ` (?P<label> \[ .* \] ) ` [\w ]*
      | nothing\ refers\ to\ this\ file | is\ not\ read\ \( .* \)"""
)

Covers = Callable[[str, str], bool]  # whether a run would have found a problem of this file with this rule


class _Known(NamedTuple):
    source: str  # from the baseline's folder
    rule: str
    subject: str


class Baseline:
    def __init__(self, path: str, *, may_be_absent: bool = False) -> None:
        """Raises a `ValueError` that names the file."""
        self._path, self._folder = path, os.path.dirname(os.path.abspath(path))
        self._counts = _loaded(path, may_be_absent)

    def known_among(self, problems: list[Problem], covers: Covers) -> tuple[list[Problem], list[Notice]]:
        """The problems that have an entry, and a warning if some entries have no problem."""
        left, known = Counter[_Known](), []
        for key, count in self._after_moves(problems).items():
            left[_however_masked(key)] += count
        for problem in problems:
            if left[key := _however_masked(self._key_of(problem))] > 0:
                left[key] -= 1
                known.append(problem)
        stale = sum(count for key, count in left.items() if self._is_covered(key, covers))
        these = "1 entry is" if stale == 1 else f"{stale:,} entries are"
        message = f"{these} stale, since the problem is gone; --prune-baseline takes such entries out"
        return known, [Notice("stale-baseline", message, Location(self._path))] if stale else []

    def update(self, problems: list[Problem], covers: Covers, *, only_prunes: bool = False) -> None:
        """Entries of files and rules that this run did not cover stay, also if another run has just added them."""
        from filelock import SoftFileLock  # it leaves no file behind, and takes over from a run that was killed

        folder, name = os.path.split(os.path.realpath(self._path))
        with SoftFileLock(os.path.join(folder, f".{name}.lock"), timeout=_LOCK_PATIENCE):
            self._counts = _loaded(self._path, may_be_absent=True)
            present = Counter(map(self._key_of, self.known_among(problems, covers)[0] if only_prunes else problems))
            known = self._after_moves(problems).items()
            self._counts = present | Counter({key: count for key, count in known if not self._is_covered(key, covers)})
            entries = ({**key._asdict(), "count": count} for key, count in sorted(self._counts.items()))
            lines = ",".join(f"\n    {json.dumps(entry, ensure_ascii=False)}" for entry in entries)
            text = f'{{\n  "{_KEY}": {_VERSION},\n  "findings": [{lines}\n  ]\n}}\n'
            replace_file(os.path.realpath(self._path), text.encode(errors="backslashreplace"))

    def _after_moves(self, problems: list[Problem]) -> Counter[_Known]:
        """An entry follows its file. A shallow clone does not know the move, so the name and the problem do too."""
        gone = {key.source for key in self._counts if not os.path.exists(joined(self._folder, key.source))}
        top = top_of(self._folder) if gone else None
        moves = History(top).moves if top else {}
        present = {_by_file_name(key): key.source for key in map(self._key_of, problems) if key not in self._counts}
        counts = Counter[_Known]()
        for key, count in self._counts.items():
            if key.source in gone:
                move = moves.get(joined(self._folder, key.source))
                source = relative(move.new, self._folder) if move else present.get(_by_file_name(key), key.source)
                key = key._replace(source=source)
            counts[key] += count
        return counts

    def _is_covered(self, key: _Known, covers: Covers) -> bool:
        return covers(joined(self._folder, key.source), key.rule)

    def _key_of(self, problem: Problem) -> _Known:
        subject, source = problem.subject, os.path.abspath(problem.location.source or "")
        if problem.url and problem.url != subject:  # masked, a new secret would look like the known one
            subject += f" {_digest_of(problem.url)}"
        return _Known(relative(source, self._folder), problem.rule.name, subject)


def _by_file_name(key: _Known) -> _Known:
    return _however_masked(key)._replace(source=key.source.rpartition("/")[2])


def _however_masked(key: _Known) -> _Known:
    """With the digest of its subject, so that an entry still matches when a later release masks more of its link."""
    masked = re.fullmatch(rf"(?s).*\*\*\*.* ([0-9a-f]{{{_DIGEST_LENGTH}}})", key.subject)
    return key._replace(subject=masked[1] if masked else _digest_of(key.subject))


def _digest_of(url: str) -> str:
    return hashlib.sha256(url.encode(errors="replace")).hexdigest()[:_DIGEST_LENGTH]


def _loaded(path: str, may_be_absent: bool) -> Counter[_Known]:
    if may_be_absent and not (os.path.exists(path) and os.path.getsize(path)):
        return Counter()
    if not os.path.isfile(path):
        raise ValueError(f"{path}: there is no such baseline; --update-baseline writes it")
    try:
        return _counts_in(json.loads(read_text(path)))
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{path}: it cannot be read as a baseline: {error}") from None


def _counts_in(stored: Any) -> Counter[_Known]:
    if not isinstance(stored, dict) or _KEY not in stored or not isinstance(stored.get("findings"), list):
        raise ValueError(f'it lacks "{_KEY}" or "findings"')
    if stored[_KEY] != _VERSION:
        raise ValueError(f"its version is {stored[_KEY]!r} and not {_VERSION}; a later linksift may read it")
    counts: Counter[_Known] = Counter()
    for number, entry in enumerate(stored["findings"], 1):
        values = [entry.get(name) for name in (*_Known._fields, "count")] if isinstance(entry, dict) else []
        if [type(value) for value in values] != [str, str, str, int]:
            raise ValueError(
                f"entry {number} needs a source, a rule and a subject as text, and a whole number as count"
            )
        source, rule, subject, count = entry["source"], entry["rule"], entry["subject"], entry["count"]
        if message := _MESSAGE_AS_SUBJECT.fullmatch(subject):
            subject = message["label"] or ""
        counts[_Known(source, rule, subject)] += count
    return counts
