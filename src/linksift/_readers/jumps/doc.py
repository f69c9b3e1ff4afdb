"""Word 6 to 2003: the fields that lead to a bookmark."""

from collections.abc import Iterator

from ..._input.document import Document
from ..._options import Options
from ..doc import candidates_in
from ..doc.text import WordBinary
from ..shared.embedded import storage_of
from ..shared.parts import as_damage
from . import Jump
from .bookmarks import FlowWithJumps, to_bookmarks


def jumps(document: Document, options: Options) -> Iterator[Jump]:
    with as_damage("the Word file"):
        word = WordBinary(storage_of(document), document.allowance)
        stories, bookmarks = word.stories(), list(word.bookmarks())
    return to_bookmarks(candidates_in(stories, document.source, options, FlowWithJumps), bookmarks)
