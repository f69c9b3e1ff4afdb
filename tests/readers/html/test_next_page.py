"""`only="next-page"`: a loop that follows it sees each page once, and ends."""

import pytest

from linksift import extract, extract_urls

SITE = "https://example.com"
ADDRESSES = {
    "query": lambda n: f"/list?page={n}",
    "bare first page": lambda n: f"/list?page={n}&sort=new" if n > 1 else "/list?sort=new",
    "path": lambda n: f"/list/page/{n}/" if n > 1 else "/list/",
    "offset": lambda n: f"/viewforum.php?f=2&start={(n - 1) * 25}" if n > 1 else "/viewforum.php?f=2",
    "file": lambda n: f"/list_48_{n}.html",
    "short key": lambda n: f"/list?p={n}" if n > 1 else "/list",
    "from zero": lambda n: f"/list?page={n - 1}" if n > 1 else "/list",
    "cursor": lambda n: f"/list?after={'zyxwvutsrqponm'[n]}Q" if n > 1 else "/list",
}


def a(address, label, attributes=""):
    return f'<a href="{address}" {attributes}>{label}</a>'


def numbers(at, n, last, current="<b>{}</b>", item="{}", order=1):
    window = [each for each in range(1, last + 1) if abs(each - n) < 3 or each in (1, last)][::order]
    return " ".join(current.format(n) if each == n else item.format(a(at(each), each)) for each in window)


def arrows(at, n, last):
    ends = a(at(1), "«") + a(at(max(n - 1, 1)), "‹"), a(at(min(n + 1, last)), "›") + a(at(last), "»")
    return f'<div class="pager">{"".join(ends)}</div>'


def older_posts(at, n, last):
    older = f'<div class="nav-previous">{a(at(n + 1), "← Older posts")}</div>' * (n < last)
    return older + f'<div class="nav-next">{a(at(n - 1), "Newer posts →")}</div>' * (n > 1)


def wordpress(at, n, last):
    onward = a(at(n + 1), "Weiter »", 'class="next page-numbers"') * (n < last)
    return numbers(at, n, last, '<span aria-current="page" class="page-numbers current">{}</span>') + onward


def bootstrap(at, n, last):
    items = numbers(at, n, last, '<li class="active"><a href="#">{}</a></li>', "<li>{}</li>")
    onward = f'<li class="page-item {"disabled" * (n == last)}">{a(at(n + 1), "»", "aria-label=Next")}</li>'
    return f'<ul class="pagination">{items}{onward}</ul>'


def phpbb(at, n, last):
    topic = f'<div class="pagination">{numbers(lambda page: f"/viewtopic.php?t=9&start={page * 10 - 10}", 0, 2)}</div>'
    items = numbers(at, n, last, '<li class="active"><span>{}</span></li>', "<li>{}</li>")
    onward = f'<li class="arrow next">{a(at(n + 1), "<i></i><span>Next</span>", "rel=next")}</li>' * (n < last)
    return f'{topic}<div class="pagination"><ul>{items}{onward}</ul></div>'


def django(at, n, last):
    back = (a(at(1), "« first") + a(at(n - 1), "previous")) * (n > 1)
    onward = (a(at(n + 1), "next") + a(at(last), "last »")) * (n < last)
    return f'<div class="pagination">{back}<span class="current">Page {n} of {last}.</span>{onward}</div>'


NUMBERED = {
    "numbers only": numbers,
    "right to left": lambda at, n, last: numbers(at, n, last, order=-1) + a(at(n + 1), "« التالي") * (n < last),
    "wraps around": lambda at, n, last: numbers(at, n, last) + a(at(n % last + 1), "Next", "rel=next"),
    "stays on the last": lambda at, n, last: numbers(at, n, last) + a(at(min(n + 1, last)) + "#top", "Next"),
    "wordpress": wordpress,
    "bootstrap": bootstrap,
    "phpbb": phpbb,
}
STYLES = NUMBERED | {"arrows": arrows, "older posts": older_posts, "django": django}
# Only a numbered pager shows that `page=1` is the second page, and a cursor has no way to name the last.
LISTINGS = [
    (style, address)
    for style in STYLES
    for address in ADDRESSES
    if style in NUMBERED or address != "from zero"
    if (style, address) != ("arrows", "cursor")
]
DISTRACTIONS = """<div class="carousel"><a class="next" href="?slide=2">Next</a></div>
<table id="calendar"><td>4<td><a href="/2024/03/05/">5</a><td class="next"><a href="/2024/04/">»</a></table>
<p><a href="/next-year">Plans for next year</a></p>"""


