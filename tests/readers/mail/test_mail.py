import base64

import pytest
from builders import FIXTURES, E, codes, docx, paragraph, places

from linksift import Limits, extract

HEADERS = f"From: a@example.com\nList-Unsubscribe: <{E}/leave>\n"
HEADERS += "Subject: =?utf-8?q?https://example.com/sub?=\n =?utf-8?q?ject?=\n"
FROM_LINE = "From a@example.com Thu Jan  1 10:00:00 2026\n"


def part(body, kind="text/plain", headers=""):
    if isinstance(body, bytes):
        body, headers = base64.encodebytes(body).decode(), f"{headers}Content-Transfer-Encoding: base64\n"
    return f"Content-Type: {kind}\n{headers}\n{body}"


def multipart(*parts, boundary="b", written=None):
    body = "".join(f"--{boundary}\n{each}\n" for each in parts)
    return part(f"{body}--{boundary}--\n", f"multipart/mixed; boundary={written or boundary}")


def mail(body, **options):
    return extract((HEADERS + body).encode(), source="a.eml", **options)


def test_every_body_is_read_with_its_line_in_the_decoded_part():
    page = f'<html xmlns="http://www.w3.org/1999/xhtml">\n<a href=3D"{E}/a?b=3D=\n1">Tides</a> {E}/typed'
    html = part(page, "text/html", "Content-Transfer-Encoding: quoted-printable\n")
    result = mail(multipart(html, part(f"\n{E}/plain".encode()), part(f"{E}/footer")))
    assert places(result) == [
        ("a.eml:html:2:10", "/a?b=1"),
        ("a.eml:html:2:47", "/typed"),
        ("a.eml:text:2:1", "/plain"),
        ("a.eml:text 2:1:1", "/footer"),
    ]
    assert result.links[0].text == "Tides"


def test_headers_come_back_with_unlinked_or_as_text():
    assert mail(part("")).urls == []
    assert mail(part(""), unlinked=True).urls == [f"{E}/leave", f"{E}/subject"]
    assert f"{E}/leave" in mail(part(""), format="text").urls


@pytest.mark.parametrize(("boundary", "written"), [("<<a>>", '"<<a>>"'), ("--=_a=b", None)])
def test_odd_boundaries(boundary, written):
    assert mail(multipart(part(f"{E}/a".encode()), boundary=boundary, written=written)).urls == [f"{E}/a"]


def test_a_multipart_without_its_boundary_is_read_as_text_with_a_warning():
    result = mail(multipart(part(f"{E}/a"), written="other"))
    assert (result.urls, codes(result)) == ([f"{E}/a"], [("damaged", "a.eml")])


@pytest.mark.parametrize(
    ("charset", "codec"),
    [
        ("none", "utf-8"),
        ("us-ascii", "utf-8"),
        ("koi8-r", "koi8-r"),
        ("utf-7", "utf-7"),
        ("unicode-1-1-utf-7", "utf-7"),
        ("ibm855", "cp855"),
        ("punycode", "utf-8"),
    ],
)
def test_charsets(charset, codec):
    assert mail(part(f"{E}/я".encode(codec), f"text/plain; charset={charset}")).urls == [f"{E}/%D1%8F"]


def test_flowed_lines_are_joined_only_where_their_space_is_to_be_deleted():
    assert mail(part(f"> {E}/lo \n> ng", "text/plain; format=flowed; delsp=yes")).urls == [f"{E}/long"]
    assert mail(part(f"{E}/short \nword", "text/plain; format=flowed")).urls == [f"{E}/short"]


ATTACHED = multipart(
    part(docx(paragraph(f"{E}/word")), "application/octet-stream; name*=utf-8''caf%C3%A9.docx"),
    part(b"%PDF-1.7\n", 'application/pdf; name="=?utf-8?b?Y3V0LnBkZg==?="'),
    part(b"\x89PNG\r\n", "image/png"),
    part(HEADERS + part(f"{E}/forwarded"), "message/rfc822", "Content-Disposition: attachment\n"),
    part(HEADERS + part(f"{E}/bounced"), "message/rfc822"),
)


