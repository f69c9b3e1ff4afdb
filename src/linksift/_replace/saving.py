"""Carries a plan out: puts a draft in its file's place, or into another folder. A file is whole at every moment."""

import errno
import hashlib
import os
import stat

from .._errors import DocumentError
from .._model import name_source
from .._writing.replacing import replacing
from .plans import CAUSES, Draft

_CHANGED = "it has changed since it was read, so it was left alone; run the command again"
_TAKEN = "--into overwrites nothing; choose an empty folder"


def obstacle_to(path: str) -> str | None:
    """The cause for which a file may not be replaced, if there is one."""
    real = os.path.realpath(path)
    status = os.stat(real)
    # The mode too, since `access` allows root everything.
    if not status.st_mode & 0o222 or not os.access(real, os.W_OK) or not os.access(os.path.dirname(real), os.W_OK):
        return "read-only"
    if any(os.path.lexists(lock) for each in {path, real} for lock in _locks_of(each)):
        return "locked"
    return "hard-link" if status.st_nlink > 1 else None


def _locks_of(path: str) -> list[str]:
    """LibreOffice's, and Office's. Word puts its mark over the first letters of a name of more than six."""
    folder, name = os.path.split(path)
    stem, extension = os.path.splitext(name)
    covered = min(max(len(stem) - 6, 0), 2) if extension.lower().startswith((".do", ".odt")) else 0
    return [os.path.join(folder, lock) for lock in (f".~lock.{name}#", f"~${name}", f"~${name[covered:]}")]


def save(draft: Draft) -> None:
    """Raises `OSError` or `DocumentError`, and then the file is as it was. A symbolic link stays one."""
    real = os.path.realpath(draft.path) if os.path.islink(draft.path) else draft.path
    with replacing(real) as file:
        file.write(draft.content)
        file.flush()
        os.fsync(file.fileno())
        with open(real, "rb") as present:
            if hashlib.file_digest(present, "sha256").digest() != draft.digest:
                raise name_source(DocumentError(_CHANGED), draft.path)
        if cause := obstacle_to(draft.path):
            raise name_source(DocumentError(CAUSES[cause]), draft.path)


def save_copy(draft: Draft, target: str) -> None:
    """The copy is no more open to others than the file was."""
    if os.path.lexists(target):
        raise FileExistsError(errno.EEXIST, _TAKEN, target)
    os.makedirs(os.path.dirname(target), exist_ok=True)
    with replacing(target, overwrites=False) as file:
        os.chmod(file.name, stat.S_IMODE(os.stat(draft.path).st_mode) | stat.S_IWUSR)
        file.write(draft.content)
        file.flush()
        os.fsync(file.fileno())
