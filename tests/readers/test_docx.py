import io
import zipfile
from unittest.mock import patch

import pytest
from builders import (
    FIXTURES,
    docx,
    field,
    field_mark,
    hyperlink,
    instruction,
    paragraph,
    relationships,
    run,
    word_part,
    zipped,
)
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

import linksift
from linksift import Limits, extract, extract_file

E = "https://example.com"
TARGETS = {"a": ("hyperlink", f"{E}/a")}
BEGIN, SEPARATE, END = map(field_mark, ("begin", "separate", "end"))


def test_every_part_as_a_word_processor_saves_it():
    found = extract_file(FIXTURES / "layout/hiding-places.docx").occurrences
    assert [(each.location.part, each.url.removeprefix(f"{E}/")) for each in found] == [
        *(("body", name) for name in ("body", "text-box", "picture")),
        *((name, name) for name in ("header", "footer", "footnote", "endnote", "comment")),
    ]
    assert found[2].text == "A dot"


@pytest.mark.parametrize(
    ("content", "paths"),
    [
        (hyperlink("a", f"{E}/label", 'w:anchor="part"'), ["a#part"]),
        (f'<w:hyperlink w:anchor="bookmark">{run("inside")}</w:hyperlink>', []),
        (field(" HYPER", f'LINK "{E}', '/split" '), ["split"]),
        (field(rf'hyperlink \o "a tip" \l "part" {E}/unquoted \t "_blank"'), ["unquoted#part"]),
        (field(r'HYPERLINK \l "bookmark"'), []),
        (field(f'ADDIN CSL_CITATION {{"URL": "{E}/citation"}}'), []),
        (f"<w:fldSimple w:instr='HYPERLINK \"{E}/simple\"'>{run(E)}</w:fldSimple>", ["simple"]),
        (BEGIN + instruction(f'HYPERLINK "{E}/') + field("QUOTE 7", label="7") + instruction('"') + END, ["7"]),
        (BEGIN + instruction(f"HYPERLINK {E}/f") + SEPARATE + f"<w:del>{END}</w:del>" + run(f" {E}/t"), ["f", "t"]),
        (BEGIN + instruction(f"HYPERLINK {E}/never-ended"), ["never-ended"]),
        (f"<w:del>{field(f'HYPERLINK {E}/gone')}{hyperlink('a')}</w:del>", []),
        ('<w:hyperlink r:id="a"><w:del><w:r><w:delText>x</w:delText></w:r></w:del></w:hyperlink>', []),
        (run(f"{E}/") + f"<w:moveFrom>{run('old')}</w:moveFrom><w:ins>{run('new')}</w:ins>", ["new"]),
        (
            run(f"{E}/a") + "<w:r><w:noBreakHyphen/><w:t>b</w:t><w:softHyphen/><w:t>c</w:t><w:br/></w:r>" + run("d"),
            ["a-bc"],
        ),
        (f"<w:sdt><w:sdtContent><w:unheardOf>{run(E + '/deep')}</w:unheardOf></w:sdtContent></w:sdt>", ["deep"]),
        (
            f"<mc:AlternateContent><mc:Choice>{hyperlink('a')}</mc:Choice>"
            f"<mc:Fallback>{hyperlink('a')}</mc:Fallback></mc:AlternateContent>",
            ["a"],
        ),
        ('<w:drawing><a:x><a:hlinkClick r:id="a"/></a:x><a:y><a:hlinkClick r:id="a"/></a:y></w:drawing>', ["a"]),
        (
            f'<mc:AlternateContent xmlns:z="urn:z"><mc:Choice Requires="z">{run(E + "/unknown")}</mc:Choice>'
            f"<mc:Fallback>{hyperlink('a')}</mc:Fallback></mc:AlternateContent>",
            ["a"],
        ),
        (field(rf"HYPERLINK {E}/vendor \l \key value"), ["vendor"]),
        (f'<w:pict><v:shape href="{E}/shape"/></w:pict>', ["shape"]),
    ],
)
def test_finds_each_link_once(content, paths):
    result = extract(docx(paragraph(content), TARGETS))
    assert [found.url for found in result.occurrences] == [f"{E}/{path}" for path in paths]
    assert result.relative == result.warnings == ()


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        (field(rf'LINK Excel.Sheet.12 "{E}/a" "Sheet1!R1C1" \a \f 4'), "resource"),
        (field(f"INCLUDE {E}/a bookmark"), "resource"),
        (field(f"IMPORT {E}/a"), "image"),
        (f'<w:pict><v:shape><v:imagedata src="{E}/a"/><v:fill src="cid:1"/></v:shape></w:pict>', "image"),
    ],
)
def test_linked_content_is_a_resource(content, kind):
    data = docx(paragraph(content))
    result = extract(data, resources=True)
    assert ([(found.url, found.kind) for found in result.occurrences], result.rejected) == ([(f"{E}/a", kind)], ())
    assert extract(data).urls == []


