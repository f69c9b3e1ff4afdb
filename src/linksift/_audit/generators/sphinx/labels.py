"""The labels of a Sphinx site, and what to make of one that no page defines."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from ...._git.former import former_files, former_lines
from ...._model import TARGET
from ...._options import Options
from ...._patterns import lazily_compiled
from ...._positions import offsets
from ...._readers.rst.inlines import name_of
from ...._readers.rst.lines import lines_of
from ...._readers.rst.links import LinkVisitor
from ...configs.values import table_at, text_at
from ...names import Names
from ...pages.kinds import is_markdown, is_notebook
from ...pages.page import Page
from ...paths import read_text
from ...site.anchors import attribute_ids
from ...site.labels import WithoutLabel
from ...site.outcomes import GENERATED, External, Found, NotChecked, Outcome
from ...site.slugs import github_slug
from .sources import Sources

BUILT_IN = ("genindex", "modindex", "py-modindex", "search")
# Directives that describe objects, each of which gets an anchor, and can be the target of a MyST link.
OBJECTS = lazily_compiled(
    r"""  auto.* | doxygen.* | \w+:.+ | module | function | class | \w*method | attribute | property | data | exception
        | decorator | (?: cmd )? option | envvar | confval | glossary | describe | object | productionlist""",
    re.VERBOSE,
)

_LIKE_AN_OBJECT = lazily_compiled(r"(?=.*[A-Z_.])[\w.]+(?:\(\))?")
_NEAR = 0.8  # one slip in five letters
# A label as any text has it, be that a docstring, a gallery's comment, a notebook or an earlier version.
_WRITTEN = lazily_compiled(
    r"""^ [ \t#>"]*+ (?: \.\. [ ] _ `? ([^`\n]{1,200}?) `? : | \( ([^\n]{1,200}?) \)=
                         | :name: [ ]++ ([^\n"\\]{1,200}?) )
        (?: \\n )? "? ,? [ \t\r]*+ $""",
    re.VERBOSE | re.MULTILINE,
)
_HEADING = lazily_compiled(r"^#{1,6} (.+)", re.MULTILINE)
_MAY_BE_WRITTEN = r"\.\. _|\)=|:name:|^#+ "
_WITH_DOCSTRINGS = (".py", ".pyi", ".pyx")
_MAX_MODULE = 2**22  # bytes


class Labels:
    def __init__(self, sources: Sources) -> None:
        self._sources, self._config = sources, sources.config

    def in_page(self, page: Page) -> Iterator[str]:
        for each in self._sources.directives_of(page):
            if each.name in (TARGET, "figure-md") and each.argument:
                yield each.argument
            yield from (each.options[key][1] for key in ("name", "label") if key in each.options)
        if is_notebook(page.path):
            yield from _written_in(page.text)
        elif is_markdown(page.path):
            yield from attribute_ids(page)

    def defined(self, written: str) -> Found | None:
        return self._defined.get(name_of(written))

    def look_up(self, written: str, *, may_be_object: bool = False, beside: Names | None = None) -> Outcome:
        """`beside` are other names that the link could have had: the anchors of its page."""
        name = name_of(written)
        if found := self._defined.get(name):
            return found
        if self.is_in_inventory(name):
            return External.LINK
        if name in self._in_docstrings[0]:
            return GENERATED
        if name.startswith("sphx_glr_"):
            return NotChecked.GENERATED_ANCHORS
        meant = self._names.nearest(name, _NEAR) or (beside.nearest(name, _NEAR) if beside else None)
        is_slip = meant is not None and not _differ_in_numbers(name, meant)
        if may_be_object and self.is_like_object(written):
            is_slip = False  # the class `Spawner`, beside the heading `#spawners`
        is_open = self._config.may_get_labels_elsewhere or self._lacks_modules or (may_be_object and self._has_objects)
        if is_open and not is_slip and name not in self._former:
            return NotChecked.SPHINX
        return WithoutLabel(self._sources.content, meant or self._names.nearest(name))

    def is_like_object(self, written: str) -> bool:
        may_be_described = self._has_objects or self._config.has_intersphinx
        return may_be_described and _LIKE_AN_OBJECT.fullmatch(written) is not None

    def is_like_label(self, url: str) -> bool:
        """`howto:upgrade` looks like a URL, but is none in a site whose labels begin so."""
        return url.lower().partition(":")[0] in self._prefixes or name_of(url) in self._former

    def is_in_inventory(self, name: str) -> bool:
        """`python:tutorial` is another site's. But labels of this one may have colons too."""
        prefix, colon, _ = name.lower().partition(":")
        if not colon or not self._config.has_intersphinx:
            return False
        config = self._config
        is_unknown = "intersphinx_mapping" not in config.values or config.is_computed("intersphinx_mapping")
        is_listed = prefix in map(str.lower, table_at(config.values, "intersphinx_mapping"))
        return is_listed or (is_unknown and prefix not in self._prefixes)

    def was_file(self, paths: tuple[str, ...]) -> bool:
        return not self._former_files.isdisjoint(paths)

    def names_around(self, page: Page) -> set[str] | None:
        """What `name_` may mean in `page`, by the files that share a document with it. None if there is no telling."""
        sources, config = self._sources, self._config
        parts = [part for host in sources.hosts_of(page.path) for part in sources.parts[host]]
        if not parts or config.is_computed("rst_epilog") or config.is_computed("rst_prolog") or self._around is None:
            return None
        directives = [each for part in parts for each in sources.directives_of(part)]
        has_docstrings = any(each.name.startswith("auto") and each.name != "autosummary" for each in directives)
        includes = [link for part in parts for link in part.links if link.kind == "include"]
        found = (sources.project.files.first_file(*sources.paths_of(each.path, each.source)) for each in includes)
        if has_docstrings or not all(found):
            return None
        return self._around.union(*(part.labels for part in parts))

    @cached_property
    def _around(self) -> set[str] | None:
        """The names that the configuration adds to every page."""
        text = "\n\n".join(text_at(self._config.values, name) for name in ("rst_prolog", "rst_epilog"))
        outline = LinkVisitor(lines_of(text), offsets, Options({})).outline
        names = set(outline.labels)
        for each in (each for each in outline.directives if each.name == "include"):
            path = self._sources.paths_of("/" + each.argument, "")[0]
            if (included := self._sources.project.text(path)) is None:
                return None
            names.update(LinkVisitor(lines_of(included), offsets, Options({})).outline.labels)
        return names

    @cached_property
    def _defined(self) -> dict[str, Found]:
        sources, labels = self._sources, dict.fromkeys(BUILT_IN, GENERATED)
        has_sections = self._config.may_have("sphinx.ext.autosectionlabel")
        prefixed = self._config.values.get("autosectionlabel_prefix_document")
        is_sure = isinstance(prefixed, bool | str) or (prefixed is None and not self._config.has_unknown_extensions)
        for document, path in sources.documents.items():
            prefixes = [f"{document}:" if prefixed else ""] if is_sure else ["", f"{document}:"]
            for part in sources.parts[path]:
                titles = (each.text for each in part.headings) if has_sections else ()
                names = [*self.in_page(part), *(prefix + title for title in titles for prefix in prefixes)]
                labels |= dict.fromkeys(map(name_of, names), Found(path))
        return labels

    @cached_property
    def _names(self) -> Names:
        return Names(self._defined)

    @cached_property
    def _prefixes(self) -> set[str]:
        return {name.partition(":")[0] for name in self._defined if ":" in name}

    @cached_property
    def _directive_names(self) -> set[str]:
        return {each.name for page in self._sources.pages.values() for each in self._sources.directives_of(page)}

    @cached_property
    def _has_objects(self) -> bool:
        return any(map(OBJECTS.fullmatch, self._directive_names))

    @cached_property
    def _shows_docstrings(self) -> bool:
        return bool(self._config.generated) or any(name.startswith("auto") for name in self._directive_names)

    @property
    def _lacks_modules(self) -> bool:
        """Docstrings are shown, but their code is not at hand."""
        return self._shows_docstrings and not self._in_docstrings[1]

    @cached_property
    def _in_docstrings(self) -> tuple[set[str], bool]:
        """The labels in the repository's code and in the galleries' own pages, and whether there is any code."""
        project, content = self._sources.project, self._sources.content
        labels, has_code = set[str](), False
        paths = (
            project.files.below(project.top_of(content) or os.path.dirname(content)) if self._shows_docstrings else ()
        )
        for path in paths:
            name = os.path.basename(path)
            is_code = name.endswith(_WITH_DOCSTRINGS) and name != "conf.py"
            is_header = bool(self._config.generated) and name.startswith(("README.", "GALLERY_HEADER."))
            if (is_code or is_header) and "site-packages" not in path and os.path.isfile(path):
                has_code |= is_code
                with suppress(OSError, ValueError):
                    labels.update(_written_in(read_text(path, _MAX_MODULE)))
        return labels, has_code

    @cached_property
    def _former(self) -> set[str]:
        """The labels and Markdown headings that git knows, and that stand nowhere now, not even as an example."""
        sources = self._sources
        if not sources.project.top_of(sources.content):
            return set()
        now = (name for page in sources.pages.values() for name in _with_slugs(page.text))
        return set(_with_slugs(former_lines(sources.content, self._config.suffixes, _MAY_BE_WRITTEN))).difference(now)

    @cached_property
    def _former_files(self) -> set[str]:
        return former_files(self._sources.content) if self._sources.project.top_of(self._sources.content) else set()


def _written_in(text: str) -> Iterator[str]:
    return (name_of("".join(groups)) for groups in _WRITTEN.findall(text))


def _with_slugs(text: str) -> list[str]:
    return [*_written_in(text), *(github_slug(heading.strip()) for heading in _HEADING.findall(text))]


def _differ_in_numbers(first: str, second: str) -> bool:
    """`pep-517` is no slip for `pep-518`."""
    return re.sub(r"\d+", "0", first) == re.sub(r"\d+", "0", second)
