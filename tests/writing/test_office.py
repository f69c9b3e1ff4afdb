import io
import zipfile

import pytest
from builders import docx, field, field_mark, hyperlink, instruction, paragraph, relationships, run, word_part, zipped
from office_files import run as slide_run
from office_files import shape, xml

from linksift import LinksiftError, extract
from linksift._options import Options
from linksift._writing.office import refuse_unwritable, written

OLD, NEW = "https://old.example/a", "https://new.test/a"
LINK = {"k": ("hyperlink", OLD)}


def links(data, **options):
    return [each._candidate.reference for each in extract(data, **options)._found]


def moved(data, only=None, to=None, **options):
    """With another host, or the address `to`, in all links or `only` those with these numbers."""
    result = extract(data, **options)
    found = [each._candidate for each in result._found]
    changes = [
        (each, to or each.reference.replace("old.example", "new.test"))
        for number, each in enumerate(found)
        if only is None or number in only
    ]
    return written(data, result.format, changes, Options(options))


def parts(data):
    archive = zipfile.ZipFile(io.BytesIO(data))
    return {name: archive.read(name).decode() for name in archive.namelist()}


def assert_only_the_host_moves(data, **options):
    expected = {name: text.replace("old.example", "new.test") for name, text in parts(data).items()}
    assert parts(moved(data, **options)) == expected != parts(data)


def body(data):
    return parts(data)["word/document.xml"]


def workbook(cells, after="", strings=(), targets=None):
    related = {"a": ("worksheet", "1.xml"), "s": ("sharedStrings", "s.xml")}
    table = xml("sst", "".join(f"<si><t>{each}</t></si>" for each in strings))
    members = {
        "xl/workbook.xml": xml("workbook", '<sheets><sheet name="One" r:id="a"/></sheets>'),
        "xl/_rels/workbook.xml.rels": relationships(related),
        "xl/1.xml": xml("worksheet", f'<sheetData><row r="1">{cells}</row></sheetData>{after}'),
        "xl/_rels/1.xml.rels": relationships(targets or {}),
        "xl/s.xml": table.replace("<sst ", f'<sst uniqueCount="{len(strings)}" '),
    }
    return zipped(members)


def cell(name, value, formula=None):
    if formula is None:
        return f'<c r="{name}" t="s"><v>{value}</v></c>'
    return f'<c r="{name}" t="str"><f>{formula}</f><v>{value}</v></c>'


def slides(content, targets, others=None):
    members = {
        "ppt/presentation.xml": xml("presentation", '<sldIdLst><sldId r:id="a"/></sldIdLst>'),
        "ppt/_rels/presentation.xml.rels": relationships({"a": ("slide", "1.xml")}),
        "ppt/1.xml": xml("sld", content),
        "ppt/_rels/1.xml.rels": relationships(targets),
    }
    return zipped(members | (others or {}))


def opendocument(content):
    names = " ".join(
        f'xmlns:{each}="urn:oasis:names:tc:opendocument:xmlns:{each}:1.0"' for each in ("office", "text", "table")
    )
    root = f'<office:document-content {names} xmlns:xlink="http://www.w3.org/1999/xlink">'
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.text")
        archive.writestr("content.xml", f"{root}<office:body>{content}</office:body></office:document-content>")
    return file.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        hyperlink("k", OLD, f"w:tooltip='See {OLD}.'"),
        hyperlink("k", "old.example/a") + hyperlink("k", "At old.example") + hyperlink("k", "old.example/…"),
        field(' HYPERLINK "htt', f'ps://old.example/b" \\o "{OLD[:-1]}b"', label="old.example/b") + hyperlink("k"),
        f"<w:fldSimple w:instr='HYPERLINK &#34;{OLD}&quot;'>{run(OLD)}</w:fldSimple>",
        field_mark("begin")
        + instruction(f'HYPERLINK "{OLD}')
        + field("QUOTE 1")
        + instruction('"')
        + field_mark("end")
        + hyperlink("k"),
        f"<w:r><w:t>&#x41;\r\n&apos; {OLD}</w:t></w:r><!-- <w:p> --><w:r><w:pict><v:rect href='{OLD}'/></w:pict></w:r>",
    ],
)
def test_a_link_changes_with_its_echoes_and_no_other_byte(content):
    assert_only_the_host_moves(docx(paragraph(content), LINK))


