import gzip
import io
import sys
import zipfile
from email.message import EmailMessage

import pytest
from builders import FIXTURES, codes, pdf, pdf_text, tarred, zipped
from pictures import code, pdf_of, saved
from PIL import Image, ImageFile, ImageOps

from linksift import DocumentError, LimitError, Limits, Policy, UnsupportedFormatError, extract, scan
from linksift._cli import main

URL = "https://example.com/tides"
PNG = saved(code(URL))


def found(content, **options):
    result = extract(content, qr=True, **options)
    return [(each.url, str(each.location)) for each in result.occurrences if "qr" in each.flags]


@pytest.mark.parametrize("format", ["PNG", "JPEG", "GIF", "TIFF", "BMP", "WEBP", "JPEG2000", "AVIF"])
def test_a_code_is_read_in_each_kind_of_picture(format):
    result = extract(saved(code(URL), format=format), qr=True)
    assert (result.format, result.urls, result.links[0].flags, result.warnings) == ("image", [URL], {"qr"}, ())


@pytest.mark.parametrize("ink", [0, 255])
def test_a_code_on_a_transparent_ground_is_read(ink):
    picture = Image.new("RGBA", code(URL).size, (ink,) * 3)
    picture.putalpha(ImageOps.invert(code(URL)))
    assert found(saved(picture)) == [(URL, "<input>")]


def test_a_code_in_sixteen_bits_of_grey_is_read():
    assert found(saved(code(URL).convert("I").point(lambda value: value * 200 + 3000).convert("I;16")))


@pytest.mark.parametrize(
    ("text", "urls"),
    [
        ("HTTPS://EXAMPLE.COM/A.", ["https://example.com/A."]),
        (f"Tides: {URL}.", [URL]),
        (f"BEGIN:VCARD\nURL:{URL}\nEND:VCARD", [URL]),
        ("MEBKM:TITLE:Tides;URL:https\\://example.com/tides;;", [URL]),
        ("WIFI:S:harbour;T:WPA;P:gulls;;", []),
        ("4006381333931", []),
    ],
)
def test_only_the_urls_in_a_code_are_links(text, urls):
    result = extract(saved(code(text)), qr=True)
    assert (result.urls, result.relative, result.rejected) == (urls, (), ())


def test_codes_pass_the_policy():
    assert extract(PNG, qr=True, policy=Policy(deny_domains=["example.com"])).rejected[0].reason == "domain"
    assert extract(saved(code("javascript:alert(1)")), qr=True).rejected[0].reason == "scheme"


def test_a_tiff_has_pages_and_an_animation_has_not():
    frames = code(f"{URL}/1"), code(f"{URL}/2")
    assert found(saved(*frames, format="TIFF")) == [(f"{URL}/1", "<input>:page 1"), (f"{URL}/2", "<input>:page 2")]
    assert found(saved(*frames, format="GIF")) == [(f"{URL}/1", "<input>")]


def test_a_code_that_a_pdf_draws_as_squares_is_read_even_if_the_url_is_printed_too():
    squares = code(URL, 1)
    dark = [(x, y) for x in range(squares.width) for y in range(squares.height) if not squares.getpixel((x, y))]
    drawing = " ".join(f"{50 + 2 * x} {400 - 2 * y} 2 2 re" for x, y in dark).encode() + b" f "
    assert found(pdf(pdf_text("first"), drawing + pdf_text(URL))) == [(URL, "<input>:page 2")]


@pytest.mark.parametrize(
    ("name", "folder"), [("docx", "word/media"), ("xlsx", "xl/media"), ("pptx", "ppt/media"), ("odt", "Pictures")]
)
def test_the_pictures_of_an_office_file_are_looked_at(name, folder):
    file = io.BytesIO((FIXTURES / f"links.{name}").read_bytes())
    with zipfile.ZipFile(file, "a") as archive:
        for entry, content in {"a.png": PNG[:60], "b.png": PNG, "c.svg": URL, "d.emf": URL}.items():
            archive.writestr(f"{folder}/{entry}", content)
    assert found(file.getvalue()) == [(URL, "<input>!/b.png")]
    assert codes(extract(file.getvalue(), qr=True)) == [("damaged", "<input>!/a.png")]
    assert extract(file.getvalue()).warnings == ()


def test_the_pictures_of_mail_and_archives_are_looked_at():
    mail = EmailMessage()
    mail.set_content("Scan this.")
    mail.add_related(PNG, "image", "png", filename="a.png")
    assert found(bytes(mail), format="mail") == found(zipped({"a.png": PNG})) == [(URL, "<input>!/a.png")]
    assert codes(extract(bytes(mail), format="mail", qr=True, members=False)) == [("not-read", "<input>!/a.png")]
    assert found(tarred({"a.png": PNG})) == [(URL, "<input>!/a.png")]
    assert found(gzip.compress(PNG)) == [(URL, "<input>")]


def test_a_picture_past_the_limit_is_not_decoded(monkeypatch):
    monkeypatch.setattr(ImageFile.ImageFile, "load", lambda self: pytest.fail("it was decoded"))
    with pytest.raises(LimitError, match="--max-pixels"):
        extract(PNG, qr=True, limits=Limits(max_pixels=100))


def test_a_page_past_the_limit_costs_only_itself():
    limits = Limits(max_pixels=20_000)
    result = extract(saved(code(URL, 9), code(URL), format="TIFF"), qr=True, limits=limits)
    assert (result.urls, [(each.code, each.location.page) for each in result.warnings]) == ([URL], [("over-limit", 1)])
    result = extract(pdf_of(code(URL, 9)), qr=True, limits=limits)
    assert (result.urls, result.warnings[-1].code) == ([], "over-limit")


def test_a_damaged_picture_is_named_and_the_run_goes_on(tree):
    tree({"a.png": PNG[:60], "b.png": PNG[:12], "c.heic": b"\0\0\0\x18ftypheic" + bytes(99), "d.png": PNG})
    *bad, good = scan(".", qr=True)
    assert [type(each.error) for each in bad] == [DocumentError, DocumentError, UnsupportedFormatError]
    assert ("a.png: the picture is damaged" in str(bad[0].error), good.urls) == (True, [URL])
    assert list(scan(".")) == []


@pytest.mark.parametrize("format", [None, "image"])
def test_a_picture_that_is_asked_for_by_name_says_which_flags_read_it(format):
    with pytest.raises(UnsupportedFormatError, match=r"--ocr.*--qr"):
        extract(PNG, format=format)


@pytest.mark.parametrize(("extra", "module"), [("qr", "zxingcpp"), ("ocr", "rapidocr"), ("ocr", "onnxruntime")])
def test_a_missing_extra_is_one_line_before_any_file_is_read(tree, monkeypatch, capsys, extra, module):
    tree({"a.txt": URL, "b.png": PNG})
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(SystemExit):
        raise SystemExit(main([".", f"--{extra}"]))
    out, err = capsys.readouterr()
    assert (out, err.count("\n"), f'pip install "linksift[{extra}]"' in err) == ("", 1, True)
