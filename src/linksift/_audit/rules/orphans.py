"""The pages and images that nothing refers to."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterator
from urllib.parse import unquote

from ..._git.asking import folders_up_from
from ..._model import Location
from ..._patterns import lazily_compiled
from ..findings import WARNING
from ..generators import Sites
from ..pages.kinds import is_page
from ..pages.page import Page
from ..project.project import Project
from ..resolving.resolver import Resolved
from ..site.outcomes import Found, NotChecked
from .rule import Problem, Rule

ORPHAN = Rule(
    "orphan",
    WARNING,
    "A page or image that no page and no navigation refers to",
    "Link to it, or delete it.",
    is_off=True,
)

_IMAGES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".avif")
_IMAGE_NAME = lazily_compiled(rf"(?<![\w.%@+-])[\w.%@+-]*?(?:{'|'.join(map(re.escape, _IMAGES))})\b", re.IGNORECASE)
_MAY_NAME_IMAGES = lazily_compiled(
    r"\.(?:ya?ml|toml|json|[cm]?[jt]sx?|s?css|vue|astro|hbs|html|rst|adoc|py|xml|webmanifest)\Z"
)
_LAST_NAMES = 3  # in `{{ "/a/b" | relative_url }}`, a bar and a filter follow the name of the file
# Readers and code hosts find these by their names.
_KNOWN_BY_NAME = lazily_compiled(
    r"""(?: readme | summary | 404 | licen[cs]e.* | change(?:log|s) | contributing | code.of.conduct | security
          | support | authors | notice | agents | favicon.* | apple-touch-icon.* | featured | cover ) (?: \. \w+ )+""",
    re.VERBOSE | re.IGNORECASE,
)


class Orphans:
    def __init__(self, project: Project, sites_of: Callable[[str], Sites]) -> None:
        self._project, self._sites_of = project, sites_of
        self._reached: set[str] = set()
        self._perhaps: set[str] = set()  # the last names of links that could not be followed
        self._followed_names: Counter[str] = Counter()

    def note(self, resolved: Resolved) -> None:
        link, _, target, _ = resolved
        if isinstance(target, Found) and target.path and target.path != link.source:
            self._reached.add(target.path)
            self._followed_names[os.path.basename(target.path)] += 1
        elif isinstance(target, NotChecked):
            names = re.findall(r"[^\s/\"'{}]+", link.path)
            self._perhaps.update(map(_stem, names[-_LAST_NAMES:]))

    def problems(self, pages: list[Page], others: dict[str, str]) -> Iterator[Problem]:
        """`others` has the names of the files beside the pages, by their absolute paths."""
        names = [page.name for page in pages if self._is_unreached(page.path) and not self._is_listed(page.path)]
        images = [path for path in others if path.lower().endswith(_IMAGES) and self._is_unreached(path)]
        named = self._named_otherwise(pages, list(others)) if images else set()
        unnamed = (path for path in images if os.path.basename(path) not in named)
        names += (others[path] for path in unnamed if not self._sites_of(path).is_template(path))
        return (Problem(ORPHAN, Location(name), "nothing refers to this file") for name in names)

    def _is_listed(self, path: str) -> bool:
        """Whether readers reach it without a link: it is the home page, or a menu lists it by itself."""
        site, (folder, name) = self._sites_of(path).of(path), os.path.split(path)
        is_home = _stem(name) == "index" and (folder == site.content or not site.generator.has_urls)
        return is_home or f"{os.sep}.github{os.sep}" in path or not site.listed.isdisjoint(folders_up_from(path))

    def _is_unreached(self, path: str) -> bool:
        name = os.path.basename(path)
        return path not in self._reached and _stem(name) not in self._perhaps and not _KNOWN_BY_NAME.fullmatch(name)

    def _named_otherwise(self, pages: list[Page], others: list[str]) -> set[str]:
        """An image may be named by front matter, an import, a style sheet, a theme or a configuration."""
        files = self._project.files
        homes = {self._sites_of(page.path).of(page.path).home for page in pages} - {""}
        paths = {*others, *(path for home in homes for path in files.below(home, hidden=True))}
        audited = {page.path for page in pages}
        code = (path for path in paths - audited if _MAY_NAME_IMAGES.search(path) or is_page(path))
        texts = [*(page.text for page in pages), *(self._project.text(path) or "" for path in code)]
        return set(
            Counter(unquote(name) for text in texts for name in _IMAGE_NAME.findall(text)) - self._followed_names
        )


def _stem(name: str) -> str:
    return os.path.splitext(name)[0].lower()
