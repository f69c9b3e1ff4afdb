"""A link into the documentation itself, and what can become of it."""

import os
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote

from ..._model import Location
from ..._urls.parsing import split
from ..findings import Unjudged
from ..project.files import folder_of


class Missing(NamedTuple):
    """`paths` are the files that would have made the link good, the likeliest first."""

    paths: tuple[str, ...] = ()
    why: str = "does not exist"
    url: str | None = None  # within the site, where that is what was looked up


OUT_OF_REPOSITORY = Missing(why="leads out of the repository")

Target = str | Missing | Unjudged  # a `str` is the absolute path of the file that the link leads to
GENERATED = ""  # in place of a path: the build makes the page out of no one file
TYPO = "zq"  # added to a good name, it makes one that no page or anchor has


class Syntax(Enum):
    MARKDOWN = auto()
    HTML = auto()  # which most generators pass through as it is
    COMPONENT = auto()  # `href` or `to` in MDX, and links in a configuration or front matter
    WIKI = auto()


class LocalLink(NamedTuple):
    source: str  # the absolute path of the file in which it is written
    reference: str
    location: Location
    syntax: Syntax = Syntax.MARKDOWN
    kind: str = "link"  # or "image" or "resource", whose fragments are no anchors
    target: Target | None = None  # where the generator's own syntax has settled it already

    @property
    def path(self) -> str:
        """Decoded, without query and fragment."""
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
    def extension(self) -> str:
        return os.path.splitext(self.path)[1].lower()

    def with_typo(self) -> "LocalLink":
        """The link as it would be with a slip in its last name."""
        return self._replace(reference=_with_typo(self.path))


@lru_cache(maxsize=2**12)
def _path_in(reference: str) -> str:
    return unquote(split(reference.strip())[0].replace("\\", "/"))


@lru_cache(maxsize=2**12)
def _with_typo(path: str) -> str:
    name = path.rstrip("/")
    stem, extension = os.path.splitext(name)
    separator = "/" if os.path.basename(name) in ("", ".", "..") else ""
    return f"{stem}{separator}{TYPO}{extension}{path[len(name) :]}".replace("%", "%25")
