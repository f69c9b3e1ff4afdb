"""The encoding that a page declares, and what it does to the page's queries."""

import re
from urllib.parse import quote_from_bytes

from ..._input.decoding import as_declared, charset_in, encode
from .syntax import ATTRIBUTES, COMMENT, RAW_TEXT, SPACE

_RAW = " | ".join(rf"{name} [{SPACE}/>] [^<]*+ (?: <(?!/{name}) [^<]*+ )*+" for name in RAW_TEXT)
# Browsers honour a `<meta>` past the first 1,024 bytes too, by reloading the page. One that is only quoted, in a
# comment, in raw text or in an attribute, is passed over.
_NEXT_META = re.compile(
    rf"""(?: [^<]++ | {COMMENT} | < (?! meta [{SPACE}/] ) (?: {_RAW} | [a-z] [^{SPACE}/>]*+ {ATTRIBUTES} )?+ )*+
         <meta (?P<attributes> {ATTRIBUTES} )""".encode(),
    re.VERBOSE | re.IGNORECASE,
)
_DECLARES = re.compile(r"""(?i)content-type|(?:^|[\s"'/])charset\s*=""")
_QUOTED_CONTENT = re.compile(r"""(?i)content\s*=\s*(?:"[^"]*"|'[^']*')""")
_NON_ASCII = re.compile(r"[^\x00-\x7f]+")


def declared_encoding(data: bytes) -> str | None:
    position = 0
    while meta := _NEXT_META.match(data, position):
        attributes, position = meta["attributes"].decode("latin-1"), meta.end()
        if _DECLARES.search(_QUOTED_CONTENT.sub("", attributes)) and (encoding := charset_in(attributes)):
            return as_declared(encoding)
    return None


def with_encoded_query(reference: str, encoding: str) -> str:
    """A browser sends a query in the page's own encoding, and all the rest in UTF-8."""
    if reference.isascii() or reference.lower().startswith(("mailto:", "javascript:", "data:")):
        return reference
    rest, hash_sign, fragment = reference.partition("#")
    head, question_mark, query = rest.partition("?")
    query = _NON_ASCII.sub(lambda run: quote_from_bytes(encode(run[0], encoding), safe="%[]\\^`{|}@"), query)
    return head + question_mark + query + hash_sign + fragment
