"""Excel: hyperlinks, `HYPERLINK` formulas and typed URLs in cells, shapes and comments. Sheets are streamed."""

from collections.abc import Iterator

from ..._errors import UnsupportedFormatError
from ..._input.document import Document
from ..._model import Candidate, Location, Notice, Reading
from ..._options import Options
from ..._prose import typed_in
from ..shared.drawings import Drawings
from ..shared.formulas import cell_name
from ..shared.package import Package
from ..shared.xml import Element, attribute, local_name, streamed
from .cells import Cells
from .strings import SharedStrings, text_of


def read(document: Document, options: Options) -> Reading:
    package = Package(document, "the Excel file")
    found = _Workbook(package, document.source, options).candidates()
    return Reading(found, package.warnings, declared_base=package.hyperlink_base(), members=package.embedded())


class _Workbook:
    def __init__(self, package: Package, source: str | None, options: Options) -> None:
        self.package, self._source, self._options = package, source, options
        self._drawings = Drawings(package, options)

    def candidates(self) -> Iterator[Candidate]:
        package = self.package
        main = package.main_part("/xl/workbook.xml")
        root = package.parse(main)
        if local_name(root) != "workbook":
            raise UnsupportedFormatError("an Office file, but not Excel's; export it as PDF")
        strings = SharedStrings(self._options)
        for name in package.parts_of_type(main, "sharedStrings")[:1]:
            with package.warning_of_errors(Location(self._source)):
                strings.load(package, name)
        sheets: dict[str, tuple[Cells, Location]] = {}  # by part, which is read once however often it is listed
        by_name: dict[str, Cells] = {}
        for listed in root.iterfind("{*}sheets/{*}sheet"):
            place, key = Location(self._source, sheet=listed.get("name", "")), attribute(listed, "id")
            if part := package.part_by_id(main, key):
                cells, _ = sheets.setdefault(
                    part, (Cells(package, part, strings, place, self._options, by_name.get), place)
                )
                by_name[listed.get("name", "").lower()] = cells
            elif key:  # a module of Excel 5 is listed too, and has none
                package.warnings.append(Notice("damaged", "the sheet is missing from the file", place))
        for part, (cells, place) in sheets.items():
            with package.warning_of_errors(place):
                yield from self._sheet(part, cells, place)
        if self._options.resources:
            yield from package.resources()

    def _sheet(self, name: str, cells: Cells, place: Location) -> Iterator[Candidate]:
        with self.package.warning_of_errors(place):
            yield from cells.candidates()
        for drawing in self.package.parts_of_type(name, "drawing"):
            with self.package.warning_of_errors(place):
                yield from self._shapes(drawing, place)
        yield from self._comments(name, place._replace(part="comment"))

    def _shapes(self, name: str, place: Location) -> Iterator[Candidate]:
        for anchor in self.package.parse(name):
            yield from self._drawings.in_element(anchor, name, place._replace(cell=_corner_of(anchor)))

    def _comments(self, sheet: str, place: Location) -> Iterator[Candidate]:
        """For older programs, Excel copies a threaded comment into a plain one, and adds a URL of its own."""
        threaded = set()
        for name in self.package.parts_of_type(sheet, "threadedComment"):
            for comment in streamed(self.package, name, "threadedComment"):
                threaded.add(cell := comment.get("ref"))
                yield from typed_in(comment.findtext("{*}text") or "", place._replace(cell=cell), self._options)
        for name in self.package.parts_of_type(sheet, "comments"):
            for comment in streamed(self.package, name, "comment"):
                if (cell := comment.get("ref")) not in threaded:
                    text = "".join(map(text_of, comment.iterfind("{*}text")))
                    yield from typed_in(text, place._replace(cell=cell), self._options)


def _corner_of(anchor: Element) -> str | None:
    column, row = (anchor.findtext(f".//{{*}}from/{{*}}{name}") or "" for name in ("col", "row"))
    is_known = all(each.isdecimal() and len(each) < 8 for each in (column, row))
    return cell_name(int(column) + 1, int(row) + 1) if is_known else None
