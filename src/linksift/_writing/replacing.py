"""Replaces a file whole or not at all."""

import errno
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

DRAFT_PREFIX = ".linksift-"  # hidden, so that a walk of the folder does not meet it


def replace_file(path: str, data: bytes) -> None:
    with replacing(path) as draft:
        draft.write(data)


@contextmanager
def replacing(path: str, *, rescues: bool = False, overwrites: bool = True) -> Iterator[BinaryIO]:
    """Gives a draft, which takes the file's place, mode and, where allowed, owner if the block ends without an error.

    A spreadsheet locks the file that it shows. With `rescues`, the draft is then kept beside it under another name.
    Without `overwrites`, a file that is there raises `FileExistsError`.
    """
    draft, note = os.path.join(os.path.dirname(path), f"{DRAFT_PREFIX}{os.urandom(6).hex()}"), ""
    try:
        with open(draft, "xb") as file:
            if os.path.exists(path):
                _copy_permissions(path, draft)
            yield file
        try:
            (os.replace if overwrites else _add_name)(draft, path)
        except OSError:
            if rescues:
                stem, extension = os.path.splitext(path)
                os.rename(draft, kept := f"{stem}-{os.urandom(3).hex()}{extension}")
                note = f"; the output is in {kept}"
            raise
    except OSError as error:
        if error.errno and error.filename in (None, draft):  # the user knows nothing of the draft
            raise OSError(error.errno, f"{error.strerror}{note}", path) from None
        raise
    finally:
        with suppress(OSError):
            os.remove(draft)


def _copy_permissions(path: str, draft: str) -> None:
    status = os.stat(path)
    if sys.platform != "win32":
        for owner in (-1, status.st_uid):  # who may not give a file away may still keep its group
            with suppress(OSError):
                os.chown(draft, owner, status.st_gid)
    if sys.platform == "linux":  # access control lists are among these
        with suppress(OSError):
            for name in os.listxattr(path):
                with suppress(OSError):
                    os.setxattr(draft, name, os.getxattr(path, name))
    os.chmod(draft, stat.S_IMODE(status.st_mode))


def _add_name(draft: str, path: str) -> None:
    """A link fails if the name is taken, with no moment between looking and writing. Some drives have no links."""
    try:
        os.link(draft, path)
    except OSError:
        if os.path.lexists(path):
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), path) from None
        os.rename(draft, path)
