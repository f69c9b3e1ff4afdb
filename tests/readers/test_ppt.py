import struct
import zlib

import pytest
from binary_office_files import (
    action,
    atom,
    container,
    label,
    listing,
    presentation,
    properties,
    slide,
    slide_show,
    text,
    text_box,
    wide,
    workbook,
)
from compound_files import compound

from linksift import DocumentError, EncryptedError, Limits, extract

E = "https://example.com"


def read(*saves, **options):
    return extract(compound(presentation(*saves)), source="a.ppt", **options)


def found(result):
    return [
        (str(each.location).removeprefix("a.ppt:"), each.url.removeprefix(E), each.text) for each in result.occurrences
    ]


def typed(path, **facts):
    return slide(text_box(text(f"{E}/{path}")), **facts)


def test_links_on_text_and_on_shapes_have_their_labels():
    words = text_box(text(f"😀 See the map\r{E}/typed\vnext", (1, 7, 11), (1, 11, 14)))
    picture = container(0xF004, properties({0x381: wide("Logo")}), container(0xF011, action(2)))
    show = slide_show(listing([2]), links=[f"{E}/a", f"{E}/b", f"{E}/unused"])
    assert found(read({1: show, 2: slide(words, picture)})) == [
        ("slide 1", "/a", "the map"),
        ("slide 1", "/typed", ""),
        ("slide 1", "/b", "Logo"),
    ]


def test_the_text_of_a_placeholder_is_in_the_list_of_slides():
    show = slide_show(listing([3, 2], outline=text("Map", (1, 0, 3))), links=[f"{E}/a"])
    assert found(read({1: show, 2: slide(text_box(atom(0xF9E, bytes(4)))), 3: slide()})) == [("slide 2", "/a", "Map")]


@pytest.mark.parametrize("streams", [["PowerPoint Document", "Current User"], ["PowerPoint Document"]])
def test_only_what_the_last_save_left_is_read(streams):
    first = {1: slide_show(listing([2, 3, 4])), 2: typed("deleted"), 3: typed("old"), 4: typed("kept")}
    tree = presentation(first, {1: slide_show(listing([4, 3])), 3: typed("new")})
    result = extract(compound({name: tree[name] for name in streams}), source="a.ppt")
    assert found(result) == [("slide 1", "/kept", ""), ("slide 2", "/new", "")]


def test_notes_and_comments_belong_to_their_slide_and_masters_are_resources():
    comment = atom(0x138B, container(0x2EE0, atom(0xFBA, wide(f"{E}/comment"), 1)))
    show = slide_show(listing([2]), listing([4], 1), listing([3], 2))
    objects = {1: show, 2: slide(comment, notes=3), 3: typed("notes", kind=0x3F0), 4: typed("master", kind=0x3F8)}
    assert found(read(objects)) == [("slide 1 notes", "/notes", ""), ("slide 1 comment", "/comment", "")]
    assert found(read(objects, resources=True))[2:] == [("slidemaster", "/master", "")]


@pytest.mark.parametrize(("flags", "count"), [(0x20, 1), (0, 0)])
def test_a_footer_counts_only_if_it_is_shown(flags, count):
    footers = container(0xFD9, atom(0xFDA, struct.pack("<2xH", flags)), atom(0xFBA, wide(f"{E}/a"), 2))
    assert len(read({1: slide_show(footers)}).urls) == count


def test_an_embedded_workbook_is_a_member_within_the_allowance():
    book = compound(workbook({"S": label(0, 0, f"{E}/a")}))
    stored = atom(0x1011, struct.pack("<I", len(book)) + zlib.compress(book), 1)
    objects = {1: slide_show(container(0xFCC, atom(0xFC3, struct.pack("<16xI4x", 2)))), 2: stored}
    assert found(read(objects)) == [("a.ppt!/object1:S!A1", "/a", "")]
    assert [each.code for each in read(objects, limits=Limits(max_unpacked_bytes=100)).warnings] == ["over-limit"]


def test_an_old_file_has_its_addresses_among_its_properties():
    link = container(0xFD7, atom(0xFD3, struct.pack("<I", 7)), atom(0xFBA, wide("Map")))
    tree = presentation({1: slide_show(link, listing([2])), 2: slide(text_box(text("Map", (7, 0, 3))))})
    assert [each.code for each in extract(compound(tree)).warnings] == ["damaged"]
    value = struct.pack("<8xI32x4xI", 6, 22) + wide(f"{E}/a\0") + struct.pack("<4xI", 4) + wide("top\0")
    section = struct.pack("<4xIII", 1, 2, 16) + value + struct.pack("<II", 2, 12) + b"_PID_HLINKS\0"
    tree["\5DocumentSummaryInformation"] = struct.pack("<64xI", 68) + section
    assert extract(compound(tree)).urls == [f"{E}/a#top"]


def test_a_container_that_holds_no_records_is_passed_over():
    result = read({1: slide_show(container(0x428, b"PK\3\4 table styles"), listing([2])), 2: typed("a")})
    assert (result.urls, result.warnings) == ([f"{E}/a"], ())


def test_a_missing_slide_or_address_costs_only_itself():
    result = read({1: slide_show(listing([9, 2, 3])), 2: slide(text_box(text("a", (5, 0, 1)))), 3: typed("a")})
    assert found(result) == [("slide 3", "/a", "")]
    assert [(each.code, each.location.slide) for each in result.warnings] == [("damaged", 1), ("damaged", 2)]


def test_a_slide_cannot_be_read_over_and_over():
    result = read({1: slide_show(listing([2] * 100)), 2: typed("a" * 5000)})
    assert len(result.occurrences) < 5
    assert "overlap" in result.warnings[0].message


def test_a_cut_or_encrypted_presentation_is_an_error():
    tree = presentation({1: slide_show(listing([2])), 2: typed("a")})
    with pytest.raises(DocumentError, match=r"a\.ppt: the PowerPoint file is damaged"):
        extract(compound(tree | {"PowerPoint Document": tree["PowerPoint Document"][:-40]}), source="a.ppt")
    with pytest.raises(EncryptedError):
        extract(compound(tree | {"Current User": atom(0xFF6, struct.pack("<III", 20, 0xF3D1C4DF, 0))}))
