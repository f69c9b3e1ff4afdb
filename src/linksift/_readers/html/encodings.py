"""The encoding that a page declares, and what it does to the page's queries."""

import re
from urllib.parse import quote_from_bytes

from ..._pipeline.decoding import charset_in, encode, web_encoding
from .syntax import COMMENT

# Browsers honour a `<meta>` past the first 1,024 bytes too, by reloading the page.
_META = re.compile(
    rf"""{COMMENT} | <script [^<]*+ (?: <(?!/script) [^<]*+ )*+ | <meta [\s/] (?P<attributes> [^>]*+ )""".encode(),
    re.VERBOSE | re.IGNORECASE,
)
_DECLARES = re.compile(r"""(?i)content-type|(?:^|[\s"'/])charset\s*=""")
_QUOTED_CONTENT = re.compile(r"""(?i)content\s*=\s*(?:"[^"]*"|'[^']*')""")
_XML_DECLARATION = re.compile(rb"""<\?xml[^>]{0,100}?encoding\s*=\s*["']([\w:.-]+)""")
_NON_ASCII = re.compile(r"[^\x00-\x7f]+")


def declared_encoding(data: bytes) -> str | None:
    for match in _META.finditer(data):
        attributes = (match["attributes"] or b"").decode("latin-1")
        if _DECLARES.search(_QUOTED_CONTENT.sub("", attributes)) and (encoding := charset_in(attributes)):
            return _possible(encoding)
    declaration = _XML_DECLARATION.match(data)
    encoding = web_encoding(declaration[1].decode()) if declaration else None
    return encoding and _possible(encoding)


def _possible(encoding: str) -> str:
    """A declaration that could be read as ASCII is not in UTF-16, whatever it says."""
    return {"utf-16le": "utf-8", "utf-16be": "utf-8", "x-user-defined": "windows-1252"}.get(encoding, encoding)


def with_encoded_query(reference: str, encoding: str) -> str:
    """A browser sends a query in the page's own encoding, and all the rest in UTF-8."""
    if reference.isascii() or reference.lower().startswith(("mailto:", "javascript:", "data:")):
        return reference
    rest, hash_sign, fragment = reference.partition("#")
    head, question_mark, query = rest.partition("?")
    query = _NON_ASCII.sub(lambda run: quote_from_bytes(encode(run[0], encoding), safe="%[]\\^`{|}@"), query)
    return head + question_mark + query + hash_sign + fragment
