import struct

import pytest
from binary_office_files import (
    atom,
    biff,
    cell,
    container,
    counted,
    formula,
    hyperlink,
    label,
    link_object,
    link_to,
    properties,
    string,
    substream,
    wide,
    workbook,
)
from builders import zipped
from compound_files import compound, word_97

from linksift import DocumentError, EncryptedError, extract

E = "https://example.com"
HYPERLINK = b"\x42\x01\x67\x01"
LABELLED_HYPERLINK = b"\x42\x02\x67\x01"
JOIN = b"\x08"


def read(records, shared=b"", **options):
    return extract(compound(workbook({"S": records}, shared)), source="a.xls", **options)


def found(result):
    return [
        (str(each.location).removeprefix("a.xls:"), each.url.removeprefix(E), each.text) for each in result.occurrences
    ]


def codes(result):
    return [each.code for each in result.warnings]


def literal(text):
    return b"\x17" + string(text, "B")


def drawn(number, sort, values, text=""):
    anchor = atom(0xF010, struct.pack("<2xH2xH10x", 2, 4))
    shape = biff(0xEC, container(0xF004, properties(values), anchor)) + biff(0x5D, struct.pack("<4xHH", sort, number))
    return shape + (biff(0x1B6, struct.pack("<10xHH4x", len(text), 8), b"\1" + wide(text), bytes(8)) if text else b"")


def test_a_link_has_its_cell_its_anchor_and_its_text_as_label():
    cells = label(1, 27, f"Map, or {E}/typed too") + cell(0x27E, 2, 0, struct.pack("<i", 1250 << 2 | 3))
    links = hyperlink(1, 27, link_to(f"{E}/a", "top")) + hyperlink(2, 0, link_to(f"{E}/b"))
    jump = hyperlink(5, 5, link_object(0x08, counted("S!A1")))
    assert found(read(cells + links + jump + hyperlink(9, 0, link_to(f"{E}/empty")))) == [
        ("S!AB2", "/a#top", "Map, or https://example.com/typed too"),
        ("S!AB2", "/typed", ""),
        ("S!A3", "/b", "12.5"),
        ("S!A10", "/empty", ""),
    ]


def test_a_link_to_a_file_is_relative():
    moniker = bytes.fromhex("0303000000000000c000000000000046") + struct.pack("<HI", 1, 6) + b"a.pdf\0" + bytes(28)
    assert read(hyperlink(0, 0, link_object(1, moniker)), base_url=f"{E}/x/y/").urls == [f"{E}/x/a.pdf"]


def test_a_shared_text_goes_on_in_the_next_record_in_another_width():
    rich = struct.pack("<HBHI", 1, 0x0C, 1, 2) + b"x" + b"fo"
    address = b"nt" + b"ph" + struct.pack("<HB", len(E) + 3, 0) + E.encode()
    table = biff(0xFC, struct.pack("<II", 2, 2) + rich, address, b"\1" + wide("/ж"), b"\0z")
    result = read(cell(0xFD, 0, 0, struct.pack("<I", 1)), table)
    assert (found(result), codes(result)) == ([("S!A1", "/%D0%B6z", "")], [])


def test_a_shared_text_that_no_cell_shows_is_left_out():
    assert not read(b"", biff(0xFC, struct.pack("<II", 1, 1) + string(f"{E}/old"))).urls


def test_a_formula_joins_strings_and_cells_also_of_other_sheets():
    referred = biff(0x1AE, b"\2\0\1\4") + biff(0x17, struct.pack("<4H", 1, 0, 1, 1))
    tokens = b"\x5a" + bytes(6) + b"\x44\0\0\0\xc0" + JOIN + literal("x") + b"\x41\x76\0" + LABELLED_HYPERLINK
    sheets = {"S": cell(0x203, 0, 0, struct.pack("<d", 7)) + formula(0, 1, tokens, "x"), "It's": label(0, 0, f"{E}/")}
    assert found(extract(compound(workbook(sheets, referred)), source="a.xls"))[0] == ("S!B1", "/7", "x")


