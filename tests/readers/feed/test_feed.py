import gzip

import pytest
from builders import E, everything, marked, spans

from linksift import extract

RSS = f"""<?xml version="1.0"?><!-- made by hand -->
<rss xmlns:atom="http://www.w3.org/2005/Atom"><channel><title>Harbour</title><link>⟦{E}/⟧</link>
<atom:link rel="self" href="{E}/feed"/><docs>{E}/docs</docs><image><url>{E}/logo.png</url></image>
<item><link>
  ⟦{E}/a?b&#38;c&d⟧ </link><title>Tides &amp;amp; <![CDATA[winds]]></title><guid>{E}/?p=1</guid>
  <description>&lt;a href=&quot;⟦{E}/e?f&amp;amp;g⟧&quot;&gt;more&lt;/a&gt;</description>
  <enclosure url="{E}/talk.mp3"/></item>
<item><title>No link</title><guid>⟦{E}/h⟧</guid><content:encoded><![CDATA[<p>At ⟦{E}/typed⟧.]]></content:encoded>
<item><title>Unclosed</title><guid isPermaLink="false">{E}/id</guid><description><a href="⟦{E}/raw⟧">raw</a></item>
</channel></rss>"""


def labelled(result):
    return [(found.url.removeprefix(E), found.text) for found in result.occurrences]


def test_an_ill_formed_feed_gives_its_links_with_their_titles():
    text, expected = marked(RSS)
    result = extract(text)
    assert (result.format, result.warnings, spans(result)) == ("feed", (), expected)
    assert labelled(result) == [
        ("/", "Harbour"),
        ("/a?b&c&d", "Tides & winds"),
        ("/e?f&g", "more"),
        ("/h", "No link"),
        ("/typed", ""),
        ("/raw", "raw"),
    ]


@pytest.mark.parametrize(
    ("option", "paths"),
    [("resources", "/feed /logo.png /talk.mp3"), ("unlinked", "/feed /docs /logo.png /?p=1 /talk.mp3 /id")],
)
def test_the_other_urls_of_a_feed_can_be_asked_for(option, paths):
    text, _ = marked(RSS)
    plain = extract(text).urls
    assert [url.removeprefix(E) for url in extract(text, **{option: True}).urls if url not in plain] == paths.split()


def test_atom_has_bases_and_inline_markup():
    feed = """<feed xmlns="http://www.w3.org/2005/Atom" xml:base="/blog/"><id>tag:example.com,2026:1</id>
    <entry xml:base="2026/"><title type="html">&lt;b>Tides&lt;/b></title><link href="tides" hreflang="en"/>
    <content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><a href="a?b&amp;c">d</a></div></content></entry>
    <entry xml:base="https://evil.example/"><link href="e"/></entry></feed>"""
    result = extract(feed, base_url=E, context=True)
    assert labelled(result) == [("/blog/2026/tides", "Tides"), ("/blog/2026/a?b&c", "d"), ("/e", "")]
    assert [each.code for each in result.warnings] == ["untrusted-base"]
    assert (result.occurrences[0].element, result.occurrences[0].attributes["hreflang"]) == ("link", "en")


def test_a_gzipped_sitemap_in_its_declared_encoding():
    sitemap = f"""<?xml version="1.0" encoding="koi8-r"?><urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
    <url><loc>{E}/я?я</loc><image:image><image:loc>{E}/a.png</image:loc></image:image></url></urlset>"""
    result = extract(gzip.compress(sitemap.encode("koi8-r")))
    assert (result.format, result.urls, result.warnings) == ("sitemap", [f"{E}/%D1%8F?%D1%8F"], ())


def test_a_feed_that_is_cut_off_says_so():
    result = extract(f"<rss><channel><item><link>{E}/a</link></item><item><link>{E}/half")
    assert (result.urls[0], [each.code for each in result.warnings]) == (f"{E}/a", ["cut-off"])


