"""The facts of one input. What the caller asked to be done with it is in `Options`."""

import io
import re
from dataclasses import dataclass
from typing import IO, Any

from .._model import Location
from .._options import Options
from .._patterns import lazily_compiled
from .allowance import Allowance
from .inputs import Input

_ROTATION_SUFFIX = lazily_compiled(r"(?<=\.log)[.-][\d-]+$")  # `app.log.1`, `app.log-20260101`


@dataclass(slots=True)
class Document:
    content: str | Input  # a `str` has been decoded already
    allowance: Allowance
    source: str | None = None  # its name in locations and messages
    content_type: str | None = None
    base_url: str | None = None
    encoding: str | None = None  # where it is known from outside the document
    dialect: str | None = None  # of Markdown, where an audit knows which generator will read it
    origin: Location | None = None  # where it begins, if it is one block of a longer text
    beginning: str | None = None  # the first characters of that longer text, which show whether it is XML or CSV
    nesting: int = 0  # in how many others it lies
    parsed: Any = None  # what its holder has parsed already; see `Parsed`
    is_part_of_mail: bool = False  # the longer text begins like a mail

    @classmethod
    def of(
        cls,
        content: str | IO[bytes],
        options: Options,
        *,
        source: str | None = None,
        content_type: str | None = None,
        base_url: str | None = None,
    ) -> "Document":
        """`source`, `content_type` and `base_url` are this input's own, and come before those of `options`."""
        return cls(
            content if isinstance(content, str) else Input(content, options.limits),
            Allowance(options.limits),
            options.source if source is None else source,
            options.content_type if content_type is None else content_type,
            base_url or options.base_url,
            options.encoding,
        )

    def inner(self, content: str | bytes, options: Options, content_type: str | None = None) -> "Document":
        """A part of this document, for another format's reader."""
        given = content if isinstance(content, str) else Input(io.BytesIO(content), options.limits, self.allowance)
        return Document(given, self.allowance, self.source, content_type, self.base_url, self.encoding)

    @property
    def input(self) -> Input:
        """The bytes. Sniffing gives a reader of a binary format no document without them."""
        assert not isinstance(self.content, str)
        return self.content

    @property
    def media_type(self) -> str:
        """`text/html` of `Text/HTML; charset=utf-8`."""
        return self.content_type.partition(";")[0].strip().lower() if self.content_type else ""

    @property
    def extension(self) -> str:
        name = self.source or ""
        return extension_of(name.rpartition("!/")[2] if self.nesting else name) if name else ""


def extension_of(source: str) -> str:
    """Of a path or a URL: in lower case, without the dot, and seen through `.gz` and a crawler's `.open`."""
    path = re.split(r"[?#]", source)[0] if "://" in source else source
    name = path.rpartition("/")[2].rpartition("\\")[2].lower().removesuffix(".open").removesuffix(".gz")
    if ".log" in name:
        name = _ROTATION_SUFFIX.sub("", name)
    return name.rpartition(".")[2] if "." in name else ""
