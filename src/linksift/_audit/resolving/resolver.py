"""The one judge of local links: it resolves a link against its page's URL, and looks that up in the site's map."""

import os
from typing import NamedTuple
from urllib.parse import unquote

from ..._patterns import lazily_compiled
from ..._urls.flags import is_template
from ..._urls.parsing import has_scheme, split
from ..findings import Fault, Unjudged
from ..generators import Site, Sites
from ..names import Names
from ..pages.links import GENERATED, OUT_OF_REPOSITORY, TYPO, LocalLink, Missing, Syntax, Target
from ..pages.page import Page, is_page
from ..project.files import joined
from ..project.project import Workspace
from ..site.anchors import Anchors
from ..site.served import resolved
from ..site.site import IN_PARTIAL, OUTSIDE
from .own_urls import path_in_repository, path_in_site

EXTERNAL = Unjudged("external")

_NO_BASE = Unjudged("a leading / and no site-url")
_SOURCE_LINES = lazily_compiled(r"L\d+(?:C\d+)?(?:-L\d+(?:C\d+)?)?")
# JSX's `src={…}`, Docusaurus' own scheme, `${name}`, and `%PUBLIC_URL%` or `DOWNLOAD_URL` for a script to fill in.
_OTHER_PLACEHOLDER = lazily_compiled(r"\A(?:\{|pathname://|%[A-Z_]+%|[A-Z_]+_(?:URL|LINK)\Z)|\$\{")
_MAX_SUGGESTIONS = 200  # whoever has more faults than that does not mend them by hints

Ruling = Fault | Unjudged | None  # None for a link that is good


class Lead(NamedTuple):
    """Where a link leads. `link` and `site` are as they are once a template is filled in or an own URL recognised."""

    link: LocalLink
    site: Site
    target: Target

    @property
    def wanted_paths(self) -> list[str]:
        """The files that would have made a missing target good."""
        target = self.target
        if not isinstance(target, Missing):
            return []
        return [*target.paths, *(self.site.sources_for(target.url) if target.url else ())]


