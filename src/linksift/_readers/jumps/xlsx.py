"""Excel: hyperlinks, formulas and shapes that lead to a sheet, a defined name or a table."""

from collections.abc import Iterator

from ..._input.document import Document
from ..._model import Location
from ..._options import Options
from ..shared.package import Package
from ..shared.xml import attribute, local_name, streamed
from ..xlsx import _corner_of
from . import Jump
from .ranges import landing_of, names_in


def jumps(document: Document, options: Options) -> Iterator[Jump]:
    package = Package(document, options, "Excel", "/xl/workbook.xml")
    root = package.parse_main("workbook")
    listed = {each.get("name", ""): attribute(each, "id") for each in root.iterfind("{*}sheets/{*}sheet")}
    parts = {part: sheet for sheet, key in listed.items() if (part := package.part_by_id(package.main, key))}
    # A name outlives the cells that it stood for, and is then `#REF!`.
    ranges = [each.get("name", "") for each in root.iter("{*}definedName") if not (each.text or "").endswith("#REF!")]
    tables = {table for part in parts for table in package.parts_of_type(part, "table")}
    ranges += (package.parse(table).get("displayName", "") for table in tables)
    sheets, known = set(map(str.casefold, listed)), {each.casefold().removeprefix("_xlnm.") for each in ranges}
    for part, sheet in parts.items():
        for name, place in _in_sheet(package, part, package.place._replace(sheet=sheet)):
            yield Jump(name, place, landing_of(name.removeprefix("_xlnm."), sheets, known))


def _in_sheet(package: Package, part: str, place: Location) -> Iterator[tuple[str, Location]]:
    for element in streamed(package, part, "row", "hyperlink"):
        if local_name(element) == "row":
            for formula in element.iter("{*}f"):
                for name in names_in(formula.text or ""):
                    yield name, place._replace(cell=next(formula.iterancestors()).get("r"))
            continue
        # Beside a relationship, a location is the fragment of another file's address.
        key, location = attribute(element, "id"), element.get("location", "").removeprefix("#")
        target = package.address(part, key, place) if key else f"#{location}"
        if target.startswith("#"):
            yield target[1:], place._replace(cell=element.get("ref", "").partition(":")[0])
    for drawing in package.parts_of_type(part, "drawing"):
        for shape in package.parse(drawing):
            for link in shape.iter("{*}hlinkClick"):
                if (target := package.address(drawing, attribute(link, "id"), place)).startswith("#"):
                    yield target[1:], place._replace(cell=_corner_of(shape))
