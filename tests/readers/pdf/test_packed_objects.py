"""Objects that lie in an object stream, as most programs have written them since PDF 1.5."""

import pytest
from builders import deflated, pdf, pdf_link, pdf_stream, pdf_text

from linksift import LimitError, Limits, extract

URL = "https://example.com/packed"
LINK = pdf_link(URL)


def object_stream(index, content, entries=""):
    header = " ".join(f"{number} {offset}" for number, offset in index.items()) + " "
    return pdf_stream((header + content).encode(), f"/Type /ObjStm /N {len(index)} /First {len(header)} {entries}")


def packed(stream, numbers, annotations=("91 0 R",)):
    """A file with `stream` as object 4, and a later table which says that `numbers` are in it."""
    data = pdf((pdf_text("x"), annotations), objects=[stream])
    sections = " ".join(f"{number} 1" for number in numbers)
    rows = b"".join(bytes([2, 4, place]) for place in range(len(numbers)))
    entries = f"/Type /XRef /W [1 1 1] /Index [{sections}] /Size 100 /Root 1 0 R /Prev {data.index(b'xref')}"
    return data + b"99 0 obj\n" + pdf_stream(rows, entries) + f"\nendobj\nstartxref\n{len(data)}\n%%EOF\n".encode()


@pytest.mark.parametrize(
    ("index", "content"),
    [
        pytest.param({90: 0, 91: 5}, f"null \n{LINK}", id="after white space"),
        pytest.param({90: 0, 91: 3}, f"[1]{LINK}", id="with nothing between"),
    ],
)
def test_a_packed_link_is_found(index, content):
    result = extract(packed(object_stream(index, content), [90, 91]))
    assert (result.urls, result.warnings) == ([URL], ())


def test_a_packed_number_is_read_to_its_end():
    link = f"<< /Subtype /Link /Rect [20 777 90 0 R 790] /A << /S /URI /URI ({URL}) >> >>"
    result = extract(packed(object_stream({91: 0, 90: len(link)}, f"{link}560"), [91, 90]))
    assert [(link.url, link.text) for link in result.links] == [(URL, "x")]


@pytest.mark.parametrize(
    "stream",
    [
        pytest.param(object_stream({90: 0}, "null"), id="it is not in its stream"),
        pytest.param(object_stream({91: 500}, LINK), id="it lies past the end"),
        pytest.param(object_stream({91: 0}, "(never closed"), id="it breaks off"),
        pytest.param(object_stream({91: 0}, LINK, "/Filter 91 0 R"), id="its stream needs it"),
        pytest.param(pdf_stream(b"91 0 null", "/Type /ObjStm"), id="its stream has no count"),
        pytest.param(object_stream({91: 5, 90: 0}, f"null {LINK}"), id="its stream is out of order"),
        pytest.param(object_stream({90: 0, 91: 4}, f"??? {LINK}"), id="it follows a damaged object"),
        pytest.param("null", id="its stream is gone"),
    ],
)
@pytest.mark.parametrize("annotation", ["91 0 R", "<< /A 91 0 R >>", "<< /A << /S /URI /URI 91 0 R >> >>"])
def test_a_lost_annotation_action_or_address_is_one_warning(stream, annotation):
    result = extract(packed(stream, [91], [annotation, LINK]))
    assert (result.urls, [warning.code for warning in result.warnings]) == ([URL], ["damaged"])


@pytest.mark.parametrize(
    ("annotation", "whole"),
    [
        ("<< /A 91 0 R >>", f"<< /Type /Action /S /URI /URI ({URL}) >>"),
        ("<< /A 91 0 R >>", f"<< /URI ({URL}) /S /URI >>"),
        ("<< /A 91 0 R >>", f"<< /S /GoToR /D [0 /Fit] /F ({URL}) >>"),
        ("91 0 R", LINK),
    ],
)
def test_an_action_that_is_cut_off_anywhere_gives_its_link_or_a_warning(annotation, whole):
    for cut in range(len(whole) + 1):
        result = extract(packed(object_stream({91: 0}, whole[:cut]), [91], [annotation]))
        assert (result.urls, [warning.code for warning in result.warnings]) in (([URL], []), ([], ["damaged"])), cut


@pytest.mark.parametrize("action", ["91 0 R", "<< /S /URI /URI 91 0 R >>"])
def test_an_action_that_the_file_never_had_is_a_warning_but_such_an_outline_is_none(action):
    assert [warning.code for warning in extract(pdf((pdf_text("x"), [f"<< /A {action} >>"]))).warnings] == ["damaged"]
    assert extract(pdf(pdf_text("x"), catalog="/Outlines 91 0 R")).warnings == ()


def test_packed_objects_that_unpack_to_too_much_are_refused():
    stream = pdf_stream(deflated(bytes(2**20), times=8), "/Type /ObjStm /N 1 /First 5 /Filter /FlateDecode")
    tree_of_pages = 2
    with pytest.raises(LimitError, match="max_unpacked_bytes"):
        extract(packed(stream, [tree_of_pages], []), limits=Limits(max_unpacked_bytes=2**20))
