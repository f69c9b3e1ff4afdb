"""What a MkDocs configuration says about addresses and anchors. Its successors read the same settings."""

import os
import re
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

Sections = dict[str, dict[str, Any]]


class Config:
    def __init__(self, project: Project, home: str, path: str | None) -> None:
        self.values = values = _values(project, path) if path else {}
        # Zensical has extensions by default.
        is_known = values and ("markdown_extensions" in values or "zensical" not in os.path.basename(path or ""))
        self.plugins = {name.rpartition("/")[2]: options for name, options in _by_name(values.get("plugins")).items()}
        extensions = _by_name(values.get("markdown_extensions"))
        # In TOML, `[markdown_extensions.pymdownx.emoji]` nests where YAML has one dotted name.
        extensions |= {f"pymdownx.{name}": options for name, options in _by_name(extensions.get("pymdownx")).items()}
        self.extensions = {name.removeprefix("markdown.extensions."): options for name, options in extensions.items()}
        self.may_have_attribute_lists = not is_known or bool(_WITH_ATTRIBUTE_LISTS & self.extensions.keys())
        is_offline = "offline" in self.plugins and not is_false(self.plugins["offline"].get("enabled"))
        self.has_directory_urls = not (is_offline or is_false(values.get("use_directory_urls")))
        self.docs_dir = (
            os.path.normpath(os.path.join(home, text_at(values, "docs_dir", default="docs"))) if path else home
        )
        self.scripts = [*list_at(values, "hooks"), *list_at(self.plugins, "gen-files", "scripts")]
        levels = (dig(values, "validation", *keys, "absolute_links") for keys in ((), ("links",)))
        self.rewrites_absolute_links = "relative_to_docs" in levels
        self.makes_pages = any(map(_PAGE_MAKERS.search, self.plugins))
        self.redirects = {old: str(new) for old, new in table_at(self.plugins, "redirects", "redirect_maps").items()}
        self.blog = text_at(self.plugins, "blog", "blog_dir", default="blog") if "blog" in self.plugins else None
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

    def publishes(self, path: str) -> bool:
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
        for key in ("plugins", "markdown_extensions", "theme"):
            values[key] = _merged(inherited.get(key), values.get(key))
        return inherited | values
    return values


def _merged(inherited: Any, own: Any) -> Any:
    if isinstance(inherited, dict) and isinstance(own, dict):
        return inherited | own
    return _by_name(inherited) | _by_name(own) if isinstance(own, list) else own or inherited


def _by_name(section: Any) -> Sections:
    """Plugins and extensions are written as a list of names and one-key mappings, or as one mapping."""
    merged: dict[str, Any] = {}
    for entry in section if isinstance(section, list) else [section or {}]:
        merged |= entry if isinstance(entry, dict) else {str(entry): {}}
    return {name: options if isinstance(options, dict) else {} for name, options in merged.items()}
