"""Word 6 to 2003 (MS-DOC): fields and typed URLs, by part and paragraph, without the tracked deletions."""

import re
import struct
from collections.abc import Iterator
from functools import partial
from itertools import chain

from ..._errors import damaged
from ..._model import Candidate, Location, Member, Reading
from ..._options import Options
from ..._pipeline.document import Document
from ..office.embedded import content_of, storage_of
from ..office.flow import PARTS_IN_ORDER, Flow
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
    try:
        word = WordBinary(storage, document.allowance)
        stories, addresses = word.stories(), word.links_of_shapes()
    except (struct.error, IndexError, ValueError) as error:
        raise damaged("the Word file", error) from None
    pool = storage.storages.get("objectpool")
    members = (Member(each.name, partial(content_of, each)) for each in pool.storages.values()) if pool else ()
    on_shapes = (Candidate(address, address, Location(document.source, part="shape")) for address in addresses)
    return Reading(chain(_candidates(stories, document.source, options), on_shapes), members=members)


def _candidates(stories: dict[str, str], source: str | None, options: Options) -> Iterator[Candidate]:
    for part in PARTS_IN_ORDER:
        flow = Flow(Location(source, part=part), options)
        flow.start_paragraph()
        for piece in filter(None, _ACTION.split(stories.get(part, "").translate(_CHARACTERS))):
            if piece in _ACTIONS:
                _ACTIONS[piece](flow)
            else:
                flow.add(piece)
        yield from flow.finish()
