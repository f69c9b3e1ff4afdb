import pytest
from builders import E, codes, places, zipped

from linksift import EncryptedError, Limits, extract


def book(*pages, href="{}.xhtml"):
    items = "".join(f'<item id="p{n}" href="{href.format(n)}" media-type="text/html"/>' for n in range(len(pages)))
    return {
        "mimetype": "application/epub+zip",
        "META-INF/container.xml": '<container><rootfile full-path="p.opf"/></container>',
        "p.opf": f"<package><manifest>{items}</manifest></package>",
        **{f"{number}.xhtml": page for number, page in enumerate(pages)},
    }


@pytest.mark.parametrize("entry", ["META-INF/container.xml", "p.opf"])
@pytest.mark.parametrize("content", [None, "<cut", "<empty/>"])
def test_a_book_without_its_list_of_pages_is_read_with_a_warning(entry, content):
    entries = {name: text for name, text in (book(f"{E}/a") | {entry: content}).items() if text}
    result = extract(zipped(entries))
    assert (result.format, result.urls, codes(result)) == ("epub", [f"{E}/a"], [("damaged", None)])


def test_a_fragment_in_the_manifest_is_no_part_of_a_pages_name():
    assert extract(zipped(book(f"{E}/a", href="{}.xhtml#top"))).urls == [f"{E}/a"]


@pytest.mark.parametrize("limits", [Limits(max_depth=20), Limits(max_unpacked_bytes=2000), Limits(max_bytes=2000)])
def test_a_chapter_past_a_limit_costs_only_itself(limits):
    result = extract(zipped(book(f"{E}/a", "<div>" * 500, f"{E}/b")), limits=limits)
    assert result.urls == [f"{E}/a", f"{E}/b"]
    assert [(notice.code, notice.location.part) for notice in result.warnings] == [("over-limit", "1.xhtml")]


def test_select_applies_to_the_pages_of_a_book():
    result = extract(zipped(book(f"{E}/cover", f"<main>{E}/a</main>{E}/b")), select="main")
    assert (result.urls, codes(result)) == ([f"{E}/a"], [])


def test_xhtml_may_have_cdata_and_any_prefixes():
    page = f"""<h:html xmlns:h="http://www.w3.org/1999/xhtml" xmlns:l='http://www.w3.org/1999/xlink'
 xmlns:s="http://www.w3.org/2000/svg" xmlns:other="urn:x"><script>//<![CDATA[ {E}/code</script>
<![CDATA[a > <!-- {E}/data]]>
<h:a href="{E}/h:a">{E}/label</h:a> <other:a href="{E}/other"/>
<s:svg><s:a l:href="{E}/drawn"/></s:svg>"""
    assert places(extract(zipped(book(page)), source="b")) == [
        ("b:0.xhtml:3:19", "/data"),
        ("b:0.xhtml:4:12", "/h:a"),
        ("b:0.xhtml:5:21", "/drawn"),
    ]


def read_book(pages, parts=None):
    items = "".join(f'<item id="{name}" href="{name}" media-type="application/xhtml+xml"/>' for name in sorted(pages))
    spine = "".join(f'<itemref idref="{name}" linear="no"/>' for name in pages)
    members = {
        "META-INF/container.xml": '<container><rootfile full-path="b/p.opf"/></container>',
        "b/p.opf": f"<package><rights>{E}/licence</rights><manifest>{items}</manifest><spine>{spine}</spine></package>",
    }
    pages = {f"b/{name}": page for name, page in pages.items() if page}
    return extract(zipped(members | pages | (parts or {})), source="a")


def test_a_book_is_read_in_the_order_of_its_spine_without_its_own_jumps():
    first = f'<title/>\n<a href="{E}/z">z</a> <a href="a.html#x">a</a> <a href="#top">b</a> <a href="other.pdf">c</a>'
    result = read_book({"z.html": first, "gone.html": None, "a.html": f"<code>{E}/typed</code>"})
    assert places(result) == [("a:b/z.html:2:10", "/z"), ("a:b/a.html:1:7", "/typed")]
    assert [found.url for found in result.relative] == ["other.pdf"]
    assert [(notice.code, notice.location.part) for notice in result.warnings] == [("damaged", "b/gone.html")]


def test_a_book_under_drm_does_not_look_clean():
    locked = {"META-INF/encryption.xml": '<encryption><CipherReference URI="b/a.html"/></encryption>'}
    assert codes(read_book({"a.html": "x", "cover.html": "x"}, locked)) == [("encrypted", "a")]
    with pytest.raises(EncryptedError, match="DRM"):
        read_book({"a.html": "x"}, locked)
