"""Changes links in Word, Excel, PowerPoint and OpenDocument files. A place that cannot be changed is left.

`ooxml` and `odf` find the `places` that hold an old address, `choosing` gives each its new one, `markup` splices
those into the XML, and `zipped` puts the parts back.
"""

import io
import re
import struct
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from copy import copy
from importlib import import_module
from itertools import count
from urllib.parse import quote

from ..._errors import DocumentError, UnsupportedFormatError, damaged
from ..._input.document import Document
from ..._model import Candidate
from ..._options import Options
from ..._readers.shared.xml import Element, local_name
from ..._readers.shared.zipped import Zip
from .choosing import Plan, plan_for
from .markup import Part, Slot, Splice
from .odf import find_in_odf
from .ooxml import find_in_ooxml
from .places import Places
from .zipped import with_entries

_SIGNATURE = re.compile(r"/_xmlsignatures/[^/]*\.xml|/meta-inf/documentsignatures\.xml")
_READ_IN_OOXML = re.compile(r"(?!.*/(?:styles\w*|theme\d*|calcchain|pivotcacherecords\d*)\.xml\Z).*\.(?:xml|rels)")
_NOT_IN_XML = re.compile(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_Copies = list[tuple[Element, list[Splice]]]


def refuse_unwritable(data: bytes, format: str) -> None:
    _archive(data, Options({}))


def written(data: bytes, format: str, changes: Sequence[tuple[Candidate, str]], options: Options) -> bytes:
    """Each change is a candidate as the reader gave it with these options, and its new destination."""
    archive = _archive(data, options)
    if not changes:
        return data
    places = Places({link.reference.strip() for link, _ in changes}, options)
    parts = _parts(data, archive, format)
    if format == "odf":
        for part in parts.values():
            find_in_odf(part.root, places, "../" if archive else "")
    else:
        find_in_ooxml(parts, places)

    def after(plan: Plan) -> bytes:
        contents = _contents(parts, places, [each for place, new in plan.items() for each in place.splices(new)])
        if archive is None or not contents:
            return contents.get("", data)
        try:
            return with_entries(data, {archive.parts[name].header_offset: each for name, each in contents.items()})
        except struct.error as error:
            raise damaged("its ZIP directory", error) from None

    changes = [(link, _spelled(new, link.reference)) for link, new in changes]
    plan = plan_for(places.found, changes, lambda trial: _links(after(trial), format, options))
    return after(plan)


def _archive(data: bytes, options: Options) -> Zip | None:
    """None for an OpenDocument that is one XML file."""
    if data.lstrip(b"\xef\xbb\xbf\xfe\xff\0 \t\r\n").startswith(b"<"):
        return None
    archive = Zip(Document.of(io.BytesIO(data), options), "the file")
    if any(b"SignatureValue" in archive.read(name) for name in filter(_SIGNATURE.fullmatch, archive.parts)):
        raise UnsupportedFormatError(
            "it is signed, and a change would break the signature; change it by hand and sign it again"
        )
    if archive.warnings:
        raise DocumentError(archive.warnings[0].message)
    return archive


def _parts(data: bytes, archive: Zip | None, format: str) -> dict[str, Part]:
    is_read = ("/content.xml", "/styles.xml").__contains__ if format == "odf" else _READ_IN_OOXML.fullmatch
    parts = {}
    for name in filter(is_read, archive.parts) if archive else [""]:
        with suppress(DocumentError):  # the reader warns of it, and its links are left
            parts[name] = Part(archive.read(name) if archive else data)
    return parts


def _links(data: bytes, format: str, options: Options) -> Iterable[Candidate]:
    """With the resources, so that a link on a master slide is not taken for a copy of one that changes."""
    options = copy(options)
    options.resources = True
    reader = import_module(f"..._readers.{format}", __name__)
    links: Iterable[Candidate] = reader.read(Document.of(io.BytesIO(data), options), options).candidates
    return links


def _spelled(new: str, old: str) -> str:
    """Office takes a package for damaged if an address is no URI. Signs that the old one had do no new harm."""
    new = _NOT_IN_XML.sub(lambda sign: quote(sign[0], errors="replace"), new.strip())
    return re.sub('[ "<>]', lambda sign: sign[0] if sign[0] in old else quote(sign[0]), new)


def _contents(parts: dict[str, Part], places: Places, splices: list[Splice]) -> dict[str, bytes]:
    splices, copies = _unshared(splices, places)
    by_root: dict[Element, tuple[list[Splice], _Copies]] = defaultdict(lambda: ([], []))
    for splice in splices:
        by_root[splice.slot.element.getroottree().getroot()][0].append(splice)
    for each in copies:
        by_root[each[0].getroottree().getroot()][1].append(each)
    return {name: part.written(*by_root[part.root]) for name, part in parts.items() if part.root in by_root}


def _unshared(splices: list[Splice], places: Places) -> tuple[list[Splice], _Copies]:
    """A shared string or relationship changes if all its users want the same. Otherwise some get a copy."""
    by_user = defaultdict(list)
    for splice in splices:
        by_user[splice.slot.user].append(splice._replace(slot=splice.slot._replace(user=None)))
    own = by_user.pop(None, [])
    versions: dict[Element, dict[frozenset[Splice], list[Slot]]] = defaultdict(lambda: defaultdict(list))
    for user, wanted in by_user.items():
        assert user
        versions[places.shared[user]][frozenset(wanted)].append(user)
    copies: _Copies = []
    keys: dict[Element, Iterator[str]] = {}
    for element, users in versions.items():
        if sum(map(len, users.values())) == places.uses[element]:
            own += users.popitem()[0]
        root = element.getroottree().getroot()
        for version, its_users in users.items():
            keys[root] = keys.get(root) or _free_keys(root)
            key = next(keys[root])
            own += (user.set(key) for user in its_users)
            copies.append((element, [*version, *([Slot(element, "Id").set(key)] if element.get("Id") else [])]))
    own += (Slot(root, "uniqueCount").set(next(free)) for root, free in keys.items() if root.get("uniqueCount"))
    return own, copies


def _free_keys(root: Element) -> Iterator[str]:
    if local_name(root) == "sst":
        return map(str, count(len(root.findall("{*}si"))))
    taken = {each.get("Id") for each in root}
    return (key for key in map("rId{}".format, count(1)) if key not in taken)
