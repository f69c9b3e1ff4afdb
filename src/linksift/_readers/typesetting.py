"""What a link looks like once AsciiDoc or LaTeX has been typeset. Each gives the text as shown, for the scanner."""

import re
from collections.abc import Iterable, Iterator

from .._model import Candidate, label_from
from .._patterns import lazily_compiled
from .._positions import Splice

ASCIIDOC = ("adoc", "asciidoc")
LATEX = ("tex", "ltx", "bib", "bbl", "sty", "cls")

_LABEL = r"(?:\+\+)?\[(?P<label>[^\]\r\n]{0,1000}+)\]"  # `++` closes `link:++url++[label]`
_ASCIIDOC_LINK = lazily_compiled(rf"(?P<url>://(?:\[[\w:.]{{2,45}}\])?(?:[^\s\[+]++|\+(?!\+\[))*+)(?:{_LABEL})?")
_ASCIIDOC_LABEL = lazily_compiled(_LABEL)
_ASCIIDOC_ATTRIBUTES = lazily_compiled(r"\^\Z|,\s*\w+=.*")  # `^` opens a new window, as does `, window=_blank`
_LATEX_ESCAPE = lazily_compiled(
    r"""  \{ \\ (?P<braced> [_%\#&$~] ) \}                         # as reference managers write it
        | \\ (?P<sign> [_%\#&$~] ) (?: \{\} )?
        | \{? \\ (?: (?P<tilde> textasciitilde ) | textunderscore ) (?: \{\} | \} | [ ] )?
        | \\ (?P<break> allowbreak ) (?: \{\} | [ ] )""",
    re.VERBOSE,
)


def without_asciidoc_labels(text: str) -> Splice:
    shown = Splice()
    shown.add(_ASCIIDOC_LINK.sub(lambda link: link["url"].ljust(len(link[0])), text), 0, len(text))
    return shown


def with_asciidoc_labels(candidates: Iterable[Candidate], text: str, offset: int) -> Iterator[Candidate]:
    """`text` begins at `offset` of the document."""
    for candidate in candidates:
        if macro := _ASCIIDOC_LABEL.match(text, (candidate.location.end or 0) - offset):
            candidate.kind, candidate.text = "link", label_from(_ASCIIDOC_ATTRIBUTES.sub("", macro["label"]).strip('"'))
        yield candidate


def without_latex_escapes(text: str) -> Splice:
    return Splice.rewriting(text, _LATEX_ESCAPE, _meaning_in_latex)


def _meaning_in_latex(escape: re.Match[str]) -> str:
    if escape["break"]:
        return ""
    return escape["braced"] or escape["sign"] or ("~" if escape["tilde"] else "_")
