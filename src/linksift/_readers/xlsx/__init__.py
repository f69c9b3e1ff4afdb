"""Excel: hyperlinks, `HYPERLINK` formulas and typed URLs in cells, shapes and comments. Sheets are streamed."""

from collections.abc import Iterator

from ..._input.document import Document
from ..._model import Candidate, Location, Notice, Reading
from ..._options import Options
from ..._prose import typed_in
from ..shared.drawings import Drawings
from ..shared.formulas import cell_name
from ..shared.package import Package
from ..shared.xml import Element, attribute, number_in, streamed
from .cells import Cells
from .strings import SharedStrings, text_of


def read(document: Document, options: Options) -> Reading:
    package = Package(document, options, "Excel", "/xl/workbook.xml")
    return package.reading(_candidates(package))


def _candidates(package: Package) -> Iterator[Candidate]:
    drawings = Drawings(package)
    for name, cells in _sheets_of(package).items():
        with package.warning_of_errors(cells.place):
            with package.warning_of_errors(cells.place):
                yield from cells.candidates()
            for drawing in package.parts_of_type(name, "drawing"):
                with package.warning_of_errors(cells.place):
                    for shape in package.parse(drawing):
                        yield from drawings.in_element(shape, drawing, cells.place._replace(cell=_corner_of(shape)))
            yield from _in_comments(package, name, cells.place._replace(part="comment"))
    if package.options.resources:
        yield from package.resources()


def _sheets_of(package: Package) -> dict[str, Cells]:
    """By part, so that one which is listed twice is read once."""
    root, strings = package.parse_main("workbook"), SharedStrings(package)
    sheets: dict[str, Cells] = {}
    by_name: dict[str, Cells] = {}
    for listed in root.iterfind("{*}sheets/{*}sheet"):
        name, key = listed.get("name", ""), attribute(listed, "id")
        place = package.place._replace(sheet=name)
        if part := package.part_by_id(package.main, key):
            by_name[name.lower()] = sheets.setdefault(part, Cells(package, part, strings, place, by_name))
        elif key:  # a module of Excel 5 is listed too, and has none
            package.warnings.append(Notice("damaged", "the sheet is missing from the file", place))
    return sheets


def _in_comments(package: Package, sheet: str, place: Location) -> Iterator[Candidate]:
    """For older programs, Excel copies a threaded comment into a plain one, and adds a URL of its own."""
    threaded = set()
    for name in package.parts_of_type(sheet, "threadedComment"):
        for comment in streamed(package, name, "threadedComment"):
            threaded.add(cell := comment.get("ref"))
            yield from typed_in(comment.findtext("{*}text") or "", place._replace(cell=cell), package.options)
    for name in package.parts_of_type(sheet, "comments"):
        for comment in streamed(package, name, "comment"):
            if (cell := comment.get("ref")) not in threaded:
                text = "".join(map(text_of, comment.iterfind("{*}text")))
                yield from typed_in(text, place._replace(cell=cell), package.options)


def _corner_of(shape: Element) -> str | None:
    column, row = (shape.findtext(f".//{{*}}from/{{*}}{name}") for name in ("col", "row"))
    return cell_name(number_in(column) + 1, number_in(row) + 1) if column and row else None
