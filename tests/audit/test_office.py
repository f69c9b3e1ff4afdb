import json
import struct
from pathlib import Path

import pytest
from builders import FIXTURES, E, docx, field, hyperlink, paragraph, pdf, relationships, run, word_part, zipped
from compound_files import compound, word_97
from office_files import shape, xml

import linksift
from linksift._cli import main

BOOKMARK = '<w:bookmarkStart w:id="0" w:name="Tides"/>'


@pytest.fixture(autouse=True)
def _in_a_repository(tree):
    tree({".git/HEAD": ""})


def found(name, data, **settings):
    Path(name).write_bytes(data)
    return [(str(each.location).removeprefix(f"{name}:"), each.url) for each in linksift.check(name, **settings)]


def jump(name):
    return f'<w:hyperlink w:anchor="{name}">{run("see")}</w:hyperlink>'


def odf(kind, body):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "text", "table", "draw")
    )
    body = f"<office:body><office:{kind}>{body}</office:{kind}></office:body>"
    content = (
        f'<office:document-content {spaces} xmlns:x="http://www.w3.org/1999/xlink">{body}</office:document-content>'
    )
    return zipped({"mimetype": f"application/vnd.oasis.opendocument.{kind}", "content.xml": content})


def odf_links(*names):
    return "<text:p>" + "".join(f'<text:a x:href="#{name}">see</text:a>' for name in names) + "</text:p>"


def workbook(sheet, targets=None):
    names = '<definedName name="Rates">Data!$A$1</definedName><definedName name="Old">Data!#REF!</definedName>'
    sheets = '<sheet name="Data" r:id="a"/><sheet name="Ann\'s v1.2"/>'
    return zipped(
        {
            "xl/workbook.xml": xml("workbook", f"<sheets>{sheets}</sheets><definedNames>{names}</definedNames>"),
            "xl/_rels/workbook.xml.rels": relationships({"a": ("worksheet", "1.xml")}),
            "xl/1.xml": xml("worksheet", sheet),
            "xl/_rels/1.xml.rels": relationships({"t": ("table", "t.xml")} | (targets or {})),
            "xl/t.xml": '<table displayName="Sales"/>',
        }
    )


@pytest.mark.parametrize(
    "link",
    [
        jump("{}"),
        field(" REF ", "{} \\h"),
        field("pageref {} \\h"),
        field('NOTEREF "{}"'),
        field('HYPERLINK \\o "A tip" \\l "{}"'),
        field('HYPERLINK "#{}"'),
        '<w:fldSimple w:instr="REF {} \\r"/>',
    ],
)
def test_a_word_link_to_a_bookmark_that_is_gone_is_reported_at_its_paragraph(link):
    body = paragraph(BOOKMARK) + "".join(paragraph(link.format(name)) for name in ("TIDES", "_top", "Gone"))
    assert found("a.docx", docx(body)) == [("body paragraph 4", "#Gone")]


def test_the_fragment_of_another_files_address_and_deleted_text_name_no_bookmark():
    outside = hyperlink("k", attributes='w:anchor="a"'), field(f'HYPERLINK "{E}" \\l "b"'), field("STYLEREF c")
    deleted = f"<w:del>{jump('d')}{field('REF e')}</w:del>"
    assert found("a.docx", docx(paragraph(*outside, deleted), {"k": ("hyperlink", E)})) == []


def test_an_entry_of_the_contents_is_one_finding_and_a_bookmark_may_be_in_a_footnote():
    notes = {"word/n.xml": word_part("footnotes", paragraph(BOOKMARK, jump("b")))}
    body = paragraph(jump("a"), field("PAGEREF a"), jump("Tides"))
    data = docx(body, {"n": ("footnotes", "n.xml")}, notes)
    assert found("a.docx", data) == [("body paragraph 1", "#a"), ("footnote paragraph 1", "#b")]


def test_imported_content_may_hold_the_bookmark():
    data = docx(paragraph(jump("a")), {"c": ("aFChunk", "c.html")}, {"word/c.html": "<p id=a>"})
    assert found("a.docx", data) == []


def test_word_97_keeps_its_bookmarks_in_a_table():
    tree = word_97('\x13REF tides\x14a\x15\r\x13HYPERLINK \\l "Gone"\x14b\x15\r')
    table = next(name for name in tree if name.endswith("Table"))
    names, main_stream = (
        struct.pack("<4H", 0xFFFF, 1, 0, 5) + "Tides".encode("utf-16-le"),
        bytearray(tree["WordDocument"]),
    )
    struct.pack_into("<II", main_stream, 0x142, len(tree[table]), len(names))
    data = compound({"WordDocument": bytes(main_stream), table: tree[table] + names})
    assert found("a.doc", data) == [("body paragraph 2", "#Gone")]