def test_other_parts_and_linked_files_change_too():
    listed = "".join(f"<v><lpwstr>{each}</lpwstr></v>" for each in ("https://old.example/a/", ""))
    others = {
        "word/h.xml": word_part("hdr", paragraph(OLD)),
        "word/_rels/settings.xml.rels": relationships({"t": ("attachedTemplate", OLD + ".dotx")}),
        "docProps/app.xml": f"<Properties><HLinks><vector>{listed}</vector></HLinks></Properties>",
    }
    assert_only_the_host_moves(docx("", {"h": ("header", "h.xml")}, others), resources=True)


def test_runs_keep_what_does_not_differ():
    data = docx(paragraph("see https://o", "l", "<w:r><w:t>d.org and</w:t></w:r>"))
    assert paragraph("see https://new.net", "", '<w:r><w:t xml:space="preserve"> and</w:t></w:r>') in body(
        moved(data, to="https://new.net")
    )


def test_namespaces_deletions_and_other_labels_stay():
    kept = f'<w:del>{hyperlink("k", OLD)}</w:del><x xmlns="{OLD}"/>'
    after = moved(docx(paragraph(hyperlink("k", "old.example/b old.example.org"), kept), LINK))
    assert links(after) == [NEW]
    assert kept in body(after)
    assert "old.example/b old.example.org" in body(after)
    assert OLD in parts(after)["word/_rels/document.xml.rels"]


@pytest.mark.parametrize("number", range(4))
def test_one_of_several_like_links_changes_alone(number):
    data = docx(paragraph(hyperlink("k"), hyperlink("k"), " ", OLD, " ", field(f"HYPERLINK {OLD}")), LINK)
    assert links(moved(data, [number])) == [NEW if each == number else OLD for each in range(4)]


def test_a_fallback_goes_with_its_own_text_box():
    box = f"<w:pict>{paragraph(OLD)}</w:pict>"
    both = f"<mc:AlternateContent><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></mc:AlternateContent>"
    after = moved(docx(paragraph(both) + paragraph(both)), [1])
    assert paragraph(both) + paragraph(both.replace(OLD, NEW)) in body(after)


@pytest.mark.parametrize("new", [NEW, NEW + "#end", NEW + "?a=1&b='2'#top"])
@pytest.mark.parametrize("content", [hyperlink("k", "a", 'w:anchor="top"'), field(f'HYPERLINK "{OLD}" \\l "top"')])
def test_a_fragment_that_is_kept_apart_changes_too(content, new):
    assert links(moved(docx(paragraph(content), LINK), to=new)) == [new]


def test_new_addresses_are_escaped_for_their_place():
    data = docx(paragraph(hyperlink("k"), field(f'HYPERLINK "{OLD}"'), " ", OLD), LINK)
    assert links(moved(data, to=NEW + ' "<\x01&é')) == [NEW + "%20%22%3C%01&é"] * 3


def test_a_typed_address_that_loses_its_www_gets_a_scheme():
    assert links(moved(docx(paragraph("www.old.example/a")), to="new.test/a")) == [NEW]


def test_cells_formulas_and_margins_change():
    cells = (
        cell("A1", 0)
        + cell("B1", 1)
        + cell("C1", "old.example/c", 'HYPERLINK("https://old.example/c","old.example/c")')
        + cell("D1", "https://old.example/7", 'HYPERLINK("https://old.example/"&amp;E1)')
        + '<c r="E1"><v>7</v></c>'
        + cell("F1", OLD, "A1")
    )
    after = (
        f'<hyperlinks><hyperlink ref="B1" r:id="k" location="top" display="{OLD}"/></hyperlinks>'
        f"<headerFooter><oddFooter>&amp;L&amp;B{OLD}?a&amp;&amp;b&amp;R1</oddFooter></headerFooter>"
    )
    assert_only_the_host_moves(workbook(cells, after, [f"{OLD}_x000D_more", "old.example/a"], LINK))


def test_a_shared_string_is_copied_for_the_one_cell_that_changes():
    after = moved(workbook(cell("A1", 0) + cell("B1", 0), strings=[OLD]), [1])
    assert links(after) == [OLD, NEW]
    assert 'uniqueCount="2"' in parts(after)["xl/s.xml"]


