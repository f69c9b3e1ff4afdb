"""What a site serves at which URL. A URL here is a decoded path that begins with `/`, without the base path."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..._patterns import lazily_compiled
from ..._urls.parsing import has_scheme, split
from ..names import nearest_name
from ..paths import composed, is_within, joined, relative
from ..project.files import Files
from .outcomes import GENERATED, Found, Missing, NotChecked, Outcome

# For `add_unknown`: every URL that could be a page, which is all but those with the extension of another kind of file.
ANY_PAGE = r"(?!.*\.(?!html)\w{2,4}\Z)"
_MAX_REDIRECTS = 5
_WILDCARD = lazily_compiled(r"(\*|:[A-Za-z]\w*)")


class _Folder(NamedTuple):
    path: str
    publishes: Callable[[str], bool]


class Served:
    """It answers as a static host does: `/a` finds `a/index.html` and `a.html` too."""

    def __init__(self, files: Files) -> None:
        self._files = files
        self._outputs: dict[str, Found] = {}
        self._inhabited: set[str] = set()  # the folders that have a page below them
        self._folders: dict[str, list[_Folder]] = defaultdict(list)
        self._redirects: dict[str, tuple[str, bool]] = {}
        self._wildcards: list[tuple[re.Pattern[str], str]] = []
        self._unknown: list[tuple[re.Pattern[str], NotChecked]] = []

    def add_page(self, url: str, source: str | None = None) -> None:
        """The first for a URL stays. One that ends in neither `/` nor `.html` is written as a folder's index."""
        self.add_file(_output_of(url), source)

    def add_file(self, url: str, source: str | None = None) -> None:
        url = composed(url)
        self._outputs.setdefault(url, Found(source))
        self._inhabited.update(url[: slash.end()] for slash in re.finditer("/", url))

    def add_folder(self, url: str, folder: str, publishes: Callable[[str], bool] = lambda path: True) -> None:
        """Its files are copied as they are."""
        self._folders[url.rstrip("/")].append(_Folder(folder, publishes))

    def add_redirect(self, url: str, destination: str, is_within_site: bool = True) -> None:
        """`url` may have the wildcards of Netlify, `*` and `:name`, which `destination` may repeat."""
        pieces = _WILDCARD.split(url.rstrip("/"))
        if len(pieces) == 1:
            self._redirects.setdefault(_output_of(url), (destination, is_within_site))
        elif url != "/*" and len(pieces[1::2]) == len(set(pieces[1::2])):  # `/*` is a page for all that is not found
            pieces[::2] = map(re.escape, pieces[::2])
            pieces[1::2] = ("(?P<splat>.*)" if each == "*" else f"(?P<{each[1:]}>[^/]+)" for each in pieces[1::2])
            self._wildcards.append((re.compile("".join(pieces) + "/?"), destination))

    def add_unknown(self, pattern: str, why: NotChecked = NotChecked.GENERATED_PAGES) -> None:
        """Code makes pages at URLs that begin like the regular expression `pattern`."""
        self._unknown.append((re.compile(pattern), why))

    def find(self, url: str, redirects_left: int = _MAX_REDIRECTS) -> Outcome:
        url = composed(url)
        outputs = [f"{url}index.html"] if url.endswith("/") else [url, f"{url}/index.html", f"{url}.html"]
        for output in outputs:
            if output in self._outputs:
                return self._outputs[output]
            for path, folder in self._paths_of(output):
                if (found := self._files.first_file(path)) and folder.publishes(found):
                    return Found(found)
        if redirects_left and (target := self._redirected(url, outputs, redirects_left - 1)):
            return target
        for pattern, why in self._unknown:
            if pattern.match(url):
                return why
        paths = [path for output in dict.fromkeys([url, outputs[-1]]) for path, _ in self._paths_of(output)]
        return Missing(tuple(paths), url=url)

    def url_of_copy(self, path: str) -> str | None:
        """Of a file in one of the folders that are copied."""
        for url, folders in self._folders.items():
            for folder in folders:
                if is_within(path, folder.path) and folder.publishes(path):
                    return f"{url}/{relative(path, folder.path)}"
        return None

    def has_pages_in(self, url: str) -> bool:
        return url in self._inhabited

    def nearest(self, url: str) -> str | None:
        """A page beside `url` with a similar name."""
        folder, _, name = url.rstrip("/").rpartition("/")
        inside = (output.removeprefix(f"{folder}/") for output in self._outputs if output.startswith(f"{folder}/"))
        names = [each.removesuffix("index.html") or "./" for each in inside]
        near = nearest_name(name, [each.rstrip("/") for each in names if "/" not in each.rstrip("/")])
        return near and (f"{near}/" if f"{near}/" in names and url.endswith("/") else near)

    def _paths_of(self, output: str) -> Iterator[tuple[str, _Folder]]:
        prefix = output
        while prefix:
            prefix = prefix.rpartition("/")[0]
            for folder in self._folders.get(prefix, ()):
                yield joined(folder.path, output[len(prefix) :]), folder

    def _redirected(self, url: str, outputs: list[str], redirects_left: int) -> Outcome | None:
        for output in outputs:
            if output in self._redirects:
                destination, is_within_site = self._redirects[output]
                is_local = destination.startswith("/") and not destination.startswith("//")
                target = self.find(split(destination)[0], redirects_left) if is_local else GENERATED
                if isinstance(target, Missing) and is_within_site:
                    return Missing(why=f"is redirected to `{destination}`, which does not exist")
                return target if isinstance(target, Found) and "#" not in destination else GENERATED
        for pattern, destination in self._wildcards:
            if match := pattern.fullmatch(url):
                if has_scheme(destination) or ":" not in destination:
                    return NotChecked.WILDCARD
                moved = re.sub(r":(\w+)", lambda name: match.groupdict().get(name[1], name[0]), destination)
                target = self.find(split(moved)[0], redirects_left)
                return None if isinstance(target, Missing) else target
        return None


def _output_of(url: str) -> str:
    return composed(url if url.endswith(".html") else f"{url.rstrip('/')}/index.html")


def resolved(page_url: str, path: str) -> tuple[str, bool]:
    """Where a browser at `page_url` goes for `path`, and whether that tried to climb above `/`."""
    names = [] if path.startswith("/") else page_url.split("/")[1:-1]
    climbed = False
    for name in path.split("/"):
        if name == "..":
            climbed = climbed or not names
            names = names[:-1]
        elif name not in ("", "."):
            names.append(name)
    is_folder = os.path.basename(path) in ("", ".", "..")
    return "/" + "/".join([*names, ""] if is_folder and names else names), climbed