def test_attachments_are_members_and_a_bad_one_is_a_warning():
    result = mail(ATTACHED, format="mail")
    assert places(result) == [
        ("a.eml:text:1:1", "/bounced"),
        ("a.eml!/café.docx:body paragraph 1", "/word"),
        ("a.eml!/message.eml:text:1:1", "/forwarded"),
    ]
    assert codes(result) == [("damaged", "a.eml!/cut.pdf")]


def test_without_members_each_attachment_but_a_picture_is_named_as_unread():
    result = mail(ATTACHED, members=False)
    assert result.urls == [f"{E}/bounced"]
    assert codes(result) == [("not-read", f"a.eml!/{name}") for name in ("café.docx", "cut.pdf", "message.eml")]


@pytest.mark.parametrize("body", [part(b"\x30\x80", "application/pkcs7-mime"), part("-----BEGIN PGP MESSAGE-----")])
def test_an_encrypted_mail_does_not_look_clean(body):
    assert (codes(mail(body)), mail(body).summary()["status"]) == ([("encrypted", "a.eml")], "partly-read")


def test_each_page_of_a_web_archive_has_its_own_base():
    pages = (part("<a href=x>", "text/html", f"Content-Location: {E}/{folder}/\n") for folder in "ab")
    saved = multipart(*pages, part("/* https://example.org/licence */", "text/css"))
    assert mail(saved, trust_document_base=True).urls == [f"{E}/a/x", f"{E}/b/x"]


@pytest.mark.parametrize(
    ("excess", "limits"),
    [
        ("".join(f"Content-Type: multipart/mixed; boundary={n}\n\n--{n}\n" for n in range(2000)), Limits()),
        (part("<div>" * 500, "text/html"), Limits(max_depth=20)),
        (part(b"x" * 200, "text/plain; name=big.txt"), Limits(max_unpacked_bytes=100)),
    ],
    ids=["nested", "deep", "large"],
)
def test_a_part_past_a_limit_costs_only_itself(excess, limits):
    result = mail(multipart(part(f"{E}/a"), excess, part(f"{E}/b", "text/plain; name=b.txt")), limits=limits)
    assert result.urls == [f"{E}/a", f"{E}/b"]
    assert "over-limit" in dict(codes(result))


def test_a_mail_with_too_many_parts_gives_the_first():
    result = mail(multipart(*(part(f"{E}/{number}") for number in range(9))), limits=Limits(max_members=2))
    assert (result.urls, codes(result)) == ([f"{E}/0", f"{E}/1"], [("over-limit", "a.eml")])


@pytest.mark.parametrize("before", [1, 3, 20, len(FROM_LINE)])
def test_a_separator_may_lie_across_two_blocks(before):
    first = f"{FROM_LINE}{HEADERS}\n".ljust(2**18 - before - 1, ".")
    assert places(extract(f"{first}\n{FROM_LINE}{HEADERS}\n{E}/a".encode())) == [("<input>!/2:text:1:1", "/a")]


@pytest.mark.parametrize("name", ["links.eml", "links.mbox"])
@pytest.mark.parametrize("line_end", [b"\n", b"\r", b"  \r\n"])
def test_other_line_ends_and_spaces_before_them(name, line_end):
    data = (FIXTURES / name).read_bytes()
    assert extract(data.replace(b"\r\n", line_end), source=name).urls == extract(data).urls != []


def test_a_stray_line_among_the_headers_does_not_hide_the_encoding():
    assert mail(f"the rest of a subject\n{part(f'{E}/a'.encode())}").urls == [f"{E}/a"]


def encoded(text):
    return base64.b64encode(text.encode()).decode()


def in_base64(body):
    return part(body, headers="Content-Transfer-Encoding: base64\n")


