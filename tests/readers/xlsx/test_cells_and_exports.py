"""An address with spaces in a cell, and the markup that programs export under the names of office files."""

from xml.sax.saxutils import escape

import pytest
from builders import E, docx, paragraph, places, relationships, zipped

from linksift import extract, rewrite

SPREADSHEET = "urn:schemas-microsoft-com:office:spreadsheet"
PLAN = "/Shared Documents/Plan 2026.docx"


def flat_workbook(rows, before=""):
    sheet = f'<Worksheet ss:Name="S"><Table>{rows}</Table></Worksheet>'
    return f'<?xml version="1.0"?><Workbook xmlns="{SPREADSHEET}" xmlns:ss="{SPREADSHEET}">{before}{sheet}</Workbook>'


def with_cell(kind, text):
    text = escape(text)
    return {
        "xlsx": zipped(
            {
                "xl/workbook.xml": '<workbook xmlns:r="r"><sheets><sheet r:id="s"/></sheets></workbook>',
                "xl/_rels/workbook.xml.rels": relationships({"s": ("worksheet", "s.xml")}),
                "xl/s.xml": f'<worksheet><row><c t="str"><v>{text}</v></c></row></worksheet>',
            }
        ),
        "ods": zipped(
            {
                "content.xml": "<content><body><spreadsheet><table><table-row>"
                f"<table-cell><p>{text}</p></table-cell></table-row></table></spreadsheet></body></content>"
            }
        ),
        "docx": docx(f"<w:tbl><w:tr><w:tc>{paragraph(text)}</w:tc></w:tr></w:tbl>"),
        "rtf": rf"{{\rtf1\intbl {text}\cell next\cell\row}}".encode(),
        "xls": flat_workbook(f"<Row><Cell><Data>{text}</Data></Cell></Row>").encode(),
    }[kind]


def flagged(result):
    return [(each.url.removeprefix(E).replace("%20", " "), *each.flags) for each in result.occurrences]


@pytest.mark.parametrize("kind", ["xlsx", "ods", "docx", "rtf", "xls"])
@pytest.mark.parametrize(
    ("path", "found"),
    [
        (PLAN, (PLAN, "joined")),
        ("/my files/a.pdf?web=1", ("/my files/a.pdf?web=1", "joined")),
        ("/1. General/Plan - Copy.xlsx", ("/1. General/Plan - Copy.xlsx", "joined")),
        ("/Shared Documents/", ("/Shared Documents/", "joined")),
        ("/Shared Documents", ("/Shared", "maybe-cut")),
        ("/Terms of use.pdf", ("/Terms", "maybe-cut")),
        ("/a see also plan.pdf", ("/a", "maybe-cut")),
        ("/a See plan.pdf", ("/a", "maybe-cut")),
        ("/a see also", ("/a",)),
        ("/a (old)", ("/a",)),
        ("/a.pdf Plan.pdf", ("/a.pdf",)),
        ("/ Plan.pdf", ("/",)),
    ],
)
def test_a_cell_that_is_one_address_with_spaces_is_whole_or_flagged(kind, path, found):
    assert flagged(extract(with_cell(kind, E + path), source=f"a.{kind}")) == [found]


def test_without_joining_such_an_address_is_flagged():
    assert flagged(extract(with_cell("xlsx", E + PLAN), join_lines=False)) == [("/Shared", "maybe-cut")]


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("a.csv", f"1,{E}{PLAN},x\n2,{E}/a,Plan.docx\n"),
        ("a.csv", f'1;"{E}{PLAN}";x\n2;{E}/a;Plan.docx\n'),
        ("a.tsv", f"1\t{E}{PLAN}\n2\t{E}/a\tPlan.docx\n"),
        ("a.xls", f"1\t{E}{PLAN}\n2\t{E}/a\tPlan.docx\n"),
        ("a.xls", f"<table><tr><td>{E}/Shared\n  Documents/Plan.docx<td>{E}/a<td>Plan.docx</table>"),
    ],
)
def test_in_a_text_it_is_flagged(source, text):
    assert flagged(extract(text.encode(), source=source)) == [("/Shared", "maybe-cut"), ("/a",)]


def test_rewriting_leaves_the_words_after_the_space_alone():
    moved = rewrite(f"1,{E}{PLAN}\n", lambda found: found.url.replace(".com", ".org"), source="a.csv")
    assert moved == f"1,https://example.org{PLAN}\n"


TABLE = f'<table><tr><td>{E}/typed?a=1&amp;b=2</td><td><a href="{E}/linked">{E}/label</a></td></tr></table>'
ARCHIVED = (
    'MIME-Version: 1.0\nX-Document-Type: Workbook\nContent-Type: multipart/related; boundary="b"\n\n'
    f"--b\nContent-Location: file:///C:/a/sheet001.htm\nContent-Type: text/html\n\n{TABLE}\n--b--\n"
)


@pytest.mark.parametrize(
    "named", [{"source": "a.xls"}, {"source": "A.DOC"}, {"content_type": "application/vnd.ms-excel"}]
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(
    "page", [TABLE, f"<html><body>{TABLE}", f"<font>{TABLE}", ARCHIVED], ids=["table", "page", "scrap", "mhtml"]
)
def test_an_exported_web_table_keeps_its_typed_urls(page, encoding, named):
    result = extract(page.encode(encoding), **named)
    assert (result.urls, result.warnings) == ([f"{E}/typed?a=1&b=2", f"{E}/linked"], ())


def test_a_page_with_no_sign_of_an_export_is_still_misnamed():
    result = extract(f"<html><p>Sign in at {E}/a".encode(), source="a.doc")
    assert (result.urls, [notice.code for notice in result.warnings]) == ([f"{E}/a"], ["misnamed"])


def test_a_workbook_of_excel_2003_gives_its_cells():
    rows = (
        f'<Row ss:Index="3"><Cell ss:MergeAcross="1"><Data>{E}/ri<B>ch</B></Data></Cell>'
        f'<Cell ss:HRef="a b.pdf"><Data>A</Data><Comment><Data>{E}/note</Data></Comment></Cell></Row>'
        f"""<Row><Cell ss:Index="4" ss:Formula='=HYPERLINK("{E}/formula")'/></Row>"""
    )
    data = flat_workbook(rows, f"<DocumentProperties><HyperlinkBase>{E}/base/</HyperlinkBase></DocumentProperties>")
    assert places(extract(data.encode(), source="a.xls", trust_document_base=True)) == [
        ("a.xls:S!A3", "/rich"),
        ("a.xls:S!C3", "/base/a%20b.pdf"),
        ("a.xls:S!C3 comment", "/note"),
        ("a.xls:S!D4", "/formula"),
    ]


def test_one_that_is_no_sound_xml_is_searched_as_text_and_says_so():
    result = extract(flat_workbook(f"<Row><Cell><Data>R&D {E}/a</Data></Cell></Row>").encode(), source="a.xls")
    assert (result.urls, [notice.code for notice in result.warnings]) == ([f"{E}/a"], ["damaged"])
