"""What Hugo serves under each setting. The two tables were confirmed with builds of Hugo 0.162."""

import pytest

from linksift import check


def page(*settings):
    return "\n".join(["---", *settings, "---", ""])


# The configuration, other files, URLs that are served, and URLs that are not.
SITES = {
    "a date in a name": (
        "frontmatter: {date: [':filename', ':default']}\npermalinks: {log: '/:year/:slug/'}",
        {
            "content/a/2021-05-06-ebb.md": page(),
            "content/a/2021-05-06-07-08-09_flood/index.md": page(),
            "content/a/2021-05-06-x.md": page("slug: own"),
            "content/a/2021-13-06-y.md": page(),
            "content/a/2999-01-01-later.md": page(),
            "content/log/2019-01-01-neap.md": page("date: 2020-01-01"),
        },
        "/a/ebb/ /a/flood/ /a/own/ /a/2021-13-06-y/ /2019/neap/",
        "/a/2021-05-06-ebb/ /a/x/ /a/later/ /2020/neap/",
    ),
    "a name that is asked last": (
        "frontmatter: {date: [date, ':filename']}",
        {"content/2021-05-06-a.md": page("date: 2020-01-01"), "content/2021-05-06-b.md": page()},
        "/2021-05-06-a/ /b/",
        "/a/",
    ),
    "dates that keep a page out": (
        "",
        {
            "content/a.md": page("date: 2999-01-01"),
            "content/b.md": page("date: 2999-01-01", "publishDate: 2001-01-01"),
            "content/c.md": '+++\npubdate = 2999-01-01T00:00:00+02:00\naliases = ["/old"]\n+++\n',
            "content/d.md": page("unpublishdate: 02 Jan 2001"),
            "content/e.md": page("expiryDate: 2999-01-01"),
            "content/f.md": page("lastmod: 2999-01-01"),
        },
        "/b/ /e/",
        "/a/ /c/ /old/ /d/ /f/",
    ),
    "dates that are overruled": (
        "buildFuture: true\nbuildExpired: true",
        {"content/a.md": page("date: 2999-01-01"), "content/b.md": page("expiryDate: 2001-01-01")},
        "/a/ /b/",
        "",
    ),
    "cascades": (
        "cascade: [{draft: true, target: {path: '/{x,y}/**'}}, {draft: true, target: {environment: development}}]",
        {
            "content/x/a.md": page(),
            "content/y/deep/a.md": page("draft: false"),
            "content/s/_index.md": page("cascade: {draft: true}"),
            "content/s/a.md": page(),
            "content/s/t/_index.md": page("cascade: {draft: false}"),
            "content/s/t/a.md": page(),
            "content/u/_index.md": page("cascade: {url: '/v/:title/', _target: {kind: page, path: /u/*}}"),
            "content/u/a.md": page("title: High Water!"),
            "content/u/deep/a.md": page(),
            "content/w/_index.md": page("cascade: {build: {render: never}, target: {kind: page}}"),
            "content/w/a.md": page(),
        },
        "/y/deep/a/ /s/t/a/ /u/ /v/high-water/ /u/deep/a/ /w/",
        "/x/a/ /s/ /s/a/ /u/a/ /w/a/",
    ),
    "a section that is a draft": (
        "",
        {"content/s/_index.md": page("draft: true"), "content/s/a.md": page()},
        "/s/a/",
        "/s/",
    ),
    "accents and capitals": (
        "removePathAccents: true",
        {"content/Été/Søø.md": page(), "content/a.md": page("slug: Crème"), "content/b.md": page("url: /où/")},
        "/ete/ /ete/søø/ /creme/ /où/",
        "/été/ /crème/",
    ),
    "a final sigma": ("", {"content/ΦΑΡΟΣ.md": page()}, "/φαροσ/", "/φαρος/"),
    "capitals that stay": ("disablePathToLower: true", {"content/Sea/Bay/index.md": page()}, "/Sea/Bay/", "/sea/bay/"),
    "sections in permalinks": (
        "permalinks:\n a: /1/:sections/:contentbasename\n"
        " b: /2/:sections[last]/:sections[:1]/:slug\n c: /3/:sectionslugs/:slug",
        {
            "content/a/plain/p.md": page(),
            "content/a/plain/real/_index.md": page(),
            "content/a/plain/real/more/q.md": page(),
            "content/b/real/_index.md": page(),
            "content/b/real/plain/p.md": page("title: P"),
            "content/c/_index.md": page("title: Sea"),
            "content/c/plain/d/_index.md": page("slug: bay"),
            "content/c/plain/d/p.md": page("title: P"),
        },
        "/1/a/p/ /1/a/plain/real/q/ /2/real/b/p/ /3/sea/bay/p/",
        "/1/a/plain/p/ /2/plain/b/p/",
    ),
    "dates in permalinks": (
        "permalinks: {a: '/:year/:monthname/:yearday/:06/:1/:contentbasename', section: {a: /log/}, tags: '/on/:slug'}",
        {"content/a/p.md": page("date: 2021-02-03T23:00:00-08:00", "tags: [x]"), "content/a/q.md": page()},
        "/2021/february/34/21/2/p/ /1/january/1/01/1/q/ /log/ /on/x/",
        "/a/p/ /a/",
    ),
    "a list of permalinks": (
        "permalinks: [{target: {kind: page, path: /a/**}, pattern: '/b/:contentbasename/'}]",
        {"content/a/p.md": page(), "content/c/p.md": page()},
        "/b/p/ /c/p/ /a/",
        "/a/p/",
    ),
    "environments": (
        "permalinks: {a: '/1/:contentbasename', b: '/2/:contentbasename'}",
        {
            "config/production/hugo.yaml": "permalinks: {b: '/3/:contentbasename'}",
            "config/production/permalinks.toml": "c = '/4/:contentbasename'",
            "config/development/hugo.yaml": "uglyURLs: true",
            **{f"content/{name}/p.md": page() for name in "abc"},
        },
        "/1/p/ /3/p/ /4/p/",
        "/2/p/ /1/p.html",
    ),
    "a language's own settings": (
        "pagination: {pagerSize: 1}\nlanguages: {en: {}, de: {pagination: {path: blatt, pagerSize: 1}}}",
        {
            "config/_default/languages.de.yaml": "permalinks: {s: '/t/:contentbasename'}",
            **{f"content/s/{name}.md": page() for name in ("a", "b", "a.de", "b.de")},
        },
        "/s/a/ /de/t/a/ /s/page/2/ /de/s/blatt/2/",
        "/de/s/a/ /s/leaf/2/",
    ),
    "ugly aliases": ("uglyURLs: true", {"content/s/a.md": page("aliases: [b, /c]")}, "/s/b.html /c.html", "/b.html"),
}
IDS = {
    "![Red buoy](https://example.com/a_(1).png 'T') _ahead_": "red-buoy-ahead",
    "[![Chart](https://example.com/a.png)](https://example.com) &amp; `_a`": "chart--_a",
    "ΦΑΡΟΣ İzmir": "φαροσ-izmir",
    "???": "heading",
}


