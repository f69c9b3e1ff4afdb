"""Changes the clickable links of a PDF. What is printed on its pages stays.

Annotations may share an action or a string, so none is ever changed: its holder gets a changed copy.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any
from urllib.parse import quote

from pypdf.generic import ArrayObject, ByteStringObject, DictionaryObject, NameObject, TextStringObject

from .._errors import UnsupportedFormatError, damaged
from .._model import Candidate
from .._options import Limits, Options
from .._readers.pdf.actions import places_of, target_of
from .._readers.pdf.objects import Damage, call, chain, entry, items, string
from .._readers.pdf.structure import holders_outside_pages, pypdf_within
from .._urls.parsing import parse
from .pdf_update import Update

_Moves = dict[int, tuple[str, str]]  # the old and the new destination of a holder's nth target
_Changes = Sequence[tuple[Candidate, str]]

_FILE_KEYS = ("/F", "/UF", "/Win", "/DOS", "/Mac", "/Unix")
_END_OF_URL = r"(?=[.,;:!?)\]>\"']*(?:[\s\0]|$))"


def is_writable(candidate: Candidate) -> bool:
    return bool(places_of(candidate))


def refuse_unwritable(data: bytes, format: str) -> None:
    with _reading(Limits()):
        Update(data)


def written(data: bytes, format: str, changes: _Changes, options: Options) -> bytes:
    planned: dict[int | None, dict[int, _Moves]] = defaultdict(lambda: defaultdict(dict))  # by page and holder
    for found, new in changes:
        if not is_writable(found):
            raise UnsupportedFormatError(f"only the clickable links of a PDF can be changed ({found.location})")
        for holder, nth in places_of(found):
            planned[found.location.page][holder][nth] = found.reference, new
    with _reading(options.limits):
        update = Update(data)
        for holder, owner, moves in _holders(update, planned):
            key = "/OpenAction" if holder is entry(update.reader.trailer, "/Root") else "/A"
            _move_actions(update, holder, key, moves)
            _move_echoes(holder, dict(moves.values()))
            update.keep(owner)
        return update.written() if changes else data


def reads_back(before: Iterable[Candidate], changes: _Changes, after: Iterable[Candidate]) -> bool:
    """Compares action by action: whether two neighbours are read as one wrapped link depends on where they lead."""

    def by_place(links: Iterable[tuple[Candidate, str]]) -> dict[tuple[int | None, int, int], str]:
        return {(found.location.page, *place): url for found, url in links for place in places_of(found)}

    meant = by_place((each, each.reference) for each in before) | by_place(changes)
    found = by_place((each, each.reference) for each in after)
    return meant.keys() == found.keys() and all(found[at] in (url, _as_uri(url)) for at, url in meant.items())


@contextmanager
def _reading(limits: Limits) -> Iterator[None]:
    try:
        with pypdf_within(limits):
            yield
    except Damage as damage:
        raise damaged("the PDF", damage) from None


def _holders(update: Update, planned: dict[int | None, dict[int, _Moves]]) -> Iterator[tuple[Any, Any, _Moves]]:
    """Each dictionary whose actions change, once, with the numbered object that it is written in."""
    found: dict[int, tuple[Any, Any, _Moves]] = {}
    uses: Counter[int] = Counter()
    for number, nests in _nests(update, with_pages=any(planned)):
        uses.update(id(nest[0]) for nest in nests)
        for index, moves in planned.get(number, {}).items():
            owner = next((each for each in nests[index] if getattr(each, "indirect_reference", None)), None)
            if owner is None:
                raise Damage("a link is in no numbered object")
            holder = nests[index][0]
            uses[id(holder)] -= found.setdefault(id(holder), (holder, owner, moves))[2] == moves
    if any(uses[each] for each in found):
        raise UnsupportedFormatError("one link is shown in several places of the PDF; change it in all, or in none")
    return iter(found.values())


def _nests(update: Update, with_pages: bool) -> Iterator[tuple[int | None, list[tuple[Any, ...]]]]:
    """Each page's holders, as the reader counts them. After a holder come the objects around it."""
    if with_pages:
        for number, shown in enumerate(call(list[Any], update.reader.pages), 1):
            # pypdf's page is a copy, with what it inherits.
            page = call(shown.indirect_reference.get_object) if shown.indirect_reference else shown
            annotations = entry(page, "/Annots", list)
            yield number, [(page,), *((each, annotations, page) for each in items(annotations))]
    yield None, [(each,) for each in holders_outside_pages(entry(update.reader.trailer, "/Root"))]


