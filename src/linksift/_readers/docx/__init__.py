"""Word: hyperlinks, fields, picture links and typed URLs, from every part that holds text."""

from collections.abc import Iterator
from functools import partial

from ..._errors import DocumentError, UnsupportedFormatError
from ..._model import Candidate, Location, Member, Notice, Reading
from ..._options import Options
from ..._pipeline.document import Document
from ..office.package import Package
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
    word = _Word(Package(document, "the Word file"), document.source, options)
    return Reading(word.candidates(), word.warnings, members=word.members())


class _Word:
    def __init__(self, package: Package, source: str | None, options: Options) -> None:
        self._package, self._source, self._options = package, source, options
        self._stories: list[str] = []
        self.warnings: list[Notice] = []

    def candidates(self) -> Iterator[Candidate]:
        package = self._package
        main = package.main_part("/word/document.xml")
        root = package.parse(main)
        if not is_word_document(root):
            raise UnsupportedFormatError("an Office file, but not Word's; export it as PDF")
        yield from self._story("body").read(root, package.relationships(main))
        del root
        self._stories.append(main)
        damaged = []
        for kind, part in _PARTS.items():
            story = self._story(part)
            for name in package.parts_of_type(main, kind):
                try:
                    yield from story.read(package.parse(name), package.relationships(name))
                    self._stories.append(name)
                except DocumentError as error:
                    damaged.append(name)
                    self.warnings.append(Notice("damaged", str(error), Location(self._source, part=part)))
        if self._options.resources:
            yield from package.resources(self._source, self.warnings, besides={*self._stories, *damaged})

    def members(self) -> Iterator[Member]:
        """After the candidates. An `altChunk` is HTML, RTF or the like, which Word converts as it opens the file."""
        package = self._package
        for name in (each for story in self._stories for each in package.parts_of_type(story, "aFChunk")):
            written = package.parts[name].filename if name in package.parts else name
            yield Member(written.rpartition("/")[2], partial(package.read, name))
        yield from package.embedded()

    def _story(self, part: str) -> Story:
        return Story(Location(self._source, part=part), self._options, self.warnings)