@pytest.mark.parametrize(("settings", "files", "served", "absent"), SITES.values(), ids=SITES)
def test_only_what_hugo_builds_can_be_linked_to(verdicts, settings, files, served, absent):
    links = "".join(f"[a]({url})\n" for url in f"{served} {absent}".split())
    found = verdicts({"hugo.yaml": f"baseURL: https://example.com/\n{settings}", "content/links.md": links} | files)
    assert {url for url in found if found[url] == "missing-file"} == set(absent.split())


@pytest.mark.parametrize(("heading", "name"), IDS.items())
def test_a_heading_gets_the_id_that_hugo_gives_it(verdicts, heading, name):
    found = verdicts({"hugo.toml": "", "content/a.md": f"## {heading}\n[a](#{name}) [b](#{name}x)"})
    assert found == {f"#{name}x": "missing-anchor"}


def test_a_ref_to_an_expired_page_is_broken_only_in_a_page_that_is_built(verdicts):
    files = {"hugo.toml": "", "content/old.md": page("expiryDate: 2001-01-01") + '{{< ref "/old" >}}'}
    assert verdicts(files | {"content/a.md": '{{< ref "old" >}}'}) == {"old": "missing-file"}


@pytest.mark.parametrize(
    "theme",
    [
        {
            "hugo.toml": "baseURL = '/'\ntheme = 'sea'",
            ".gitmodules": '[submodule "s"]\npath = themes/sea\nurl = ../sea',
        },
        {"hugo.toml": "baseURL = '/'\ntheme = 'sea'\nthemesDir = 'node_modules'", ".gitignore": "node_modules"},
        {"hugo.toml": "baseURL = '/'\n[[module.imports]]\npath = 'example.com/sea'"},
    ],
    ids=["submodule", "npm", "module"],
)
def test_an_absent_theme_excuses_only_files_that_may_be_its_own(verdicts, tree, theme):
    (tree({}) / "themes/sea").mkdir(parents=True)
    broken, excused = ["/s/gone/", "../gone/", "/gone/", "/s/gone.png", "/img/gone.png"], ["/css/a.css", "/art/a.svg"]
    links = "".join(f"[a]({url})\n" for url in ["/s/a/", "/img/a.png", *broken, *excused])
    found = verdicts(theme | {"content/s/a.md": links, "static/img/a.png": ""})
    assert found == dict.fromkeys(broken, "missing-file") | dict.fromkeys(excused, "files of the theme")


@pytest.mark.parametrize("folder", ["themes", "_vendor"])
def test_a_theme_that_git_ignores_serves_its_files_and_hides_nothing(verdicts, folder):
    files = {"hugo.toml": "baseURL = '/'\ntheme = 'sea'", ".gitignore": folder, f"{folder}/sea/static/a.png": ""}
    assert verdicts(files | {"content/a.md": "![a](/a.png) [b](/b/)"}) == {
        "/a.png": "written by a build",
        "/b/": "missing-file",
    }


@pytest.mark.parametrize(("code", "verdict"), [("AddPage", "missing-file"), ("AddResource", "generated pages")])
def test_a_content_adapter_makes_images_only_if_it_adds_resources(verdicts, code, verdict):
    files = {"hugo.toml": "", "content/s/_content.gotmpl": code, "content/a.md": "![a](/s/a.png) [b](/s/b/)"}
    assert verdicts(files) == {"/s/a.png": verdict, "/s/b/": "generated pages"}


def test_the_hint_for_a_ref_is_only_the_anchor(tree):
    tree({"hugo.toml": "", "content/b.md": "## To the sea", "content/a.md": '[a]({{< relref "b#to-the-see" >}})'})
    (finding,) = check(".")
    assert finding.message.endswith("did you mean `#to-the-sea`?")