def test_deep_tables_and_long_runs_are_no_damage():
    def nested(depth):
        return docx("<w:tbl><w:tr><w:tc>" * depth + paragraph(f"{E}/a") + "</w:tc></w:tr></w:tbl>" * depth)

    assert extract(nested(300)).urls == extract(docx(paragraph("a" * 11_000_000 + f" {E}/a"))).urls == [f"{E}/a"]
    if etree.LIBXML_VERSION >= (2, 13):  # earlier ones, as in lxml's wheels for Windows, read it
        with pytest.raises(linksift.LimitError, match="deep"):
            extract(nested(1000))


def test_a_location_has_the_paragraph_and_offsets_in_its_text():
    body = (
        paragraph("first")
        + f"<w:tbl><w:tr><w:tc>{paragraph('See ', hyperlink('a', 'this'), f' {E}')}</w:tc></w:tr></w:tbl>"
    )
    link, typed = extract(docx(body, TARGETS), source="r.docx").occurrences
    assert (link.text, link.location.start, link.location.end) == ("this", 4, 8)
    assert (typed.kind, typed.location.start, str(typed.location)) == ("bare", 9, "r.docx:body paragraph 2")


def test_an_id_is_looked_up_in_its_own_part():
    parts = {
        "word/comments.xml": word_part("comments", paragraph(hyperlink("a"))),
        "word/_rels/comments.xml.rels": relationships({"a": ("hyperlink", f"{E}/comment")}),
    }
    data = docx(paragraph(hyperlink("a")), TARGETS | {"c": ("comments", "comments.xml")}, parts)
    assert extract(data).urls == [f"{E}/a", f"{E}/comment"]


@pytest.mark.parametrize(
    "edits",
    [
        {
            "schemas.openxmlformats.org/wordprocessingml/2006": "purl.oclc.org/ooxml/wordprocessingml",
            "schemas.openxmlformats.org/officeDocument/2006": "purl.oclc.org/ooxml/officeDocument",
        },
        {"openxmlformats-officedocument.wordprocessingml.document.main": "ms-word.document.macroEnabled.main"},
        {"document.main": "template.main", 'Target="word/document': 'Target="/Word/Document'},
    ],
    ids=["strict", "docm", "dotx"],
)
def test_variants_of_the_format(edits):
    def edit(xml):
        for old, new in edits.items():
            xml = xml.replace(old, new)
        return xml

    assert extract(docx(paragraph(hyperlink("a")), TARGETS, edit=edit)).urls == [f"{E}/a"]


def test_resources_add_linked_images_and_remote_templates():
    body = paragraph('<w:drawing><a:blip r:link="i"/></w:drawing>', field(f'INCLUDEPICTURE "{E}/field.png" \\d'))
    parts = {"word/_rels/settings.xml.rels": relationships({"t": ("attachedTemplate", f"{E}/t.dotm")})}
    data = docx(
        body, {"i": ("image", f"{E}/i.png"), "o": ("oleObject", f"{E}/o"), "m": ("image", "missing.png")}, parts
    )
    assert extract(data).urls == []
    assert [
        (each.url[len(E) :], each.kind, each.location.part) for each in extract(data, resources=True).occurrences
    ] == [
        ("/i.png", "image", "body"),
        ("/field.png", "image", "body"),
        ("/o", "resource", "body"),
        ("/t.dotm", "resource", "settings"),
    ]


def test_what_cannot_be_read_is_a_warning_and_the_rest_is_read():
    targets = TARGETS | {"h": ("header", "header1.xml"), "f": ("footer", "absent.xml")}
    body = paragraph(hyperlink("dangling"), hyperlink("a")) + '<w:altChunk r:id="x"/>'
    result = extract(docx(body, targets, {"word/header1.xml": "<broken"}))
    assert result.urls == [f"{E}/a"]
    assert [(notice.code, notice.location.part) for notice in result.warnings] == [
        ("damaged", "body"),
        ("damaged", "body"),
        ("damaged", "header"),
        ("damaged", "footer"),
    ]