def test_a_shared_formula_moves_its_references_along():
    tokens = literal(f"{E}/") + b"\x4c\0\0\xff\xc0" + JOIN + HYPERLINK
    shared, pointer = biff(0x4BC, struct.pack("<8xH", len(tokens)) + tokens), b"\1\0\0\1\0"
    rows = label(0, 0, "a") + formula(0, 1, pointer, then=shared) + label(1, 0, "b") + formula(1, 1, pointer)
    assert found(read(rows)) == [("S!B1", "/a", ""), ("S!B2", "/b", "")]


@pytest.mark.parametrize("tokens", [literal("a") + b"\x41\x76\0", b"\x18"])
def test_a_computed_address_gives_a_warning(tokens):
    assert codes(read(formula(0, 0, tokens + HYPERLINK))) == ["not-read"]


def test_shapes_comments_and_footers_are_read():
    shapes = drawn(1, 8, {0x381: wide("Map"), 0x382: link_to(f"{E}/picture")}) + drawn(2, 6, {}, f"{E}/box")
    comment = drawn(3, 0x19, {}, f"{E}/note") + biff(0x1C, struct.pack("<4H", 6, 1, 0, 3))
    assert found(read(biff(0x15, string(f"&L{E}/foot&R&P")) + shapes + comment)) == [
        ("S footer", "/foot", ""),
        ("S!C5", "/picture", "Map"),
        ("S!C5", "/box", ""),
        ("S!B7 comment", "/note", ""),
    ]


def test_a_charts_copy_of_a_cell_is_no_second_link():
    records = label(3, 0, f"{E}/a") + substream(0x20, label(0, 0, f"{E}/a")) + hyperlink(4, 0, link_to(f"{E}/b"))
    assert [place for place, *_ in found(read(records))] == ["S!A4", "S!A5"]


def test_excel_95_has_its_own_code_page():
    typed = cell(0x204, 0, 0, struct.pack("<H", len(E) + 2) + f"{E}/ж".encode("cp1251"))
    data = compound(workbook({"S": typed}, biff(0x42, struct.pack("<H", 1251)), 0x500))
    assert extract(data).urls == [f"{E}/%D0%B6"]


def test_an_export_may_be_a_sheet_without_a_compound_file():
    result = extract(substream(0x10, cell(0x204, 1, 1, struct.pack("<H", len(E)) + E.encode()), 0), source="a.xls")
    assert (found(result), codes(result)) == ([("Sheet1!B2", "/", "")], [])


def test_an_encrypted_workbook_is_an_error():
    with pytest.raises(EncryptedError, match=r"a\.xls: an encrypted Excel file"):
        read(b"", biff(0x2F, bytes(6)))


def test_a_cut_workbook_never_passes_for_whole():
    stream = workbook({"S": label(0, 0, f"{E}/a"), "T": label(0, 0, f"{E}/b")})["Workbook"]
    counts = set()
    for size in range(len(stream)):
        try:
            result = extract(compound({"Workbook": stream[:size]}))
        except DocumentError:
            continue
        assert "damaged" in codes(result)
        counts.add(len(result.urls))
    assert counts == {0, 1, 2}


def test_a_damaged_hyperlink_costs_only_itself():
    result = read(hyperlink(0, 0, link_to(f"{E}/a")[:50]) + hyperlink(1, 0, link_to(f"{E}/b")))
    assert (result.urls, codes(result)) == ([f"{E}/b"], ["damaged"])


def test_a_workbook_is_a_member_and_has_members():
    book = workbook({"S": label(0, 0, f"{E}/a")}) | {"MBD01": word_97(f"{E}/b\r")}
    word = word_97("\r") | {"ObjectPool": {"_1": book}}
    result = extract(zipped({"a.doc": compound(word)}), source="a.zip")
    assert [str(each.location) for each in result.occurrences] == [
        "a.zip!/a.doc!/_1:S!A1",
        "a.zip!/a.doc!/_1!/MBD01:body paragraph 1",
    ]
