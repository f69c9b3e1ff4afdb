import struct

import pytest
from builders import E, codes, places
from compound_files import packaged

import linksift
from linksift import extract


def rtf(body, **options):
    return extract(("{\\rtf1\\ansi " + body + "}").encode("latin-1"), source="a", **options)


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
