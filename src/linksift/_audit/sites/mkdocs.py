"""MkDocs: a link to a source file is rewritten; any other is left for the browser to follow from the page's URL."""

import os
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from ..._errors import describe
from ..._model import Location, Notice
from ..files import Files, is_within, joined
from ..findings import Fault, Unjudged
from ..pages import Page
from ..slugs import github_slugs, mkdocs_slug, mkdocs_slugs
from .base import NO_ROOT, OUTSIDE, Anchors, Link, Site, Target, explicit_ids, headings_without_ids, read_text

_CONFIGURATIONS = ("mkdocs.yml", "mkdocs.yaml")
_INDEXES = ("index.md", "README.md")
_PAGE_MAKERS = re.compile(r"gen-files|api-autonav|autoapi|mkapi|monorepo|multirepo|i18n|blog|coverage|gallery|same-dir")
_INCLUDE = re.compile(r"--8<--|\{%-?\s*include|\{!.+!\}")
# mkdocstrings and its kin; a macro on a line of its own.
_GENERATED = re.compile(r"^[ \t]*(?:::: ?\S|\{\{.*\}\}[ \t]*$|\{%)", re.MULTILINE)
_TIGHT_HEADING = re.compile(r"^#{1,6}([^#\s].*)", re.MULTILINE)  # Python-Markdown needs no space after `#`
_EMOJI = re.compile(r":[a-z][\w+-]*:")
_MAX_INHERITANCE = 10


class MkDocs(Site):
    def __init__(self, content: str, files: Files, root: str | None, config: dict[str, Any] | None = None) -> None:
        super().__init__(content, files, root)
        config = config or {}
        self._plugins, self._extensions = (
            _by_name(config.get("plugins")),
            _by_name(config.get("markdown_extensions")),
        )
        self._has_directory_urls = str(config.get("use_directory_urls")).lower() not in ("false", "no", "off")
        self._theme = config.get("custom_dir")

    @classmethod
    def configured(cls, folder: str, files: Files, root: str | None, notices: list[Notice]) -> Iterator[Site]:
        import yaml

        for path in (os.path.join(folder, name) for name in _CONFIGURATIONS if name in files.listing(folder)):
            try:
                config = _load(path)
            except (yaml.YAMLError, OSError, ValueError) as error:
                message = f"could not be read ({describe(error)}), so MkDocs' defaults are assumed"
                notices.append(Notice("bad-configuration", message, Location(path)))
                config = {}
            if isinstance(theme := config.get("theme"), dict) and theme.get("custom_dir"):
                config["custom_dir"] = joined(folder, str(theme["custom_dir"]))
            yield cls(
                os.path.normpath(os.path.join(folder, str(config.get("docs_dir", "docs")))),
                files,
                root,
                config,
            )

    def resolve(self, link: Link) -> Target:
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
        return OUTSIDE if not is_within(address, self.content) and not source.endswith(".md") else self.missing(link)

    def anchors(self, page: Page) -> Anchors:
        toc = self._extensions.get("toc") or self._extensions.get("markdown.extensions.toc") or {}
        slug_of = partial(mkdocs_slug, separator=str(toc.get("separator") or "-"), keeps_unicode="slugify" in toc)
        headings = headings_without_ids(page) + _TIGHT_HEADING.findall(page.prose)
        if "pymdownx.emoji" in self._extensions:
            headings = [_EMOJI.sub("", heading) for heading in headings]
        names = mkdocs_slugs(headings, explicit_ids(page), slug_of)
        if "slugify" in toc:  # a function that we cannot run; pymdownx's, the usual one, is close to GitHub's
            names.update(github_slugs(heading.strip() for heading in headings))
        is_partial = bool(_INCLUDE.search(page.prose) or _GENERATED.search(page.prose))
        return Anchors(names, ignores_case="slugify" in toc, is_partial=is_partial)

    def may_define_labels(self, page: Page) -> bool:
        has_autorefs = "mkdocstrings" in self._plugins or "autorefs" in self._plugins
        is_appended_to = "auto_append" in self._extensions.get("pymdownx.snippets", {})
        return has_autorefs or is_appended_to or bool(_INCLUDE.search(page.prose))

    def _address_of(self, page: Page) -> str:
        """The folder that the browser is in: `a/b.md` is served at `a/b/`."""
        is_own_folder = self._has_directory_urls and not page.is_html and os.path.basename(page.path) not in _INDEXES
        return os.path.splitext(page.path)[0] if is_own_folder else page.folder

    def _served_at(self, address: str, is_absolute: bool) -> str | None:
        if not is_absolute and not is_within(address, self.content):
            return None
        folder = address.removesuffix(f"{os.sep}index.html")
        sources = [os.path.join(folder, name) for name in (*_INDEXES, "index.html")]
        if self._has_directory_urls:
            sources += [] if os.path.basename(folder) == "index" else [f"{folder}.md"]
        else:
            sources.append(address.removesuffix(".html") + ".md")
        if not address.endswith(".md"):
            sources.append(address)
            sources += [joined(self._theme, os.path.relpath(address, self.content))] if self._theme else []
        return self.files.first_file(*sources)

    def _is_redirected(self, source: str) -> bool:
        redirects = self._plugins.get("redirects", {}).get("redirect_maps") or ()
        return os.path.relpath(source, self.content).replace(os.sep, "/") in redirects

    def _is_plain_typo(self, source: str) -> bool:
        """A blog only moves pages to other addresses, so a file that a link names must still exist."""
        is_only_blog = all("blog" in name or not _PAGE_MAKERS.search(name) for name in self._plugins)
        return is_only_blog and os.path.splitext(source)[1] != ""

    def _not_served(self, link: Link, found: str) -> Fault:
        if not is_within(found, self.content):
            return Fault("missing-file", "is outside docs_dir, so MkDocs does not publish it")
        if link.is_raw:
            served = re.sub(r"(?:/index|/README)?\.md\Z", "/" if self._has_directory_urls else ".html", found)
            right = os.path.relpath(served, self._address_of(link.page)) + "/" * served.endswith("/")
        else:
            right = os.path.relpath(found, link.page.folder)
        return Fault("missing-file", f"is not where MkDocs serves it; did you mean `{right.replace(os.sep, '/')}`?")


def _load(path: str, depth: int = 0) -> dict[str, Any]:
    import yaml

    # The base loader builds only strings, lists and dicts, and takes `!ENV` and `!!python/name:` as plain text.
    config = yaml.load(read_text(path), yaml.BaseLoader) or {}
    if not isinstance(config, dict):
        raise ValueError("it is not a mapping")
    if "INHERIT" in config and depth < _MAX_INHERITANCE:
        inherited = _load(os.path.join(os.path.dirname(path), str(config["INHERIT"])), depth + 1)
        for key in ("plugins", "markdown_extensions"):
            config[key] = _by_name(inherited.get(key)) | _by_name(config.get(key))
        config = inherited | config
    return config


def _by_name(section: Any) -> dict[str, dict[str, Any]]:
    """Plugins and extensions are written as a list of names and one-key mappings, or as one mapping."""
    merged: dict[str, Any] = {}
    for entry in section if isinstance(section, list) else [section or {}]:
        merged |= entry if isinstance(entry, dict) else {str(entry): {}}
    return {name: options if isinstance(options, dict) else {} for name, options in merged.items()}
