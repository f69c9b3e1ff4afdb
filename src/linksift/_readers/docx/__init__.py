"""Word: hyperlinks, fields, picture links and typed URLs, from every part that holds text."""

from collections.abc import Iterator

from ..._errors import DocumentError, UnsupportedFormatError
from ..._model import Candidate, Location, Notice, Reading
from ..._options import Options
from ..._pipeline.document import Document
from .package import Package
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
    warnings: list[Notice] = []
    package = Package(document.input.whole(), options.limits)
    return Reading(_candidates(package, document.source, options, warnings), warnings)


def _candidates(package: Package, source: str | None, options: Options, warnings: list[Notice]) -> Iterator[Candidate]:
    main = package.main_part()
    root = package.parse(main)
    if not is_word_document(root):
        raise UnsupportedFormatError("an Office file, but not Word's; export it as PDF")
    relationships = package.relationships(main)
    yield from Story(source, "body", options, warnings).read(root, relationships)
    del root
    stories = {main}
    for kind, part in _PARTS.items():
        story = Story(source, part, options, warnings)
        for name in package.parts_of_type(main, relationships, kind):
            stories.add(name)
            try:
                yield from story.read(package.parse(name), package.relationships(name))
            except DocumentError as error:
                warnings.append(Notice("damaged", str(error), Location(source, part=part)))
    if options.resources:
        yield from _resources_elsewhere(package, stories, source, warnings)


def _resources_elsewhere(
    package: Package, stories: set[str], source: str | None, warnings: list[Notice]
) -> Iterator[Candidate]:
    """A remote template in the settings, a chart's workbook, and whatever else points outside."""
    for name in package.parts_with_relationships():
        if name in stories:
            continue
        location = Location(
            source,
            part=name.rpartition("/")[2].removesuffix(".xml").rstrip("0123456789") or "package",
        )
        try:
            relationships = package.relationships(name)
        except DocumentError as error:
            warnings.append(Notice("damaged", str(error), location))
            continue
        for each in relationships.values():
            if each.is_external:
                yield Candidate(each.target, each.target, location, each.resource_kind)
