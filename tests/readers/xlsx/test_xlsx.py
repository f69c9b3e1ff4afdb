from unittest.mock import patch
from xml.sax.saxutils import escape

import pytest
from builders import E, codes, docx, hyperlink, paragraph, places, relationships, zipped
from hypothesis import given
from hypothesis import strategies as st
from office_files import OFFICE, deck, labels, run, shape, xml

from linksift import extract
from linksift._readers.xlsx import cells


def workbook(rows, after="", strings=(), targets=None, parts=None, edit=lambda xml: xml, **options):
    members = {
        "xl/workbook.xml": xml("workbook", '<sheets><sheet name="Prices" r:id="s"/></sheets>'),
        "xl/_rels/workbook.xml.rels": relationships({"s": ("worksheet", "s.xml"), "t": ("sharedStrings", "t.xml")}),
        "xl/s.xml": xml("worksheet", f"<sheetData>{rows}</sheetData>{after}"),
        "xl/_rels/s.xml.rels": relationships(targets or {}),
        "xl/t.xml": xml("sst", "".join(f"<si>{each}</si>" for each in strings)),
    }
    data = zipped({name: edit(content) for name, content in (members | (parts or {})).items()})
    return extract(data, source="a.xlsx", **options)


def strict(xml):
    return xml.replace(OFFICE, "http://purl.oclc.org/ooxml").replace("/2006/", "/")


@pytest.mark.parametrize("edit", [str, strict])
def test_a_hyperlink_has_its_fragment_and_its_cells_text_as_a_label(edit):
    rows = '<row r="7"><c r="B7" t="s"><v>0</v></c><c r="C7"><v>42</v></c></row>'
    links = (
        '<hyperlinks><hyperlink ref="B7" r:id="a" location="top"/><hyperlink ref="C7:C9" r:id="a"/>'
        '<hyperlink ref="D1" r:id="a" display="Empty"/><hyperlink ref="E1" location="Other!A1"/></hyperlinks>'
    )
    result = workbook(rows, links, [f"<t>{E}/shown</t>"], {"a": ("hyperlink", f"{E}/a")}, edit=edit)
    assert places(result) == [("a.xlsx:Prices!B7", "/a#top"), ("a.xlsx:Prices!C7", "/a"), ("a.xlsx:Prices!D1", "/a")]
    assert labels(result) == [f"{E}/shown", "42", "Empty"]


def test_typed_urls_in_each_kind_of_cell_also_where_cells_have_no_names():
    rich = f"<r><t>{E}/ri</t></r><r><t>ch_x000D_</t></r><rPh><t>reading</t></rPh>"
    cells = f'<c/><c t="s"><v>0</v></c><c t="inlineStr"><is><t>{E}/inline</t></is></c>'
    rows = f'<row/><row>{cells}</row><row><c r="AA3" t="str"><f>A1</f><v>{E}/result</v></c></row>'
    footer = f"<headerFooter><oddFooter>&amp;L&amp;8{E}/foot&amp;RPage &amp;P</oddFooter></headerFooter>"
    assert places(workbook(rows, footer, [rich])) == [
        ("a.xlsx:Prices!B2", "/rich"),
        ("a.xlsx:Prices!C2", "/inline"),
        ("a.xlsx:Prices!AA3", "/result"),
        ("a.xlsx:Prices footer", "/foot"),
    ]


@pytest.mark.parametrize(
    ("formula", "urls", "warnings"),
    [
        (f'HYPERLINK("{E}/a","Tides")', ["/a"], []),
        (f'IF(A1,hyperlink("{E}/a"),HYPERLINK("{E}/b"))', ["/a", "/b"], []),
        (f'HYPERLINK("{E}/item/"&A1,A1)', ["/item/17"], []),
        (f'HYPERLINK(CONCATENATE("{E}/",$A1,"/x"),"Tides")', ["/17/x"], []),
        ('HYPERLINK("#Other!A"&ROW())', [], []),
        ('"HYPERLINK(A1)"', [], []),
        (f'HYPERLINK("{E}/"&LOWER(A1))', [], ["not-read"]),
        (f'HYPERLINK("{E}/"&A2)', [], ["not-read"]),
    ],
)
@pytest.mark.parametrize("cached", ["", "<v>Tides</v>"])
def test_hyperlink_formulas(formula, urls, warnings, cached):
    result = workbook(f'<row><c><v>17</v></c><c t="str"><f>{escape(formula)}</f>{cached}</c></row>')
    assert (result.urls, [notice.code for notice in result.warnings]) == ([E + url for url in urls], warnings)


