"""Absolute, normalised paths, and the text of the files there."""

import io
import os
import unicodedata
from functools import lru_cache

from .._input.decoding import decode
from .._input.document import Document
from .._options import Options


def composed(name: str) -> str:
    return name if name.isascii() else unicodedata.normalize("NFC", name)


@lru_cache(maxsize=2**16)
def folder_of(path: str) -> str:
    return os.path.dirname(path)


@lru_cache(maxsize=2**16)
def joined(folder: str, path: str) -> str:
    return os.path.normpath(os.path.join(folder, path.lstrip("/")))


def relative(path: str, folder: str) -> str:
    """With `/` between its parts."""
    prefix = os.path.join(folder, "")
    inner = path.removeprefix(prefix) if path.startswith(prefix) else os.path.relpath(path, folder)
    return composed(inner.replace(os.sep, "/"))


def is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder if folder.endswith(os.sep) or not folder else folder + os.sep)


def read_text(path: str, size: int = -1) -> str:
    with open(path, "rb") as file:
        return text_of(file.read(size))


def text_of(data: bytes) -> str:
    return decode(Document.of(io.BytesIO(data), Options({}))).text
