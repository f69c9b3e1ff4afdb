"""Another path for a link, written as its old one was: relative or from the root, with or without an extension."""

import os
import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple, Self
from urllib.parse import quote, unquote

from ..._git.history import Move
from ..._patterns import lazily_compiled
from ..pages.kinds import is_page
from ..pages.links import Syntax
from ..paths import joined, relative
from ..resolving.resolver import Resolved
from ..site.outcomes import Missing
from .moves import INDEXES

_ORIGIN = lazily_compiled(r"(?:[A-Za-z][\w+.-]*:)?//[^/?#]*")
# In `{{ site.baseurl }}/a/`, `{% link a/b.md %}` or `{{< ref "/a" >}}`, the path is what has a slash or an extension.
_PATH_IN_TEMPLATE = lazily_compiled(
    r"(?<![\w./@%-])(?:[\w.@-]*(?:/[\w.%-]*)+|[\w.-]+\.(?:mdx?|markdown|html)\b|(?<=ref \")[\w.-]+)"
)


class Written(NamedTuple):
    """A reference in three parts. `path` is decoded."""

    before: str
    path: str
    after: str
    is_encoded: bool  # it has percent-escapes where it needs them

    @classmethod
    def of(cls, reference: str, syntax: Syntax) -> Self:
        if syntax is Syntax.WIKI:
            path, sign, fragment = reference.partition("#")
            return cls("", path, sign + fragment, False)
        if syntax is Syntax.NAME:
            return cls("", reference, "", False)
        if "{" in reference and (inner := _PATH_IN_TEMPLATE.search(reference)):
            start, end = inner.span()
        else:
            origin, stop = _ORIGIN.match(reference), re.search(r"[?#]|\Z", reference)
            start, end = origin.end() if origin else 0, stop.start() if stop else 0
        path = reference[start:end]
        is_encoded = " " not in path and syntax is not Syntax.COMPONENT
        return cls(reference[:start], unquote(path), reference[end:], is_encoded)

    def with_path(self, path: str) -> str:
        written = re.sub(r"[%?# ]", lambda sign: quote(sign[0]), path) if self.is_encoded else path
        return self.before + written + self.after


def paths_after(move: Move, path: str, resolved: Resolved) -> Iterator[str]:
    """What `path` may become now that its file has moved, the likeliest first."""
    link, site, target, _ = resolved
    if link.syntax is Syntax.WIKI and "/" not in path:  # it names as little of the path as it must
        name = os.path.basename(move.new)
        yield name if os.path.splitext(path)[1] == os.path.splitext(name)[1] else os.path.splitext(name)[0]
    if not path.startswith("/") and joined(link.folder, path) == move.old and link.syntax is not Syntax.COMPONENT:
        yield _like(path, relative(move.new, link.folder) + _final_slash(path))
    if link.kind == "document" and not path.endswith(suffix := os.path.splitext(move.old)[1]):
        yield posixpath.splitext(shifted(path + suffix, move))[0]  # a name, so `a/index` is not `a`
    yield shifted(path, move)
    # The URL is not the file's path: it has no numbers or capitals, or comes from front matter.
    old_url, new_url = target.url if isinstance(target, Missing) else None, site.url_of(move.new)
    if old_url and new_url:
        yield shifted(path, Move(old_url.rstrip("/") or "/", new_url.rstrip("/") or "/"))


def paths_from_former_place(move: Move, path: str) -> list[str]:
    """The relative `path` of a page that has itself moved: from its folder, or from its URL if that is a folder."""
    paths = (relative(joined(start(move.old), path), start(move.new)) for start in (os.path.dirname, _stem))
    return [_like(path, each + _final_slash(path)) for each in dict.fromkeys(paths)]


def shifted(path: str, move: Move) -> str:
    """Takes from the end of `path` the steps that lead from the old file to the new, so it need not know its start."""
    stem, extension = posixpath.splitext(path.rstrip("/"))
    if extension.lower() not in (".html", os.path.splitext(move.old)[1].lower()):
        stem, extension = path.rstrip("/"), ""
    names_a_file = bool(extension) or posixpath.basename(stem).lower() in INDEXES
    old, new = (_stem(each, keeps_index=names_a_file, has_extension=bool(extension)) for each in (move.old, move.new))
    if os.path.basename(old) == os.path.basename(new) and old.lower() != new.lower():
        # The link's own last name stays, since it may be an id.
        new = os.path.join(os.path.dirname(new), posixpath.basename(stem))
    steps = posixpath.normpath(posixpath.join(stem or "/", relative(new, old)))
    if extension and extension != ".html":
        extension = os.path.splitext(move.new)[1]
    return _like(path, steps.rstrip("/") + extension + ("/" if steps == "/" else _final_slash(path)))


def _stem(path: str, *, keeps_index: bool = False, has_extension: bool = False) -> str:
    stem = os.path.splitext(path)[0] if has_extension or is_page(path) else path
    return os.path.dirname(stem) if os.path.basename(stem).lower() in INDEXES and not keeps_index else stem


def _final_slash(path: str) -> str:
    return "/" if path.endswith("/") else ""


def _like(old: str, new: str) -> str:
    """`./` stays where the author wrote it, and comes where a name would pass for a scheme."""
    wants_dot = old.startswith("./") or ":" in new.partition("/")[0]
    return f"./{new}" if wants_dot and not new.startswith(("./", "../", "/")) else new
