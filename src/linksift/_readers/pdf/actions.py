"""What a PDF's actions and annotations lead to, or hold as text."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from ..._model import NOTHING, SCHEME_ASSUMED, Candidate, Location
from ..._options import Options
from ..._prose import typed_in
from .objects import chain, entry, items, string

_WITH_FILE = ("/GoToR", "/GoToE", "/Launch", "/SubmitForm", "/ImportData")
# A link's `/Contents` describes it for screen readers, and a pop-up shows that of its parent.
_WITHOUT_COMMENT = ("/Link", "/Popup", "/Widget", None)
_MAX_FIELD_DEPTH = 32
_PLACE = "pdf-action"


class Aside(NamedTuple):
    """What is not in a page's text. The part is `field`, `comment`, `script` or `media`."""

    part: str
    content: Any  # a string or a stream in the file, and then its text

    def candidates(self, place: Location, options: Options) -> Iterator[Candidate]:
        place = place._replace(part=self.part)
        if self.part == "media":
            yield replace(action_candidate(self.content, place, ""), kind="resource")
            return
        for typed in typed_in(self.content, place, options):
            yield replace(typed, kind="resource") if self.part == "script" else typed


def action_candidate(
    target: str, location: Location, label: str, holders: Iterable[int] = (), nth: int = 0
) -> Candidate:
    """Viewers open `www.example.com` as a site, and not as a file beside the document.

    It is the `nth` target of each of `holders`: the numbers of annotations, or of `holders_outside_pages`.
    """
    flags = SCHEME_ASSUMED if target.lower().startswith("www.") else NOTHING
    places = tuple(f"{_PLACE} {holder} {nth}" for holder in holders)
    return Candidate(target, target, location, "link", label, flags=flags, escapes=places)


def places_of(candidate: Candidate) -> list[tuple[int, int]]:
    """Each holder and `nth` of a clickable link. One that wraps has a holder for each line."""
    return [(int(each.split()[1]), int(each.split()[2])) for each in candidate.escapes if each.startswith(_PLACE)]


def actions_of(holder: Any, key: str = "/A") -> list[Any]:
    """What a click does, then what other events do, such as the pointer entering."""
    first = [entry(holder, key), *items(entry(holder, "/AA", dict))]
    return [action for each in first for action in chain(each, "/Next")]


def targets_of(actions: list[Any]) -> tuple[str, ...]:
    return tuple(filter(None, map(target_of, actions)))


def is_cut_off(action: Any) -> bool:
    """Of a dictionary that breaks off, pypdf gives the entries so far. Then the one that it must have is absent."""
    kind = entry(action, "/S")
    if kind in _WITH_FILE:
        return not any(key in action for key in ("/F", "/Win", "/Mac", "/Unix", "/T"))
    return entry(action, "/URI") is None and (kind == "/URI" or action.keys() <= {"/Type"})


def is_empty_link(annotation: Any) -> bool:
    is_link = entry(annotation, "/Subtype") in ("/Link", None)
    return is_link and not any(key in annotation for key in ("/A", "/AA", "/Dest"))


def target_of(action: Any) -> str:
    if entry(action, "/S") in _WITH_FILE:
        return string(file_name(entry(action, "/F") or entry(entry(action, "/Win", dict), "/F")))
    return string(entry(action, "/URI"))


def file_name(file: Any) -> Any:
    return entry(file, "/UF") or entry(file, "/F") if isinstance(file, dict) else file


def resources_of(actions: list[Any], annotation: Any = None) -> Iterator[Aside]:
    """Scripts, and the clips that are played from outside the file (ISO 32000-1, 13.2 and 13.4)."""
    clips = [entry(entry(annotation, "/Movie", dict), "/F")]
    for action in actions:
        if (script := entry(action, "/JS")) is not None:
            yield Aside("script", script)
        clips += [entry(each, "/D") for each in chain(entry(action, "/R"), "/R", "/C", "/D")]
        clips.append(entry(entry(action, "/Sound"), "/F"))
    for clip in clips:
        if entry(clip, "/EF") is None and (name := file_name(clip)):
            yield Aside("media", name)


def writing_in(annotation: Any) -> Iterator[Aside]:
    """What was typed into a field, which a widget may inherit from its parents, or into a comment."""
    subtype = entry(annotation, "/Subtype")
    if subtype not in _WITHOUT_COMMENT:
        yield Aside("comment", entry(annotation, "/Contents"))
    field = annotation if subtype == "/Widget" else None
    for _ in range(_MAX_FIELD_DEPTH):
        if field is None:
            return
        if (value := entry(field, "/V")) is not None:
            yield from (Aside("field", each) for each in (items(value) if isinstance(value, list) else [value]))
            return
        field = entry(field, "/Parent", dict)
