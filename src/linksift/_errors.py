"""The exception tree. A message names the source, the cause and what to do.

LinksiftError
├── UnsupportedFormatError
├── DocumentError
├── EncryptedError
└── LimitError
"""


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


def damaged(what: str, cause: BaseException) -> DocumentError:
    return DocumentError(f"{what} is damaged or cut off ({describe(cause)}); get a complete copy")


def describe(error: BaseException) -> str:
    """A parser's complaint as a short line: some quote whole objects of the document."""
    return " ".join(str(error).split())[:120] or type(error).__name__
