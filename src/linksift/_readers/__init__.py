"""One reader per format. A reader knows its format and nothing of policy.

A reader of a textual format has `read(text, options, encoding, outline)`; one of a binary format
has `read(file, options)`. Each is imported when its format is first met, and its library with it.
"""

from functools import cache
from importlib import import_module
from typing import IO, Protocol

from .._model import Format, Outline, Reading
from .._options import Options

BINARY_FORMATS = frozenset({"pdf", "docx"})


class _TextReader(Protocol):
    def read(self, text: str, options: Options, encoding: str | None, outline: Outline | None) -> Reading: ...


class _BinaryReader(Protocol):
    def read(self, file: IO[bytes], options: Options) -> Reading: ...


@cache
def text_reader(format: Format) -> _TextReader:
    return import_module(f"{__name__}.{format}")


@cache
def binary_reader(format: Format) -> _BinaryReader:
    return import_module(f"{__name__}.{format}")
