import io
import logging
import os
from concurrent.futures import ThreadPoolExecutor

import pypdf
import pypdfium2
import pytest
from builders import FIXTURES, deflated, everything, pdf, pdf_box, pdf_link, pdf_stream, pdf_text, places

import linksift
from linksift import Limits, extract, extract_file
from linksift._readers.pdf.structure import pypdf_within

E = "https://example.com"
FLATE = "/Filter /FlateDecode"


def urls(result):
    return [found.url for found in everything(result)]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (f"At {E}/a/⏎b/c.html we read", f"{E}/a/b/c.html"),
        ("At https:⏎//www.example.com/a we", "https://www.example.com/a"),
        ("At (htt⏎ps://example.com/a) we", f"{E}/a"),
        ("At https://www.⏎example.com. Then", "https://www.example.com/"),
        (f"({E}/lo⏎ng/pa⏎th) is", f"{E}/long/path"),
        (f"At {E}/wp-⏎content we", f"{E}/wp-content"),
        (f"At {E}/?a=⏎b we", f"{E}/?a=b"),
        (f"At {E}/manuals/-⏎doc/a we", f"{E}/manuals/doc/a"),
        (f"The standard: {E}/stan-⏎dard/a", f"{E}/standard/a"),
        ("https://doi.org/10.⏎1000/182 and", "https://doi.org/10.1000/182"),
        (f"At {E}/81039.⏎html, the", f"{E}/81039.html"),
        (f"At {E}/wiki/⏎Harbours.", f"{E}/wiki/Harbours"),
        (f"At {E}/a⏎The next sentence", f"{E}/a"),
        (f"At {E}/a/⏎and then more", f"{E}/a/"),
        (f"At {E}/a/⏎and/or more", f"{E}/a/"),
        (f"At {E}/a.⏎Node.js is", f"{E}/a"),
        (f"At {E}.⏎It is", f"{E}/"),
        (f"At {E}/a/⏎References", f"{E}/a/"),
        (f"At {E}/a/⏎[12] A. Author", f"{E}/a/"),
        (f"At {E}/a/⏎17", f"{E}/a/"),
        (f"At {E}/a⏎2026-05-17", f"{E}/a"),
        (f"At {E}/a⏎project_urls = 1", f"{E}/a"),
        (f"At {E}/a.pdf⏎b/c", f"{E}/a.pdf"),
        (f"(At {E}/a)⏎b/c", f"{E}/a"),
        (f"At {E}/a⏎ldap://example.org/b", f"{E}/a"),
    ],
)
def test_joins_a_wrapped_url_and_never_the_next_word(lines, expected):
    assert urls(extract(pdf(pdf_text(*lines.split("⏎"))))) == [expected]


def test_a_join_is_flagged_and_can_be_turned_off():
    data = pdf(pdf_text(f"{E}/a/", "b/c", f"{E}/d/", f"{E}/e"))
    assert [(found.url, found.flags) for found in extract(data).occurrences] == [
        (f"{E}/a/b/c", {"joined"}),
        (f"{E}/d/", set()),
        (f"{E}/e", set()),
    ]
    assert extract(data, join_lines=False).urls[0] == f"{E}/a/"


def test_two_columns_as_a_word_processor_sets_them():
    found = extract_file(FIXTURES / "layout/two-columns.pdf").occurrences
    volumes = "https://example.org/reports/2026/dredging/appendix/volumes.pdf"
    assert [(each.url, each.text) for each in found] == [
        (f"{E}/surveys/2026/harbour/soundings/index.html", ""),
        (f"{E}/a", ""),
        (volumes, volumes),
        ("https://example.net/minutes", "the minutes of the last meeting of the harbour board"),
    ]


@pytest.mark.parametrize("join_lines", [True, False])
def test_an_annotated_link_that_wraps_has_no_cut_off_twin(join_lines):
    page = pdf_text(f"See {E}/lo", "ng now"), [pdf_link(f"{E}/long", 0, 4), pdf_link(f"{E}/long", 1, 0, 2)]
    (found,) = extract(pdf(page), join_lines=join_lines).occurrences
    assert (found.url, found.kind, found.text) == (f"{E}/long", "link", f"{E}/long")


