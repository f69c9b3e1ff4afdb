"""What Jekyll serves under each setting."""

import pytest

from linksift._audit.configs.dates import zone_named


def page(*settings):
    return "\n".join(["---", *settings, "---", ""])


# The configuration, other files, URLs that are served, and URLs that are not.
SITES = {
    "a time zone": (
        "timezone: Asia/Tokyo\npermalink: /:month/:day/:hour/:title",
        {
            "_posts/2021-03-31-a.md": page("date: 2021-03-31 20:00:00 +0000"),
            "_posts/2021-03-31-b.md": page("date: 2021-03-31T01:00:00+13:30"),
            "_posts/2021-03-31-c.md": page("date: 2021-03-31 20:00:00"),
            "_posts/2021-03-31-d.md": page("date: 2021-03-31 20:00"),
            "_posts/2021-03-31-e.md": page(),
            "_posts/2021-03-31-f.md": page("date: May 4, 2021"),
        },
        "/04/01/05/a /03/30/20/b /04/01/05/c /03/31/20/d /03/31/00/e /05/04/00/f",
        "/03/31/20/a /04/01/05/d",
    ),
    "what is not published": (
        "",
        {"_posts/2999-01-01-a.md": page("permalink: /a/"), "_drafts/b.md": page("permalink: /b/")},
        "",
        "/a/ /b/",
    ),
    "what is published after all": (
        "future: true\nunpublished: true\nshow_drafts: true",
        {
            "_posts/2999-01-01-a.md": page("permalink: /a/"),
            "_drafts/b.md": page("permalink: /b/"),
            "c.md": page("published: false"),
        },
        "/a/ /b/ /c.html",
        "",
    ),
    "include": (
        "include: [.a/in.txt, '_b*', .c, d/in.txt]\nexclude: [d]",
        dict.fromkeys([".a/in.txt", ".a/out.txt", "_b1/x.txt", "e/.c/x.txt", ".c/_x.txt", "d/in.txt", "d/out.txt"], ""),
        "/.a/in.txt /_b1/x.txt /e/.c/x.txt /d/in.txt",
        "/.a/out.txt /.c/_x.txt /d/out.txt",
    ),
    "exclude": (
        "exclude: [NOTES, test/, '*.log']",
        dict.fromkeys(["NOTES.txt", "test/a.txt", "tests/a.txt", "a/b.log", "a/NOTES.txt", "a.txt~", ".htaccess"], ""),
        "/tests/a.txt /a/NOTES.txt /.htaccess",
        "/NOTES.txt /test/a.txt /a/b.log /a.txt~",
    ),
}


@pytest.mark.parametrize(("settings", "files", "served", "absent"), SITES.values(), ids=SITES)
def test_only_what_jekyll_builds_can_be_linked_to(verdicts, settings, files, served, absent):
    if "Tokyo" in settings and zone_named("Asia/Tokyo") is None:
        pytest.skip("needs the database of time zones")
    links = page() + "".join(f"[a]({url})\n" for url in f"{served} {absent}".split())
    found = verdicts({"Gemfile": "gem 'jekyll'", "_config.yml": settings, "links.md": links} | files)
    assert found == dict.fromkeys(absent.split(), "missing-file")


def test_without_a_time_zone_a_post_may_have_the_day_of_its_author_or_of_a_server(verdicts):
    files = {"_config.yml": "permalink: /:day/:title/", "_posts/2021-03-01-a.md": page("date: 2021-03-01 23:00 -0500")}
    assert verdicts(files | {"b.md": page() + "[a](/01/a/) [b](/02/a/) [c](/03/a/)"}) == {"/03/a/": "missing-file"}


def test_github_pages_publishes_posts_of_the_future(verdicts):
    assert not verdicts({"_config.yml": "", "_posts/2999-01-01-a.md": page(), "b.md": "[a](/2999/01/01/a.html)"})


def test_a_redirect_to_a_missing_page_is_broken(verdicts):
    destinations = ["/a.html", "a.html", "https://example.com/b", "/gone/", "/a.html#gone"]
    files = {f"old/{number}.md": page(f"redirect_to: {each}") for number, each in enumerate(destinations)}
    found = verdicts(files | {"_config.yml": "baseurl: /sea\nplugins: [jekyll-redirect-from]", "a.md": page() + "# A"})
    assert found == {"/gone/": "missing-file", "/a.html#gone": "missing-anchor"}