@pytest.mark.parametrize(
    ("body", "paths", "warnings"),
    [
        (f"{encoded(f'{E}/a ')}\n{encoded(f'{E}/bc')}{encoded(f' {E}/d')}", "a bc d", []),
        (f"{encoded(f'{E}/a')[:9]}!\n\t{encoded(f'{E}/a')[9:]} \n", "a", []),
        (f"{encoded(f'{E}/a')[:8]}\n\n{encoded(f'{E}/a')[8:]} \n\n", "a", []),
        (f"{encoded(f'{E}/a and')}Q", "a", ["cut-off"]),
        (f"{encoded(f'{E}/a')}\n-- \nLists\n{E}/list", "a list", ["damaged"]),
        (f"{encoded(f'{E}/ab')}\nLists\n", "ab", ["damaged"]),
        (f"{encoded(f'{E}/a')}\nSent from my phone\n", "a", ["damaged"]),
        (f"never encoded: {E}/a", "a", ["damaged"]),
    ],
)
def test_damaged_base64_gives_what_can_be_read(body, paths, warnings):
    result = mail(in_base64(body))
    assert (result.urls, list(dict(codes(result)))) == ([f"{E}/{path}" for path in paths.split()], warnings)


def test_a_footer_does_not_spoil_an_attachment():
    attachment = part(docx(paragraph(f"{E}/word")), "application/zip; name=a.docx") + f"____\n{E}/list"
    assert mail(attachment).urls == [f"{E}/list", f"{E}/word"]


@pytest.mark.parametrize(
    ("boundary", "written"),
    [("a b", '"a\n b"'), ("b", "b (the (only) one)"), ("b", '(first) "b"'), ("a(b)", "a(b)"), ("a (b)", '"a (b)"')],
)
def test_a_header_is_unfolded_and_loses_its_comments(boundary, written):
    page = part(f"<a href={E}/a>".encode(), "text/html (a page)")
    result = mail(multipart(page, part(f"{E}/b", "text/plain; name=b (1).txt"), boundary=boundary, written=written))
    assert places(result) == [("a.eml:html:1:9", "/a"), ("a.eml!/b (1).txt:1:1", "/b")]


def test_a_body_may_follow_its_headers_without_a_blank_line():
    tight = multipart(part(f"{E}/a".encode()), f"Content-Type: text/plain\n{E}/b").replace("b\n\n--b", "b\n--b", 1)
    assert mail(tight).urls == [f"{E}/a", f"{E}/b"]


@pytest.mark.parametrize("kind", ["message/rfc822", "message/global"])
def test_a_forwarded_message_may_be_encoded(kind):
    inner = HEADERS + part(f"<a href={E}/long>", "text/html")
    quoted = inner.replace("=", "=3D").replace("/long", "/lo=\nng")
    for body in (part(inner.encode(), kind), part(quoted, kind, "Content-Transfer-Encoding: quoted-printable\n")):
        assert places(mail(body)) == [("a.eml!/message.eml:html:1:9", "/long")]


@pytest.mark.parametrize(
    ("text", "path"),
    [
        (f">> {E}/a \n> b", "a"),
        (f"{E}/a \n>b", "a"),
        (f" {E}/a \n b \n c", "abc"),
        (f"{E}/a \n-- \nAnn", "a"),
        (f"> {E}/a \r\n>b \r\n> \r\n> c", "ab"),
    ],
)
def test_a_flowed_paragraph_ends_at_another_depth_or_a_signature(text, path):
    assert mail(part(text, "text/plain; format=flowed; delsp=yes")).urls == [f"{E}/{path}"]


@pytest.mark.parametrize("above", ["+OK 300 octets\r\n", "* 1 FETCH (BODY[] {300}\n", f">{FROM_LINE}", "From \n"])
def test_a_mail_is_known_below_what_its_store_put_above_it(above):
    assert extract((above + HEADERS + part(f"{E}/a".encode())).encode()).urls == [f"{E}/a"]


def test_apple_mails_count_of_bytes_says_where_the_message_ends():
    message = HEADERS + part(f"{E}/a\n")
    stored = f'{len(message):<10}\n{message}<?xml version="1.0"?><!DOCTYPE plist PUBLIC "" "{E}/dtd">'.encode()
    assert (extract(stored).urls, codes(extract(stored))) == ([f"{E}/a"], [])
    assert codes(extract(stored[: len(message)])) == [("cut-off", None)]
