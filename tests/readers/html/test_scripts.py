"""What a page gives to its scripts, and the addresses that Cloudflare hides."""

import json
from html import escape

import pytest
from builders import E, everything, marked, spans
from hypothesis import given
from hypothesis import strategies as st

import linksift
from linksift import extract, rewrite


def urls(page, **options):
    return [found.url for found in everything(extract(page, format="html", **{"resources": True} | options))]


@pytest.mark.parametrize(
    "sample",
    [
        f'<script type="application/json">{{"a": ["⟦{E}/a⟧", {{"b": "⟦{E}/b⟧"}}], "c": "see {E}"}}</script>',
        f'<script type="text/template">["⟦{E}⟧"]</script>',
        f'<script type=importmap>{{"imports": {{"a": "⟦{E}/a.js⟧", "b": "/b.js"}}}}</script>',
        f"<script>window.__STATE__ = {{a: '⟦{E}/a⟧', /* it's */ b: // note\n `⟦{E}/b⟧`}}</script>",
        f'<script>a = /["\']/.test(b) / 2; c = {{"d": "⟦{E}⟧"}}</script>',
        r'<script>JSON.parse("{\"a\":\"⟦https:\\\/\\\/example.com⟧\"}")</script>',
        rf"<script>JSON.parse('\x5b\u0022⟦{E}⟧\u0022\x5d')</script>",
        rf'<script>self.__next_f.push([1,"a:[\"$\",{{\"href\":\"⟦{E}⟧\"}}]\n"])</script>',
        f"""<p title="a<b" DATA-A='{{"a": "⟦{E}⟧"}}' data-b="&#x5B;&quot;⟦{E}/?a&amp;b⟧&quot;]" lang='["{E}"]'>""",
        '<table><tr data-href="⟦/a⟧"><td data-bg="⟦b.png⟧"><p data-bg="url(⟦c.png⟧)"><b data-href="⟦?page=2⟧">',
        """<p onclick="location.href='⟦/a⟧'"><p onClick='window.location = "⟦b⟧"; return false'>""",
        """<p onclick="top.location.assign(&#39;⟦/a⟧&#39;)"><p onclick="window.open('⟦/b⟧', '_blank')">""",
    ],
)
def test_what_scripts_are_given_is_found_at_its_place(sample):
    page, expected = marked(sample)
    assert spans(extract(page, format="html", resources=True)) == expected
    assert urls(page, resources=False) == []


@pytest.mark.parametrize(
    "page",
    [
        f'<script>a = {{b: "{E}/" + c, d: e + "{E}", f: g ? "{E}" : "{E}"}}; h(1, "{E}", 2) // ["{E}"]</script>',
        f'<script>a = ["{E}/{{id}}", "{E}/?q=%s", `{E}/${{b}}`, "{E} is a site", "https://"]</script>',
        f'<script>a = {{"$schema": "{E}", b: ["https://schema.org/Book", "http://www.w3.org/2000/svg"]}}</script>',
        f'<script type="application/ld+json">{{"target": "{E}/?q={{term}}"}}</script>',
        f'<script type="text/template"><a href="{E}"></script><template><script>["{E}"]</script></template>',
        '<p data-bg="rgba(0,0,0,.5)" data-href="#tab"><p data-bg="dark" data-href="/a/{{ id }}">',
        """<p onclick="location.href='/a?' + id"><p onclick="shop.location='Kiel'; menu.open('top')">""",
        """<p onclick="if (location.href == '/a') close()">""",
    ],
)
def test_names_templates_and_parts_of_urls_are_left_out(page):
    assert urls(page) == []


@given(path=st.text("a/'\"&é😀<", max_size=6), layers=st.integers(1, 3), is_ascii=st.booleans())
def test_every_layer_of_escapes_is_undone(path, layers, is_ascii):
    data = f"{E}/{path}"
    for _ in range(layers):
        data = json.dumps({"a": data}, ensure_ascii=is_ascii).replace("/", "\\/")
    page = f'<p data-a="{escape(data)}"></p><script>state = {data}</script>'
    assert urls(page) == urls(f'<a href="{E}/{escape(path)}"></a>' * 2)


def hidden(address, key=0x5A):
    return bytes([key, *(byte ^ key for byte in address.encode())]).hex()


PROTECTED = (
    f'<nav><a href="/cdn-cgi/l/email-protection#{hidden("ann@example.com?subject=a&amp;body=b")}">Ann</a></nav>'
    f'<main>Ask <span class="__cf_email__" data-cfemail="{hidden("bo@example.com")}">[email protected]</span></main>'
)


def test_hidden_addresses_need_only_emails():
    expected = ["mailto:ann@example.com?subject=a&body=b", "mailto:bo@example.com"]
    assert urls(PROTECTED, emails=True, resources=False) == urls(PROTECTED, emails=True) == expected
    assert not any(url.startswith("mailto:") for url in urls(PROTECTED))


@pytest.mark.parametrize("value", ["", "5a", "5a3", "zz", hidden("no address"), "00ff40"])
def test_a_damaged_address_gives_nothing(value):
    assert urls(f'<span data-cfemail="{value}"></span>', emails=True) == []


def test_a_rewritten_address_stays_hidden():
    def change(link):
        return link.url.replace(".com", ".org")

    expected = PROTECTED
    for address in ("ann@example.com?subject=a&amp;body=b", "bo@example.com"):
        expected = expected.replace(hidden(address), hidden(address.replace(".com", ".org")))
    assert rewrite(PROTECTED, change, format="html", emails=True) == expected
    with pytest.raises(ValueError, match="would not be read back"):
        rewrite(PROTECTED, lambda link: E, format="html", emails=True)


def test_scope_and_context_apply():
    page = f"""{PROTECTED}<aside data-a='["{E}/a"]' onclick="location='{E}/b'"><script>["{E}/c"]</script></aside>"""
    assert urls(page, emails=True, select="span") == ["mailto:bo@example.com"]
    assert urls(page, emails=True, skip="nav, main, script") == [f"{E}/a", f"{E}/b"]
    article = f"<article><p>{'The tide comes in twice a day. ' * 20}<b data-href={E}/d>Tables</b></p></article>"
    assert urls(page.replace("main>", "footer>") + article, emails=True, only="article") == [f"{E}/d"]
    found = extract(page, format="html", emails=True, resources=True, context=True).occurrences
    assert [each.element for each in found] == ["a", "span", "aside", "aside", "script"]
    assert [each.region for each in found] == ["nav", "main", "aside", "aside", "aside"]


def test_check_reports_none_of_them(tmp_path):
    page = """<img src=gone.png data-href=a.html data-bg=b.png onclick="location='c.html'" data-a='["http://a..b"]'>"""
    (tmp_path / "index.html").write_text(page)
    assert [finding.url for finding in linksift.check(tmp_path)] == ["gone.png"]
