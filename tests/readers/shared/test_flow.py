import struct

import pytest
from builders import FIXTURES, E
from compound_files import compound, word_97

import linksift
from linksift import extract


def rtf(body, **options):
    return extract(("{\\rtf1\\ansi " + body + "}").encode("latin-1"), source="a", **options)


@pytest.mark.parametrize("kind", ["rtf", "doc", "odt"])
def test_links_are_found_in_every_part(kind):
    parts = {
        link.url.removeprefix(f"{E}/"): link.location.part
        for link in linksift.extract_file(FIXTURES / f"layout/hiding-places.{kind}").links
    }
    assert all(parts[part] == part for part in ("body", "header", "footer", "footnote", "endnote", "comment"))
    assert "text-box" in parts


def test_the_hyperlink_base_of_rtf_and_of_word_97_completes_relative_links():
    base = f"{E}/library/"
    field = r'{\field{\*\fldinst HYPERLINK "a.pdf"}{\fldrslt A}}'
    assert rtf(rf"{{\info{{\*\hlinkbase {base}}}}}{field}", trust_document_base=True).urls == [f"{base}a.pdf"]
    names = struct.pack("<III", 1, 2, 14) + b"_PID_LINKBASE\0"
    value = f"{base}\0".encode("utf-16-le")
    properties = (
        struct.pack("<6I", 0, 2, 0, 24, 2, 24 + len(names)) + names + struct.pack("<II", 65, len(value)) + value
    )
    summary = {"\x05DocumentSummaryInformation": bytes(64) + struct.pack("<I", 68) + properties}
    word = compound(word_97('\x13HYPERLINK "a.pdf"\x14A\x15') | summary)
    assert extract(word, trust_document_base=True).urls == [f"{base}a.pdf"]
