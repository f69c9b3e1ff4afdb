"""Word: hyperlinks, fields, picture links and typed URLs, from every part that holds text."""

from collections.abc import Iterator
from functools import partial

from ..._errors import UnsupportedFormatError
from ..._input.document import Document
from ..._model import Candidate, Location, Member, Reading
from ..._options import Options
from ..shared.drawings import Drawings
from ..shared.package import Package
from .story import Story, is_word_document

# Relationship types, and what a location calls them, in the order of the result.
_PARTS = {
    "header": "header",
    "footer": "footer",
    "footnotes": "footnote",
    "endnotes": "endnote",
    "comments": "comment",
}


def read(document: Document, options: Options) -> Reading:
    package = Package(document, "the Word file")
    word = _Word(package, document.source, options)
    found = package.salvaged(word.in_body(), word.outside_body())
    return Reading(found, package.warnings, declared_base=package.hyperlink_base(), members=word.members())


class _Word:
    def __init__(self, package: Package, source: str | None, options: Options) -> None:
        self._package, self._source, self._options = package, source, options
        self._main = package.main_part("/word/document.xml")
        self._stories = [self._main]
        self._drawings = Drawings(package, options)

    def in_body(self) -> Iterator[Candidate]:
        root = self._package.parse(self._main)
        if not is_word_document(root):
            raise UnsupportedFormatError("an Office file, but not Word's; export it as PDF")
        yield from self._story("body").read(root, self._main)

    def outside_body(self) -> Iterator[Candidate]:
        package, tried = self._package, {self._main}
        for kind, part in _PARTS.items():
            story = self._story(part)
            for name in package.parts_of_type(self._main, kind):
                tried.add(name)
                with package.warning_of_errors(Location(self._source, part=part)):
                    yield from story.read(package.parse(name), name)
                    self._stories.append(name)
        if self._options.resources:
            yield from package.resources(besides=tried)

    def members(self) -> Iterator[Member]:
        """After the candidates. An `altChunk` is HTML, RTF or the like, which Word converts as it opens the file."""
        package = self._package
        for name in (each for story in self._stories for each in package.parts_of_type(story, "aFChunk")):
            written = package.parts[name].filename if name in package.parts else name
            yield Member(written.rpartition("/")[2], partial(package.read, name))
        yield from package.embedded()

    def _story(self, part: str) -> Story:
        return Story(self._package, self._drawings, Location(self._source, part=part), self._options)
