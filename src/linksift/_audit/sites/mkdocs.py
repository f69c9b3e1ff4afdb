"""MkDocs: a link to a source file is rewritten; any other is left for the browser to follow from the page's URL."""

import os
import re
from collections.abc import Iterator
from functools import partial

from ..._errors import describe
from ..._model import Location, Notice
from ..files import Files, is_within, joined
from ..findings import Fault, Unjudged
from ..pages import Page
from ..slugs import github_slugs, mkdocs_slug, mkdocs_slugs
from .base import NO_ROOT, OUTSIDE, Anchors, LocalLink, Site, Target, explicit_ids, headings_without_ids
from .mkdocs_config import NAMES, Config, load

_INDEXES = ("index.md", "README.md")
_PAGE_MAKERS = re.compile(r"gen-files|api-autonav|autoapi|mkapi|monorepo|multirepo|i18n|blog|coverage|gallery|same-dir")
_INCLUDE = re.compile(r"--8<--|\{%-?\s*include|\{!.+!\}")
# mkdocstrings and its kin; a macro on a line of its own.
_GENERATED = re.compile(r"^[ \t]*(?:::: ?\S|\{\{.*\}\}[ \t]*$|\{%)", re.MULTILINE)
_TIGHT_HEADING = re.compile(r"^#{1,6}([^#\s].*)", re.MULTILINE)  # Python-Markdown needs no space after `#`
_EMOJI = re.compile(r":[a-z][\w+-]*:")
_SHORTCODE = re.compile(r"<!--\s*(?!linksift)\w+:\w")  # for a hook to expand
_TAB = re.compile(r'^".+"\s*$', re.MULTILINE)


class MkDocs(Site):
    dialect = "mkdocs"

    def __init__(self, content: str, files: Files, root: str | None, config: Config | None = None) -> None:
        super().__init__(content, files, root)
        self._config = config or Config()
        self._plugins, self._extensions = self._config.plugins, self._config.extensions

    @classmethod
    def configured(cls, folder: str, files: Files, root: str | None, notices: list[Notice]) -> Iterator[Site]:
        for path in (os.path.join(folder, name) for name in NAMES if name in files.listing(folder)):
            try:
                config = load(path)
            except (OSError, ValueError) as error:
                message = f"could not be read ({describe(error)}), so MkDocs' defaults are assumed"
                notices.append(Notice("bad-configuration", message, Location(path)))
                config = Config()
            yield cls(os.path.normpath(os.path.join(folder, config.docs_dir)), files, root, config)

    def resolve(self, link: LocalLink) -> Target:
        source = self.on_disk(link)
        if source is None:
            return NO_ROOT
        is_absolute = link.path.startswith("/")
        is_published = is_within(source, self.content) or is_absolute
        if is_published and (is_absolute or not link.is_raw) and (found := self.files.first_file(source)):
            return found
        address = source if is_absolute else joined(self._address_of(link.page), link.path)
        if found := self._served_at(address, is_absolute):
            return found
        if self._is_redirected(source) or self._is_redirected(address.removesuffix(".html") + ".md"):
            return Unjudged("redirects")
        if any(_PAGE_MAKERS.search(name) for name in self._plugins) and not self._is_plain_typo(source):
            return Unjudged("generated pages")
        if found := self.page_at(source):
            return self._not_served(link, found)
        return (
            OUTSIDE if not is_within(address, self.content) and not os.path.splitext(source)[1] else self.missing(link)
        )

    def anchors(self, page: Page) -> Anchors:
        toc = self._extensions.get("toc", {})
        slug_of = partial(mkdocs_slug, separator=str(toc.get("separator") or "-"), keeps_unicode="slugify" in toc)
        headings = headings_without_ids(page) + _TIGHT_HEADING.findall(page.prose)
        if "pymdownx.emoji" in self._extensions:
            headings = [_EMOJI.sub("", heading) for heading in headings]
        names = mkdocs_slugs(headings, explicit_ids(page), slug_of)
        if "slugify" in toc:  # a function that we cannot run; pymdownx's, the usual one, is close to GitHub's
            names.update(github_slugs(heading.strip() for heading in headings))
        return Anchors(names, ignores_case="slugify" in toc, is_partial=self._gains_anchors(page))

    def may_define_labels(self, page: Page) -> bool:
        has_autorefs = "mkdocstrings" in self._plugins or "autorefs" in self._plugins
        is_appended_to = "auto_append" in self._extensions.get("pymdownx.snippets", {})
        return has_autorefs or is_appended_to or bool(_INCLUDE.search(page.prose))

    def _gains_anchors(self, page: Page) -> bool:
        has_shortcodes = self._config.has_hooks and _SHORTCODE.search(page.prose)
        has_named_tabs = "slugify" in self._extensions.get("pymdownx.tabbed", {}) and _TAB.search(page.prose)
        return bool(has_shortcodes or has_named_tabs or _INCLUDE.search(page.prose) or _GENERATED.search(page.prose))

    def _address_of(self, page: Page) -> str:
        """The folder that the browser is in: `a/b.md` is served at `a/b/`."""
        is_own_folder = (
            self._config.has_directory_urls and not page.is_html and os.path.basename(page.path) not in _INDEXES
        )
        return os.path.splitext(page.path)[0] if is_own_folder else page.folder

    def _served_at(self, address: str, is_absolute: bool) -> str | None:
        if not is_absolute and not is_within(address, self.content):
            return None
        folder = address.removesuffix(f"{os.sep}index.html")
        sources = [os.path.join(folder, name) for name in (*_INDEXES, "index.html")]
        if self._config.has_directory_urls:
            sources += [] if os.path.basename(folder) == "index" else [f"{folder}.md"]
        else:
            sources.append(address.removesuffix(".html") + ".md")
        if not address.endswith(".md"):
            sources.append(address)
            if self._config.custom_dir:
                sources.append(joined(self._config.custom_dir, os.path.relpath(address, self.content)))
        return self.files.first_file(*sources)

    def _is_redirected(self, source: str) -> bool:
        redirects = self._plugins.get("redirects", {}).get("redirect_maps") or ()
        return os.path.relpath(source, self.content).replace(os.sep, "/") in redirects

    def _is_plain_typo(self, source: str) -> bool:
        """A blog only moves pages to other addresses, so a file that a link names must still exist."""
        is_only_blog = all("blog" in name or not _PAGE_MAKERS.search(name) for name in self._plugins)
        return is_only_blog and os.path.splitext(source)[1] != ""

    def _not_served(self, link: LocalLink, found: str) -> Fault:
        if not is_within(found, self.content):
            return Fault("missing-file", "is outside docs_dir, so MkDocs does not publish it")
        if link.is_raw:
            served = re.sub(r"(?:/index|/README)?\.md\Z", "/" if self._config.has_directory_urls else ".html", found)
            right = os.path.relpath(served, self._address_of(link.page)) + ("/" if served.endswith("/") else "")
        else:
            right = os.path.relpath(found, link.page.folder)
        return Fault("missing-file", f"is not where MkDocs serves it; did you mean `{right.replace(os.sep, '/')}`?")
