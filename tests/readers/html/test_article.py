"""The links of a page's main text."""

import pytest
from builders import E

from linksift import Limits, extract

WORDS = "The tide came in early that morning, and the boats left the harbour one after another. "
MENU = "<div><a href=/home>Home</a> <a href=/news>News</a> <a href=/contact>Contact us</a></div>"


def paragraph(path, words=WORDS * 3):
    return f"<p>{words}<a href={path}>the tables</a>.</p>"


def teasers(count):
    return "".join(f"<article><h2><a href=/t{n}>Another story</a></h2><p>{WORDS * 2}</article>" for n in range(count))


TEXT = paragraph("/a") + paragraph("/b")


def read(page, **options):
    return extract(page, format="html", base_url=E, only="article", **options)


def paths(page, **options):
    return [url.partition(".com")[2] for url in read(page, **options).urls]


def test_the_main_text_is_found_without_any_names():
    assert paths(f"{MENU}<div>{TEXT}</div><div>{paragraph('/legal', WORDS)}{MENU * 4}</div>") == ["/a", "/b"]


@pytest.mark.parametrize(
    "furniture",
    [
        MENU,
        f"<aside>{paragraph('/x')}</aside>",
        f"<div class=relatedPosts>{paragraph('/x')}</div>",
        f"<div role=complementary>{paragraph('/x')}</div>",
        f"<div hidden>{paragraph('/x')}</div>",
        "<p>Read also: <a href=/x>Why the harbour will close for the whole of next winter</a>",
        "<p>Tell your friends on <a href='https://social.example/share?u=1'>Social</a>",
        "<a class=icon href=/x></a>",
        "<noscript><a href=/x><img src=/x.png></a></noscript>",
        f"<div>{teasers(3)}</div>",
    ],
)
def test_furniture_within_the_text_is_left_out(furniture):
    assert paths(f"<div>{paragraph('/a')}{furniture}{paragraph('/b')}</div>") == ["/a", "/b"]


@pytest.mark.parametrize(
    "part",
    [
        "<p>See <a href=/x>this</a>.",
        "<p><a href=/x>https://example.com/x</a>",
        "<table><tr><td><a href=/x>Dover</a><td>High water at noon</table>",
        "<ul><li><a href=/x>Dover</a><li>Any other harbour</ul>",
        f"<div class=social-embed><blockquote><p>{WORDS}<p><a href=/x>1 May</a></blockquote></div>",
        f"<div class=download>{paragraph('/x')}</div>",
    ],
)
def test_short_parts_of_the_text_are_kept(part):
    assert paths(f"<div>{paragraph('/a')}{part}{paragraph('/b')}</div>") == ["/a", "/x", "/b"]


def test_comments_lose_to_a_shorter_article():
    comments = f"<div class=comment>{paragraph('/x', WORDS * 9)}</div>" * 20
    assert paths(f"<div>{TEXT}</div><div id=comments>{comments}</div>") == ["/a", "/b"]


@pytest.mark.parametrize("wrapper", ["<div class=sidebar-wrap><main>", "<div class='post tag-cookies'>"])
def test_a_misleading_name_does_not_hide_the_text(wrapper):
    assert paths(f"<div>{paragraph('/x')}{MENU * 20}</div>{wrapper}{TEXT}") == ["/a", "/b"]


@pytest.mark.parametrize("tag", ["article", "main"])
@pytest.mark.parametrize(
    "words", [WORDS, "今朝は潮が早く満ちて、船は次々と港を出ていきました。", "เช้านี้น้ำขึ้นเร็วและเรือก็ออกจากท่าทีละลำ"]
)
def test_one_paragraph_is_enough_where_the_page_declares_its_text(tag, words):
    assert paths(f"{MENU}<{tag}>{paragraph('/a', words)}<p>Or <a href=/b>here</a>.</{tag}>") == ["/a", "/b"]


@pytest.mark.parametrize(
    "page",
    [
        MENU * 30,
        f"<main>{paragraph('/x', WORDS)}{MENU * 30}</main>",
        f"<main>{teasers(10)}</main>",
        f"<main><form><input type=password>{paragraph('/forgot', WORDS)}</form></main>",
        f"<div id=app></div><noscript>{TEXT}</noscript><script>{WORDS * 9}</script>",
        f"{MENU}<div class=cookie-notice>{paragraph('/privacy')}</div>",
    ],
    ids=["links", "index", "front page", "login", "app", "cookies"],
)
def test_a_page_without_main_text_gives_a_warning_and_no_links(page):
    result = read(page)
    assert (list(result.urls), [warning.code for warning in result.warnings]) == ([], ["no-article"])


@pytest.mark.parametrize("scope", [{"skip": "#long"}, {"select": "#short"}])
def test_text_out_of_scope_does_not_count(scope):
    page = f"<div id=long>{paragraph('/x') * 9}</div>{MENU * 99}<div id=short>{TEXT}</div>"
    assert (paths(page), paths(page, **scope)) == (["/x"], ["/a", "/b"])


def test_resources_and_unlinked_urls_belong_to_the_text_around_them():
    text = f"{TEXT}<img src=/chart.png><iframe src=/film></iframe><p>Or www.example.com/typed"
    page = f"<div><img src=/logo.png> www.example.com/motto {MENU}</div><div>{text}</div>"
    assert paths(page, resources=True, unlinked=True) == ["/a", "/b", "/chart.png", "/film", "/typed"]


def test_depth_needs_no_recursion():
    assert paths("<div>" * 3000 + TEXT, limits=Limits(max_depth=4000)) == ["/a", "/b"]


def test_a_link_in_a_shadow_root_goes_with_the_text_around_it():
    note = '<x-note><template shadowrootmode="open"><a href="https://example.com/a">note</a></template></x-note>'
    page = f"<article><p>{'The tide turns twice a day, and the harbour with it. ' * 5}{note}</p></article>"
    assert extract(page, only="article").urls == ["https://example.com/a"]