def test_reading_order_pages_and_repeats():
    annotations = [pdf_link(f"{E}/c", 3), pdf_link(f"{E}/c", 2), pdf_link(f"{E}/a", 0, 4, 9)]
    data = pdf((pdf_text("the first one", f"{E}/b", f"{E}/c", f"{E}/c"), annotations), pdf_text(f"{E}/a"))
    found = extract(data, source="r.pdf").occurrences
    assert [(each.url[-1], each.location.page) for each in found] == [("a", 1), ("b", 1), ("c", 1), ("c", 1), ("a", 2)]
    assert (found[0].text, str(found[-1].location)) == ("first", "r.pdf:page 2")


def test_a_label_that_shows_another_url_is_flagged():
    (found,) = extract(pdf((pdf_text("https://bank.example"), [pdf_link("https://evil.example/")]))).occurrences
    assert found.flags == {"text-mismatch"}


def test_a_hyphenated_label_is_no_mismatch():
    page = pdf_text("https://exam-", "ple.com"), [pdf_link(E, 0), pdf_link(E, 1)]
    (found,) = extract(pdf(page)).occurrences
    assert (found.text, found.flags) == (E, set())


def test_an_annotation_over_a_passage_hides_no_printed_url():
    cover = f"<< /Rect [0 0 600 800] /A << /S /URI /URI ({E}/cover) >> >>"
    page = pdf_text(f"The tables are at {E}/a for now,", f"and the charts will be at {E}/b later."), [cover]
    assert extract(pdf(page)).urls == [f"{E}/cover", f"{E}/a", f"{E}/b"]


def test_every_place_where_an_action_hides():
    annotations = [
        f"<< /Subtype /Link {pdf_box(0)} /Dest [0 /Fit] >>",
        f"<< /Subtype /Link {pdf_box(1)} /A 4 0 R >>",
        f"<< /Subtype /Widget {pdf_box(2)} /AA << /U << /S /URI /URI ({E}/café) >> >> >>",
        f"<< /Subtype /Link {pdf_box(3)} /A << /S /GoToR /F << /F (other.pdf) >> >> >>",
    ]
    objects = [
        f"<< /S /GoTo /Next [<< /S /URI /URI ({E}/next) /Next 4 0 R >>] >>",
        f"<< /Title (Chapter) /A << /S /URI /URI ({E}/outline) >> /Next 5 0 R >>",
    ]
    catalog = f"/Outlines << /First 5 0 R >> /OpenAction << /S /URI /URI ({E}/open) >> /URI << /Base ({E}/base/) >>"
    result = extract(pdf((pdf_text(*"abcd"), annotations), catalog=catalog, objects=objects), base_url=E)
    assert result.urls == [f"{E}/{name}" for name in ("next", "caf%C3%A9", "base/other.pdf", "open", "outline")]
    assert (result.links[-1].text, result.links[-1].location.part, result.warnings) == ("Chapter", "outline", ())


def test_an_action_that_follows_a_jump_is_found():
    jump = f"<< {pdf_box(0)} /A << /S /GoTo /D (top) %s >> >>"
    objects = [jump % "", jump % f"/Next << /S /URI /URI ({E}/a) >>", jump % f"/N#65xt << /S /UR#49 /UR#49 ({E}/b) >>"]
    assert extract(pdf((pdf_text("x"), ["4 0 R", "5 0 R", "6 0 R"]), objects=objects)).urls == [f"{E}/a", f"{E}/b"]


def encrypted(password, algorithm):
    writer, file = pypdf.PdfWriter(clone_from=FIXTURES / "links.pdf"), io.BytesIO()
    writer.encrypt(password, "owner", algorithm=algorithm)
    writer.write(file)
    return file.getvalue()


@pytest.mark.parametrize("algorithm", ["RC4-128", "AES-256"])
def test_passwords(algorithm):
    expected, locked = extract_file(FIXTURES / "links.pdf", password="not needed").urls, encrypted("pw", algorithm)
    assert extract(locked, password="pw").urls == expected
    assert extract(encrypted("", algorithm), password="for another file").urls == expected
    for password, message in ((None, "encrypted"), ("no", "wrong")):
        with pytest.raises(linksift.EncryptedError, match=message):
            extract(locked, password=password)


