"""Fumadocs' collections, languages, navigation and includes."""

import json

FILE, ANCHOR = "missing-file", "missing-anchor"
SITE = {
    "next.config.mjs": "",
    "source.config.ts": "import { defineDocs } from 'fumadocs-mdx/config'\nexport const docs = defineDocs({})\n",
    "lib/source.ts": "export const source = loader({ baseUrl: '/docs', source: docs.toFumadocsSource() })\n",
    "app/[lang]/docs/[[...slug]]/page.tsx": "",
}


def links(*urls):
    return "".join(f"[a]({url})\n" for url in urls)


def test_each_collection_is_served_below_the_url_of_its_loader(verdicts):
    files = SITE | {
        "source.config.ts": SITE["source.config.ts"] + "export const blog = defineCollections({ dir: 'posts' })\n",
        "src/app/source.ts": "import { blog as all } from '@/.source'\nconst top = '/news'\n"
        "const posts = loader({ baseUrl: top, source: createMDXSource(all, []) })\n",
        "posts/first.mdx": links("/docs/a", "/docs/(basics)/a", "/news/first", "/news/second"),
        "content/docs/(basics)/a.mdx": links("../b.mdx#own", "./b", "./b.mdx"),
        "content/docs/b.mdx": "## Title [#own]",
    }
    assert verdicts(files) == dict.fromkeys(("/docs/(basics)/a", "/news/second", "./b.mdx"), FILE)


def test_a_link_without_a_language_leads_to_the_default_one_where_that_is_hidden(verdicts):
    files = SITE | {
        "lib/i18n.ts": "export const i18n = { defaultLanguage: 'en', languages: all, hideLocale: 'default-locale' }",
        "content/docs/a.de.mdx": "## Flut\n" + links("/docs/a#tide", "/de/docs/a#flut", "/de/docs/b", "/docs/a#flut"),
        "content/docs/a.mdx": "## Tide",
        "content/docs/b.mdx": "",
    }
    assert verdicts(files) == {"/docs/a#flut": ANCHOR}


def test_meta_json_lists_pages_folders_and_links(verdicts):
    pages = ["a", "---Part---", "...", "z...a", "!x", "...more", "...less", "gone", "[A](/docs/a)", "[I][B](/docs/b)"]
    files = {
        "content/docs/meta.json": json.dumps({"pages": pages}),
        "content/docs/a.mdx": "",
        "content/docs/more/c.md": "",
    }
    assert verdicts(SITE | files) == dict.fromkeys(("less", "gone", "/docs/b"), FILE)


def test_an_include_must_exist_and_brings_its_anchors(verdicts):
    page = "<include>./b.mdx</include>\n\n<include cwd>code/c.ts</include>\n\n" + links("#shared", "#absent")
    files = {"content/docs/a.mdx": page, "content/docs/b.mdx": "## Shared", "code/c.ts": ""}
    files["content/docs/d.mdx"] = "<include>lost.mdx</include>"
    assert verdicts(SITE | files) == {"#absent": ANCHOR, "lost.mdx": FILE}


def test_the_routes_of_another_framework_are_not_judged(verdicts):
    files = {name: text for name, text in SITE.items() if "source" in name}
    files["content/docs/a.mdx"] = links("/pricing", "/docs/b")
    assert verdicts(files) == {"/pricing": "generated pages", "/docs/b": FILE}
