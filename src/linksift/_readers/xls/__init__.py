"""Excel 3 to 2003 (MS-XLS): hyperlinks, `HYPERLINK` formulas and typed URLs in cells, shapes and comments."""

from collections.abc import Iterator
from functools import partial

from ..._formats.signatures import OLE_MAGIC
from ..._input.document import Document
from ..._model import Candidate, Location, Member, Reading
from ..._options import Options
from ..shared.binary_office import hyperlink_base
from ..shared.embedded import content_of, storage_of
from ..shared.parts import as_damage
from .asides import Asides
from .cells import Sheet
from .workbook import Workbook


def read(document: Document, options: Options) -> Reading:
    is_bare = not document.parsed and not document.input.head.startswith(OLE_MAGIC)
    storage = None if is_bare else storage_of(document)
    if storage:
        stream = storage.read("Workbook" if storage.has("Workbook") else "Book", may_be_cut=True)
    else:
        stream = document.input.whole().read()
    with as_damage("the Excel file"):
        book = Workbook(stream, Location(document.source), options)
    reading = Reading(_candidates(book), book.warnings)
    if storage:
        reading.declared_base = hyperlink_base(storage, book.place, book.warnings)
        objects = (each for name, each in storage.storages.items() if name.startswith("mbd"))
        reading.members = (Member(each.name, partial(content_of, each)) for each in objects)
    return reading


def _candidates(book: Workbook) -> Iterator[Candidate]:
    by_name: dict[str, Sheet] = {}
    sheets = [Sheet(book, name, start, end, by_name) for name, start, end in book.sheets()]
    by_name |= {(sheet.place.sheet or "").lower(): sheet for sheet in sheets}
    for sheet in sheets:
        yield from sheet.candidates()
        yield from Asides(sheet).candidates()
    for address in book.linked_files:
        yield Candidate(address, address, book.place._replace(part="externallink"), "resource")
    book.warnings[:] = dict.fromkeys(book.warnings)  # one for all the records of a sheet that are damaged alike
