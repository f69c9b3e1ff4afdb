"""OpenDocument texts, spreadsheets, presentations and drawings, zipped or as one XML file."""

import re
from collections.abc import Iterator
from copy import copy
from functools import partial
from itertools import chain

from ..._errors import EncryptedError
from ..._input.document import Document
from ..._model import Candidate, Location, Member, Parsed, Reading
from ..._options import Options
from ..image.packaged import pictures_in
from ..shared.embedded import embedded
from ..shared.xml import attribute, parse_part
from ..shared.zipped import Zip, part_name
from .body import body_candidates
from .walk import Walk

_MANIFEST = "/meta-inf/manifest.xml"
_DOCUMENT_TYPE = re.compile(r".*opendocument\.(?:text|spreadsheet|presentation|graphics)")  # no chart or formula


def read(document: Document, options: Options) -> Reading:
    walk = Walk(document.source, options)
    if document.parsed:
        archive, folder = document.parsed
        archive = copy(archive)  # for warnings of its own
        archive.warnings, archive.place = walk.warnings, Location(document.source)
        return Reading(_candidates(archive, folder, walk), walk.warnings)
    if not document.input.head.startswith(b"PK"):
        return Reading(body_candidates(document.input.whole(), "the OpenDocument file", walk), walk.warnings)
    archive = Zip(document, "the OpenDocument file")
    walk.warnings = archive.warnings
    manifest = list(parse_part(archive, _MANIFEST)) if _MANIFEST in archive.parts else []
    if any(entry.find("{*}encryption-data") is not None for entry in manifest):
        raise EncryptedError("an encrypted OpenDocument file; open it and save a copy without its password")
    types = {attribute(entry, "full-path"): attribute(entry, "media-type") for entry in manifest}
    members = chain(_members(archive, types), pictures_in(archive, options))
    return Reading(_candidates(archive, "/", walk), walk.warnings, members=members)


def _candidates(archive: Zip, folder: str, walk: Walk) -> Iterator[Candidate]:
    # The file counts as a folder, so `../a.odt` lies beside it.
    way_out = "../" * folder.count("/")
    for found in archive.salvaged(_in_content(archive, folder, walk), _in_styles(archive, folder, walk)):
        if found.reference.startswith(way_out):
            found.reference = found.reference.removeprefix(way_out) or "./"
        yield found


def _in_content(archive: Zip, folder: str, walk: Walk) -> Iterator[Candidate]:
    with archive.open(f"{folder}content.xml") as stream:
        yield from body_candidates(stream, "the part content.xml", walk)


def _in_styles(archive: Zip, folder: str, walk: Walk) -> Iterator[Candidate]:
    if f"{folder}styles.xml" in archive.parts:
        with archive.warning_of_errors(Location(walk.source)):
            yield from walk.in_master_pages(parse_part(archive, f"{folder}styles.xml"))


def _members(archive: Zip, types: dict[str, str]) -> Iterator[Member]:
    """An embedded OpenDocument is a folder of the same ZIP; any other object is one entry."""
    for path, media_type in types.items():
        if path != "/" and path.endswith("/") and _DOCUMENT_TYPE.fullmatch(media_type):
            yield Member.holding(path.rstrip("/"), Parsed("odf", (archive, part_name(path))))
        elif media_type.endswith("oleobject"):
            yield embedded(path, partial(archive.read, part_name(path)))
