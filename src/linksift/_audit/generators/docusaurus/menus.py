"""What the configuration itself links to: the navbar and the footer, their pictures, and the ends of redirects."""

from collections.abc import Iterator
from typing import Any

from ...configs.values import Code, dig, list_at, tables_in, text_at
from ...pages.links import Link
from ...project.project import Project
from ...site.outcomes import GENERATED, Missing, NotChecked, Outcome
from ...site.site import Site
from .config import Section, has_unreadable_routes, options_of

# Directives. One goes on with the folder of a section, and the other with the file of its sidebars, if it has one.
DOC_ID, SIDEBAR_ID = "id in ", "sidebar in "


def configured_links(settings: Any, sections: list[Section], site: Site[Any]) -> Iterator[Link]:
    theme = dig(settings, "themeConfig")
    menus = [dig(theme, "navbar"), dig(theme, "footer")]
    paths = [table.get("to") for table in tables_in(menus)]
    if not any(isinstance(each, Code) for each in list_at(settings, "staticDirectories")):
        paths += (dig(menu, "logo", key) for menu in menus for key in ("src", "srcDark"))
        paths += dig(settings, "favicon"), dig(theme, "image")
    paths += (dig(rule, "to") for rule in list_at(options_of(settings, "client-redirects"), "redirects"))
    for link in site.links_in(paths):
        yield link._replace(reference="/" + link.reference.lstrip("/"))
    if not has_unreadable_routes(settings):
        for item in tables_in(dig(theme, "navbar")):
            yield from _named_by_id(item, sections, site)


def _named_by_id(item: dict[str, Any], sections: list[Section], site: Site[Any]) -> Iterator[Link]:
    """The latest version must have it, since that is what the navbar falls back on outside the docs."""
    plugin = f"docs {item.get('docsPluginId', 'default')}"
    docs = next((each for each in sections if each.plugin == plugin and each.is_latest and not each.original), None)
    if docs is None or isinstance(docs.options.get("onlyIncludeVersions"), Code):
        return
    if item.get("type") == "doc" and not text_at(item, "docId").startswith("/"):  # that is a category's own page
        yield from site.links_in([item.get("docId")], DOC_ID + docs.folder)
    elif item.get("type") == "docSidebar" and (docs.sidebars or "sidebarPath" not in docs.options):
        yield from site.links_in([item.get("sidebarId")], SIDEBAR_ID + (docs.sidebars or ""))


def sidebar_with_id(name: str, path: str, project: Project) -> Outcome:
    sidebars = project.script(path) if path else {"defaultSidebar": []}
    if isinstance(sidebars, dict) and any(each == name or each.endswith(f"/{name}") for each in sidebars):
        return GENERATED
    is_known = isinstance(sidebars, dict) and "..." not in sidebars
    return Missing(why="is the id of no sidebar") if is_known else NotChecked.COMPUTED_ROUTES
