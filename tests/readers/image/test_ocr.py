import itertools
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from builders import scanned_pdf
from pictures import code, pdf_of, printed, saved
from PIL import Image

from linksift import Limits, Location, UnsupportedFormatError, _extras, extract, rewrite, scan
from linksift._batch import pool
from linksift._batch.workforce import Workforce
from linksift._cli import progress
from linksift._input import pace
from linksift._options import Options
from linksift._readers.image import lines
from linksift._readers.image.decoding import Picture
from linksift._readers.image.lines import Line, by_column
from linksift._readers.image.scans import ScanText, links_in_scan

pytestmark = pytest.mark.usefixtures("needs_ocr")

URL = "https://example.com/tides"
PAGE = printed(f"See {URL} today")


@pytest.fixture
def one_line(monkeypatch):
    """In place of the slow engine: each page has one line, which is the URL."""
    monkeypatch.setattr(lines, "outlines_in", lambda pixels: [[0, 99, 99 + 9j, 9j]])
    monkeypatch.setattr(lines, "text_in", lambda line: (URL, 1.0))


@pytest.mark.parametrize("degrees", [0, 3, 90, 180, 270])
def test_a_wrapped_url_is_read_however_the_page_was_scanned(degrees):
    page = printed("Tables are at https://example.com/", "tides/2027.html for all harbours.")
    (link,) = extract(saved(page.rotate(degrees, Image.Resampling.BICUBIC, True, fillcolor=255)), ocr=True).links
    assert (link.url, link.flags) == (f"{URL}/2027.html", {"ocr", "joined"})


def test_a_scanned_pdf_is_read_within_the_commands_default_limits(tree, command):
    tree({"scan.pdf": pdf_of(PAGE)})
    status, out, err = command("scan.pdf", "--ocr", "--locations")
    assert (status, URL in out, "scan.pdf:page 1" in out, err) == (0, True, True, "")


@pytest.mark.parametrize("size", [(1, 1), (3000, 1), (1, 3000)])
def test_an_empty_picture_of_any_shape_gives_nothing(size):
    result = extract(saved(Image.new("L", size, "white")), ocr=True, qr=True)
    assert (result.urls, result.warnings) == ([], ())


def test_a_tall_picture_is_searched_in_bands_and_a_line_on_their_border_counts_once():
    page = Image.new("L", (PAGE.width, 2100), "white")
    for top in (0, 1027, 2040):
        page.paste(PAGE, (0, top))
    assert [each.url for each in extract(saved(page), ocr=True).occurrences] == [URL] * 3


def test_a_small_line_on_a_blank_page_is_read():
    page = Image.new("L", (3000, 4000), "white")
    page.paste(PAGE, (2000, 3000))
    assert extract(saved(page, compress_level=1), ocr=True).urls == [URL]


def test_without_the_option_the_warning_names_it():
    assert all("--ocr" in extract(scanned_pdf(pages)).warnings[0].message for pages in (1, 2))


@pytest.mark.parametrize("format", ["JPEG", "TIFF", "PNG"])
def test_a_cameras_note_of_the_rotation_is_obeyed(tmp_path, format):
    exif = Image.Exif()
    exif[0x0112] = 6
    PAGE.rotate(90, expand=True).save(tmp_path / "photo", format, exif=exif)
    with open(tmp_path / "photo", "rb") as file:
        assert Picture(file, Limits()).pixels().size == PAGE.size


def test_a_url_is_joined_within_its_column():
    title = Line("Harbour notes", 0, 0, 600, 12)
    left = [Line("See https://example.com/", 0, 40, 280, 52), Line("tides/2027.html too.", 0, 52, 250, 64)]
    right = [Line("Gulls nest", 320, 40, 600, 52), Line("in/out of town.", 320, 52, 600, 64)]
    ordered = by_column([title, left[0], right[0], left[1], right[1]])
    assert ordered == [title, *left, *right]
    found = links_in_scan(ScanText(ordered, Line("", 0, 0, 600, 800)), lambda: None, Location(), Options({}))
    assert [each.reference for each in found] == [f"{URL}/2027.html"]


@pytest.mark.parametrize("content", [pdf_of(PAGE, 3), saved(PAGE, PAGE, PAGE, format="TIFF")], ids=["pdf", "tiff"])
def test_a_page_that_takes_too_long_is_given_up_and_the_others_are_read(content, one_line, monkeypatch):
    clock, pages, outlines_in = SimpleNamespace(now=0), itertools.count(1), lines.outlines_in

    def slowly(pixels):
        clock.now += 500 if next(pages) == 2 else 100
        return outlines_in(pixels)

    monkeypatch.setattr(pace, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(lines, "outlines_in", slowly)
    result = extract(content, ocr=True)
    assert [each.location.page for each in result.occurrences] == [1, 3]
    assert [(each.code, each.location.page) for each in result.warnings] == [("over-limit", 2)]


def test_a_page_that_begins_has_its_own_time_on_top_of_the_timeout():
    worker = SimpleNamespace(is_up=True, seconds=59.0, pipe=SimpleNamespace(recv=lambda: 120))
    pool.Pool(Workforce(1, 60))._receive(worker)
    assert worker.seconds == -120


def test_the_bar_moves_for_each_page_that_a_worker_begins(tree, monkeypatch):
    tree({"a.pdf": pdf_of(code(URL), 3)})
    shown = []
    bar = ExitStack()
    bar.n, bar.update, bar.clear, bar.refresh = 0, lambda count: True, list, list
    bar.set_postfix_str = lambda text, refresh: shown.append(text)
    monkeypatch.setattr(progress, "_bar", lambda batch, done: bar)
    monkeypatch.setattr(progress, "_LONG_RUN", -1)
    with ExitStack() as cleanup:
        list(progress.with_progress(scan(".", qr=True, timeout=60), None, cleanup))
    assert shown == ["page 1", "page 2", "page 3"]


def test_a_missing_model_is_an_error_and_no_download(tmp_path, monkeypatch):
    monkeypatch.setattr(_extras, "find_spec", lambda name: SimpleNamespace(origin=str(tmp_path / "__init__.py")))
    with pytest.raises(ImportError, match="a model for OCR is missing"):
        extract(b"", ocr=True)


def test_a_picture_is_never_rewritten():
    with pytest.raises(UnsupportedFormatError, match="can be rewritten"):
        rewrite(saved(PAGE), lambda found: URL, ocr=True)
