import struct

import pytest
from builders import FIXTURES, E, codes, places
from compound_files import SECTOR, compound, packaged, word_97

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


@pytest.mark.parametrize(
    ("body", "urls"),
    [
        (
            r'{\field{\*\fldinst{HYPER}{\f1 LINK "https://exam}{ple.com/a" \\l "b"}}{\fldrslt www.example.org}}',
            ["/a#b"],
        ),
        (r'{\field{\*\fldinst HYPERLINK \\l "mark"}{\fldrslt x}}', []),
        ("https://exam{\\b ple}.com/\r\na\\line b", ["/a"]),
        (r"{\*\xmlnstbl{\xmlns1 https://example.com/schema}}{\info{\title https://example.com/title}}", []),
        (r"https://example.com/{\deleted old}new", ["/new"]),
        (r"https://example.com/caf\u233\'65 \uc2 x https://example.com/\u1103??", ["/caf%C3%A9", "/%D1%8F"]),
        (r"{\fonttbl{\f1\fcharset204 A;}}https://example.com/{\f1\'ff}\'ff", ["/%D1%8F%C3%BF"]),
        (r"\ansicpg99999 https://example.com/\'e9", ["/%C3%A9"]),
        (r"{\pict\bin3 }{\}https://example.com/a", ["/a"]),
        (r"{\shp{\*\shpinst{\sp{\sn pihlShape}{\sv {\*\hl{\hlfr x}{\hlsrc https://example.com/s}}}}}}", ["/s"]),
        (r"{\*\template https://example.com/remote.dot}", []),
    ],
)
def test_rtf_text(body, urls):
    result = rtf(body)
    assert (result.urls, result.relative, result.warnings) == ([E + url for url in urls], (), ())


@pytest.mark.parametrize(
    ("body", "path"),
    [
        (r"{\upr{%s/?}{\*\ud{%s/\u1103?}}}", "/%D1%8F"),
        (r"{\*\unknown{\upr{}{\*\ud{%s/hidden}}}}%s/a", "/a"),
        (r"{\fonttbl{\f1\cpg1251 A;}}\f1 %s/\'ff", "/%D1%8F"),
        (r"{\fonttbl{\f1\fcharset204\cpg1253 A;}}\f1 %s/\'ff", "/%D1%8F"),
        (r"\deff1{\fonttbl{\f1\fcharset204 A;}}\plain %s/\'ff", "/%D1%8F"),
        (r"{\fonttbl{\f1\fcharset2 Wingdings;}}%s/a{\f1\'e0}next", "/a"),
        (r"%s/a\column next", "/a"),
        (r"%s/a\u-3872?next", "/a"),
        (r"%s/a{\field{\*\fldinst SYMBOL 224}{\fldrslt}}next", "/a"),
        (r"%s/a{\super b}{\footnote b}", "/a"),
        (r"%s/a\chftn next", "/a"),
        (r"\super %s/{a}", "/a"),
    ],
)
def test_rtf_is_read_in_the_characters_that_word_shows(body, path):
    assert rtf(body.replace("%s", E)).urls == [E + path]


@pytest.mark.parametrize("stray", ["}", "}}}", r"{\b x}}"])
def test_rtf_is_read_on_after_a_brace_too_many(stray):
    result = rtf(rf"{E}/a\par {stray}{{\footnote {E}/c}} {E}/b")
    assert places(result) == [
        ("a:body paragraph 1", "/a"),
        ("a:body paragraph 2", "/b"),
        ("a:footnote paragraph 1", "/c"),
    ]
    assert codes(result) == [("damaged", "a")]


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


def test_padding_after_rtf_is_no_damage():
    assert rtf(f"{E}/a}}\r\n\0\0").warnings == ()


def test_a_remote_template_is_a_resource():
    assert rtf(r"{\*\template https://example.com/a.dot}", resources=True).occurrences[0].kind == "resource"


def test_cut_off_rtf_is_read_with_a_warning_and_deep_rtf_meets_a_limit():
    assert (rtf("{{https://example.com/a").urls, codes(rtf("{{"))) == ([f"{E}/a"], [("cut-off", "a")])
    with pytest.raises(linksift.LimitError, match="max_depth"):
        rtf("{" * 20_000)


def test_a_file_embedded_in_rtf_is_a_member():
    pieces = (b"Package\0", b"", b"", packaged("a.txt", f"{E}/inner".encode()))
    data = struct.pack("<II", 0x501, 2) + b"".join(struct.pack("<I", len(each)) + each for each in pieces)
    assert places(rtf(rf"{{\object{{\*\objdata {data.hex()}}}}}")) == [("a!/object 1:1:1", "/inner")]


def test_a_word_97_file_is_put_together_from_narrow_and_wide_pieces():
    tree = word_97(b"One\rhttps://exam", "ple.com/я \x13HYPERLINK “https://example.com/b”\x14Ti", b"des\x15\r")
    result = extract(compound(tree), source="a")
    assert places(result) == [("a:body paragraph 2", "/%D1%8F"), ("a:body paragraph 2", "/b")]
    assert result.links[1].text == "Tides"


def test_a_tracked_deletion_does_not_glue_two_urls():
    assert linksift.extract_file(FIXTURES / "layout/tracked-change.doc").urls == [f"{E}/new"]


def test_a_floating_shapes_link_and_an_embedded_word_file_are_read():
    moniker = bytes.fromhex("e0c9ea79f9bace118c8200aa004ba90b") + bytes(4) + f"{E}/shape\0".encode("utf-16-le")
    pool = {"_1": word_97(f"{E}/inner"), "_2": {"Equation Native": b"x"}, "_3": {"Workbook": b"x"}}
    result = extract(compound(word_97("x", shapes=moniker) | {"ObjectPool": pool}), source="a")
    assert places(result) == [("a:shape", "/shape"), ("a!/_1:body paragraph 1", "/inner")]
    assert codes(result) == [("not-read", "a!/_3")]


def test_word_95_has_its_text_in_one_run():
    main, text = bytearray(0x300), f"See {E}/old\r".encode()
    struct.pack_into("<HH20xII20xI", main, 0, 0xA5DC, 104, len(main), len(main) + len(text), len(text))
    assert extract(compound({"WordDocument": bytes(main) + text})).urls == [f"{E}/old"]


def test_an_encrypted_word_97_file_is_refused():
    with pytest.raises(linksift.EncryptedError):
        extract(compound(word_97("x", flags=0x100)))


def test_a_chain_of_sectors_that_loops_ends_in_an_error():
    data = bytearray(compound(word_97("x" * 5000)))
    struct.pack_into("<I", data, len(data) - SECTOR + 4, 0)  # the second sector leads back to the first
    struct.pack_into("<I", data, data.index("WordDocument".encode("utf-16-le")) + 120, 2**32 - 1)  # its size
    with pytest.raises(linksift.DocumentError, match="loop"):
        extract(data)