def next_of(page, address="/list", **options):
    found = extract_urls(page, format="html", base_url=SITE + address, only="next-page", **options)
    return [url.removeprefix(SITE).partition("#")[0] for url in found]


@pytest.mark.parametrize(("style", "address"), LISTINGS)
def test_each_page_leads_to_the_next_and_the_last_to_none(style, address):
    at = ADDRESSES[address]
    for last in (1, 2, 12):
        found = [next_of(DISTRACTIONS + STYLES[style](at, n, last), at(n)) for n in range(1, last + 1)]
        assert found == [[at(n)] for n in range(2, last + 1)] + [[]]


@pytest.mark.parametrize(
    ("address", "page"),
    [
        ("/list", a("#", "Next page")),
        ("/list", a("javascript:more(2)", "Next page")),
        ("/list", a("/list/#more", "Next page")),
        ("/list", a("/list?page=1", "Next page", "rel=next")),
        ("/list", a("/list?sid=3f2a", "Next page")),
        ("/list", a("?page=2", "Next", "aria-disabled=true")),
        ("/list", a("https://example.org/list?page=2", "Next page", "rel=next")),
        ("/list", a("?per_page=2", "2")),
        ("/list?page=3", a("/list", "Next page")),
        ("/list?page=3", a("?page=2", "Next page")),
        ("/list?page=3", '<link rel="next" href="?page=4">' + a("?page=2", "2", "class=page-numbers") + "<b>3</b>"),
        ("/list?after=x", a("/list", "Next page")),
        ("/tides/", '<link rel="next" href="/storms/">' + a("/storms/", "Next", "rel=next")),
        ("/?p=41", f'<div class="nav-next">{a("/?p=42", "Storms →", "rel=next")}</div>'),
        ("/products/41", a("/products/42", "Next", "rel=next class=next")),
        ("/shoe-41", f'<div class="pager">{a("/shoe-42", "Next product", "class=next")}</div>'),
        ("/events/2024/03", f'<div class="pager">{a("/events/2024/04", "Next")}</div>'),
        ("/index.php?page=12", a("?page=13", "Contact")),
    ],
)
def test_what_is_no_next_page_gives_no_link(address, page):
    assert next_of(page, address) == []


@pytest.mark.parametrize(
    "link",
    [
        '<link rel="next" href="?page=2">',
        a("?page=2", '<img src="go.png" alt="Suivant">'),
        a("?page=2", "下一页"),
        a("?page=2", "« Previous Entries"),
        "<b>۱</b> | " + a("?page=2", "۲", "class=inactive"),
        a("?page=11", "Next 10", "class=next") + a("?page=2", "2"),
    ],
)
def test_the_next_page_is_known_by_any_one_sign(link):
    assert next_of(link) == ["/list?page=2"]


def test_a_number_in_a_key_is_not_the_page():
    assert next_of(a("?PAGEN_1=6", "След."), "/list?PAGEN_1=5") == ["/list?PAGEN_1=6"]


def test_a_page_number_may_have_a_separator():
    assert next_of("<b>1,096</b>" + a("?page=1097", "1,097"), "/list?page=1096") == ["/list?page=1097"]


def test_the_visible_link_is_given_once_and_skip_applies_first():
    page = '<link rel="next" href="?page=2">' + a("?page=2", "Next") * 2
    (found,) = extract(page, format="html", base_url=SITE, only="next-page").occurrences
    assert found.location.start == page.index("?page=2", 30)
    assert next_of(a("?page=2", "Next"), skip="a") == []


def test_a_saved_page_without_an_address_goes_by_its_canonical_link():
    link, own = a(f"{SITE}/list?page=2", "Next"), f'<link rel="canonical" href="{SITE}/list?page=2">'
    assert list(extract_urls(link, format="html", only="next-page")) == [f"{SITE}/list?page=2"]
    assert list(extract_urls(own + link, format="html", only="next-page")) == []


def test_huge_numbers_are_no_error():
    assert next_of(a("?page=" + "9" * 5000, "9" * 5000)) == []
