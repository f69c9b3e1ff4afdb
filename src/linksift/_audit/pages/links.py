"""A link as it stands in a page or a configuration."""

import os
import re
from enum import StrEnum, auto
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import quote, unquote

from ..._model import Location
from ..._patterns import lazily_compiled
from ..._urls.flags import is_template
from ..._urls.parsing import has_scheme, split
from ..paths import folder_of

# JSX's `src={…}`, Docusaurus' own scheme, and `%PUBLIC_URL%` or `DOWNLOAD_URL` for a script to fill in.
_PLACEHOLDER_AT_START = lazily_compiled(r"\{|pathname://|%[A-Z_]+%|[A-Z_]+_(?:URL|LINK)\Z")


class Syntax(StrEnum):
    MARKDOWN = auto()
    HTML = auto()  # which most generators pass through as it is
    COMPONENT = auto()  # `href` or `to` in MDX, and links in a configuration or front matter
    WIKI = auto()
    VOID = auto()  # `[a](my file.md)`, which is shown as text where a space ends a destination
    RST = auto()  # an ordinary link or image of reStructuredText
    NAME = auto()  # of a file, a document or a label in a directive; it is no URL, so `%`, `?` and `#` are part of it


class Link(NamedTuple):
    """Only the kind `link` has an anchor for a fragment. The others are `image`, `resource`, `include` for text that
    becomes part of the page, and `import` for a page that is rendered on its own and then shown within this one.
    A `document` is named without its extension, and a `label` may be defined in any page.
    """

    source: str  # the absolute path of the file in which it is written
    reference: str
    location: Location
    syntax: Syntax = Syntax.MARKDOWN
    kind: str = "link"
    directive: str = ""  # the generator's name for it, if it is written in the generator's own syntax
    base: str | None = None  # that its page declares
    # The rest is known only of the links that a format's reader found.
    typed: str | None = None  # `reference` before it was parsed
    escapes: tuple[str, ...] = ()
    used_at: Location | None = None  # of a link whose destination stands in a definition
    may_be_visited: bool = True

    @property
    def path(self) -> str:
        """Decoded, without query and fragment."""
        if self.syntax is Syntax.NAME:
            return self.reference
        return self.reference.partition("#")[0].strip() if self.syntax is Syntax.WIKI else _path_in(self.reference)

    @property
    def fragment(self) -> str:
        """As written. After `:~:` stands text for the browser to find."""
        return self.reference.strip().partition("#")[2].partition(":~:")[0]

    @property
    def folder(self) -> str:
        return folder_of(self.source)

    @property
    def is_absolute(self) -> bool:
        return self.path.startswith("/")

    @property
    def is_url(self) -> bool:
        return self.syntax is not Syntax.WIKI and is_url(self.reference)

    @property
    def has_placeholder(self) -> bool:
        reference = self.reference
        if self.syntax is Syntax.WIKI:
            return "{{" in reference or "<%" in reference
        return is_template(reference) or "${" in reference or _PLACEHOLDER_AT_START.match(reference) is not None

    @property
    def extension(self) -> str:
        return os.path.splitext(self.path)[1].lower()

    def with_path(self, path: str) -> "Link":
        """Another decoded path, with neither query nor fragment."""
        return self._replace(reference=re.sub("[%?#]", lambda sign: quote(sign[0]), path))


def is_url(reference: str) -> bool:
    return has_scheme(reference) or reference.startswith("//")


@lru_cache(maxsize=2**12)
def _path_in(reference: str) -> str:
    return unquote(split(reference.strip())[0].replace("\\", "/"))