def test_a_scanned_page_never_looks_clean():
    scan = b" 600 0 0 800 0 0 cm /I Do"
    picture = pdf_stream(b"\0", "/Subtype /Image /Width 1 /Height 1 /ColorSpace /DeviceGray /BitsPerComponent 8")
    blank, outlined = b"1 g 0 0 600 800 re f BT /F 10 Tf ( ) Tj ET", b"0 0 m 5 9 l 9 0 l f " * 50
    pages = b"", scan, pdf_text("2") + scan, scan, pdf_text("3"), blank, outlined
    result = extract(pdf(*pages, objects=[picture], resources="/XObject << /I 4 0 R >>"))
    assert [(notice.code, notice.location.page) for notice in result.warnings] == [("no-text", 2), ("no-text", 7)]
    assert result.warnings[0].message.startswith("pages 2 to 4 are pictures")


def test_fields_and_comments_are_read_and_scripts_and_clips_are_resources():
    annotations = [
        "<< /Subtype /Widget /Parent 4 0 R >>",
        f"<< /Subtype /Text /Contents (See {E}/comment.) >>",
        f"<< /Subtype /Link /Contents ({E}/description) /A << /S /JavaScript /JS 5 0 R >> >>",
        f"<< /Subtype /Screen /A << /S /Rendition /R << /R [<< /C << /D << /F ({E}/clip) >> >> >>] >> >> >>",
        f"<< /Subtype /Movie /Movie << /F ({E}/movie) >> >>",
    ]
    objects = [f"<< /FT /Tx /V ({E}/field) >>", pdf_stream(f"app.launchURL('{E}/script');".encode())]
    catalog = f'/Names << /JavaScript << /Names [(a) << /S /JavaScript /JS (go("{E}/start")) >>] >> >>'
    data = pdf((pdf_text("x"), annotations), objects=objects, catalog=catalog)
    typed = [("a:page 1 field", "/field"), ("a:page 1 comment", "/comment")]
    assert places(extract(data, source="a")) == typed
    assert places(extract(data, source="a", resources=True)) == [
        *typed,
        ("a:page 1 script", "/script"),
        ("a:page 1 media", "/clip"),
        ("a:page 1 media", "/movie"),
        ("a:script", "/start"),
    ]


def test_an_annotation_without_a_scheme_is_a_site():
    (found,) = extract(pdf((pdf_text("shop"), [pdf_link("www.example.com/shop")])), base_url=E).occurrences
    assert (found.url, found.flags) == ("https://www.example.com/shop", {"scheme-assumed"})


def test_a_dynamic_form_never_looks_clean():
    assert [each.code for each in extract(pdf(pdf_text("Wait"), catalog="/NeedsRendering true")).warnings] == [
        "not-read"
    ]


def test_a_damaged_page_is_a_warning_and_nothing_is_logged(caplog):
    result = extract(pdf(pdf_stream(b"not deflate", FLATE), (pdf_text(f"{E}/2"), ["77 0 R"])))
    assert result.urls == [f"{E}/2"]
    assert [(notice.code, notice.location.page) for notice in result.warnings] == [("damaged", 1), ("damaged", 2)]
    assert caplog.records == []


def test_the_parser_logs_nothing_even_from_modules_that_it_loads_late(command):
    _, _, errors = command("-q", stdin=pdf(pdf_stream(deflated(b"not deflate"), "/Filter [/FlateDecode /FlateDecode]")))
    assert errors == ""


def test_a_cut_off_file_gives_what_is_left_with_a_warning():
    data = pdf(pdf_text(f"{E}/1"), pdf_text(f"{E}/2"))
    result = extract(data[: data.index(b"/2)")])
    assert (result.urls, result.warnings[0].code) == ([f"{E}/1"], "cut-off")
    with pytest.raises(linksift.DocumentError):
        extract(data[:30])


def test_pypdf_gives_the_text_where_pdfium_refuses(monkeypatch):
    def refuse(*arguments, **keywords):
        raise pypdfium2.PdfiumError("refused")

    expected = sorted(urls(extract_file(FIXTURES / "links.pdf")))
    monkeypatch.setattr(pypdfium2, "PdfDocument", refuse)
    assert sorted(urls(extract_file(FIXTURES / "links.pdf"))) == expected