@pytest.mark.parametrize(
    ("name", "is_gone"),
    [
        *((name, False) for name in ("data!A1", "'Ann''s v1.2'!A1:B2", "$Data.$A$1", "Data.Rates", "B7", "A:A")),
        *((name, False) for name in ("RATES", "Data!Rates", "Sales[Month]", "Data!R1C1", "[1]Other!A1")),
        *((name, True) for name in ("Gone!A1", "'Not here'!A1", "Gone.A1", "Fees", "Data!Fees", "Old")),
    ],
)
def test_a_link_within_a_workbook_needs_its_sheet_or_its_name(name, is_gone):
    data = workbook(f'<hyperlinks><hyperlink ref="B2:B3" location="{name}"/></hyperlinks>')
    assert found("a.xlsx", data) == [("Data!B2", f"#{name}")] * is_gone


def test_a_formula_or_a_relationship_may_lead_to_a_sheet_but_another_files_location_does_not():
    cells = '<c r="A9"><f>HYPERLINK("#Gone!A1","a")</f></c><c r="B9"><f>HYPERLINK("#Gone"&amp;A1)</f></c>'
    links = '<hyperlink ref="A10" r:id="in"/><hyperlink ref="A2" r:id="out" location="Gone!A3"/>'
    targets = {"in": ("hyperlink", "#Gone!A2"), "out": ("hyperlink", E)}
    data = workbook(f'<sheetData><row r="9">{cells}</row></sheetData><hyperlinks>{links}</hyperlinks>', targets)
    assert found("a.xlsx", data) == [("Data!A9", "#Gone!A1"), ("Data!A10", "#Gone!A2")]


def test_a_slide_that_is_no_longer_listed_is_gone_and_other_actions_name_none():
    links = [f'<a:hlinkClick r:id="{key}" action="ppaction://hlinksldjump"/>' for key in ("here", "gone")]
    links += ['<a:hlinkClick r:id="" action="ppaction://hlinkshowjump?jump=nextslide"/>', '<a:hlinkClick r:id="note"/>']
    targets = {"here": ("slide", "1.xml"), "gone": ("slide", "2.xml"), "note": ("hyperlink", "#_ftn1")}
    parts = {
        "ppt/presentation.xml": xml("presentation", '<sldIdLst><sldId id="1" r:id="a"/></sldIdLst>'),
        "ppt/_rels/presentation.xml.rels": relationships({"a": ("slide", "1.xml")}),
        "ppt/1.xml": xml("sld", "".join(shape("", link) for link in links)),
        "ppt/_rels/1.xml.rels": relationships(targets),
        "ppt/2.xml": xml("sld", ""),
    }
    assert found("a.pptx", zipped(parts)) == [("slide 1", "#2.xml")]


def test_an_opendocument_text_has_links_and_cross_references_to_bookmarks():
    marks = '<text:p><text:bookmark text:name="High tide"/><text:bookmark-ref text:ref-name="Lost"/></text:p>'
    data = odf("text", marks + odf_links("High%20tide", "1.Tides|outline", "Table1%7Ctable", "", "Gone"))
    assert found("a.odt", data) == [("body paragraph 1", "#Lost"), ("body paragraph 2", "#Gone")]


def test_an_opendocument_sheet_may_link_to_a_later_one():
    cells = f"<table:table-cell>{odf_links('Later.A1', 'Rates', 'Gone.A1')}</table:table-cell>"
    cells += """<table:table-cell table:formula='of:=HYPERLINK("#Lost.A1";"a")'><text:p>a</text:p></table:table-cell>"""
    first = f'<table:table table:name="First"><table:table-row>{cells}</table:table-row></table:table>'
    data = odf("spreadsheet", first + '<table:table table:name="Later"/><table:named-range table:name="Rates"/>')
    assert found("a.ods", data) == [("First!A1", "#Gone.A1"), ("First!B1", "#Lost.A1")]


def test_an_opendocument_slide_is_known_by_its_name_or_its_number():
    links = odf_links("Tides", "Folie 1", "action?jump=nextslide", "Slide 3", "Gone")
    data = odf("presentation", f'<draw:page draw:name="page1">{links}</draw:page><draw:page draw:name="Tides"/>')
    assert found("a.odp", data) == [("slide 1", "#Slide 3"), ("slide 1", "#Gone")]


