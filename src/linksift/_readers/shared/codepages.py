"""Windows names an encoding by a number."""

import codecs

WESTERN = "cp1252"

_OTHER_NAMES = {
    936: "gb18030",
    10000: "mac-roman",
    20866: "koi8-r",
    21866: "koi8-u",
    **dict.fromkeys((50220, 50221, 50222), "iso-2022-jp"),
    **dict.fromkeys((20932, 51932), "euc-jp"),
    38598: "iso-8859-8",
    50225: "iso-2022-kr",
    51936: "gb18030",
    52936: "hz",
    65000: "utf-7",
    51949: "euc-kr",
    54936: "gb18030",
    65001: "utf-8",
    **{28590 + number: f"iso-8859-{number}" for number in (2, 3, 4, 5, 6, 7, 8, 9, 13, 15)},
}


def codec_of(code_page: int | None) -> str | None:
    try:
        return codecs.lookup(_OTHER_NAMES.get(code_page or 0, f"cp{code_page}")).name
    except LookupError:
        return None