def test_what_a_formula_computes_is_left():
    data = workbook(
        cell("A1", OLD, "LOWER(B1)") + cell("B1", 0) + cell("C1", "go", 'HYPERLINK(B1,"go")'), strings=[OLD]
    )
    assert moved(data, [0, 2]) == data


def test_a_link_over_several_runs_of_a_slide_is_one():
    runs = slide_run("https://", "k") + slide_run("old.example/a", "k") + slide_run(f" or {OLD}")
    assert_only_the_host_moves(slides(shape(runs, '<a:hlinkClick r:id="k"/>'), LINK))


def test_a_master_changes_only_if_it_is_asked_for():
    master = {"ppt/slideMaster1.xml": xml("sldMaster", shape(slide_run(OLD)))}
    data = slides(shape(slide_run(OLD)), {}, master)
    assert links(moved(data), resources=True) == [NEW, OLD]
    assert_only_the_host_moves(data, resources=True)


def test_opendocument_texts_and_sheets_change():
    text = f'<text:p><text:a xlink:href="{OLD}"><text:span>https://</text:span>old.example/a</text:a><text:s/>{OLD}</text:p>'
    formula = f"""table:formula='of:=HYPERLINK("{OLD}")' office:string-value="{OLD}" """
    row = f"<table:table-row><table:table-cell {formula}><text:p>{OLD}</text:p></table:table-cell></table:table-row>"
    assert_only_the_host_moves(opendocument(f"<office:text>{text}</office:text>"))
    assert_only_the_host_moves(
        opendocument(f"<office:spreadsheet><table:table>{row}</table:table></office:spreadsheet>")
    )


def test_a_relative_path_still_leaves_the_opendocument():
    data = opendocument('<office:text><text:p><text:a xlink:href="../a.odt">a</text:a></text:p></office:text>')
    assert '"../b/c.odt"' in parts(moved(data, to="b/c.odt"))["content.xml"]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig"])
def test_a_part_keeps_its_encoding(encoding):
    before, expected = (docx(paragraph("é " + url), edit=lambda text: text.encode(encoding)) for url in (OLD, NEW))
    read = [zipfile.ZipFile(io.BytesIO(each)).read("word/document.xml") for each in (moved(before), expected)]
    assert read[0] == read[1]


def test_a_strict_file_changes():
    def strict(text):
        return text.replace("schemas.openxmlformats.org/wordprocessingml/2006", "purl.oclc.org/ooxml/wordprocessingml")

    assert_only_the_host_moves(docx(paragraph(hyperlink("k", OLD)), LINK, edit=strict))


class Pipe(io.BytesIO):
    def seek(self, *_):
        raise OSError


@pytest.mark.parametrize("file_type", [io.BytesIO, Pipe])
@pytest.mark.parametrize("is_zip64", [False, True])
def test_other_entries_keep_their_bytes_also_with_descriptors_and_zip64(file_type, is_zip64, monkeypatch):
    file, members = file_type(), parts(docx(paragraph(OLD)))
    with monkeypatch.context() as patch:
        if is_zip64:
            patch.setattr(zipfile, "ZIP64_LIMIT", 10)
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.comment = b"kept"
            for name, text in members.items():
                archive.writestr(name, text)
    before = file.getvalue()
    after = moved(before, to=NEW + "/much/longer")
    old, new = (zipfile.ZipFile(io.BytesIO(each)) for each in (before, after))
    assert (new.testzip(), new.namelist(), new.comment) == (None, old.namelist(), b"kept")
    assert links(after) == [NEW + "/much/longer"]
    assert after.startswith(before[: old.getinfo("word/document.xml").header_offset])
    assert before[old.infolist()[-1].header_offset : old.start_dir] in after


@pytest.mark.parametrize("name", ["_xmlsignatures/sig1.xml", "META-INF/documentsignatures.xml"])
def test_a_signed_file_is_refused(name):
    data = docx(paragraph(OLD), parts={name: "<Signature><SignatureValue/></Signature>"})
    with pytest.raises(LinksiftError, match="signed"):
        refuse_unwritable(data, "docx")
    with pytest.raises(LinksiftError, match="signed"):
        moved(data)


def test_a_repeated_id_is_no_obstacle():
    twice = f'<text:p xml:id="a">{OLD}</text:p>' * 2
    assert_only_the_host_moves(opendocument(f"<office:text>{twice}</office:text>"))
