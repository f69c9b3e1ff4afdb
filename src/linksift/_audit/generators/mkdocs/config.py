"""What a MkDocs configuration says about addresses and anchors. Its successors read the same settings."""

import os
import re
from collections.abc import Iterator
from typing import Any

from ...._git.ignoring import Patterns
from ...._patterns import lazily_compiled
from ...configs.values import dig, is_false, list_at, table_at, text_at, texts_at
from ...paths import is_within, joined, relative
from ...project.project import Project

_MAX_INHERITANCE = 10
_WITH_ATTRIBUTE_LISTS = frozenset({"attr_list", "extra", "pymdownx.extra"})
_PAGE_MAKERS = lazily_compiled(
    r"gen-files|api-autonav|autoapi|mkapi|monorepo|multirepo|coverage|gallery|simple\Z|mkdoxy"
)
_WRITTEN_PAGE = lazily_compiled(
    r"""(?: / | \b (?: open | Path | File ) \( | config, | [^=!]= ) \s* ["'] (?: docs/ )? ([\w/.-]+ \.md) ["']""",
    re.VERBOSE,
)
# Of the extensions that Zensical has by default, those that bear on anchors.
_OF_ZENSICAL = ["attr_list", "pymdownx.emoji", "pymdownx.smartsymbols"]


class Config:
    def __init__(self, project: Project, home: str, path: str | None) -> None:
        self.values = values = _values(project, path) if path else {}
        self._files, self.is_zensical = project.files, os.path.basename(path or "").startswith("zensical")
        self._instances = list(_plugins(values.get("plugins")))
        self.plugins = dict(self._instances)
        extensions = dict(_entries(values.get("markdown_extensions", _OF_ZENSICAL if self.is_zensical else None)))
        for outer in ("pymdownx", "pymdownx.blocks"):  # TOML nests where YAML has one dotted name
            extensions |= {f"{outer}.{name}": options for name, options in _entries(extensions.get(outer))}
        self.extensions = {name.removeprefix("markdown.extensions."): options for name, options in extensions.items()}
        self.may_have_attribute_lists = not values or bool(_WITH_ATTRIBUTE_LISTS & self.extensions.keys())
        is_offline = "offline" in self.plugins and not is_false(self.plugins["offline"].get("enabled"))
        self.has_directory_urls = not (is_offline or is_false(values.get("use_directory_urls")))
        self.docs_dir = (
            os.path.normpath(os.path.join(home, text_at(values, "docs_dir", default="docs"))) if path else home
        )
        self.scripts = [*list_at(values, "hooks"), *list_at(self.plugins, "gen-files", "scripts")]
        levels = (dig(values, "validation", *keys, "absolute_links") for keys in ((), ("links",)))
        self.rewrites_absolute_links = "relative_to_docs" in levels
        self.makes_pages = any(map(_PAGE_MAKERS.search, self.plugins))
        self.redirects = table_at(self.plugins, "redirects", "redirect_maps")
        self.blogs = {  # the folder of each, and that of its posts
            text_at(each, "blog_dir", default="blog"): text_at(each, "post_dir", default="{blog}/posts")
            for each in self.instances_of("blog")
        }
        languages = dig(self.plugins, "i18n", "languages") or ()
        self.locales = list(filter(None, (text_at(each) or text_at(each, "locale") for each in languages)))
        # The pages that hooks are seen to open or to build a path to.
        scripts = (project.text(joined(home, str(each))) or "" for each in self.scripts)
        self.written_by_scripts = [name for script in scripts for name in _WRITTEN_PAGE.findall(script)]
        left_out = [
            *texts_at(self.plugins, "exclude", "glob"),
            text_at(values, "exclude_docs"),
            text_at(values, "draft_docs"),
        ]
        lines = re.sub(r"\s#.*", "", "\n".join([".*", "/templates/", *left_out])).splitlines()
        self._left_out = Patterns(map(str.strip, lines), self.docs_dir)
        self._has_own_patterns = any(left_out)

    def instances_of(self, plugin: str) -> list[dict[str, Any]]:
        return [options for name, options in self._instances if name == plugin]

    def publishes(self, path: str) -> bool:
        folder, name = os.path.split(path)
        if name == "README.md" and not self.is_zensical:  # it gives way to an index
            index = self._files.first_file(os.path.join(folder, "index.md"))
            if index and self.publishes(index):
                return False
        inner = relative(path, self.docs_dir)
        may_be_left_out = self._has_own_patterns or "/." in f"/{inner}" or inner.startswith("templates/")
        return is_within(path, self.docs_dir) and not (may_be_left_out and self._left_out.covers(path))

    def url_for(self, inner: str) -> str:
        folder, _, name = f"/{os.path.splitext(inner)[0]}".rpartition("/")
        if name in ("index", "README"):
            return f"{folder}/"
        return f"{folder}/{name}/" if self.has_directory_urls else f"{folder}/{name}.html"


def _values(project: Project, path: str, depth: int = 0) -> dict[str, Any]:
    values = table_at(project.data(path), "project") if path.endswith(".toml") else project.data(path)
    if (parent := text_at(values, "INHERIT")) and depth < _MAX_INHERITANCE:
        inherited = _values(project, os.path.normpath(os.path.join(os.path.dirname(path), parent)), depth + 1)
        return _merged(inherited, values, {})
    return values


def _merged(inherited: dict[str, Any], own: dict[str, Any], done: dict[tuple[int, int], Any]) -> dict[str, Any]:
    """Mappings merge at every depth, and a list replaces. `done` is for the aliases, which repeat a mapping."""
    if (merged := done.get((id(inherited), id(own)))) is None:
        both = (key for key in own if isinstance(own[key], dict) and isinstance(inherited.get(key), dict))
        merged = inherited | own | {key: _merged(inherited[key], own[key], done) for key in both}
        done[id(inherited), id(own)] = merged
    return table_at(merged)


def _plugins(section: Any) -> Iterator[tuple[str, dict[str, Any]]]:
    """Without a theme's prefix, as in `material/blog`, and with those in Material's groups."""
    for outer, options in _entries(section):
        members = _entries(options.get("plugins")) if outer.endswith("group") else [(outer, options)]
        yield from ((name.rpartition("/")[2], each) for name, each in members)


def _entries(section: Any) -> Iterator[tuple[str, dict[str, Any]]]:
    """Plugins and extensions are written as a list of names and one-key mappings, or as one mapping."""
    for entry in section if isinstance(section, list) else [section or {}]:
        named = entry if isinstance(entry, dict) else {str(entry): {}}
        yield from ((name, table_at(options)) for name, options in named.items())
