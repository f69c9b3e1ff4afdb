"""Replaces a file whole or not at all."""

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
def replacing(path: str, *, rescues: bool = False) -> Iterator[BinaryIO]:
    """Gives a draft, which takes the file's place, mode and, where allowed, owner if the block ends without an error.

    A spreadsheet locks the file that it shows. With `rescues`, the draft is then kept beside it under another name.
    """
    draft, note = os.path.join(os.path.dirname(path), f"{DRAFT_PREFIX}{os.urandom(6).hex()}"), ""
    try:
        with open(draft, "xb") as file:
            if os.path.exists(path):
                status = os.stat(path)
                if sys.platform != "win32":
                    with suppress(OSError):
                        os.chown(draft, status.st_uid, status.st_gid)
                os.chmod(draft, stat.S_IMODE(status.st_mode))
            yield file
        try:
            os.replace(draft, path)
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