def _move_actions(update: Update, holder: Any, key: str, moves: _Moves) -> None:
    """Counts the targets in the order of `actions_of`."""
    events = DictionaryObject(entry(holder, "/AA", dict) or {})
    pending, nth = dict(moves), 0
    for parent, event in [(holder, key), *((events, each) for each in events)]:
        actions, moved = list(chain(entry(parent, event), "/Next")), {}
        for action in filter(target_of, actions):
            if pending.get(nth, ("",))[0] == target_of(action):
                moved[id(action)] = _moved(action, pending.pop(nth)[1])
            nth += 1
        if moved:
            copies = {id(each): moved.get(id(each), DictionaryObject(each)) for each in actions}
            parent[NameObject(event)] = _chained(update, copies)
            if parent is events:
                holder[NameObject("/AA")] = events
    if pending:
        raise Damage("a link is not where it was found")


def _chained(update: Update, copies: dict[int, Any]) -> Any:
    """The first copy, leading to the others as its original did. A chain may loop, so they need numbers."""
    if not any("/Next" in each for each in copies.values()):
        return next(iter(copies.values()))
    references = {original: update.add(copy) for original, copy in copies.items()}
    for copy in copies.values():
        if "/Next" in copy:
            following = ArrayObject(references[id(each)] for each in chain(entry(copy, "/Next")))
            copy[NameObject("/Next")] = following[0] if len(following) == 1 else following
    return next(iter(references.values()))


def _moved(action: Any, new: str) -> Any:
    if string(entry(action, "/URI")) == target_of(action):
        return DictionaryObject({**action, NameObject("/URI"): TextStringObject(_as_uri(new))})
    name = _as_uri(new) if "://" in new else new
    return _renamed(action, TextStringObject(name) if name.isascii() else _in_utf16(name), depth=2)


def _renamed(file: Any, name: Any, depth: int) -> Any:
    """An action, or the dictionaries within it that spell its file's name for each system."""
    copy = DictionaryObject(file)
    for key in _FILE_KEYS:
        if string(entry(file, key)):
            copy[NameObject(key)] = name
        elif depth and (inner := entry(file, key, dict)):
            copy[NameObject(key)] = _renamed(inner, name, depth - 1)
    return copy


def _move_echoes(holder: Any, moves: dict[str, str]) -> None:
    """In a link's description, a field's tooltip or a bookmark's title. A comment's text is a link of its own."""
    if entry(holder, "/Subtype") not in ("/Link", "/Widget", None):
        return
    echo = re.compile(rf"(?<![\w/.=@-])(?:{'|'.join(map(re.escape, moves))}){_END_OF_URL}")
    for key in ("/Contents", "/TU", "/Title"):
        value = entry(holder, key)
        # pypdf has decoded it as the standard says, but some programs write UTF-8.
        is_utf8 = "\ufffd" not in string(value) and string(value).encode() in getattr(value, "original_bytes", b"")
        text = str(value) if isinstance(value, TextStringObject) and not is_utf8 else string(value)
        if (changed := echo.sub(lambda found: moves[found[0]], text)) != text:
            holder[NameObject(key)] = TextStringObject(changed) if changed.isascii() else _in_utf16(changed)


def _in_utf16(text: str) -> ByteStringObject:
    return ByteStringObject(f"\ufeff{text}".encode("utf-16-be", "replace"))


def _as_uri(new: str) -> str:
    """A URI action holds 7-bit ASCII (ISO 32000-1, 12.6.4.7). Parsing gives a host its Punycode."""
    uri = new if new.isascii() else parse(new) or new
    return re.sub(r"[^ -~]+", lambda found: quote(found[0], errors="replace"), uri)
