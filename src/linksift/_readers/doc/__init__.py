"""Word 6 to 2003 (MS-DOC): fields and typed URLs, by part and paragraph, without the tracked deletions."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import chain

from ..._input.document import Document
from ..._model import Candidate, Location, Member, Notice, Reading
from ..._options import Options
from ..shared.binary_office import hyperlink_base
from ..shared.embedded import content_of, storage_of
from ..shared.flow import PARTS_IN_ORDER, Flow
from ..shared.parts import as_damage
from .text import WordBinary

_ACTIONS = {
    **dict.fromkeys("\r\x07\x0c", Flow.next_paragraph),  # the ends of a paragraph, a cell and a section
    "\x13": Flow.begin_field,
    "\x14": Flow.begin_result,
    "\x15": Flow.end_field,
}
_ACTION = re.compile(f"([{''.join(_ACTIONS)}])")
# The anchors of pictures, notes, comments and shapes, and an optional hyphen; a line end, and a hyphen that holds.
_CHARACTERS = str.maketrans(dict.fromkeys("\x01\x02\x05\x08\x1f", "") | {"\x0b": "\n", "\x1e": "-"})


def read(document: Document, options: Options) -> Reading:
    storage = storage_of(document)
    with as_damage("the Word file"):
        word = WordBinary(storage, document.allowance)
        stories, addresses = word.stories(), word.links_of_shapes()
    warnings: list[Notice] = []
    base = hyperlink_base(storage, Location(document.source), warnings)
    pool = storage.storages.get("objectpool")
    members = (Member(each.name, partial(content_of, each)) for each in pool.storages.values()) if pool else ()
    on_shapes = (Candidate(address, address, Location(document.source, part="shape")) for address in addresses)
    found = chain(candidates_in(stories, document.source, options), on_shapes)
    return Reading(found, warnings, declared_base=base, members=members)


def candidates_in(
    stories: dict[str, str], source: str | None, options: Options, kind: type[Flow] = Flow
) -> Iterator[Candidate]:
    for part in PARTS_IN_ORDER:
        flow = kind(Location(source, part=part), options)
        flow.start_paragraph()
        for piece in filter(None, _ACTION.split(stories.get(part, "").translate(_CHARACTERS))):
            if piece in _ACTIONS:
                _ACTIONS[piece](flow)
            else:
                flow.add(piece)
        yield from flow.finish()
