"""OpenDocument texts, spreadsheets, presentations and drawings, zipped or as one XML file."""

import re
from collections.abc import Iterator
from functools import partial

from ..._errors import DocumentError, EncryptedError
from ..._model import Candidate, Location, Member, Notice, Parsed, Reading
from ..._options import Options
from ..._pipeline.document import Document
from ..office.embedded import embedded
from ..xml import attribute, parse_part
from ..zipped import Zip, part_name
from .body import body_candidates
from .walk import Walk

_MANIFEST = "/meta-inf/manifest.xml"
_DOCUMENT_TYPE = re.compile(r".*opendocument\.(?:text|spreadsheet|presentation|graphics)")  # no chart or formula


def read(document: Document, options: Options) -> Reading:
    walk = Walk(document.source, options)
    if document.parsed:
        archive, folder = document.parsed
        return Reading(_candidates(archive, folder, walk), walk.warnings)
    if not document.input.head.startswith(b"PK"):
        return Reading(body_candidates(document.input.whole(), "the OpenDocument file", walk), walk.warnings)
    archive = Zip(document, "the OpenDocument file")
    manifest = list(parse_part(archive, _MANIFEST)) if _MANIFEST in archive.parts else []
    if any(entry.find("{*}encryption-data") is not None for entry in manifest):
        raise EncryptedError("an encrypted OpenDocument file; open it and save a copy without its password")
    types = {attribute(entry, "full-path"): attribute(entry, "media-type") for entry in manifest}
    return Reading(_candidates(archive, "/", walk), walk.warnings, members=_members(archive, types))


def _candidates(archive: Zip, folder: str, walk: Walk) -> Iterator[Candidate]:
    with archive.open(f"{folder}content.xml") as stream:
        yield from body_candidates(stream, "the part content.xml", walk)
    if f"{folder}styles.xml" in archive.parts:
        try:
            yield from walk.in_master_pages(parse_part(archive, f"{folder}styles.xml"))
        except DocumentError as error:
            walk.warnings.append(Notice("damaged", str(error), Location(walk.source)))


def _members(archive: Zip, types: dict[str, str]) -> Iterator[Member]:
    """An embedded OpenDocument is a folder of the same ZIP; any other object is one entry."""
    for path, media_type in types.items():
        if path != "/" and path.endswith("/") and _DOCUMENT_TYPE.fullmatch(media_type):
            yield Member.holding(path.rstrip("/"), Parsed("odf", (archive, part_name(path))))
        elif media_type.endswith("oleobject"):
            yield embedded(path, partial(archive.read, part_name(path)))
