"""The pages and images that nothing refers to."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from urllib.parse import unquote

from ..._patterns import lazily_compiled
from ..findings import Unjudged
from ..generators import Sites
from ..pages.page import Page, is_page
from ..project.project import Workspace
from ..resolving.resolver import EXTERNAL, Lead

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
    def __init__(self, workspace: Workspace, sites: Sites) -> None:
        self._workspace, self._sites = workspace, sites
        self._reached: set[str] = set()
        self._perhaps: set[str] = set()  # the last names of links that could not be followed
        self._followed_names: Counter[str] = Counter()

    def note(self, lead: Lead) -> None:
        link, _, target = lead
        if isinstance(target, str) and target != link.source:
            self._reached.add(target)
            self._followed_names[os.path.basename(target)] += 1
        elif isinstance(target, Unjudged) and target is not EXTERNAL:
            names = re.findall(r"[^\s/\"'{}]+", link.path)
            self._perhaps.update(map(_stem, names[-_LAST_NAMES:]))

    def among(self, pages: list[Page], others: list[str]) -> Iterator[str]:
        """`others` are the files beside the pages. Gives absolute paths."""
        for page in pages:
            if self._is_unreached(page.path) and not self._sites.of(page.path).lists(page.path):
                yield page.path
        images = [path for path in others if path.lower().endswith(_IMAGES) and self._is_unreached(path)]
        named = self._named_otherwise(pages, others) if images else set()
        yield from (
            path for path in images if os.path.basename(path) not in named and not self._sites.is_template(path)
        )

    def _is_unreached(self, path: str) -> bool:
        name = os.path.basename(path)
        return path not in self._reached and _stem(name) not in self._perhaps and not _KNOWN_BY_NAME.fullmatch(name)

    def _named_otherwise(self, pages: list[Page], others: list[str]) -> set[str]:
        """An image may be named by front matter, an import, a style sheet, a theme or a configuration."""
        files = self._workspace.files
        homes = {self._sites.of(page.path).home for page in pages} - {""}
        paths = {*others, *(path for home in homes for path in files.below(home, hidden=True))}
        audited = {page.path for page in pages}
        code = (path for path in paths - audited if _MAY_NAME_IMAGES.search(path) or is_page(path))
        texts = [*(page.text for page in pages), *(self._workspace.text(path) or "" for path in code)]
        return set(
            Counter(unquote(name) for text in texts for name in _IMAGE_NAME.findall(text)) - self._followed_names
        )


def _stem(name: str) -> str:
    return os.path.splitext(name)[0].lower()
