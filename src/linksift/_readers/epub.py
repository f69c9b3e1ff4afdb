"""EPUB: the links and typed URLs of every page, in reading order. A link to another page of the book is none."""

import posixpath
import re
from collections.abc import Iterable
from functools import cache, partial
from urllib.parse import unquote

from .._errors import DocumentError, EncryptedError, damaged
from .._input.decoding import decode
from .._input.document import Document
from .._model import Candidate, Location, Notice, Reading
from .._options import Options
from .._urls.parsing import has_scheme, split
from .html import read_html
from .html.encodings import declared_encoding
from .shared.parts import read_part
from .shared.xml import parse_part
from .shared.zipped import Zip, part_name

_CONTAINER, _ENCRYPTION = "/meta-inf/container.xml", "/meta-inf/encryption.xml"
_PAGE_NAME = re.compile(r"(?i)\.x?html?\Z")


def read(document: Document, options: Options) -> Reading:
    archive = Zip(document, "the EPUB file")
    locked, warnings = _encrypted_parts(archive), [*archive.warnings]
    try:
        pages = _pages_of(archive)
    except DocumentError as error:
        pages = [each.filename for each in archive.entries if _PAGE_NAME.search(each.filename)]
        if not pages:
            raise
        warnings.append(Notice("damaged", f"{error}. Its pages were found by their names", Location(document.source)))
    if locked and locked.issuperset(map(part_name, pages)):
        raise EncryptedError("the book is encrypted for DRM; get an open copy")
    read_page = partial(_read_page, archive, locked, document, options)
    return Reading((), warnings, parts=(read_part(partial(read_page, page), page, document.source) for page in pages))


def _pages_of(archive: Zip) -> list[str]:
    """Those of the spine, and then any others."""
    rootfile = parse_part(archive, _CONTAINER).find(".//{*}rootfile")
    if rootfile is None:
        raise damaged("the EPUB file", ValueError("it names no package file"))
    path = rootfile.get("full-path", "")
    package = parse_part(archive, part_name(path))
    items = {item.get("id"): item for item in package.iterfind(".//{*}manifest/{*}item")}
    spine = (items[key] for each in package.iterfind(".//{*}itemref") if (key := each.get("idref")) in items)
    others = (item for item in items.values() if "html" in item.get("media-type", ""))
    pages = (item for item in (*spine, *others) if re.search("html|xml|oeb1", item.get("media-type", "html")))
    paths = (_beside(path, item.get("href", "")) for item in pages)
    # Against the standard, some have a fragment.
    found = list(dict.fromkeys(each if part_name(each) in archive.parts else split(each)[0] for each in paths))
    if not found:
        raise damaged("the EPUB file", ValueError("it lists no pages"))
    return found


def _encrypted_parts(archive: Zip) -> set[str]:
    if _ENCRYPTION not in archive.parts:
        return set()
    return {part_name(each.get("URI", "")) for each in parse_part(archive, _ENCRYPTION).iter("{*}CipherReference")}


def _read_page(archive: Zip, locked: set[str], document: Document, options: Options, page: str) -> Reading:
    if part_name(page) in locked:
        raise EncryptedError("the page is encrypted for DRM")
    text, _, warnings = decode(document.inner(archive.read(part_name(page)), options), declared_encoding)
    reading = read_html(document.inner(text, options, "application/xhtml+xml"), options, with_written_links=True)
    reading.candidates = _leaving_the_book(reading.candidates, page, archive)
    reading.warnings += warnings
    return reading


def _leaving_the_book(found: Iterable[Candidate], page: str, archive: Zip) -> list[Candidate]:
    @cache  # an index or a page of notes names the same few pages again and again
    def is_within(path: str) -> bool:
        return not path or part_name(_beside(page, path)) in archive.parts

    return [
        each
        for each in found
        if each.kind == "bare" or has_scheme(each.reference) or not is_within(split(each.reference.strip())[0])
    ]


def _beside(holder: str, reference: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(holder), unquote(reference)))
