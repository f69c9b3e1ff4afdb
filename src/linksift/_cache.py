"""What the command remembers between runs, in the user's cache folder. Losing it costs only time.

Keys are digests, and values carry one, so a damaged entry is merely absent. Any failure switches the cache off.
"""

import hashlib
import os
import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress

_BUSY_PATIENCE = 1  # seconds


def key_of(*parts: str | bytes) -> bytes:
    digest = hashlib.sha256()
    for part in parts:
        data = part.encode(errors="backslashreplace") if isinstance(part, str) else part
        digest.update(b"%d:" % len(data))
        digest.update(data)
    return digest.digest()


class Cache:
    """Entries are dropped `lifetime` seconds after they were put."""

    def __init__(self, name: str, lifetime: float) -> None:
        self._path, self._lifetime = os.path.join(_folder(), f"{name}.sqlite"), lifetime

    def get(self, keys: list[bytes]) -> dict[bytes, bytes]:
        found: dict[bytes, bytes] = {}
        now = time.time()
        query = "SELECT value, digest FROM entries WHERE key = ? AND time BETWEEN ? AND ?"
        with self._tolerantly(), closing(self._connect()) as database:
            database.execute("BEGIN")  # so that the file is locked once, and not for each key
            for key in keys:
                for value, digest in database.execute(query, [key, now - self._lifetime, now]):
                    if isinstance(value, bytes) and key_of(key, value) == digest:
                        found[key] = value
        return found

    def put(self, entries: Iterable[tuple[bytes, bytes]]) -> None:
        now = time.time()
        if rows := [(key, now, key_of(key, value), value) for key, value in entries]:
            with self._tolerantly(), closing(self._connect()) as database:
                database.execute("DELETE FROM entries WHERE time < ?", [now - self._lifetime])
                database.executemany("REPLACE INTO entries VALUES (?, ?, ?, ?)", rows)
                database.commit()

    def _connect(self) -> sqlite3.Connection:
        folder = os.path.dirname(self._path)
        os.makedirs(folder, mode=0o700, exist_ok=True)
        if hasattr(os, "getuid") and os.stat(folder).st_uid != os.getuid():
            raise PermissionError("whoever owns the folder could plant answers in it")
        os.chmod(folder, 0o700)
        os.close(os.open(self._path, os.O_CREAT | os.O_RDWR, 0o600))
        database = sqlite3.connect(self._path, timeout=_BUSY_PATIENCE)
        try:
            database.execute("PRAGMA synchronous = OFF")
            database.execute("CREATE TABLE IF NOT EXISTS entries (key PRIMARY KEY, time, digest, value)")
        except sqlite3.Error:
            database.close()
            raise
        return database

    @contextmanager
    def _tolerantly(self) -> Iterator[None]:
        try:
            yield
        except (OSError, ValueError, sqlite3.Error) as error:
            is_busy = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
            if not is_busy and not isinstance(error, OSError):  # it is damaged, so the next run starts afresh
                with suppress(OSError):
                    os.remove(self._path)


def _folder() -> str:
    chosen = os.environ.get("XDG_CACHE_HOME", "")
    if os.path.isabs(chosen):  # on Windows too, where platformdirs ignores it
        return os.path.join(chosen, "linksift")
    from platformdirs import user_cache_dir

    return user_cache_dir("linksift", appauthor=False, opinion=False)
