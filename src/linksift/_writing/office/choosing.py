"""Says which place is to get which address. The readers tell where a link is shown, but not which XML holds it.

Mostly there is nothing to choose: an address changes alike wherever it stands. Otherwise a trial copy is written with
a number in each place, and read: each link then names its own place.
"""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from ..._model import Candidate, Location
from ..._readers.shared.xml import Element
from .places import Place

_NUMBERED = re.compile(r"https://place\.invalid/(\d+)/(.*)", re.DOTALL)
_Key = TypeVar("_Key")
_Shown = tuple[Location, str]  # a paragraph, cell or slide, and an address in it

Plan = dict[Place, str]


def plan_for(
    places: list[Place],
    changes: Sequence[tuple[Candidate, str]],
    read_with: Callable[[Plan], Iterable[Candidate]],
) -> Plan:
    """`read_with` gives the links that the file would have after a plan."""
    # A shortcut: with a change for each place, no link stays. That does not hold where a formula can borrow a cell.
    is_all = Counter(each.address for each in places if not each.is_copy) == Counter(
        link.reference for link, _ in changes
    )
    is_all = is_all and not any(link.location.cell for link, _ in changes)
    outcomes = _outcomes((link for link, _ in changes) if is_all else read_with({}), changes)
    everywhere = _agreed((address, new) for (_, address), news in outcomes.items() for new in news)
    if all(each.address in everywhere and not each.is_beginning for each in places):
        return {each: everywhere[each.address] for each in places if everywhere[each.address] != each.address}
    shown: dict[_Shown, list[tuple[Place, str]]] = defaultdict(list)
    for link in read_with({each: f"https://place.invalid/{number}/" for number, each in enumerate(places)}):
        if (numbered := _NUMBERED.match(link.reference)) and int(numbered[1]) < len(places):
            place, rest = places[int(numbered[1])], numbered[2]
            shown[_shown_at(link, place.address + rest)].append((place, rest))
    wishes = []
    for key, own in shown.items():
        news = outcomes.get(key, [])
        if len(news) != len(own):
            news = [news[0] if len(set(news)) == 1 else key[1]] * len(own)
        for (place, rest), new in zip(own, news, strict=True):
            wishes.append((place, new.removesuffix(rest) if new.endswith(rest) else place.address))
    chosen = {place: place.address for place, _ in wishes} | _agreed(wishes)
    # A place that no reader shows is a copy, such as a drawing's fallback, and goes with what it copies.
    nearby = _agreed(((_surroundings(place), place.address), new) for place, new in chosen.items())
    for place in (each for each in places if each not in chosen):
        chosen[place] = nearby.get((_surroundings(place), place.address)) or everywhere.get(
            place.address, place.address
        )
    return {place: new for place, new in chosen.items() if new != place.address}


def _outcomes(links: Iterable[Candidate], changes: Sequence[tuple[Candidate, str]]) -> dict[_Shown, list[str]]:
    """What each link is to become, in the order of the document."""
    asked: dict[object, deque[str]] = defaultdict(deque)
    for link, new in changes:
        asked[_identity(link)].append(new)
    outcomes = defaultdict(list)
    for link in links:
        address, news = link.reference.strip(), asked.get(_identity(link))
        outcomes[_shown_at(link, address)].append(news.popleft() if news else address)
    return outcomes


def _identity(link: Candidate) -> object:
    return link.location[1:], link.reference, link.kind, link.text  # without the name of the file


def _shown_at(link: Candidate, address: str) -> _Shown:
    return link.location._replace(start=None, end=None), address


def _agreed(wishes: Iterable[tuple[_Key, str]]) -> dict[_Key, str]:
    grouped = defaultdict(set)
    for key, new in wishes:
        grouped[key].add(new)
    return {key: news.pop() for key, news in grouped.items() if len(news) == 1}


def _surroundings(place: Place) -> Element:
    return next(place.element.iterancestors("{*}AlternateContent", "{*}table-cell"), place.element)
