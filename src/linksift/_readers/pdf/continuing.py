"""Whether the word that begins a line goes on with the URL that ended the line before.

Gluing on the next sentence's first word is worse than cutting, so a join needs a reason. The rules
are asked in order, and the first that has an opinion decides. In the examples, ⏎ is the end of a line.
"""

import re
from collections.abc import Callable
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
    if not at.word or not at.word[0].isascii():
        return False
    return next(answer for rule in _RULES if (answer := rule(at)) is not None)


def may_continue(at: Break) -> bool:
    """Of a URL that was not joined: whether it looks unfinished, or ran out of room before what could be its rest."""
    if at.url[-1] in _JOINING_SIGNS:
        return True
    if not at.seam.is_full or at.url[-1] in _CLOSING_PUNCTUATION or not at.word[:1].isascii() or not at.word:
        return False
    refusals = (_before_another_link, _in_the_host, _before_prose, _after_a_file_name)
    return not at.word.istitle() and all(rule(at) is not False for rule in refusals)


def _in_the_scheme(at: Break) -> bool | None:
    """`https:⏎//example.com`"""
    if "//" in at.url or at.url.startswith("www."):
        return None
    return _SCHEME.match(at.url + at.piece) is not None


def _before_another_link(at: Break) -> bool | None:
    """`/a⏎https://example.org` is two links, but `?url=⏎https://example.org` is one."""
    if not _NEW_LINK.match(at.piece) or at.url.endswith("//"):
        return None
    return bool(_AWAITS_URL.search(at.url)) and at.piece.startswith("http")


def _in_a_doi_prefix(at: Break) -> bool | None:
    """`doi.org/10.⏎1000/182`. The prefix is all digits; after its slash, anything may follow."""
    if not _OPEN_DOI.search(at.url):
        return None
    is_prefix_complete = at.url.endswith("/") and not at.url.endswith("doi.org/")
    return is_prefix_complete or at.word[0].isdigit()


def _in_the_host(at: Break) -> bool | None:
    """`www.⏎example.com`, `docs.google.⏎com/a`, but not `example.com.⏎It`."""
    host = at.url.rpartition("//")[2]
    rest, slash, _ = at.word.partition("/")
    if "/" in at.url.partition("//")[2] or "?" in host or not rest:
        return None
    name, _, ending = (host + rest).rpartition(".")
    if not (name and ending.islower() and is_top_level_domain(ending)):
        return False
    labels = host.removeprefix("www.").rstrip(".").split(".")
    is_complete = len(labels) > 1 and is_top_level_domain(labels[-1])
    return not is_complete or bool(slash) or (host.endswith(".") and rest in _USUAL_ENDINGS)


def _after_a_joining_sign(at: Break) -> bool | None:
    """`/wp-⏎content`, `?a=⏎b`: no URL ends so."""
    return not at.piece.startswith(("[", "•")) if at.url[-1] in _JOINING_SIGNS else None


def _in_the_links_colour(at: Break) -> bool | None:
    """`/fi⏎nal`, both in blue. But a list of links may have `/a⏎Contact`, with room to spare."""
    is_next_entry = at.word[0].isupper() and not at.seam.is_full and not _URL_PART.search(at.word)
    return True if at.seam.keeps_link_colour and not is_next_entry else None


def _at_the_edge(at: Break) -> bool | None:
    """A URL that is longer than a line is broken anywhere, and `nature_Guidelines` ends its paragraph."""
    is_too_long = at.seam.is_full and at.seam.is_only_url and at.url[-1] not in _CLOSING_PUNCTUATION
    return True if is_too_long and at.is_alone and not at.word.istitle() and not at.word.isupper() else None


def _before_prose(at: Break) -> bool | None:
    """`/a/⏎[12] A. Author`, `/a/⏎and/or`, or the page's number in `/a/⏎17`."""
    is_page_number = at.piece.isdigit() and len(at.piece) <= _MAX_PAGE_NUMBER_DIGITS
    return False if is_page_number or _LIST_MARKER.fullmatch(at.piece) or _PROSE.fullmatch(at.word) else None


def _after_a_file_name(at: Break) -> bool | None:
    """Only a query or a fragment follows it: `/a.pdf⏎#page=2`."""
    if not _WHOLE_FILE.search(at.url):
        return None
    return at.word.startswith(("?", "#")) and at.word[1:2].isalnum()


def _after_a_sentence(at: Break) -> bool | None:
    """`/a/.⏎Then`, `/a;⏎then`"""
    return False if at.url.endswith(("/.", ";")) else None


def _at_a_comma_or_bracket(at: Break) -> bool | None:
    """Only a DOI breaks there: `0263-7855⏎(96)00018-5`. But `⏎(2026)` is a year."""
    if at.url[-1] not in ",:" and at.word[0] not in "([":
        return None
    return "doi.org/" in at.url and at.word[0] in "(0123456789" and not at.word.strip("()").isdigit()


def _after_a_slash(at: Break) -> bool | None:
    """`/a/⏎b/c.html`, `/wiki/⏎Harbours.`, but not the heading in `/a/⏎References`."""
    if not at.url.endswith("/"):
        return None
    ends_remark = at.punctuation.startswith(")") or (at.is_alone and at.punctuation == ".")
    if ends_remark or _URL_PART.search(at.word):
        return True
    if at.word.istitle() or at.word.isupper():
        return False
    return at.is_alone or (at.is_code and (at.is_last or not at.word[0].isupper()))


def _after_a_dot_before_a_capital(at: Break) -> bool | None:
    """Mostly a full stop, as in `/a.⏎Node.js is`; but `/Foo.⏎Bar/baz` goes on."""
    if not (at.url.endswith(".") and (at.word[0].isupper() or _NAME_WITH_NUMBER.fullmatch(at.word))):
        return None
    return "/" in at.word or ("doi.org/" in at.url and at.is_alone and at.is_code)


def _after_a_dot(at: Break) -> bool | None:
    """`/81039.⏎html`"""
    if not at.url.endswith("."):
        return None
    is_next_entry = at.seam.is_outdented and not at.is_alone
    return bool(_URL_PART.search(at.word) or _EXTENSION.match(at.word)) or (
        at.is_last and at.is_code and not is_next_entry
    )


def _in_a_word(at: Break) -> bool:
    """`/lo⏎ng/path`. Such a break leaves no trace, so the rest must speak for itself; `project_urls` does not."""
    without_inner_underscores = at.word[0] + at.word[1:].replace("_", "")
    if _URL_PART.search(without_inner_underscores):
        return True
    return at.is_alone and at.is_code and not at.word[0].isupper()


_RULES: tuple[Callable[[Break], bool | None], ...] = (
    _in_the_scheme,
    _before_another_link,
    _in_a_doi_prefix,
    _in_the_host,
    _after_a_joining_sign,
    _after_a_file_name,
    _in_the_links_colour,
    _before_prose,
    _after_a_sentence,
    _at_the_edge,
    _at_a_comma_or_bracket,
    _after_a_slash,
    _after_a_dot_before_a_capital,
    _after_a_dot,
    _in_a_word,
)