def test_a_page_under_the_name_of_a_feed_does_not_pass_as_empty():
    result = extract(f'<html><a href="{E}/login">Log in</a></html>', source="news.rss")
    assert (result.urls, len(result.warnings)) == ([f"{E}/login"], 1)


def test_in_any_xml_references_are_decoded_and_a_namespace_is_no_link():
    xml = f'<?xml version="1.0" encoding="koi8-r"?><map xmlns:b="{E}/ns" c="{E}/я?d&#x26;e">&lt;{E}/f&gt;</map>'
    assert [each.url for each in everything(extract(xml.encode("koi8-r")))] == [f"{E}/%D1%8F?d&e", f"{E}/f"]


ATOM_NS, MAP_NS = "http://www.w3.org/2005/Atom", "http://www.sitemaps.org/schemas/sitemap/0.9"
IMAGE_NS = "http://www.google.com/schemas/sitemap-image/1.1"


def paths_in(feed, **options):
    result = extract(feed, base_url=E, **options)
    assert not result.warnings
    return [(found.kind, found.url.removeprefix(E)) for found in result.occurrences]


@pytest.mark.parametrize(
    "picture",
    [f'<i:image xmlns:i="{IMAGE_NS}"><i:loc>/p</i:loc></i:image>', f'<image xmlns="{IMAGE_NS}"><loc>/p</loc></image>'],
)
@pytest.mark.parametrize(("prefix", "xmlns"), [("", "xmlns"), ("s:", "xmlns:s")])
def test_a_sitemaps_elements_are_known_by_their_namespaces(picture, prefix, xmlns):
    entry = f"<{prefix}url>{picture}<{prefix}loc>/a</{prefix}loc></{prefix}url>"
    sitemap = f'<{prefix}urlset {xmlns}="{MAP_NS}">{entry}</{prefix}urlset>'
    assert paths_in(sitemap, resources=True) == [("image", "/p"), ("link", "/a")]


def test_an_atom_entry_may_stand_alone_with_any_prefixes_and_bases_in_its_content():
    entry = f"""<a:entry xmlns:a="{ATOM_NS}" xmlns:h="http://www.w3.org/1999/xhtml" xml:base="e/"><a:id>{E}/id</a:id>
    <a:link rel="http://www.iana.org/assignments/relation/related" href="a"/><a:content type="xhtml">
    <h:p xml:base="p/"><h:br/><h:a href="b">b</h:a></h:p><h:a href="c">c</h:a></a:content></a:entry>"""
    assert paths_in(entry) == [("link", "/e/a"), ("link", "/e/p/b"), ("link", "/e/c")]


@pytest.mark.parametrize(
    ("summary", "kind"), [(f"A &lt;script> may load {E}/a", "bare"), (f"&lt;a href='{E}/a'>It&lt;/a>", "link")]
)
def test_an_atom_text_without_a_type_is_plain_unless_it_is_surely_html(summary, kind):
    assert paths_in(f'<feed xmlns="{ATOM_NS}"><entry><summary>{summary}</summary></entry></feed>') == [(kind, "/a")]


@pytest.mark.parametrize(
    "above", ["", "<br />\n<b>Notice</b>:  No index in <b>a.php</b><br />\n", "\nWarning: No file\n"]
)
def test_an_items_comments_are_a_link_besides_its_permalink_also_below_a_servers_complaint(above):
    item = f"<item><guid>{E}/a</guid><comments>/talk</comments><comments>3</comments></item>"
    assert paths_in(f"{above}<rss><channel>{item}</channel></rss>") == [("link", "/a"), ("link", "/talk")]


def test_a_base_that_is_ignored_is_reported_once():
    entries = f'<entry><link href="a"/><link href="{E}/b"/></entry>' * 2
    result = extract(f'<feed xmlns="http://www.w3.org/2005/Atom" xml:base="{E}/">{entries}</feed>')
    assert [each.code for each in result.warnings] == ["untrusted-base"]
