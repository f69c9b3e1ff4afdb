"""Whether the word that begins a line goes on with the URL that ended the line before.

Gluing on the next sentence's first word is worse than cutting, so a join needs a reason. The first
rule that applies decides. In the examples, ⏎ is the end of a line.
"""

import re
from typing import NamedTuple

from ..._urls.hosts import is_top_level_domain
from .layout import Seam

_CLOSING_PUNCTUATION = ".,;:)]>\"”’'"
_JOINING_SIGNS = "-_=&#%+~"
_USUAL_ENDINGS = ("com", "org", "net", "uk", "au", "jp")
_MAX_PAGE_NUMBER_DIGITS = 4

_SCHEME = re.compile(r"(?:https?|ftp)://")
_NEW_LINK = re.compile(
    r"""\W{0,2} \d{0,3}     # a bracket, and a footnote's number
        (?: (?: https? | ftp | doi | arxiv | url | isbn | issn | mailto ) : | [a-z]+ :// | www\. | [\w.+-]+ @ \w )""",
    re.VERBOSE | re.IGNORECASE,
)
_AWAITS_URL = re.compile(r"(?:=|/\d{14}\w{0,3}/)\Z")  # a redirect's parameter, or a web archive's date
_OPEN_DOI = re.compile(r"doi\.org/(?:1|10\.?|10\.\d+/?)?\Z")
_LIST_MARKER = re.compile(
    r"""  \[ \w{1,8} \]                                   # [12]
        | \(? (?: \d{1,3} | [a-zA-Z] | [ivx]+ ) [.)]      # 3. or (a) or iv)
        | \d{1,2} (?: \. \d{1,2} )+ \.?                   # 2.1
        | [^\w/?\#&=%~]+                                  # a bullet""",
    re.VERBOSE,
)
_PROSE = re.compile(
    r"""  and/or | s?he/s?he | his/her | [in]/[oa] | tcp/ip | e\.g | i\.e
        | \d{1,4} [/-] \d\d? [/-] \d{2,4}                 # a date
        | \d+ (?: st | nd | rd | th )
        | @ \w+                                           # a handle""",
    re.VERBOSE | re.IGNORECASE,
)
EXTENSIONS = "html?|pdf|php|aspx?|jsp|txt|xml|json|csv|docx?|xlsx?|png|jpe?g|zip|md"
_WHOLE_FILE = re.compile(rf"(?i)[^/]/.*\.(?:{EXTENSIONS}|pptx?|svg|gz)\.?\Z")
_EXTENSION = re.compile(rf"(?:{EXTENSIONS}|git|jl|py)\b")
_URL_PART = re.compile(
    r"""  [/_=\#] | %[0-9A-Fa-f]{2} | \?\w
        | \w \. [a-z]{2,}                                 # index.html
        | \w - \w+ - \w+ - \w                             # a-title-of-words
        | \A [0-9a-f]{12,} \Z                             # a hash""",
    re.VERBOSE,
)
_NAME_WITH_NUMBER = re.compile(r"\d{1,2}-?[a-z]*[A-Z][A-Za-z]*")  # 3M, 7-Eleven
_CODE = re.compile(
    r"""  [A-Za-z] [\w.-]* \d | \d [\w.-]* [A-Za-z]       # letters and digits
        | \d [.-] \d | \d{5} | \w - \w+ - \w
        | [a-z][A-Z]                                      # camelCase""",
    re.VERBOSE,
)


class Break(NamedTuple):
    url: str  # up to the end of its line
    word: str  # the first of the next line
    punctuation: str  # what closes that word
    is_alone: bool  # they are all of their line
    seam: Seam

    @classmethod
    def between(cls, url: str, piece: str, is_alone: bool, seam: Seam) -> "Break":
        word = piece.rstrip(_CLOSING_PUNCTUATION)
        return cls(url, word, piece[len(word) :], is_alone, seam)

    @property
    def piece(self) -> str:
        return self.word + self.punctuation

    @property
    def is_code(self) -> bool:
        """`a1b2`, `2026-17`: no word of a language."""
        return _CODE.search(self.word) is not None

    @property
    def is_last(self) -> bool:
        """No further word of the same clause follows."""
        return self.is_alone or bool(self.punctuation)


def continues(at: Break) -> bool:
    """First by what the syntax of a URL demands or forbids."""
    url, word, piece = at.url, at.word, at.piece
    if not word or not word[0].isascii() or word == "#":  # that begins a comment in a listing
        return False
    if "//" not in url and not url.startswith("www."):  # `https:⏎//example.com`
        return _SCHEME.match(url + piece) is not None
    if _is_before_another_link(at):  # `/a⏎https://example.org` is two links, but `?url=⏎https://example.org` is one
        return bool(_AWAITS_URL.search(url)) and piece.startswith("http")
    if _OPEN_DOI.search(url):  # `doi.org/10.⏎1000/182`: the prefix is all digits, and anything may follow its slash
        return word[0].isdigit() or (url.endswith("/") and not url.endswith("doi.org/"))
    if _is_in_the_host(at):
        return _goes_on_with_the_host(at)
    if url[-1] in _JOINING_SIGNS:  # `/wp-⏎content`, `?a=⏎b`: no URL ends so
        return not piece.startswith(("[", "•"))
    if _WHOLE_FILE.search(url):  # only a query or a fragment follows a file's name: `/a.pdf⏎#page=2`
        return word.startswith(("?", "#")) and word[1:2].isalnum()
    return _seems_to_continue(at)