def test_a_formula_that_was_filled_down_follows_its_row():
    first = f'<row><c><v>1</v></c><c><f t="shared" si="0">HYPERLINK("{E}/"&amp;A1)</f><v>x</v></c></row>'
    assert workbook(first + '<row><c><v>2</v></c><c><f t="shared" si="0"/></c></row>').urls == [f"{E}/1", f"{E}/2"]


def test_shapes_and_comments_stand_at_their_cells_and_a_threads_copy_is_left_out():
    picture = shape("", '<a:hlinkClick r:id="a"/>')
    notes = "".join(f'<comment ref="{cell}"><text><t>{E}/note</t></text></comment>' for cell in ("A1", "A2"))
    parts = {
        "xl/d.xml": xml("wsDr", f"<twoCellAnchor><from><col>2</col><row>4</row></from>{picture}</twoCellAnchor>"),
        "xl/_rels/d.xml.rels": relationships({"a": ("hyperlink", f"{E}/shape")}),
        "xl/c.xml": xml("comments", f"<commentList>{notes}</commentList>"),
        "xl/h.xml": xml("threads", f'<threadedComment ref="A1"><text>{E}/thread</text></threadedComment>'),
    }
    targets = {"d": ("drawing", "d.xml"), "c": ("comments", "c.xml"), "h": ("threadedComment", "h.xml")}
    result = workbook("", targets=targets, parts=parts)
    assert places(result) == [
        ("a.xlsx:Prices!C5", "/shape"),
        ("a.xlsx:Prices!A1 comment", "/thread"),
        ("a.xlsx:Prices!A2 comment", "/note"),
    ]
    assert labels(result)[0] == "Map"


def test_a_damaged_sheet_gives_its_whole_rows_and_a_warning():
    result = workbook(f'<row><c t="str"><v>{E}/a</v></c></row>{"<row/>" * 20_000}<row><broken')
    assert (result.urls, codes(result)) == ([f"{E}/a"], [("damaged", "a.xlsx")])


def test_smartart_on_a_sheet_is_read():
    parts = {
        "xl/d.xml": xml("wsDr", '<twoCellAnchor><relIds r:dm="m"/></twoCellAnchor>'),
        "xl/_rels/d.xml.rels": relationships({"m": ("diagramData", "m.xml")}),
        "xl/m.xml": xml("dataModel", shape(run(f"{E}/a"))),
    }
    assert workbook("", targets={"d": ("drawing", "d.xml")}, parts=parts).urls == [f"{E}/a"]


def test_the_hyperlink_base_completes_relative_links_where_it_is_trusted():
    parts = {"docProps/app.xml": xml("Properties", f"<HyperlinkBase>{E}/library/</HyperlinkBase>")}
    link = {"a": ("hyperlink", "a.pdf#:")}
    for read in (
        lambda **options: workbook("", '<hyperlink ref="A1" r:id="a"/>', targets=link, parts=parts, **options),
        lambda **options: deck(shape(run("A", "a")), link, parts, **options),
        lambda **options: extract(docx(paragraph(hyperlink("a")), link, parts), **options),
    ):
        assert read(trust_document_base=True).urls == [f"{E}/library/a.pdf#:"]
        assert (read().urls, [notice.code for notice in read().warnings]) == ([], ["untrusted-base"])


def text_cell(text, formula=""):
    return f'<c t="str">{formula and f"<f>{escape(formula)}</f>"}<v>{escape(text)}</v></c>'


@pytest.mark.parametrize(
    ("text", "urls"),
    [
        (f"{E}/a\n{E}/b", ["/a", "/b"]),
        (f"See {E}/b and {E}/a/.", ["/a", "/b"]),
        (f"{E}/label", ["/a"]),
    ],
)
def test_a_linked_cell_keeps_the_other_urls_that_are_typed_in_it(text, urls):
    linked = workbook(
        f"<row>{text_cell(text)}</row>", '<hyperlink ref="A1" r:id="a"/>', targets={"a": ("hyperlink", f"{E}/a")}
    )
    formula = f'HYPERLINK("{E}/a",B1)'
    for result in (linked, workbook(f"<row>{text_cell(text, formula)}</row>")):
        assert [each.url for each in result.occurrences] == [E + url for url in urls]


