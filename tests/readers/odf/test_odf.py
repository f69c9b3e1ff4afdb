import pytest
from builders import ROOT, E, codes, places, zipped

import linksift
from linksift import extract

NAMESPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "text", "table", "draw", "manifest", "xlink")
)


def content(kind, body):
    body = f"<office:body><office:{kind}>{body}</office:{kind}></office:body>"
    return f"<office:content {NAMESPACES}>{body}</office:content>"


def odf(kind, body, entries="", parts=None):
    manifest = f"<manifest:manifest {NAMESPACES}>{entries}</manifest:manifest>"
    return extract(
        zipped({"content.xml": content(kind, body), "META-INF/manifest.xml": manifest} | (parts or {})), source="a"
    )


def test_a_url_goes_on_across_spans_and_a_comment_and_deleted_text_is_left_out():
    deleted = f"<text:tracked-changes><text:p>{E}/deleted</text:p></text:tracked-changes>"
    comment = f"<office:annotation><text:p>{E}/comment</text:p></office:annotation>"
    body = f'<text:p>{E}/<text:span>lo</text:span>{comment}ng<text:s/>x <text:a xlink:href="#top">Top</text:a></text:p>'
    result = odf("text", deleted + body)
    assert (places(result), result.relative) == (
        [("a:body paragraph 1", "/long"), ("a:comment paragraph 1", "/comment")],
        (),
    )


def test_repeated_rows_and_cells_are_counted_and_never_expanded():
    link = f'<table:table-cell table:number-columns-repeated="999"><text:p>{E}/a</text:p></table:table-cell>'
    formula = '<table:table-cell table:formula=\'of:=HYPERLINK([.AA1000001]&amp;"/b";"x")\'/>'
    rows = (
        '<table:table-row table:number-rows-repeated="1000000"><table:table-cell/></table:table-row>'
        '<table:table-row-group><table:table-row table:number-rows-repeated="999999999">'
        f'<table:table-cell table:number-columns-repeated="26"/>{link}{formula}</table:table-row>'
        "</table:table-row-group>"
    )
    result = odf("spreadsheet", f'<table:table table:name="S">{rows}</table:table>')
    assert places(result) == [("a:S!AA1000001", "/a"), ("a:S!AML1000001", "/a/b")]


def test_a_slides_comment_and_an_embedded_document_are_read_but_no_formula_object():
    entry = (
        '<manifest:file-entry manifest:full-path="{}/" manifest:media-type="application/vnd.oasis.opendocument.{}"/>'
    )
    parts = {"Object 1/content.xml": content("text", f"<text:p>{E}/inner</text:p>"), "Object 2/content.xml": "<broken"}
    slides = f"<draw:page/><draw:page><office:annotation><text:p>{E}/c</text:p></office:annotation></draw:page>"
    result = odf("presentation", slides, entry.format("Object 1", "text") + entry.format("Object 2", "formula"), parts)
    assert (places(result), codes(result)) == (
        [("a:slide 2 comment", "/c"), ("a!/Object 1:body paragraph 1", "/inner")],
        [],
    )


def test_an_encrypted_opendocument_is_refused():
    with pytest.raises(linksift.EncryptedError):
        odf("text", "", "<manifest:file-entry><manifest:encryption-data/></manifest:file-entry>")


def test_a_flat_file_has_its_headers_too():
    result = linksift.extract_file(ROOT / "tests/sources/hiding-places.fodt")
    assert (result.format, len(result.urls), result.links[-1].location.part) == ("odf", 8, "footer")


@pytest.mark.parametrize("element", ["text:span", "text:section"])
def test_nesting_that_the_xml_parser_allows_and_python_does_not_is_a_limit(element):
    with pytest.raises(linksift.LimitError, match="nest too deeply"):
        odf("text", f"<text:p>{f'<{element}>' * 1500}{f'</{element}>' * 1500}</text:p>")


@pytest.mark.parametrize("before", ["", f"<!--{' ' * 900}-->"], ids=["bare", "after a comment"])
def test_two_dots_leave_a_packed_file_but_the_folder_of_a_flat_one(before):
    packed = content("text", '<text:p><text:a xlink:href="../b.odt">B</text:a></text:p>')
    flat = before + packed.replace("office:content ", "office:document\n").replace("office:content", "office:document")
    base = f"{E}/share/team/a.odt"
    assert extract(zipped({"mimetype": "", "content.xml": packed}), base_url=base).urls == [f"{E}/share/team/b.odt"]
    assert extract(flat.encode(), base_url=base).urls == [f"{E}/share/b.odt"]


def test_a_formula_joins_an_earlier_cell_but_not_in_a_branch_that_is_not_taken():
    def row(text, formula="", shown=""):
        first = f"<table:table-cell><text:p>{text}</text:p></table:table-cell>"
        second = f"<table:table-cell table:formula='{formula}'><text:p>{shown}</text:p></table:table-cell>"
        return f"<table:table-row>{first}{second}</table:table-row>"

    formula = 'of:=IF([.A{0}]="";"";HYPERLINK([$S.$A$1]&amp;[.A{0}];"open"))'
    rows = row(f"{E}/") + row("7", formula.format(2), "open") + row("", formula.format(3))
    result = odf("spreadsheet", f'<table:table table:name="S">{rows}</table:table>')
    assert (places(result), result.warnings) == ([("a:S!A1", "/"), ("a:S!B2", "/7")], ())


def test_a_repeated_id_is_no_damage():
    result = odf("text", f'<text:p xml:id="a">{E}/a</text:p><text:p xml:id="a">{E}/b</text:p>')
    assert (result.urls, result.warnings) == ([f"{E}/a", f"{E}/b"], ())
