"""Hugo: links reach the browser as they are written, unless `ref` or a render hook looks the page up."""

import os
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, Self

from ...._patterns import lazily_compiled
from ...._urls.parsing import has_scheme
from ...configs.values import dig, is_true, list_at, table_at, text_at, texts_at
from ...findings import Unjudged
from ...pages.links import GENERATED, LocalLink, Missing, Syntax, Target
from ...pages.page import Page, is_markdown
from ...project.files import is_within, joined, relative
from ...project.project import Workspace
from ...site.anchors import ANYTHING, Anchors, attribute_ids, to_slug
from ...site.served import ANY_PAGE, GENERATED_PAGES, SiteMap, resolved
from ...site.site import DRAFT, TEMPLATE, Site
from ...site.slugs import as_ascii, blackfriday_slug, hugo_slug, numbered, with_typographic_dashes, without_emoji_codes
from .config import default_language, mounts_of, prefix_of, settings_in
from .content import ContentPage, content_pages, is_content, is_rendered, normalised, url_of
from .shortcodes import REF, key_of_link, shortcodes_in

_IN_SHORTCODE = Unjudged("a shortcode's argument")
_UNKNOWN_PERMALINKS = Unjudged("permalinks with tokens that are not known")
_TERM = lazily_compiled(r"^([^\s:].{0,200})\n\s*: ", re.MULTILINE)
_FEEDS = r"index\.(?:xml|json|md|txt)|[\w.]*(?:feed|rss|atom|sitemap)\.xml"
_OTHER_OUTPUTS = rf"(?:.*/)?(?:{_FEEDS}|robots\.txt|llms[\w-]*\.txt|404\.html|page/\d+/?)\Z"
# Hugo can write a host's redirects from a template. Its lines without a tag, such as `/old /new 301`, are read.
_TEMPLATES_OF_REDIRECTS = ("index.redirects", "home.redir", "index.redir", "home.redirects")
_LITERAL_REDIRECT = lazily_compiled(r"^(/[^\s{]*)[ \t]+([^\s{]+)(?:[ \t]+[23]\d\d!?)?[ \t]*$", re.MULTILINE)
_SLUGS = {"github-ascii": lambda text: hugo_slug(as_ascii(text)), "blackfriday": blackfriday_slug}


