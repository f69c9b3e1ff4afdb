"""The exception tree. A message names the source, the cause and what to do.

LinksiftError
├── UnsupportedFormatError
├── DocumentError
├── EncryptedError
└── LimitError
"""

import errno

_XML_ERR_NO_MEMORY = 2
_ROOM_FOR_A_LIBRARY, _ROOM_FOR_ANYTHING = 2**26, 2**20  # bytes


class LinksiftError(Exception):
    """A document could not be read."""

    # Readers know the cause; the caller that knows the document's name sets this.
    _source: str | None = None

    def __str__(self) -> str:
        cause = super().__str__()
        return f"{self._source}: {cause}" if self._source else cause


class UnsupportedFormatError(LinksiftError):
    """The document is in a format that linksift does not read."""


class DocumentError(LinksiftError):
    """The document is damaged."""


class EncryptedError(LinksiftError):
    """The document needs a password, or another one."""


class LimitError(LinksiftError):
    """Reading the document would pass a limit on size, time or memory."""


def over_limit(what: str, name: str, value: int) -> LimitError:
    flag = name.replace("_", "-")
    return LimitError(f"{what} ({name} is {value:,}); raise Limits.{name} or --{flag} to read it")


def too_many_links(limit: int) -> LimitError:
    return over_limit("the document has too many links", "max_links", limit)


def unpacks_too_far(limit: int) -> LimitError:
    return over_limit("it unpacks to too many bytes", "max_unpacked_bytes", limit)


def out_of_memory() -> LimitError:
    return LimitError("reading it takes too much memory; raise max_memory or --max-memory to read it")


def is_lack_of_memory(error: BaseException) -> bool:
    """The loader and zlib have no type or code for it. There it shows in that no memory is left."""
    if isinstance(error, LinksiftError | ModuleNotFoundError):
        return False
    if isinstance(error, MemoryError) or (isinstance(error, OSError) and error.errno == errno.ENOMEM):
        return True
    if isinstance(error, SyntaxError) and getattr(error, "code", None) == _XML_ERR_NO_MEMORY:  # of lxml
        return True
    is_of_loader = isinstance(error, ImportError) or (type(error) is OSError and error.errno is None)  # or of ctypes
    return not _has_room(_ROOM_FOR_A_LIBRARY if is_of_loader else _ROOM_FOR_ANYTHING)


def _has_room(size: int) -> bool:
    try:
        bytes(size)  # its pages are never touched
    except MemoryError:
        return False
    return True


def damaged(what: str, cause: BaseException) -> LinksiftError:
    if is_lack_of_memory(cause):
        return out_of_memory()
    return DocumentError(f"{what} is damaged or cut off ({describe(cause)}); get a complete copy")


def describe(error: BaseException) -> str:
    """A parser's complaint as a short line: some quote whole objects of the document."""
    return " ".join(str(error).split())[:120] or type(error).__name__


def needs_extra(what: str, extra: str) -> str:
    """Double quotes, since every shell takes them."""
    return f'{what} needs the extra `{extra}`: pip install "linksift[{extra}]"'
