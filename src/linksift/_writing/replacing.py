"""Replaces a file whole or not at all."""

import os
import stat
import sys
from contextlib import suppress

DRAFT_PREFIX = ".linksift-"


def draft_beside(path: str) -> str:
    """Hidden, so that a walk of the folder does not meet it."""
    return os.path.join(os.path.dirname(path), f"{DRAFT_PREFIX}{os.urandom(6).hex()}")


def replace_file(path: str, data: bytes) -> None:
    """The file keeps its mode and, where that is allowed, its owner."""
    draft = draft_beside(path)
    try:
        with open(draft, "xb") as file:
            if os.path.exists(path):
                status = os.stat(path)
                if sys.platform != "win32":
                    with suppress(OSError):
                        os.chown(draft, status.st_uid, status.st_gid)
                os.chmod(draft, stat.S_IMODE(status.st_mode))
            file.write(data)
        os.replace(draft, path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, path) from None
    finally:
        with suppress(OSError):
            os.remove(draft)