@pytest.mark.parametrize(
    ("formula", "value", "shown", "urls"),
    [
        ('IF(A1="","",HYPERLINK(%s&A1,"open"))', "7", "open", ["/7"]),
        ('IF(A1="","",HYPERLINK(%s&A1,"open"))', "", "", []),
        ('IF(A1="none","-",HYPERLINK(%s&A1))', "none", "-", []),
        ('IF(A1="","",HYPERLINK(%s&LOWER(A1)))', "", "", []),
        ('IF(A1>5,HYPERLINK(%s&"new/"&A1,"new"),HYPERLINK(%s&"old/"&A1,"old"))', "3", "old", ["/old/3"]),
        ('IF(A1="x",HYPERLINK(%s&A1,A1),"")', "x", "x", ["/x"]),
        ('IF(A1="","",HYPERLINK(%s&A1,IF(A1>5,"new","old")))', "3", "old", ["/3"]),
        ('HYPERLINK(CONCAT(%s,A1)&"/edit")', "3", "", ["/3/edit"]),
    ],
)
def test_a_branch_that_is_not_taken_invents_no_address(formula, value, shown, urls):
    cells = text_cell(value) + text_cell(shown, formula.replace("%s", f'"{E}/"'))
    result = workbook(f"<row>{cells}</row>")
    assert (result.urls, result.warnings) == ([E + url for url in urls], ())


def test_a_formula_may_join_a_cell_of_another_row_or_sheet():
    formulas = "".join(text_cell("x", f"HYPERLINK({cell}&A1)") for cell in ("$A$2", "'My sites'!$A$1"))
    parts = {
        "xl/workbook.xml": xml(
            "workbook", '<sheets><sheet name="A" r:id="s"/><sheet name="My Sites" r:id="o"/></sheets>'
        ),
        "xl/_rels/workbook.xml.rels": relationships({"s": ("worksheet", "s.xml"), "o": ("worksheet", "o.xml")}),
        "xl/o.xml": xml("worksheet", f"<sheetData><row>{text_cell(f'{E}/b/')}</row></sheetData>"),
    }
    result = workbook(f"<row>{text_cell('7')}{formulas}</row><row>{text_cell(f'{E}/a/')}</row>", parts=parts)
    assert (result.urls, result.warnings) == ([f"{E}/a/7", f"{E}/b/7", f"{E}/a/", f"{E}/b/"], ())


@pytest.mark.parametrize(("function", "kind"), [("_xlfn.IMAGE", "image"), ("_xlfn.WEBSERVICE", "resource")])
def test_what_a_formula_loads_is_a_resource(function, kind):
    rows = "<row>" + text_cell("", f'{function}("{E}/a")') + "</row>"
    assert workbook(rows).urls == []
    assert [(each.url, each.kind) for each in workbook(rows, resources=True).occurrences] == [(f"{E}/a", kind)]


CELLS = ["<c><v>1</v></c>", "<c/>", '<c t="s"><v>0</v></c>', '<c t="str"><v>&lt;/sheetData></v></c>']


@given(st.lists(st.lists(st.sampled_from(CELLS), max_size=4), max_size=9), st.integers(1, 600))
def test_skipping_the_rows_finds_the_hyperlinks_that_parsing_them_does(rows, block):
    written = "".join(f"<row>{''.join(row)}</row>" for row in rows)
    sheet = written, '<hyperlinks><hyperlink ref="B2" r:id="a"/></hyperlinks>', ["<t>Tides</t>"]
    targets = {"a": ("hyperlink", f"{E}/a")}
    with patch.object(cells, "_BLOCK", block):
        quick = workbook(*sheet, targets)
    with patch.object(cells, "_without_rows", lambda stream: stream):
        assert workbook(*sheet, targets) == quick
    assert quick.urls == [f"{E}/a"]


@given(
    st.lists(st.sampled_from([f"{E}/a", "www.example.org", " ", "_x000D_", "&amp;", "word"]), max_size=5).map("".join)
)
def test_a_plain_shared_text_reads_as_a_rich_one_and_as_one_in_its_cell(text):
    shared = '<row><c t="s"><v>0</v></c></row>'
    inline = workbook(f'<row><c t="inlineStr"><is><r><t>{text}</t></r></is></c></row>')
    assert workbook(shared, strings=[f"<t>{text}</t>"]) == workbook(shared, strings=[f"<r><t>{text}</t></r>"]) == inline


def test_a_url_that_only_ends_a_linked_cells_text_is_a_link_too():
    links = '<hyperlinks><hyperlink ref="A1" r:id="a"/></hyperlinks>'
    rows, text = '<row r="1"><c r="A1" t="s"><v>0</v></c></row>', f"<t>Map, or {E}/b</t>"
    assert workbook(rows, links, [text], {"a": ("hyperlink", f"{E}/a")}).urls == [f"{E}/a", f"{E}/b"]
