import struct
import sys
from urllib.parse import quote

import pytest
from builders import E, codes, pdf, pdf_text, places
from compound_files import compound, outlook
from compressed_rtf import compress

from linksift import Limits, extract

WRAPPED = rb"""{\rtf1\ansi\fromhtml1{\*\htmltag84 <a href="https://example.com/rtf">}\htmlrtf
{\field{\*\fldinst{HYPERLINK "https://example.com/twin"}}{\fldrslt\htmlrtf0 Caf\'e9\htmlrtf}}\htmlrtf0
{\*\htmltag92 </a>}}"""


@pytest.mark.parametrize(
    ("bodies", "url", "label", "warnings"),
    [
        ({"1013": f"<a href={E}/html>Tides</a>".encode(), "1009": compress(WRAPPED)}, "/html", "Tides", 0),
        ({"1009": compress(WRAPPED)}, "/rtf", "Café", 0),
        ({"1009": compress(WRAPPED)[:-9]}, "/plain", "", 1),
        ({}, "/plain", "", 0),
    ],
)
def test_an_outlook_message_is_read_from_its_richest_body(bodies, url, label, warnings):
    result = extract(compound(outlook({"1000": f"{E}/plain", **bodies})))
    assert ([(link.url, link.text) for link in result.links], len(result.warnings)) == ([(E + url, label)], warnings)


def test_an_outlook_messages_attachments():
    attachments = [
        {"3707": "tides.pdf", "3701": pdf(pdf_text(f"{E}/pdf"))},
        {"3001": "Re: tides", "3701": outlook({"1000": f"{E}/inner"})},
        {"3707": "shared.xlsx", "370D": f"{E}/shared"},
    ]
    assert places(extract(compound(outlook({"0037": "Tides"}, attachments)), source="a.msg")) == [
        ("a.msg:attachment", "/shared"),
        ("a.msg!/tides.pdf:page 1", "/pdf"),
        ("a.msg!/Re: tides:text:1:1", "/inner"),
    ]


def test_an_outlook_messages_body_past_a_limit_costs_only_itself():
    message = outlook({"1013": b"<div>" * 500, "1000": f"{E}/plain"}, [{"3701": f"{E}/attached".encode()}])
    result = extract(compound(message), limits=Limits(max_depth=20))
    assert (result.urls, codes(result)) == ([f"{E}/plain", f"{E}/attached"], [("over-limit", None)])


@pytest.mark.parametrize(
    ("code_page", "codec", "word"), [(38598, "iso-8859-8", "אב"), (52936, "hz", "潮"), (65000, "utf-7", "é")]
)
def test_an_outlook_messages_html_is_in_its_code_page(code_page, codec, word):
    message = outlook({"1013": f'<a href="{E}/{word}">'.encode(codec)})
    message["__properties_version1.0"] += struct.pack("<HH4xI4x", 3, 0x3FDE, code_page)
    assert extract(compound(message)).urls == [f"{E}/{quote(word)}"]


def test_an_outlook_message_may_list_its_attachments_in_one_long_chain():
    limit, attachments = sys.getrecursionlimit(), [{}] * 1200 + [{"3701": f"{E}/last".encode()}]
    result = extract(compound(outlook({"0037": "Tides"}, attachments)))
    assert (result.urls, codes(result), sys.getrecursionlimit()) == ([f"{E}/last"], [], limit)