def test_a_pdfs_annotations_and_outline_need_their_destinations():
    page = "[7 0 R /Fit]"
    targets = ["/Dest /old", "/Dest (new)", f"/Dest {page}", "/A << /S /GoToR /F (b.pdf) /D (elsewhere) >>"]
    targets += ["/Dest (gone)", "/A << /S /GoTo /D /lost >>", "/Dest (cut)", "/Dest [null /Fit]"]
    outline = ["<< /First 5 0 R >>", "<< /Title (Only a heading) /Next 6 0 R >>", "<< /Title (B) /Dest (b) >>"]
    tree = f"<< /Kids [<< /Names [(cut) [99 0 R /Fit] (new) << /D {page} >>] >>] >>"
    catalog = f"/Outlines 4 0 R /Dests << /old {page} >> /Names << /Dests {tree} >>"
    data = pdf((b"", [f"<< /Subtype /Link {each} >>" for each in targets]), catalog=catalog, objects=outline)
    assert found("a.pdf", data) == [*(("page 1", url) for url in ("#gone", "#lost", "#cut", "#")), ("outline", "#b")]


def test_external_links_go_through_the_rules_and_an_embedded_file_counts_as_a_part():
    inner = {"word/embeddings/b.docx": docx(paragraph("http://example.com/b"))}
    data = docx(paragraph("http://example.com/a http://example.com/skip", jump("_Toc1")), parts=inner)
    assert found("a.docx", data, require_https=True, ignore_urls=["skip", "^#_Toc"]) == [
        ("b.docx", "http://example.com/b"),
        ("body paragraph 1", "http://example.com/a"),
    ]


def test_a_missing_file_beside_it_is_reported_only_on_request():
    Path("my file.txt").touch()
    data = docx(paragraph(field('HYPERLINK "my%20file.txt"'), field('HYPERLINK "gone.txt"')))
    assert found("a.docx", data) == []
    assert found("a.docx", data, enable_rules=["missing-linked-file"]) == [("body paragraph 1", "gone.txt")]


def test_a_folders_office_files_are_read_with_the_flag_or_the_setting_or_if_named(capsys):
    Path("a.docx").write_bytes(docx(paragraph(jump("a"))))
    Path("~$a.docx").write_bytes(b"a lock")
    assert main(["check"]) == 0
    assert "1 document not read (word processor: 1); --office reads it" in capsys.readouterr().err
    assert main(["check", "--force-exclude", "a.docx"]) == 0
    assert [main(["check", *words]) for words in (["--office"], [".", "a.docx"], ["*.docx"])] == [1, 1, 1]
    assert len(linksift.check(".", office=True)) == 1
    Path("linksift.toml").write_text("office = true")
    assert main(["check"]) == 1
    assert capsys.readouterr().err.endswith("1 error in 1 link of 1 file\n")


def test_every_output_format_names_the_place(capsys):
    Path("a.docx").write_bytes(docx(paragraph(jump("a"))))
    outputs = {}
    for name in ("json", "sarif", "github"):
        main(["check", "a.docx", "-f", name])
        outputs[name] = capsys.readouterr().out
    assert json.loads(outputs["json"])[0].items() >= {"part": "body", "paragraph": 1, "url": "#a"}.items()
    assert json.loads(outputs["sarif"])["runs"][0]["results"][0]["message"]["text"].startswith("body paragraph 1: `#a`")
    assert outputs["github"].startswith("::error file=a.docx,title=missing-anchor::body paragraph 1: `#a`")


def test_a_run_without_the_flag_leaves_the_baselines_office_entries_alone():
    Path("a.docx").write_bytes(docx(paragraph(jump("a"))))
    assert main(["check", "--office", "--baseline", "known.json", "--update-baseline"]) == 0
    assert main(["check", "--baseline", "known.json", "--prune-baseline", "--strict"]) == 0
    assert main(["check", "--office", "--baseline", "known.json"]) == 0


def test_an_office_file_is_never_written(capsys):
    Path("a.docx").write_bytes(
        data := docx(paragraph(field('HYPERLINK "htps://example.com/"'), jump("Tide"), BOOKMARK))
    )
    assert main(["check", "a.docx", "--fix", "--unsafe-fixes"]) == 1
    assert "--fix" not in capsys.readouterr().err
    with pytest.raises(SystemExit):
        main(["check", "-o", "a.docx"])
    assert Path("a.docx").read_bytes() == data


def test_a_damaged_file_is_named_and_the_others_are_still_checked(capsys):
    Path("a.docx").write_bytes(docx(paragraph(jump("a")))[:-99])
    Path("b.docx").write_bytes(docx(paragraph(jump("b")), {"n": ("footnotes", "lost.xml")}))
    Path("c.docx").write_bytes(docx(paragraph(jump("c"))))
    assert main(["check", "--office"]) == 2
    out, err = capsys.readouterr()
    assert out == "c.docx:body paragraph 1: missing-anchor: `#c` leads to a bookmark that is not in this file\n"
    assert "a.docx: the" in err
    assert "b.docx: the part word/lost.xml is damaged" in err


def test_the_summary_says_in_which_formats_the_links_within_are_not_checked(capsys):
    assert main(["check", str(FIXTURES / "links.rtf"), "--ignore-rule", "secret"]) != 2
    assert "links within 1 file not checked (rtf: 1)" in capsys.readouterr().err