class Hugo(Site):
    name = "hugo"
    dialect = "hugo"

    def __init__(self, workspace: Workspace, home: str, content: str, settings: dict[str, Any] | None = None) -> None:
        super().__init__(workspace, home, content)
        self._settings = {"contentdir": "."} if settings is None else settings
        self._mounts = mounts_of(self._settings, home, "content")
        self.content = self._mounts[0].folder
        self.declared_url = text_at(settings, "baseurl") or None
        names = [
            *texts_at(settings, "theme"),
            *(text_at(each, "path") for each in list_at(settings, "module", "imports")),
        ]
        themes = [joined(home, f"{text_at(settings, 'themesdir', default='themes')}/{name}") for name in names]
        self._homes = [home, *themes]
        self._lacks_theme = any(not self.files.listing(theme) for theme in themes)

    @classmethod
    def configured(cls, workspace: Workspace, folder: str) -> Iterable[Self]:
        settings = settings_in(workspace, folder)
        return [] if settings is None else [cls(workspace, folder, folder, settings)]

    def owns(self, path: str) -> bool:
        return any(
            is_within(path, folder) for folder in (*(each.folder for each in self._mounts), *self.static_folders())
        )

    def is_template(self, path: str) -> bool:
        return any(
            is_within(path, os.path.join(self.home, name))
            for name in ("layouts", "archetypes", "themes", "assets", "_vendor")
        )

    def template_folders(self) -> list[str]:
        return [os.path.join(home, "layouts") for home in self._homes]

    def static_folders(self) -> list[str]:
        own = [mount.folder for mount in mounts_of(self._settings, self.home, "static") if not mount.target]
        return own + [os.path.join(theme, "static") for theme in self._homes[1:]]

    def fill(self, site_map: SiteMap) -> None:
        for page in self._pages.values():
            self._add_page(site_map, page)
        for language, path in list(self._by_path):  # a folder at the top is a section even without an `_index`
            prefix = prefix_of(self._settings, language)
            site_map.add_page(f"{prefix}/")
            site_map.add_page(f"{prefix}/{path.split('/')[1]}/" if path.count("/") > 1 else "/")
        for mount in mounts_of(self._settings, self.home, "static"):
            site_map.add_folder(f"/{mount.target}", mount.folder)
        for mount in mounts_of(self._settings, self.home, "assets"):  # published if a template asks for it
            site_map.add_folder(f"/{mount.target}", mount.folder)
        for mount in self._mounts:
            prefix = prefix_of(self._settings, mount.language or default_language(self._settings))
            site_map.add_folder(f"{prefix}/{mount.target}", mount.folder, lambda path: not is_content(path))
        self._add_generated(site_map)

    def url_of(self, source: str) -> str | None:
        if source in self._pages:
            page = self._pages[source]
            return url_of(page, self._settings) if self._is_rendered(page) else None
        return self.static_url_of(source)

    def url_in(self, link: LocalLink) -> str:
        gains_base = link.is_absolute and (is_true(self._settings.get("canonifyurls")) or self._hook is not None)
        base = self.base or "/"
        return base + link.path[1:] if gains_base and not link.path.startswith(base) else link.path

    def expand(self, link: LocalLink) -> LocalLink | Unjudged:
        found = REF.match(link.reference)
        rest = link.reference[found.end() :].lstrip("/") if found else ""
        if found is None or "{" in rest or rest[:1] not in ("", "#", "?"):
            return TEMPLATE
        return self._ref(link._replace(reference=found["path"] + rest), found["language"])

    def rewrite(self, link: LocalLink) -> Target | None:
        """A render hook tries a destination as a page, then as a resource, and else leaves it."""
        page = self._pages.get(link.source)
        if page is None or self._hook is None or link.syntax is not Syntax.MARKDOWN or not link.path:
            return None
        if f'"{link.reference}"' in self._hook and link.reference.isalnum():
            return Unjudged("handled by a render hook")
        if link.kind == "link" and (found := self._get_page(link.path, page, page.language)) is not None:
            return found
        may_be_resource = not link.is_absolute and not is_content(link.path)
        if may_be_resource and (found := self.files.first_file(joined(link.folder, link.path))):
            return found
        assets = (joined(each.folder, link.path) for each in mounts_of(self._settings, self.home, "assets"))
        return self.files.first_file(*assets, *(joined(each, link.path) for each in self.static_folders()))

    def excuse(self, missing: Missing) -> Unjudged | None:
        """A content adapter makes pages below its own folder, though hardly among those of a subfolder on disk."""
        parent = posixpath.dirname((missing.url or "").rstrip("/")) + "/"
        for folder in self._adapted_folders:
            if parent.endswith(folder) or (folder in parent and not self.map.has_pages_in(parent)):
                return GENERATED_PAGES
        return None

    def includes(self, page: Page) -> Iterator[LocalLink]:
        """A shortcode is the site's own, so an argument that names no file is no fault."""
        for written, start in filter(None, (each.included for each in shortcodes_in(page.text))):
            own = self._pages.get(page.path)
            found = own and self._get_page(written, own, own.language)
            folders = (os.path.dirname(page.path), self.home, self.content, *self.template_folders())
            paths = [found] if found and isinstance(found, str) else [joined(each, written) for each in folders]
            link = self.include(page, written, start, paths, is_code=not is_markdown(written) and "." in written)
            yield link if isinstance(link.target, str) else link._replace(target=_IN_SHORTCODE)

    def own_links(self, page: Page) -> Iterator[LocalLink]:
        """A `ref` stops the build wherever it stands. Those that are destinations have been judged as such."""
        judged = {each.location.start for each in page.result.relative}
        for found in REF.finditer(page.text):
            if found.start() not in judged:
                link = LocalLink(page.path, found["path"], page.locate(*found.span()))
                yield self._ref(link, found["language"])
        for name, arguments in shortcodes_in(page.text):
            for argument in arguments:
                if key := key_of_link(argument, page.text):
                    written, start = argument
                    link = LocalLink(page.path, written, page.locate(start, start + len(written)), kind="image")
                    is_plain = (name, key) == ("figure", "src") or has_scheme(written)
                    yield link if is_plain else link._replace(target=_IN_SHORTCODE)

    def navigation(self) -> Iterator[LocalLink]:
        menus = table_at(self._settings, "menus") or table_at(self._settings, "menu")
        home = ContentPage("", default_language(self._settings), "/", "section", {})
        for link in self.links_in_settings(dig(entry, "pageref") for name in menus for entry in list_at(menus, name)):
            found = self._get_page(link.path, home, home.language)
            yield link._replace(reference="/" + link.reference.lstrip("/"), target=found)

    def lists(self, page: str) -> bool:
        return True  # each section lists its pages

    def add_anchors(self, anchors: Anchors, parts: list[Page]) -> None:
        parser = table_at(self._settings, "markup", "goldmark", "parser")
        slug_of = _SLUGS.get(text_at(parser, "autoidtype") or text_at(parser, "autoheadingidtype"), hugo_slug)
        headings = [text for part in parts for text in to_slug(part.outline.headings)]
        if is_true(parser.get("autodefinitiontermid")):
            headings += [term for part in parts for term in _terms(part)]
        for texts in (headings, map(with_typographic_dashes, headings), map(without_emoji_codes, headings)):
            anchors.names.update(numbered(map(slug_of, texts)))
        anchors.names.update(*map(attribute_ids, parts))
        anchors.add_templated(headings, slug_of)
        for name, arguments in (each for part in parts for each in shortcodes_in(part.text)):
            anchors.add_from_template(self._templates.get(name, ""))
            if is_true(parser.get("autodefinitiontermid")) and "\n: {{" in self._templates.get(name, ""):
                # It lists terms, which as a rule are the titles of pages.
                anchors.names.update(slug_of(text_at(page.values, "title")) for page in self._pages.values())
            if re.search(r"\bid=|<h[1-6]", self._templates.get(name, "id=")):  # it may make an anchor of an argument
                anchors.names.update(form for written, _ in arguments for form in (written, slug_of(written)))
        if not headings and not parts[0].prose.strip():
            anchors.generated.append(ANYTHING)  # its layout writes the page

    def _ref(self, link: LocalLink, language: str | None) -> LocalLink:
        page = self._pages.get(link.source)
        if page is None or not link.path:
            return link._replace(target=TEMPLATE if page is None else link.source)
        found = self._get_page(link.path, page, (language or page.language).lower())
        if found is None and self._has_other_content:
            return link._replace(target=GENERATED_PAGES)
        paths = (joined(link.folder, link.path), joined(self.content, link.path))
        return link._replace(target=Missing(paths) if found is None else found)

    def _get_page(self, written: str, origin: ContentPage, language: str) -> Target | None:
        """From the page's folder, then from the top, then by its name alone."""
        stem = posixpath.splitext(written)[0] if is_content(written) else written
        if posixpath.splitext(stem)[1][1:].lower() in table_at(self._settings, "languages") and stem != written:
            stem = posixpath.splitext(stem)[0]
        stem = normalised(re.sub(r"(?<![^/])_?index\Z", "", stem)) or "."
        starts = [origin.folder, posixpath.dirname(origin.folder)] if origin.kind == "bundle" else [origin.folder]
        paths = [posixpath.normpath(posixpath.join(start, stem)) for start in (*starts, "/")]
        if "/" not in stem.rstrip("/"):
            paths += self._by_name.get(stem.rstrip("/"), ())
        for path in paths:
            if page := self._by_path.get((language, path)):
                is_hidden = _is_draft(page) and not _is_draft(origin) and not is_true(self._settings.get("builddrafts"))
                return DRAFT if is_hidden else page.source
            if path == "/" or (path.count("/") == 1 and path in self._sections):
                return GENERATED
        return None

    def _add_page(self, site_map: SiteMap, page: ContentPage) -> None:
        url = url_of(page, self._settings)
        if url is None:
            site_map.add_unknown(ANY_PAGE, _UNKNOWN_PERMALINKS)
            return
        if page.kind != "page":
            site_map.add_folder(
                url.removesuffix(".html"), os.path.dirname(page.source), lambda path: not is_content(path)
            )
        if self._is_rendered(page) and (not _is_draft(page) or is_true(self._settings.get("builddrafts"))):
            site_map.add_page(url, page.source)
            for alias in texts_at(page.values, "aliases"):
                old = resolved(url.rstrip("/"), alias)[0]
                for each in (old, prefix_of(self._settings, page.language) + old):
                    site_map.add_redirect(each, url)

    def _add_generated(self, site_map: SiteMap) -> None:
        site_map.add_unknown(_OTHER_OUTPUTS)
        taxonomies = (
            table_at(self._settings, "taxonomies").values()
            if "taxonomies" in self._settings
            else ("tags", "categories")
        )
        for plural in taxonomies:
            site_map.add_unknown(rf"(?:/[\w-]+)?/{re.escape(str(plural))}(?:/|\Z)")
        for module in list_at(self._settings, "module", "imports"):
            for target in (text_at(mount, "target").strip("/") for mount in list_at(module, "mounts")):
                if target.startswith(("content", "static")):
                    site_map.add_unknown(re.escape("/" + target.partition("/")[2]), Unjudged("files of a module"))
        if self._lacks_theme:
            site_map.add_unknown(r"/(?:css|js|fonts|webfonts|favicons?)[/.]", Unjudged("files of the theme"))
        if isinstance(self._settings.get("permalinks"), list):
            site_map.add_unknown(ANY_PAGE, _UNKNOWN_PERMALINKS)
        for name in _TEMPLATES_OF_REDIRECTS:
            for old, new in _LITERAL_REDIRECT.findall(self.workspace.text(joined(self.home, f"layouts/{name}")) or ""):
                site_map.add_redirect(old, new)

    def _is_rendered(self, page: ContentPage) -> bool:
        """Not a page inside another's bundle, which is a resource of that page."""
        paths = ["/", *(page.path[: slash.start()] for slash in re.finditer("(?<=.)/", page.path))][
            ::-1
        ]  # nearest first
        above = [found for path in paths if (found := self._by_path.get((page.language, path))) and found is not page]
        is_resource = any(each.kind == "bundle" and each.path != "/" for each in above)
        return not is_resource and is_rendered(page, [page, *above])

    @cached_property
    def _pages(self) -> dict[str, ContentPage]:
        return {page.source: page for page in content_pages(self.workspace, self._settings, self._mounts)}

    @cached_property
    def _by_path(self) -> dict[tuple[str, str], ContentPage]:
        return {(page.language, page.path): page for page in self._pages.values()}

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        paths = defaultdict(list)
        for _, path in self._by_path:
            paths[posixpath.basename(path)].append(path)
        return paths

    @cached_property
    def _adapted_folders(self) -> list[str]:
        paths = (relative(path, mount.folder) for mount in self._mounts for path in self.files.below(mount.folder))
        return [normalised(f"/{path}").rpartition("/")[0] + "/" for path in paths if "/_content." in f"/{path}"]

    @cached_property
    def _sections(self) -> set[str]:
        return {"/" + path.split("/")[1] for _, path in self._by_path if path.count("/") > 1}

    @cached_property
    def _has_other_content(self) -> bool:
        mounts = (
            mount for module in list_at(self._settings, "module", "imports") for mount in list_at(module, "mounts")
        )
        return any(text_at(mount, "target").startswith("content") for mount in mounts)

    @cached_property
    def _templates(self) -> dict[str, str]:
        """The code of the shortcodes and render hooks on disk, by name. The site's own hide its theme's."""
        paths = (path for folder in reversed(self.template_folders()) for path in self.files.below(folder))
        named = ((re.search(r"(?:shortcodes|_markup)/(.+?)\.\w+\Z", path.replace(os.sep, "/")), path) for path in paths)
        return {found[1]: self.workspace.text(path) or "" for found, path in named if found}

    @cached_property
    def _hook(self) -> str | None:
        """The code of the link render hook; "" for Hugo's own or an unknown theme's; None if there is none."""
        hooks = table_at(self._settings, "markup", "goldmark", "renderhooks", "link")
        is_asked_for = is_true(hooks.get("enabledefault")) or text_at(hooks, "useembedded") in ("always", "fallback")
        is_multilingual = len(table_at(self._settings, "languages")) > 1
        has_hook = is_asked_for or is_multilingual or self._lacks_theme or "render-image" in self._templates
        return self._templates.get("render-link", "" if has_hook else None)


def _is_draft(page: ContentPage) -> bool:
    return is_true(page.values.get("draft"))


def _terms(page: Page) -> Iterator[str]:
    """Of definition lists, without the destinations of links in them."""
    return (re.sub(r"\]\([^)]*\)", "", term) for term in _TERM.findall(page.text.replace("\r", "")))
