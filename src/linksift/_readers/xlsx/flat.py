"""SpreadsheetML of Excel 2003: a workbook as one XML file, which many programs export as `.xls`."""

import io
from collections.abc import Iterator

from ..._errors import DocumentError
from ..._input.document import Document
from ..._model import Candidate, Location, Reading, as_warning, label_from
from ..._options import Options
from ..._prose import typed_in
from .. import text
from ..shared.fields import with_anchor
from ..shared.formulas import Formulas, cell_name, with_typed
from ..shared.xml import Element, attribute, discard, events_in, local_name, number_in
from .cells import typed_in_margin


def read(document: Document, options: Options) -> Reading:
    """Programs often write it by joining strings. If that is no XML, its text is searched."""
    data, reading = document.input.whole().read(), Reading()
    try:
        reading.candidates = list(_candidates(data, document.source, options, reading))
    except DocumentError as error:
        reading = text.read(document, options)
        reading.warnings.append(as_warning(error, Location(document.source)))
    return reading


def _candidates(data: bytes, source: str | None, options: Options, reading: Reading) -> Iterator[Candidate]:
    formulas, place, row = Formulas(options), Location(source), 0
    tags = [f"{{*}}{name}" for name in ("HyperlinkBase", "Worksheet", "Row", "Header", "Footer")]
    for event, element in events_in(io.BytesIO(data.lstrip()), "the workbook", tags, ["start", "end"]):
        match event, local_name(element):
            case "end", "HyperlinkBase":
                reading.declared_base = element.text
            case "start", "Worksheet":
                formulas, place, row = Formulas(options), Location(source, sheet=attribute(element, "Name")), 0
            case "end", "Worksheet":
                reading.warnings += formulas.warnings()
            case "end", ("Header" | "Footer") as part:
                yield from typed_in_margin(attribute(element, "Data"), place._replace(part=part.lower()), options)
            case "end", "Row":
                row, column = number_in(attribute(element, "Index")) or row + 1, 0
                for cell in element:
                    column = number_in(attribute(cell, "Index")) or column + 1
                    yield from _in_cell(cell, place._replace(cell=cell_name(column, row)), formulas, options)
                    column += number_in(attribute(cell, "MergeAcross"))
                row += number_in(attribute(element, "Span"))
                discard(element)


def _in_cell(cell: Element, place: Location, formulas: Formulas, options: Options) -> Iterator[Candidate]:
    """Formulas name cells as `RC[-1]`, so only an address that is written out is found."""
    shown = _text_at(cell, "{*}Data")
    links = list(formulas.links(attribute(cell, "Formula"), shown, lambda reference: None, place))
    if address := with_anchor(attribute(cell, "HRef")):
        links.append(Candidate(address, address, place, "link", label_from(shown)))
    yield from with_typed(links, typed_in(shown, place, options, "join"), shown)
    yield from typed_in(_text_at(cell, "{*}Comment"), place._replace(part="comment"), options)


def _text_at(cell: Element, tag: str) -> str:
    return "".join(piece for each in cell.iterchildren(tag) for piece in each.itertext())
