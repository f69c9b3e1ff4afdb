"""The old values in an office file that no reader takes for a link: in properties, alt texts or tracked deletions."""

import re
from collections.abc import Iterator
from html import unescape

from .._input.document import Document
from .._model import Location
from .._readers.shared.zipped import Zip
from .._urls.mentions import words_of
from .loose import loose_names
from .moves import Moves
from .plans import Place
from .remains import as_occurrence, is_identifier

_BEFORE_A_TYPE = re.compile(r"""\b(?:Type|uri|Algorithm)=["']\Z""")  # such a URL names a kind of part, not a place


def remains_in_parts(package: Document, moves: Moves, listed: str) -> Iterator[Place]:
    """Each name once for each part, unless it stands in `listed`, which is the text of the other places left."""
    archive, known = Zip(package, "the file"), {each.original for each in loose_names(listed, None, (), moves)}
    for name in (each for each in archive.parts if each.endswith((".xml", ".rels", ".vml", ".rdf"))):
        text = ""
        with archive.warning_of_errors(archive.place):  # the reader has warned of any part that it needed
            text = archive.read(name).decode(errors="replace")
        if not words_of(moves.hosts).search(text.lower()):
            continue
        seen = known | {
            match for each in known for match in re.findall(r"[\w.-]+", each)
        }  # a run may hold only the host
        for found in loose_names(text, None, (), moves):
            start, found.reference = found.location.start or 0, unescape(found.reference)
            if found.reference in seen or is_identifier(text, start) or _BEFORE_A_TYPE.search(text, start - 12, start):
                continue
            if "//" not in found.reference and "." not in found.reference.partition("/")[0]:
                continue  # a host such as `office` is also a word of the markup
            seen.add(found.reference)
            found.location = Location(package.source, part=name[1:])
            yield Place(as_occurrence(found), cause="no-link")
