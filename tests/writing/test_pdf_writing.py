"""A PDF's clickable links change by an appended update."""

import io
import re

import pypdfium2
import pytest
from builders import pdf, pdf_box, pdf_link, pdf_stream, pdf_text
from pypdf import PdfReader, PdfWriter

from linksift import DocumentError, EncryptedError, LinksiftError, extract
from linksift._input.document import Document
from linksift._options import Options
from linksift._readers.pdf import read
from linksift._writing.pdf import is_writable, reads_back, refuse_unwritable, written

OLD, NEW = "https://old.example.com/a", "https://new.example.org/a"
ACTION = f"<< /S /URI /URI ({OLD}) >>"
TEXT = pdf_text("first", "between", "second")
SIMPLE = pdf((TEXT, [pdf_link(OLD)]))


def candidates(data):
    result = extract(data, format="pdf")
    assert not result.warnings
    return [each._candidate for each in result._found]


def references(data):
    return [each.reference for each in candidates(data)]


def moved(data, *which, to=NEW):
    """With the clickable links at these positions changed, or all of them."""
    links = list(filter(is_writable, candidates(data)))
    changes = [(each, to) for index, each in enumerate(links) if not which or index in which]
    after = written(data, "pdf", changes, Options({}))
    assert after.startswith(data)
    assert reads_back(links, changes, candidates(after))
    assert not reads_back(links, changes, links)
    refuse_unwritable(after, "pdf")  # which checks each offset
    assert len(pypdfium2.PdfDocument(after))
    return after


def link(entries, line=0):
    return f"<< /Subtype /Link {pdf_box(line)} {entries} >>"


def annotation(data):
    return PdfReader(io.BytesIO(data)).pages[0]["/Annots"][0].get_object()


def packed(is_hybrid=False):
    """The link is object 91, in an object stream."""
    stream = pdf_stream(f"91 0 {pdf_link(OLD)}".encode(), "/Type /ObjStm /N 1 /First 5")
    data = pdf((TEXT, ["91 0 R"]), objects=[stream])
    start, trailer = len(data), f"/Size 93 /Root 1 0 R /ID [<01> <02>] /Prev {data.index(b'xref')}"
    rows = bytes([2, 0, 4, 0, 1, *start.to_bytes(2), 0])
    data += b"92 0 obj\n" + pdf_stream(rows, f"/Type /XRef /W [1 2 1] /Index [91 2] {trailer}") + b"\nendobj\n"
    if is_hybrid:
        table = f"xref\n0 1\n0000000000 65535 f \ntrailer << {trailer} /XRefStm {start} >>\n"
        start, data = len(data), data + table.encode()
    return data + f"startxref\n{start}\n%%EOF\n".encode()


@pytest.mark.parametrize(
    ("entries", "shared"),
    [
        (f"/A {ACTION}", "null"),
        ("/A 4 0 R", ACTION),
        ("/A << /S /URI /URI 4 0 R >>", f"({OLD})"),
        ("/AA 4 0 R", f"<< /U {ACTION} >>"),
        ("/A << /S /Named /N /NextPage /Next 4 0 R >>", f"[{ACTION}]"),
        ("/A 4 0 R", f"<< /S /URI /URI ({OLD}) /Next 4 0 R >>"),
        ("/A << /S /GoToR /D [0 /Fit] /F 4 0 R >>", f"<< /F ({OLD}) /UF ({OLD}) >>"),
        ("/A << /S /Launch /Win 4 0 R >>", f"<< /F ({OLD}) >>"),
    ],
)
def test_one_of_two_links_changes_whatever_they_share(entries, shared):
    data = pdf((TEXT, ["5 0 R", link(entries)]), objects=[shared, link(entries, line=2)])
    assert references(moved(data, 0)) == [NEW, OLD]
    assert references(moved(data, 1)) == [OLD, NEW]
    assert references(moved(moved(data, 1), 0)) == [NEW, NEW]


@pytest.mark.parametrize("which", range(6))
def test_each_action_of_a_field_a_page_the_opening_and_the_outline_changes_alone(which):
    widget = f"<< /Subtype /Widget {pdf_box(0)} /A << /S /URI /URI ({OLD}) /Next 4 0 R >> /AA << /E 4 0 R >> >>"
    catalog = "/OpenAction 4 0 R /Outlines << /First 5 0 R >>"
    page = (TEXT, [f"{widget}] /AA << /O 4 0 R >> /B ["])
    data = pdf(page, objects=[ACTION, "<< /Title (a) /A 4 0 R >>"], catalog=catalog)
    assert references(moved(data, which)) == [NEW if index == which else OLD for index in range(6)]


def test_every_line_of_a_wrapped_link_changes():
    data = pdf((pdf_text("a long", "label"), [pdf_link(OLD, 0), pdf_link(OLD, 1)]))
    assert references(moved(data, 0)) == [NEW]


def test_an_annotation_on_two_pages_changes_on_both_or_on_none():
    data = pdf((TEXT, ["4 0 R"]), (TEXT, ["4 0 R"]), objects=[pdf_link(OLD)])
    assert references(moved(data)) == [NEW, NEW]
    with pytest.raises(LinksiftError, match="several places"):
        moved(data, 1)