@pytest.mark.parametrize("where", ["content", "twice packed", "form"])
def test_a_small_file_that_unpacks_to_too_much_is_refused(where):
    packed = deflated(b" " * 2**20, times=8)
    form = {"objects": [pdf_stream(packed, f"/Subtype /Form {FLATE}")], "resources": "/XObject << /X 4 0 R >>"}
    data = {
        "content": pdf(pdf_stream(packed, FLATE)),
        "twice packed": pdf(pdf_stream(deflated(packed), "/Filter [/FlateDecode /FlateDecode]")),
        "form": pdf(b"/X Do", **form),
    }[where]
    with pytest.raises(linksift.LimitError, match="max_unpacked_bytes"):
        extract(data, limits=Limits(max_unpacked_bytes=2**20))


def test_a_page_past_the_limit_costs_only_its_text_also_where_pages_share_what_is_too_large():
    form = pdf_stream(deflated(pdf_text(f"{E}/packed") + b" " * 2**21), f"/Subtype /Form {FLATE}")
    pages = pdf_text(f"{E}/a"), (b"/X Do", [pdf_link(f"{E}/b")]), b"/X Do", pdf_text(f"{E}/d")
    data = pdf(*pages, objects=[form], resources="/XObject << /X 4 0 R >>")
    first, second, third, last, end = data.split(b"/XObject << /X 4")
    data = b"/Ignored << /X 4".join([first, b"/XObject << /X 4".join([second, third, last]), end])
    result = extract(data, limits=Limits(max_unpacked_bytes=2**20))
    assert result.urls == [f"{E}/a", f"{E}/b", f"{E}/d"]
    assert [(each.code, each.location.page) for each in result.warnings] == [("over-limit", 2), ("over-limit", 3)]


def test_threads_get_the_same_answer():
    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(extract_file, [FIXTURES / "links.pdf"] * 40))
    assert results == [extract_file(FIXTURES / "links.pdf")] * 40


def test_a_name_that_pypdf_no_longer_has_is_not_blamed_on_the_file(monkeypatch):
    monkeypatch.delattr(pypdf.PageObject, "extract_text")
    monkeypatch.setattr(pypdfium2.PdfDocument, "__len__", lambda document: 0)
    with pytest.raises(AttributeError, match="extract_text"):
        extract_file(FIXTURES / "links.pdf")
    (result,) = linksift.scan(FIXTURES / "links.pdf")
    assert "linksift itself failed on it (AttributeError" in str(result.error)


def test_the_log_of_pypdf_is_left_as_it_was_and_still_serves_other_threads(caplog):
    logger = logging.getLogger("pypdf")
    before = logger.propagate, list(logger.handlers)
    with pypdf_within(Limits()), ThreadPoolExecutor(1) as other_thread:
        logging.getLogger("pypdf.filters").warning("ours")
        other_thread.submit(logging.getLogger("pypdf.filters").warning, "theirs").result()
    assert caplog.messages == ["theirs"]
    assert (logger.propagate, logger.handlers) == before


@pytest.mark.skipif(os.name != "posix", reason="the stand-in is a shell script")
def test_no_outside_program_is_started_and_pypdf_keeps_the_callers_configuration(tmp_path):
    program, trace = tmp_path / "jbig2dec", tmp_path / "started"
    program.write_text(f"#!/bin/sh\n: > '{trace}'\n")
    program.chmod(0o755)
    stream = pdf_stream(b"x", "/Filter /JBIG2Decode")
    attached = "/Names << /EmbeddedFiles << /Names [(a.txt) << /F (a.txt) /EF << /F 4 0 R >> >>] >> >>"
    data = pdf((stream, [pdf_link(f"{E}/a")]), catalog=attached, objects=[stream])
    with pypdf.apply_configuration(jbig2dec_binary=str(program)):
        result = extract(data)
        assert not trace.exists()
        pypdf.PdfReader(io.BytesIO(data)).get_object(4).get_data()
        assert trace.exists()
    assert urls(result) == [f"{E}/a"]
    assert [each.code for each in result.warnings] == ["damaged", "damaged"]


def test_a_mangled_annotation_hides_no_printed_url():
    assert extract(pdf((pdf_text(f"{E}/a"), [pdf_link(f"url({E}/a)")]))).urls == [f"{E}/a"]