def test_a_cut_off_file_or_a_doctype_is_refused():
    with pytest.raises(linksift.DocumentError, match="cut off"):
        extract(docx("")[:-40])
    with pytest.raises(linksift.DocumentError, match="DOCTYPE"):
        extract(docx("", edit=lambda xml: xml.replace("<w:document", '<!DOCTYPE d [<!ENTITY e "x">]><w:document')))


def test_text_counts_against_the_unpack_limit_and_media_does_not():
    limits = Limits(max_unpacked_bytes=10_000)
    assert extract(docx(paragraph(E), parts={"word/media/a.png": "x" * 100_000}), limits=limits).urls == [f"{E}/"]
    with pytest.raises(linksift.LimitError, match="max_unpacked_bytes"):
        extract(docx(paragraph("x" * 100_000)), limits=limits)


def test_a_main_part_under_another_name_is_found_by_its_content_type():
    with zipfile.ZipFile(io.BytesIO(docx(paragraph(E)))) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    moved = {name.replace("word/", "text/"): xml.replace("word/", "text/") for name, xml in parts.items()}
    assert extract(zipped(moved)).urls == [f"{E}/"]


def raised(text):
    return f'<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>{text}</w:t></w:r>'


@pytest.mark.parametrize(
    "mark", ['<w:r><w:sym w:char="F0E0"/></w:r>', '<w:r><w:endnoteReference w:id="2"/></w:r>', raised("1"), "\uf0e0"]
)
def test_a_symbol_or_a_notes_mark_ends_a_typed_url(mark):
    assert extract(docx(paragraph(f"{E}/a", mark, "next"))).urls == [f"{E}/a"]


def test_tab_stops_and_xml_comments_are_no_part_of_the_text():
    stops = '<w:pPr><w:tabs><w:tab w:val="left" w:pos="720"/></w:tabs></w:pPr>'
    (found,) = extract(docx(f"<w:p>{stops}<w:r><w:t>{E}/lo<!-- a note -->ng</w:t></w:r></w:p>")).occurrences
    assert (found.url, found.location.start) == (f"{E}/long", 0)


def test_a_url_that_is_all_raised_is_whole():
    assert extract(docx(paragraph("See", raised(f"{E}/lo"), raised("ng")))).urls == [f"{E}/long"]


@pytest.mark.parametrize("shape", ["polyline", "curve", "arc"])
def test_any_old_shape_may_be_a_link(shape):
    assert extract(docx(paragraph(f'<w:r><w:pict><v:{shape} href="{E}/a"/></w:pict></w:r>'))).urls == [f"{E}/a"]


def test_smartart_and_a_chart_with_its_text_box_are_read_at_their_paragraphs():
    drawing = "http://schemas.openxmlformats.org/drawingml/2006"
    diagram, chart = f'<relIds xmlns="{drawing}/diagram" r:dm="d"/>', f'<chart xmlns="{drawing}/chart" r:id="c"/>'
    text = f"<a:p><a:r><a:t>{E}/%s</a:t></a:r></a:p>"
    parts = {
        "word/d.xml": word_part("dataModel", text % "diagram"),
        "word/c.xml": word_part("chartSpace", f'<a:chart>{text % "title"}</a:chart><a:userShapes r:id="u"/>'),
        "word/_rels/c.xml.rels": relationships({"u": ("chartUserShapes", "u.xml")}),
        "word/u.xml": word_part("userShapes", text % "source"),
    }
    data = docx(paragraph(diagram) + paragraph(chart), {"d": ("diagramData", "d.xml"), "c": ("chart", "c.xml")}, parts)
    found = [(each.location.paragraph, each.url) for each in extract(data).occurrences]
    assert found == [(1, f"{E}/diagram"), (2, f"{E}/title"), (2, f"{E}/source")]


@given(st.lists(st.sampled_from([f"{E}/a", "www.example.org", "WWW.", "word", " ", ":", "/"]), max_size=6))
def test_a_paragraph_that_is_passed_over_holds_no_link(pieces):
    data = docx(paragraph(*map(run, pieces)))
    quick = extract(data)
    with patch("linksift._readers.shared.paragraph.may_hold_links", return_value=True):
        assert extract(data) == quick
