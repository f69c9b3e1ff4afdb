import pickle
import subprocess
import sys

import pytest
from builders import E
from scrapy.http import HtmlResponse, JsonResponse, Response, TextResponse, XmlResponse
from scrapy.linkextractors import LinkExtractor as ScrapysExtractor

from linksift import Policy
from linksift.scrapy import LinkExtractor

PAGE = HtmlResponse(
    f"{E}/news/",
    encoding="cp1252",
    body="""<base href="/blog/"><nav><a href="/home">Home</a> <a href="#">Top</a></nav>
    <div id="main"><a href=" café?b=é&a=1#top " rel="NoFollow"> The <b>menu</b></a> <a href="/home">Again</a>
    <a href="a.PDF">File</a> <a href="//shop.example.org/x">Shop</a> <a href="mailto:a@example.com">Mail</a>
    <a href="javascript:go('next page')">Next</a> <img src="/dot" data-big="/big"></div>""",
)
SPIDER = """
import sys
from scrapy.crawler import CrawlerProcess
from scrapy.spiders import CrawlSpider, Rule
from linksift.scrapy import LinkExtractor

class Harbour(CrawlSpider):
    name, start_urls = "harbour", sys.argv[1:]
    rules = [Rule(LinkExtractor(skip="nav", strip_tracking=True), callback="page", follow=True)]

    def page(self, response):
        print(response.url.rpartition("/")[2])

process = CrawlerProcess({"LOG_LEVEL": "ERROR", "TELNETCONSOLE_ENABLED": False, "HTTPPROXY_ENABLED": False})
process.crawl(Harbour)
process.start()
"""


def script_target(value):
    return value.split("'")[1] if value.startswith("javascript:") else value


@pytest.mark.parametrize(
    "arguments",
    [
        {},
        {"unique": False, "deny_extensions": []},
        {"allow": "home|shop", "deny": ["org"]},
        {"allow_domains": "example.org"},
        {"deny_domains": ["EXAMPLE.org"], "canonicalize": True},
        {"restrict_css": ["#main", "nav"]},
        {"restrict_css": "a:contains('Shop')"},
        {"restrict_xpaths": "//div/a[2]", "restrict_css": "nav"},
        {"restrict_text": "menu"},
        {"tags": "img", "attrs": ["src", "data-big"]},
        {"tags": "*", "deny_tags": ["a", "base"], "attrs": "*", "deny_attrs": ["id", "src"]},
        {"process_value": script_target},
    ],
    ids=lambda arguments: " ".join(arguments),
)
def test_gives_what_scrapys_own_gives_also_once_pickled(arguments):
    expected = ScrapysExtractor(**arguments).extract_links(PAGE)
    assert pickle.loads(pickle.dumps(LinkExtractor(**arguments))).extract_links(PAGE) == expected != []


@pytest.mark.parametrize("region", [{}, {"restrict_xpaths": "//body"}])
def test_takes_a_policy_and_skips(region):
    extractor = LinkExtractor(policy=Policy(same_site=True, deny_patterns=["caf"]), skip="nav", **region)
    assert [link.text for link in extractor.extract_links(PAGE)] == ["Again"]


@pytest.mark.parametrize("region", [{}, {"restrict_xpaths": "//a"}])
@pytest.mark.parametrize(
    "response",
    [
        Response(E, body=b"\x89PNG"),
        JsonResponse(E, body=b'{"a": "<a href=b>"}'),
        TextResponse(E, body=b"[1]"),
        XmlResponse(E, body=b""),
        HtmlResponse(E, body=b"<div>" * 30_000),
    ],
    ids=lambda response: type(response).__name__,
)
def test_a_response_that_is_no_page_has_no_links(response, region):
    assert LinkExtractor(**region).extract_links(response) == []


@pytest.mark.parametrize(
    "arguments", [{"restrict_css": "a["}, {"restrict_xpaths": "//a["}, {"skip": "a["}, {"allow": "["}]
)
def test_a_bad_argument_fails_before_the_crawl(arguments):
    with pytest.raises(ValueError, match=r"\["):
        LinkExtractor(**arguments)


def test_a_real_crawl(tree, served):
    index = '<nav><a href="menu.html">m</a></nav><a href="a.html?utm_source=x">a</a><a href="a.pdf">p</a>'
    tree({"index.html": index, "a.html": '<a href="b.html">b</a>', "b.html": "", "menu.html": "", "a.pdf": ""})
    crawl = subprocess.run([sys.executable, "-c", SPIDER, served], capture_output=True, text=True, timeout=60)
    assert crawl.stdout.split() == ["a.html", "b.html"], crawl.stderr


def spaces_to_dashes(value):
    return value.replace(" ", "-").replace("é", "e").replace("{id}", "1")


@pytest.mark.parametrize(
    ("body", "arguments"),
    [
        ('<a href=" café au lait/{id}?q=é ">', {"process_value": spaces_to_dashes}),
        ('<a href="//[bad"></a><a href="a ">', {"process_value": spaces_to_dashes, "strip": False}),
        ("<table><tr><td><a href=a></a></table>", {"restrict_css": "table > tr"}),
        ("<table><tr><td><a href=a></a><tbody><tr><td><a href=b></a></table>", {"restrict_css": "tbody"}),
        ('<base href="javascript:;"><a href=a>', {}),
        ('<base href="data:,"><a href=a>', {"restrict_css": "a"}),
        ("<a href=//example.org:81/a></a><a href=//example.org/b>", {"allow_domains": "example.org:81"}),
        ("<a href=//[::1]:81/a></a><a href=//[::1]/b>", {"deny_domains": "[::1]:81"}),
    ],
)
def test_agrees_with_scrapy_on_values_regions_bases_and_ports(body, arguments):
    page = HtmlResponse(f"{E}/news/", encoding="cp1252", body=body)
    assert LinkExtractor(**arguments).extract_links(page) == ScrapysExtractor(**arguments).extract_links(page) != []


def test_a_domain_may_name_the_port_that_its_urls_leave_out():
    page = HtmlResponse(E, body=b"<a href=//example.org:443/a></a><a href=//example.org:81/b>")
    assert [link.url for link in LinkExtractor(allow_domains="example.org:443").extract_links(page)] == [
        "https://example.org/a"
    ]


STORY = HtmlResponse(
    f"{E}/news/?page=1",
    encoding="utf-8",
    body=f"""<base href="/blog/"><link rel="next" href="/news/?page=2"><nav><a href="/home">Home</a></nav>
    <article><p>{"The harbour master has published the tides for the coming year, as she does each winter. " * 4}
    <a href="tides">The tables</a> are <a class="shop" href="/shop">for sale</a>.</p></article>
    <script type="application/ld+json">{{"url": "{E}/about"}}</script>""",
)


@pytest.mark.parametrize(
    ("arguments", "paths"),
    [
        ({"only": "article"}, ["/blog/tides", "/shop"]),
        ({"only": "article", "skip": ".shop"}, ["/blog/tides"]),
        ({"only": "article", "restrict_xpaths": "//article", "deny": "shop"}, ["/blog/tides"]),
        ({"only": "article", "restrict_css": "nav"}, []),
        ({"only": "next-page"}, ["/news/?page=2"]),
        ({"resources": True, "restrict_css": "script"}, ["/about"]),
    ],
)
def test_only_and_resources_work_with_scrapys_arguments(arguments, paths):
    assert [link.url for link in LinkExtractor(**arguments).extract_links(STORY)] == [E + path for path in paths]


def test_only_refuses_tags_that_it_would_ignore():
    with pytest.raises(ValueError, match="leave out tags"):
        LinkExtractor(only="article", tags="img")
