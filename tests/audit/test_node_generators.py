"""Docusaurus, VitePress and Starlight."""

import pytest

FILE, ANCHOR = "missing-file", "missing-anchor"


def docusaurus(settings):
    return {"docusaurus.config.js": f"export default {{{settings}}}"}


def test_the_navbar_names_docs_and_sidebars_of_the_right_plugin(verdicts):
    items = """{type: 'doc', docId: 'a'}, {type: 'doc', docId: 'b'}, {type: 'doc', docId: 'c', docsPluginId: 'api'},
        {items: [{type: 'docSidebar', sidebarId: 'main'}, {type: 'docSidebar', sidebarId: 'lost'}]},
        {type: 'docSidebar', sidebarId: 'defaultSidebar', docsPluginId: 'api'}"""
    config = docusaurus(f"""presets: [['classic', {{docs: {{sidebarPath: './bars.js'}}}}]],
        plugins: [['content-docs', {{id: 'api', path: 'api'}}]], themeConfig: {{navbar: {{items: [{items}]}}}}""")
    files = {"bars.js": "export default {main: ['a']}", "docs/a.md": "", "api/b.md": "", "api/c.md": ""}
    assert verdicts(config | files) == {"b": FILE, "lost": FILE}


def test_the_navbars_doc_must_be_in_the_latest_version(verdicts):
    config = docusaurus("themeConfig: {navbar: {items: [{type: 'doc', docId: 'new'}, {type: 'doc', docId: 'old'}]}}")
    files = {"versions.json": '["1"]', "docs/new.md": "", "versioned_docs/version-1/old.md": ""}
    assert verdicts(config | files) == {"new": FILE}


def test_docusaurus_pictures_and_redirects_are_checked_below_the_base(verdicts):
    config = docusaurus("""baseUrl: '/h/', favicon: 'gone.ico',
        themeConfig: {navbar: {logo: {src: 'a.svg', srcDark: '/gone.svg'}}},
        plugins: [['client-redirects', {redirects: [{from: '/1', to: '/docs/a'}, {from: '/2', to: '/docs/b'}]}]]""")
    found = verdicts(config | {"docs/a.md": "", "static/a.svg": ""})
    assert found == dict.fromkeys(("/gone.ico", "/gone.svg", "/docs/b"), FILE)


def test_a_file_link_reaches_other_versions_but_no_other_plugin(verdicts):
    files = {"versions.json": '["1"]', "versioned_docs/version-1/b.md": "", "blog/c.md": "[a](../docs/a.md)"}
    files["docs/a.md"] = "[b](../versioned_docs/version-1/b.md) [c](../blog/c.md)"
    assert verdicts(docusaurus("") | files) == {"../blog/c.md": FILE, "../docs/a.md": FILE}


def test_an_mdx_code_block_is_unwrapped(verdicts):
    page = "````mdx-code-block\n## In\n[a](./b.md)\n```\n[b](./c.md)\n```\n````\n[c](#in)"
    assert verdicts(docusaurus("") | {"docs/a.md": page}) == {"./b.md": FILE}


@pytest.mark.parametrize(
    ("format", "name", "own", "is_code"),
    [
        ("mdx", "a.md", "", False),
        ("md", "a.mdx", "", True),
        ("detect", "a.md", "", True),
        ("detect", "a.mdx", "", False),
        ("mdx", "a.md", "mdx:\n  format: md", True),
        ("md", "a.md", "mdx: {format: mdx}", False),
    ],
)
def test_indentation_is_code_in_the_format_md(verdicts, format, name, own, is_code):
    page = f"---\ntitle: A\n{own}\n---\n\n    [a](./b.md)\n"
    found = verdicts(docusaurus(f"markdown: {{format: '{format}'}}") | {f"docs/{name}": page})
    assert found == ({} if is_code else {"./b.md": FILE})


def test_the_lists_of_docusaurus_move_with_their_base_paths(verdicts):
    config = docusaurus("presets: [['classic', {docs: {tagsBasePath: 'kinds'}, blog: {archiveBasePath: 'old'}}]]")
    assert verdicts(config | {"docs/a.md": "[a](/docs/kinds/x) [b](/docs/tags/x) [c](/blog/old)"}) == {
        **dict.fromkeys(("/docs/kinds/x", "/blog/old"), "generated pages"),
        "/docs/tags/x": FILE,
    }


def test_vitepress_slugs_an_entity_as_it_is_written(verdicts):
    page = "## A &lt;B&gt; & *C*\n[a](#a-lt-b-gt-c) [b](#a-b-c)"
    assert verdicts({".vitepress/config.js": "export default {}", "a.md": page}) == {"#a-b-c": ANCHOR}


def test_astros_redirects_must_lead_to_pages(verdicts):
    redirects = "{'/1': '/h/a/', '/2': '/a/', '/3': {destination: '/h/b/'}, '/4/[...rest]': '/h/[...rest]'}"
    config = f"export default {{base: '/h', integrations: [starlight({{}})], redirects: {redirects}}}"
    assert verdicts({"astro.config.mjs": config, "src/content/docs/a.md": ""}) == {"/h/b/": FILE}


def test_a_plugin_of_starlight_makes_the_page_that_its_route_names(verdicts):
    config = "export default {base: '/', integrations: [starlight({plugins: [status({route: 'progress'})]})]}"
    files = {"astro.config.js": config, "src/content/docs/a.md": "[a](/progress/) [b](/regress/)"}
    assert verdicts(files) == {"/regress/": "missing-file"}