def _seems_to_continue(at: Break) -> bool:
    """Then by the look of the page and of the word."""
    url, word = at.url, at.word
    if _keeps_the_links_colour(at):
        return True
    if _is_before_prose(at) or url.endswith(("/.", ";")):  # `/a/.⏎Then`, `/a;⏎then`
        return False
    if _is_cut_at_the_edge(at):
        return True
    if url[-1] in ",:" or word[0] in "([":  # only a DOI breaks there: `0263-7855⏎(96)00018-5`; `⏎(2026)` is a year
        return "doi.org/" in url and word[0] in "(0123456789" and not word.strip("()").isdigit()
    if url.endswith("/"):
        return _goes_on_after_a_slash(at)
    return _goes_on_after_a_dot(at) if url.endswith(".") else _goes_on_in_a_word(at)


def may_continue(at: Break) -> bool:
    """Of a URL that was not joined: whether it looks unfinished, or ran out of room before what could be its rest."""
    if at.url[-1] in _JOINING_SIGNS:
        return True
    if not at.seam.is_full or at.url[-1] in _CLOSING_PUNCTUATION or not at.word[:1].isascii() or not at.word:
        return False
    is_settled = _is_before_another_link(at) or _is_in_the_host(at) or _WHOLE_FILE.search(at.url)
    is_ruled_out = is_settled and not continues(at)
    return not (is_ruled_out or at.word.istitle() or _is_before_prose(at))


def _is_before_another_link(at: Break) -> bool:
    return _NEW_LINK.match(at.piece) is not None and not at.url.endswith("//")


def _is_in_the_host(at: Break) -> bool:
    return not ("/" in at.url.partition("//")[2] or "?" in at.url.rpartition("//")[2] or at.word.startswith("/"))


def _goes_on_with_the_host(at: Break) -> bool:
    """`www.⏎example.com`, `docs.google.⏎com/a`, but not `example.com.⏎It`."""
    host = at.url.rpartition("//")[2]
    rest, slash, _ = at.word.partition("/")
    name, _, ending = (host + rest).rpartition(".")
    if not (name and ending.islower() and is_top_level_domain(ending)):
        return False
    labels = host.removeprefix("www.").rstrip(".").split(".")
    is_complete = len(labels) > 1 and is_top_level_domain(labels[-1])
    return not is_complete or bool(slash) or (host.endswith(".") and rest in _USUAL_ENDINGS)


def _keeps_the_links_colour(at: Break) -> bool:
    """`/fi⏎nal`, both in blue. But a list of links may have `/a⏎Contact`, with room to spare."""
    is_next_entry = at.word[0].isupper() and not at.seam.is_full and not _URL_PART.search(at.word)
    return at.seam.keeps_link_colour and not is_next_entry


def _is_before_prose(at: Break) -> bool:
    """`/a/⏎[12] A. Author`, `/a/⏎and/or`, or the page's number in `/a/⏎17`."""
    is_page_number = at.piece.isdigit() and len(at.piece) <= _MAX_PAGE_NUMBER_DIGITS
    return bool(is_page_number or _LIST_MARKER.fullmatch(at.piece) or _PROSE.fullmatch(at.word))


def _is_cut_at_the_edge(at: Break) -> bool:
    """A URL that is longer than a line is broken anywhere, and `nature_Guidelines` ends its paragraph."""
    is_too_long = at.seam.is_full and at.seam.is_only_url and at.url[-1] not in _CLOSING_PUNCTUATION
    return is_too_long and at.is_alone and not at.word.istitle() and not at.word.isupper()


def _goes_on_after_a_slash(at: Break) -> bool:
    """`/a/⏎b/c.html`, `/wiki/⏎Harbours.`, but not the heading in `/a/⏎References`."""
    ends_remark = at.punctuation.startswith(")") or (at.is_alone and at.punctuation == ".")
    if ends_remark or _URL_PART.search(at.word):
        return True
    if at.word.istitle() or at.word.isupper():
        return False
    return at.is_alone or (at.is_code and (at.is_last or not at.word[0].isupper()))


def _goes_on_after_a_dot(at: Break) -> bool:
    """`/81039.⏎html`. Before a capital it mostly ends a sentence, as in `/a.⏎Node.js is`, but not in `/A.⏎B/c`."""
    if at.word[0].isupper() or _NAME_WITH_NUMBER.fullmatch(at.word):
        return "/" in at.word or ("doi.org/" in at.url and at.is_alone and at.is_code)
    if _URL_PART.search(at.word) or _EXTENSION.match(at.word):
        return True
    is_next_entry = at.seam.is_outdented and not at.is_alone
    return at.is_last and at.is_code and not is_next_entry


def _goes_on_in_a_word(at: Break) -> bool:
    """`/lo⏎ng/path`. Such a break leaves no trace, so the rest must speak for itself; `project_urls` does not."""
    without_inner_underscores = at.word[0] + at.word[1:].replace("_", "")
    if _URL_PART.search(without_inner_underscores):
        return True
    return at.is_alone and at.is_code and not at.word[0].isupper()
