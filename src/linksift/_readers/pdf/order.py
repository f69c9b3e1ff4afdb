"""The order in which a page is read, where PDFium's is wrong: in lines that are turned or run from right to left.

Characters come in with PDFium's indices and go out in reading order. In the examples, capitals stand for Hebrew.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from .glyphs import Glyph

MADE_UP = -1  # the index of a space or a line end that is not drawn
_MIN_SPACE = 0.15  # ems

_RIGHT = "\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"  # not the digits, which run to the right
_RIGHT_LETTER, _LEFT_LETTER = re.compile(f"[{_RIGHT}]"), re.compile(rf"[^\W\d_{_RIGHT}]")
_LEFT = rf"[^\W_{_RIGHT}]"
_RIGHT_RUN = re.compile(rf"[{_RIGHT}](?:[\W\d_]*?[{_RIGHT}])*+")
# What keeps its order in a line that runs to the left. Word leaves a URL's last signs on its right, and a page
# that isolates a URL leaves all of its path there.
_LEFT_RUN = re.compile(
    rf"""\d*+ {_LEFT_LETTER.pattern} (?: [^{_RIGHT}]* {_LEFT} )?
         (?: /\S*+ | [-=_\#&%+~.,)]++ (?!\S) )?
       | \d++ (?: [-.,/:] \d++ )*+""",
    re.VERBOSE,
)
_END_ON_THE_LEFT = re.compile(r"[./=-]++\w")
_LINE = re.compile("[^\r\n\ufffe]+\ufffe?")
_MAX_LINE = 2000  # characters, which no line holds


class Letter(NamedTuple):
    character: str
    at: int


GlyphAt = Callable[[int], Glyph | None]
_SPACE, _LINE_END = Letter(" ", MADE_UP), [Letter("\r", MADE_UP), Letter("\n", MADE_UP)]


def spelled(letters: Iterable[Letter]) -> str:
    return "".join(letter.character for letter in letters)


def laid_out(pieces: Iterable[list[Letter]], glyph_at: GlyphAt) -> Iterator[Letter]:
    """Pieces of text, in the order in which they are drawn, with the spaces and line ends that their places show."""
    lines: list[list[tuple[Glyph, list[Letter]]]] = []
    for piece in pieces:
        if glyph := glyph_at(piece[0].at):
            last = lines[-1][-1][0] if lines else None
            if (
                not last
                or last.turn != glyph.turn
                or abs(last.baseline - glyph.baseline) > max(last.size, glyph.size) / 2
            ):
                lines.append([])
            lines[-1].append((glyph, piece))
    for number, line in enumerate(lines):
        yield from _LINE_END if number else ()
        end, is_spaced = 0.0, True
        for glyph, piece in sorted(line, key=lambda each: each[0].start):
            if not is_spaced and piece[0].character != " " and glyph.start - end > _MIN_SPACE * glyph.size:
                yield _SPACE
            yield from piece
            own_end = (glyph_at(piece[-1].at) or glyph).end
            end, is_spaced = own_end if is_spaced else max(end, own_end), piece[-1].character == " "


def with_turned_lines(letters: list[Letter], pieces: list[list[Letter]], glyph_at: GlyphAt) -> list[Letter]:
    """The turned `pieces` are taken out of the text, and follow it."""
    moved = {letter.at for piece in pieces for letter in piece}
    upright = [letter for letter in letters if letter.at not in moved]
    trimmed = ([Letter(each.character.replace("\ufffe", "-"), each.at) for each in piece] for piece in pieces)
    return [*upright[: len(spelled(upright).rstrip())], *_LINE_END, *laid_out(trimmed, glyph_at)]


def has_right_to_left(text: str) -> bool:
    return not text.isascii() and _RIGHT_LETTER.search(text) is not None


def in_logical_order(letters: list[Letter], glyph_at: GlyphAt) -> Iterator[Letter]:
    """Undoes the Unicode bidirectional algorithm. PDFium's attempt gives `a/com.example://https`."""
    text, done = spelled(letters), 0
    page_leaning = _leaning(text)
    for line in _LINE.finditer(text):
        is_mixed = _RIGHT_LETTER.search(line[0]) and _LEFT_LETTER.search(line[0])
        is_lone_url = page_leaning > 0 and _END_ON_THE_LEFT.match(line[0]) and re.search(r"://|www\.", line[0])
        if (is_mixed or is_lone_url) and len(line[0]) <= _MAX_LINE:
            yield from letters[done : line.start()]
            yield from _logical(letters[line.start() : line.end()], glyph_at, page_leaning)
            yield from _LINE_END if line[0].endswith("\ufffe") else ()
            done = line.end()
    yield from letters[done:]


def _logical(line: list[Letter], glyph_at: GlyphAt, page_leaning: int) -> Iterator[Letter]:
    pieces = []
    for _, group in groupby(line, lambda letter: glyph_at(letter.at)):  # the letters of a ligature share a place
        piece = [Letter(each.character.replace("\ufffe", "-"), each.at) for each in group]
        pieces.append(piece[::-1] if _RIGHT_LETTER.match(piece[0].character) else piece)
    visual = list(laid_out(pieces, glyph_at))
    shown = spelled(visual)
    for part in re.finditer(r"[^\r\n]+|\r\n", shown):  # PDFium's line may be several
        letters = visual[part.start() : part.end()]
        if part[0].isspace():
            yield from letters
        elif _runs_to_the_left(part[0], page_leaning):
            yield from _from_the_right(letters)
        else:
            yield from _from_the_left(letters)


def _runs_to_the_left(line: str, page_leaning: int) -> bool:
    """As its words do, or its page. `See https://example.com/ABC` runs to the right on any page."""
    words = " ".join(word for word in line.split() if "/" not in word)
    if _LEFT_LETTER.search(words) and not _RIGHT_LETTER.search(words):
        return _END_ON_THE_LEFT.match(line) is not None
    return _leaning(line) > 0 or page_leaning > 0


def _leaning(text: str) -> int:
    """How many more letters run to the left than to the right, outside URLs."""
    words = "".join(word for word in text.split() if "/" not in word and "www" not in word)
    return len(_RIGHT_LETTER.findall(words)) - len(_LEFT_LETTER.findall(words))


def _from_the_left(visual: list[Letter]) -> list[Letter]:
    """`https://example.com/CBA/map`"""
    letters = list(visual)
    for run in _RIGHT_RUN.finditer(spelled(visual)):
        letters[run.start() : run.end()] = _from_the_right(visual[run.start() : run.end()], has_inner_runs=False)
    return letters


def _from_the_right(visual: list[Letter], *, has_inner_runs: bool = True) -> list[Letter]:
    """`FED /CBA/https://example.com`"""
    letters, count = visual[::-1], len(visual)
    for at, (character, index) in enumerate(letters):
        if character in "()":  # programs differ in whether they store it mirrored
            opens = at + 1 < count and letters[at + 1].character.isalnum()
            letters[at] = Letter("(" if opens else ")", index)
    for run in _LEFT_RUN.finditer(spelled(visual)):
        own = visual[run.start() : run.end()]
        letters[count - run.end() : count - run.start()] = _from_the_left(own) if has_inner_runs else own
    return letters