class Judge:
    def __init__(self, workspace: Workspace, sites: Sites) -> None:
        self._workspace, self._sites = workspace, sites
        self._settings, self._files = workspace.settings, workspace.files
        self._anchors: dict[tuple[Page, Site], Anchors] = {}
        self._names: dict[tuple[Page, Site], Names] = {}
        self._suggestions_left = _MAX_SUGGESTIONS

    def is_external(self, url: str) -> bool:
        """A quick look at a web URL. If it says no, `follow` may still find that it is."""
        return not (self._settings.repo_url or self._settings.site_url or is_template(url) or "${" in url)

    def follow(self, link: LocalLink, site: Site) -> Lead:
        if link.target is None and _needs_expanding(link):
            expanded = site.expand(link)
            if isinstance(expanded, Unjudged):
                return Lead(link, site, expanded)
            link = expanded
        if link.target is None and link.syntax is not Syntax.WIKI and _is_url(link.reference):
            return self._follow_url(link, site)
        return Lead(link, site, self._target(link, site) if link.target is None else link.target)

    def rule_on(self, lead: Lead) -> Ruling:
        """A good link is still unjudged if a slip in it would pass too."""
        link, site, target = lead
        if isinstance(target, Missing):
            return self._missing(link, site, target)
        if isinstance(target, Unjudged):
            return target
        slip = self._target(link.with_typo(), site) if link.target is None and link.path else None
        return self._rule_on_fragment(link, site, target) or (slip if isinstance(slip, Unjudged) else None)

    def anchors_of(self, page: Page, site: Site) -> Anchors:
        """`site` is that of the link: a README that links into the docs is read on GitHub, which renders both."""
        if (page, site) not in self._anchors:
            self._anchors[page, site] = site.anchors(page)
        return self._anchors[page, site]

    def _follow_url(self, link: LocalLink, site: Site) -> Lead:
        """Only one that leads into the project's own site or repository can be judged."""
        settings = self._settings
        top = self._workspace.repositories.top_of(link.folder) or settings.root or self._sites.named_above(link.source)
        if (path := path_in_repository(link.reference, settings.repo_url, top)) is not None:
            github = self._sites.github
            target = github.at(joined(top, unquote(split(path)[0])))
            return Lead(link._replace(reference=path, target=target), github, target)
        if (path := path_in_site(link.reference, settings.site_url)) is not None:
            served = self._sites.served_near(link.source)
            if served is None:
                return Lead(link, site, Unjudged("no generator is known for site-url"))
            return self.follow(link._replace(reference=path, syntax=Syntax.HTML, kind="link"), served)
        return Lead(link, site, EXTERNAL)

    def _target(self, link: LocalLink, site: Site) -> Target:
        root = self._settings.root
        if root and link.is_absolute:  # what the caller says comes first, and leaves no doubt
            path = joined(root, link.path)
            target = self._sites.github.served_from(path) or self._target_on_site(link, site)
            return target if isinstance(target, str) else Missing((path,))
        target = self._target_on_site(link, site)
        if site.is_assumed and not link.is_absolute and not isinstance(target, str):
            # The folder that was named may be only a part of the site.
            path = joined(link.folder, link.path)
            return target if site.owns(path) else self._sites.github.served_from(path) or target
        return target

    def _target_on_site(self, link: LocalLink, site: Site) -> Target:
        if (rewritten := site.rewrite(link)) is not None:
            return rewritten
        page_url = "/" if link.is_absolute else site.url_of(link.source)
        if page_url is None:
            return IN_PARTIAL
        base = site.base or "/"
        page_url = self._with_declared_base(base + page_url[1:], link)
        if page_url is None:
            return Unjudged("under a <base> elsewhere")
        if not link.path and self._declared_base(link) is None:
            return link.source
        url, has_climbed = resolved(page_url, site.url_in(link)) if link.path else (page_url, False)
        if not f"{url}/".startswith(base):
            forgot_base = link.is_absolute and url != "/" and isinstance(site.map.find(url), str)
            return Missing(why=f"lacks the site's base path, `{base}`") if forgot_base else OUTSIDE
        target = site.map.find(url[len(base) - 1 :] or "/")
        if not isinstance(target, Missing):
            return target
        return self._doubt_about_base(link, site, has_climbed) or site.excuse(target) or target

    def _doubt_about_base(self, link: LocalLink, site: Site, has_climbed: bool) -> Unjudged | None:
        """A site may be one of several on its host, or lie below a path that only its deployment gives."""
        first = link.path.split("/")[1] if link.is_absolute else None
        names_a_file = link.extension not in ("", ".html")
        if site.base is None and has_climbed:
            return None if names_a_file else OUTSIDE
        if site.base is None and first and not names_a_file and not site.map.has_pages_in(f"/{first}/"):
            return _NO_BASE
        top = self._workspace.repositories.top_of(site.home)
        # GitHub Pages serves a project below its repository's name.
        is_below_name = site.base in (None, "/") and top and first == os.path.basename(top)
        if is_below_name and not self._settings.site_url and not site.map.has_pages_in(f"/{first}/"):
            return _NO_BASE
        return None

    def _declared_base(self, link: LocalLink) -> str | None:
        page = self._workspace.pages.read(link.source) if is_page(link.source) else None
        return page.declared_base if isinstance(page, Page) else None

    def _with_declared_base(self, page_url: str, link: LocalLink) -> str | None:
        declared = self._declared_base(link)
        if declared and _is_url(declared):
            declared = path_in_site(declared, self._settings.site_url)
            if declared is None:
                return None
        if declared and is_template(declared):
            return None
        return resolved(page_url, unquote(split(declared)[0]))[0] if declared else page_url

    def _missing(self, link: LocalLink, site: Site, missing: Missing) -> Ruling:
        absent = [path for path in Lead(link, site, missing).wanted_paths if not self._files.find(path)]
        if missing.paths and not any(map(self._workspace.boundary.holds, missing.paths)):
            return Fault("missing-file", OUT_OF_REPOSITORY.why)
        repositories = self._workspace.repositories
        if any(repositories.is_built(path, link.source) for path in absent):
            return Unjudged("written by a build")
        if any(map(repositories.is_in_empty_submodule, absent)):
            return Unjudged("in a submodule that is not checked out")
        is_plain = missing.why == Missing().why
        return Fault("missing-file", missing.why + (self._similar_file(link, site, missing) if is_plain else ""))

    def _similar_file(self, link: LocalLink, site: Site, missing: Missing) -> str:
        if not self._may_suggest():
            return ""
        if missing.url and (name := site.map.nearest(missing.url)):
            folder, slash, _ = link.path.rstrip("/").rpartition("/")
            return f"; did you mean `{folder}{slash}{name}`?"
        is_relative_file = missing.paths and missing.paths[0] == joined(link.folder, link.path) and not link.is_absolute
        return self._files.suggestion(missing.paths[0], link.folder) if is_relative_file and not missing.url else ""

    def _rule_on_fragment(self, link: LocalLink, site: Site, path: str) -> Ruling:
        fragment = link.fragment
        if fragment.lower() in ("", "top") or link.kind != "link":
            return None
        if path == GENERATED:
            return Unjudged("generated anchors")
        if not is_page(path) or "plain=1" in (split(link.reference)[1] or ""):
            return Unjudged(
                "lines of a file" if _SOURCE_LINES.fullmatch(fragment) else "anchors in other kinds of file"
            )
        page = self._workspace.pages.read(path)
        if not isinstance(page, Page):
            return Unjudged("anchors in unreadable files")
        anchors = self.anchors_of(page, site)
        is_there = anchors.has(fragment)
        if anchors.may_have(fragment + TYPO if is_there else fragment):
            return Unjudged("generated anchors")
        if is_there:
            return None
        where = "this page" if path == link.source else os.path.basename(path)
        if (page, site) not in self._names:
            self._names[page, site] = Names(anchors.names)
        hint = self._names[page, site].hint(unquote(fragment).lower(), "#") if self._may_suggest() else ""
        return Fault("missing-anchor", f"is no heading or id in {where}{hint}")

    def _may_suggest(self) -> bool:
        self._suggestions_left -= 1
        return self._suggestions_left >= 0


def _is_url(reference: str) -> bool:
    return has_scheme(reference) or reference.startswith("//")


def _needs_expanding(link: LocalLink) -> bool:
    if link.syntax is Syntax.WIKI:
        return "{{" in link.reference or "<%" in link.reference
    return is_template(link.reference) or _OTHER_PLACEHOLDER.search(link.reference) is not None
