"""The documents of a Sphinx site, the files that they include, and the folders from which their paths count."""

import os
import posixpath
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import takewhile

from ...._model import Directive
from ...names import Names
from ...pages.kinds import is_markdown, is_page
from ...pages.page import Page
from ...paths import folder_of, is_within, joined, relative
from ...project.project import Project
from .config import Config, glob_pattern
from .markup import DIALECT, directives_in, links_of


class Sources:
    """Nothing is read until it is asked for."""

    def __init__(self, project: Project, content: str, config: Config, not_documents: list[str]) -> None:
        self.project, self.content, self.config, self._not_documents = project, content, config, not_documents
        self.directives_of, self.folders_of = cache(directives_in), cache(self._find_folders)
        self.names_in, self._by_stem = cache(self._find_names_in), cache(self._find_by_stem)
        self._relative_to_itself: set[str] = set()  # included with `:relative-images:` or `:relative-docs:`

    @cached_property
    def documents(self) -> dict[str, str]:
        """The path of each, by its name in Sphinx."""
        paths = self.project.files.below(self.content)
        named = ((self.name_of(path), path) for path in paths if not self.is_excluded(path))
        return {name: path for name, path in named if name}

    @cached_property
    def parts(self) -> dict[str, list[Page]]:
        """For the path of each document, its page and all that it includes."""
        return {path: self._with_includes(path) for path in self.documents.values()}

    @cached_property
    def includers(self) -> dict[str, list[str]]:
        """For each included file, the documents in which it ends up."""
        documents = defaultdict(list)
        for path, parts in self.parts.items():
            for part in parts[1:]:
                documents[part.path].append(path)
        return dict(documents)

    @cached_property
    def pages(self) -> dict[str, Page]:
        return {part.path: part for parts in self.parts.values() for part in parts}

    def name_of(self, path: str) -> str | None:
        suffix = next(filter(path.endswith, self.config.suffixes), None)
        return relative(path, self.content).removesuffix(suffix) if suffix else None

    def is_excluded(self, path: str) -> bool:
        is_aside = any(is_within(path, folder) for folder in self._not_documents)
        return is_aside or self.config.excluded.match(relative(path, self.content)) is not None

    def hosts_of(self, source: str) -> list[str]:
        """The documents that show the text of `source`."""
        return [*self.includers.get(source, ()), *([source] if source in self.parts else [])]

    def _find_folders(self, source: str) -> list[str]:
        """In an included file, a path counts from the document that includes it."""
        hosts = self.hosts_of(source)
        own = [source] if not hosts or source in self._relative_to_itself else []
        return list(dict.fromkeys(map(folder_of, [*own, *hosts])))

    def paths_of(self, written: str, source: str) -> list[str]:
        folders = [self.content] if written.startswith("/") else self.folders_of(source)
        return [joined(folder, written) for folder in folders]

    def names_of(self, written: str, source: str) -> list[str]:
        """Of the document that `written` may mean. Unlike in a file's path, `../` stops at the top."""
        folders = (relative(folder, self.content) for folder in self.folders_of(source))
        return [posixpath.normpath(posixpath.join("/", folder, written)).lstrip("/") for folder in folders]

    def matching(self, glob: str) -> Iterator[str]:
        """The paths of the documents whose names match."""
        names, prefix, pattern = self._sorted, re.split(r"[*?\[]", glob)[0], re.compile(glob_pattern(glob))
        from_prefix = (names[index] for index in range(bisect_left(names, prefix), len(names)))
        near = takewhile(lambda name: name.startswith(prefix), from_prefix)
        return (self.documents[name] for name in near if pattern.fullmatch(name))

    def add_table_of_contents(self, path: str) -> None:
        """It is no document, but the build reads it."""
        self.includers[path] = [joined(self.content, os.path.basename(path))]

    def with_any_extension(self, stem: str) -> list[str]:
        return self._by_stem(folder_of(stem)).get(stem, [])

    def may_be_written(self, path: str) -> bool:
        """By an extension that has a folder to itself, or by the code in `conf.py`."""
        is_inside = any(is_within(path, joined(self.content, folder)) for folder in self.config.generated)
        return is_inside or os.path.basename(path) in self.config.mentioned

    def is_generated(self, name: str) -> bool:
        """Whether the build may write the document of this name."""
        path, last = joined(self.content, name), posixpath.basename(name)
        if any(self.may_be_written(path + suffix) for suffix in self.config.suffixes):
            return True
        # The pages of `autosummary` and `sphinx-apidoc` are named after modules, and often have a folder to themselves.
        is_like_module = "." in last or folder_of(path) not in self._inhabited
        if folder_of(path) in self._summary_folders:
            return is_like_module or last in self._summary_folders[folder_of(path)]
        return self.config.runs_apidoc and (is_like_module or last == "modules")

    @property
    def generated_folders(self) -> list[str]:
        paths = [*(joined(self.content, folder) for folder in self.config.generated), *self._summary_folders]
        return [relative(path, self.content) for path in paths]

    def _find_names_in(self, folder: str) -> Names:
        names = (self.name_of(os.path.join(folder, each)) for each in self.project.files.listing(folder))
        return Names(posixpath.basename(name) for name in names if name and name in self.documents)

    def _find_by_stem(self, folder: str) -> dict[str, list[str]]:
        paths: dict[str, list[str]] = {}
        for path in (os.path.join(folder, name) for name in self.project.files.listing(folder)):
            paths.setdefault(os.path.splitext(path)[0], []).append(path)
        return paths

    @cached_property
    def _sorted(self) -> list[str]:
        return sorted(self.documents)

    @cached_property
    def _inhabited(self) -> set[str]:
        return set(map(folder_of, self.documents.values()))

    @cached_property
    def _summary_folders(self) -> dict[str, set[str]]:
        folders: dict[str, set[str]] = defaultdict(set)
        for page in self.pages.values():
            for each in self.directives_of(page):
                if each.name == "autosummary" and "toctree" in each.options:
                    for folder in self.paths_of(each.options["toctree"][1], page.path):
                        folders[folder].update(entry.lstrip("~") for _, entry in each.entries)
        return dict(folders)

    def _with_includes(self, document: str) -> list[Page]:
        first = self._read(document, document)
        parts, seen = [first] if first else [], {document}
        for part in parts:  # it grows, since an included file may include others
            for directive in self.directives_of(part):
                for path in self._included_by(directive, part, document):
                    if path not in seen and (page := self._read(path, part.path)):
                        parts.append(page)
                    seen.add(path)
        return parts

    def _included_by(self, directive: Directive, part: Page, document: str) -> Iterator[str]:
        links = links_of(directive, part) if directive.name.endswith("include") else ()
        for link in (each for each in links if each.kind == "include"):
            folder = self.content if link.is_absolute else folder_of(document)
            if path := self.project.files.first_file(joined(folder, link.path)):
                if directive.options.keys() & {"relative-images", "relative-docs"} or directive.name == "mdinclude":
                    self._relative_to_itself.add(path)
                yield path

    def _read(self, path: str, within: str) -> Page | None:
        """A file such as `links.txt` is in the markup of the page `within` which it stands."""
        format = None if is_page(path) else "markdown" if is_markdown(within) else "rst"
        page = self.project.pages.read(path, DIALECT._replace(format=format))
        return page if isinstance(page, Page) else None
