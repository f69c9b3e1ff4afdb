"""Nextra, and what it has from Next.js."""

from pathlib import Path

from linksift._cli import main

FILE, ANCHOR = "missing-file", "missing-anchor"


def config(nextra="", next=""):
    return {"next.config.mjs": f"import nextra from 'nextra'\nexport default nextra({{{nextra}}})({{{next}}})\n"}


def links(*urls):
    return "".join(f"[a]({url})\n" for url in urls)


def test_content_is_served_below_its_base_path_beside_the_routes_of_the_app(verdicts):
    good = links("/docs", "b.mdx", "/about", "/team", "/logo.png") + "![a](./map.png)"
    code = ("app/docs/[[...mdxPath]]/page.jsx", "app/(site)/about/page.tsx", "app/tags/[tag]/page.tsx")
    files = dict.fromkeys((*code, "app/team/page.mdx", "public/logo.png", "content/map.png"), "")
    files |= {"content/index.mdx": "", "content/b.mdx": "", "content/a.mdx": good + links("/b", "/docs/c", "/tags/x")}
    assert verdicts(config("contentDirBasePath: '/docs'") | files) == {
        "/b": FILE,
        "/docs/c": FILE,
        "/tags/x": "generated pages",
    }


def test_a_dynamic_route_among_the_pages_may_serve_anything(verdicts):
    files = {"pages/a.mdx": links("/b", "/b/c"), "pages/[name].tsx": ""}
    assert verdicts(config() | files) == {"/b": "generated pages", "/b/c": FILE}


def test_a_link_stays_in_the_language_of_its_page(verdicts):
    files = {"pages/a.en.mdx": links("/b#tide", "/de/b#flut", "/b#ebbe"), "pages/de/a.mdx": links("/b#flut", "/c")}
    files |= {"pages/b.en.mdx": "## Tide", "pages/b.de.mdx": "## Flut\n## Ebbe", "pages/c.en.mdx": ""}
    assert verdicts(config(next="i18n: {locales: ['en', 'de'], defaultLocale: 'en'}") | files) == {"/b#ebbe": ANCHOR}


def test_redirects_are_followed_and_checked(verdicts):
    rules = """basePath: '/site', async redirects() { return [
        {source: '/old', destination: '/a'}, {source: '/stale', destination: '/nowhere'},
        // {source: '/off', destination: '/a'},
        {source: '/v1/:path*', destination: '/:path*'}, {source: '/x/:name(b|c)', destination: '/a'},
        {source: '/:path*', has: [{type: 'host'}], destination: 'https://example.com'} ] }"""
    page = links("/old", "/off", "/v1/a", "/v1/b", "/x/b", "/x/d")
    assert verdicts(config(next=rules) | {"pages/a.mdx": page}) == {
        **dict.fromkeys(("/nowhere", "/off", "/v1/b", "/x/d"), FILE),
        "/x/b": "redirected by a wildcard",
    }


def test_anchors_come_from_headings_their_own_ids_and_imported_pages(verdicts):
    page = "import Part from '@/parts/part.mdx'\n\n## Long title [#short]\n\n" + links("#short", "#long-title", "#part")
    files = {
        "pages/a.mdx": page,
        "parts/part.mdx": "## Part",
        "tsconfig.json": '{"compilerOptions": {"paths": {"@/*": ["./*"]}}}',
    }
    assert verdicts(config() | files) == {"#long-title": ANCHOR}


def test_a_component_shows_files_of_public(verdicts):
    page = '<Video\n  src="/gone.mp4" />\n\n<Video src="/a.mp4" /> `<A src="/b.mp4" />`\n\n```\n<A src="/c.mp4" />\n```'
    assert verdicts(config() | {"pages/a.mdx": page, "public/a.mp4": ""}) == {"/gone.mp4": FILE}


def test_the_keys_of_a_menu_name_pages(verdicts):
    menu = """export default { '*': {}, index: 'Home', gone: 'Gone', line: {type: 'separator'}, out: {href: '/lost'},
        guide: {items: {start: '', missing: ''}} }"""
    files = {"app/_meta.global.js": menu, "app/page.mdx": "", "app/guide/start/page.mdx": ""}
    assert verdicts(config() | files) == dict.fromkeys(("gone", "/lost", "guide/missing"), FILE)


def test_a_fix_never_writes_a_path_over_the_key_of_a_menu(tree):
    menu = "export default {guide: {items: {Start: ''}}, Intro: ''}"
    tree(config() | {"pages/_meta.js": menu, "pages/guide/start.mdx": "", "pages/intro.mdx": ""})
    main(["check", ".", "--fix", "--unsafe-fixes"])
    assert Path("pages/_meta.js").read_text().lower() == menu.lower()