def test_what_is_printed_stays_and_can_be_listed():
    data = pdf((pdf_text(OLD, "", f"see {OLD}/b"), [pdf_link(OLD)]))
    assert [is_writable(each) for each in candidates(data)] == [True, False]
    options = Options({})
    found = read(Document.of(io.BytesIO(moved(data)), options), options, with_labels=True).candidates
    assert [each.reference for each in found] == [NEW, OLD, f"{OLD}/b"]
    with pytest.raises(LinksiftError, match="only the clickable"):
        written(data, "pdf", [(candidates(data)[1], NEW)], options)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (f"({OLD})", NEW),
        (f"(\\200 See {OLD}. Not {OLD}/b)", f"• See {NEW}. Not {OLD}/b"),
        (f"(é {OLD})", f"é {NEW}"),
        (f"<feff{f'見 {OLD}'.encode('utf-16-be').hex()}>", f"見 {NEW}"),
    ],
)
def test_an_echo_of_the_url_changes_with_it(before, after):
    changed = annotation(moved(pdf((TEXT, [link(f"/A {ACTION} /Contents {before} /TU {before}")]))))
    assert changed["/Contents"] == changed["/TU"] == after


@pytest.mark.parametrize(
    ("new", "stored"),
    [
        ("https://example.org/a)(\\", "https://example.org/a)(\\"),
        ("https://bücher.example/é", "https://xn--bcher-kva.example/%C3%A9"),
        ("é.html", "%C3%A9.html"),
    ],
)
def test_a_new_value_is_escaped_and_in_seven_bits(new, stored):
    after = moved(SIMPLE, to=new)
    assert after.isascii()
    assert references(after) == [stored]


def test_a_file_name_keeps_its_letters():
    data = pdf((TEXT, [link("/A << /S /GoToR /F (a.pdf) >>")]))
    assert references(moved(data, to="見 é.pdf")) == ["見 é.pdf"]


@pytest.mark.parametrize("name", ["#E9", "#CB#CE", "#C3#A9"])
def test_a_name_keeps_its_bytes_in_any_encoding(name):
    data = pdf((TEXT, [pdf_link(OLD)]), resources=f"/ExtGState << /{name} << >> >>")
    assert f"/{name} ".encode() in moved(data)[len(data) :]


@pytest.mark.parametrize("junk", [b"", b"\n", b"HTTP/1.1 200 OK\r\n\r\n"])
@pytest.mark.parametrize(("data", "size"), [(SIMPLE, 6), (packed(), 94), (packed(is_hybrid=True), 93)], ids=range(3))
def test_the_new_table_is_of_the_kind_of_the_last(junk, data, size):
    after = moved(junk + data)
    assert (b"/XRef " in after[len(junk + data) :]) == (size == 94)
    trailer = PdfReader(io.BytesIO(after[len(junk) :]), strict=True).trailer
    assert (trailer["/Size"], trailer.get("/ID")) == (size, PdfReader(io.BytesIO(data)).trailer.get("/ID"))
    assert references(moved(after, to=f"{NEW}/b")) == [f"{NEW}/b"]


def test_an_object_keeps_its_generation():
    data = pdf((TEXT, ["4 7 R"]), objects=[pdf_link(OLD)])
    data = data.replace(b"%010d 00000" % data.index(b"4 0 obj"), b"%010d 00007" % data.index(b"4 0 obj"))
    assert moved(data.replace(b"4 0 obj", b"4 7 obj")).count(b"4 7 obj") == 2


SIGNATURE = "<< /Subtype /Widget /FT /Sig /V << /ByteRange [0 1 2 3] /Contents <00> >> >>"


@pytest.mark.parametrize(
    ("catalog", "annotations"),
    [
        ("/AcroForm << /Fields [<< /Kids [4 0 R] >>] >>", []),
        ("", ["4 0 R"]),
        ("/Perms << /DocMDP << >> >>", []),
        ("/Perms << /UR3 << >> >>", []),
    ],
)
def test_a_signed_file_is_refused(catalog, annotations):
    with pytest.raises(LinksiftError, match="is signed"):
        moved(pdf((TEXT, [pdf_link(OLD), *annotations]), objects=[SIGNATURE], catalog=catalog))


def test_a_field_that_waits_for_a_signature_is_no_obstacle():
    data = pdf((TEXT, [pdf_link(OLD)]), catalog="/AcroForm << /SigFlags 1 /Fields [<< /FT /Sig /T (a) >>] >>")
    assert references(moved(data)) == [NEW]


@pytest.mark.parametrize("password", ["", "secret"])
def test_an_encrypted_file_is_refused(password):
    writer, out = PdfWriter(clone_from=io.BytesIO(SIMPLE)), io.BytesIO()
    writer.encrypt(password, "owner")
    writer.write(out)
    with pytest.raises(EncryptedError, match="cannot be changed"):
        refuse_unwritable(out.getvalue(), "pdf")


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(re.sub(rb"startxref\n\d+", b"startxref\n20", SIMPLE), id="startxref leads nowhere"),
        pytest.param(re.sub(rb"startxref\n\d+", b"startxref\n9", SIMPLE), id="startxref leads to an object"),
        pytest.param(SIMPLE.replace(b"0000000009", b"0000000012"), id="an offset is wrong"),
        pytest.param(SIMPLE.replace(b"xref\n0 6", b"xref\n1 6"), id="the numbers are shifted"),
        pytest.param(SIMPLE.replace(b"/Size", b"/Prev 20 /Size"), id="an earlier table is lost"),
        pytest.param(SIMPLE[:-30], id="it is cut off"),
        pytest.param(moved(SIMPLE)[:-30], id="its update is cut off"),
    ],
)
def test_a_damaged_table_is_refused(data):
    with pytest.raises(DocumentError, match="damaged"):
        refuse_unwritable(data, "pdf")
