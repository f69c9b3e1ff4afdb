"""Configurations are read, never run, and no shape of theirs stops an audit."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linksift import check
from linksift._audit.configs.data import data_of, front_matter_of
from linksift._audit.configs.javascript import Module
from linksift._audit.configs.values import Code, values_in


def exported(code, **others):
    files = {f"{name}.ts": text for name, text in others.items()} | {"config.ts": code}
    return Module("config.ts", files.get).exported()


@pytest.mark.parametrize(
    "code",
    [
        "export default { a: ['x', true] }",
        'module.exports = { "a": [`x`, true,], /* b: 1, */ } // }',
        "const a = ['x', true]\nconst config: Config = { a } satisfies Config\nexport default config",
        "export default defineConfig({ a: list() })\nfunction list(): Item[] { return ['x', true] }",
        "const rest = [true]; const base = { a: ['x', ...rest] }; export default { ...base }",
        "import { a } from './other'\nexport default { a }",
    ],
)
def test_the_literals_of_a_module_are_read(code):
    assert exported(code, other="export const a = ['x', true]") == {"a": ["x", True]}


@pytest.mark.parametrize("value", ["process.env.BASE || '/'", "`/${name}/`", "isLive ? '/a' : '/b'", "'/a' + b", "a"])
def test_what_is_computed_is_not_guessed(value):
    values = exported(f"const a = a; export default {{ base: {value}, pattern: /['{{]/, next: 'x' }}")
    assert isinstance(values["base"], Code)
    assert values["next"] == "x"


def test_a_yaml_tag_runs_nothing(tree):
    folder = tree({})
    text = "a: !!python/object/apply:os.mkdir [ran]\nb: !ENV [NAME, x]\nc: &c {d: *c}"
    assert data_of(text, "a.yml") == {"a": ["ran"], "b": "x", "c": {"d": None}}
    assert list(folder.iterdir()) == []


@pytest.mark.parametrize(
    "page",
    [
        "---\nslug: x\n---",
        "---\r\nslug: x\r\n---\r\n",
        '+++\nslug = "x"\n+++',
        '{"slug": "x"}',
        "---\nt: a: b\nslug: x\n---",
    ],
)
def test_front_matter_is_read_in_each_kind_and_despite_a_fault(page):
    assert front_matter_of(page, "a.md")["slug"] == "x"


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("name", "marked"),
    [
        ("a.toml", '# it\'s "a"\n"a" = "⟦a⟧" # \'a\'\n\'b\'."c" = \'⟦#a⟧\'\nd = { "a" = "⟦⟧", n = 1 }'),
        ("a.toml", '[["r"]]\nto = "⟦a⟧"\n["x.y".z] # "a"\nto = "⟦a⟧"\n[["r"]]\nto = "⟦a⟧"'),
        ("a.toml", 'a = [\n["⟦a⟧"],\n["⟦b⟧", "⟦c⟧"],\n["⟦d⟧"]\n]'),
        ("a.toml", 'a = """⟦\n["x"]\n\\""" = "⟧"""\nb = ' + "'''⟦it's⟧'''" + '\nc = "⟦\\" = \\\\⟧"'),
        ("a.json", '{"a"\n: "⟦a⟧", "é": [1, {"a": "⟦\\": \\u00e9⟧"}, "⟦a⟧"]}'),
        ("a.md", '+++\na = "⟦a⟧"\n+++\n"a"'),
        ("a.md", '{"a": "⟦a⟧"}\n"a'),
    ],
)
def test_each_string_of_toml_and_json_knows_its_place(name, marked, line_end):
    marked = marked.replace("\n", line_end)
    text = marked.replace("⟦", "").replace("⟧", "")
    values = (front_matter_of if name == "a.md" else data_of)(text, name)
    strings = [each for each in values_in(values) if isinstance(each, str)]
    for each in sorted(strings, key=lambda each: -each.start):
        text = f"{text[: each.start]}⟦{text[each.start : each.end]}⟧{text[each.end :]}"
    assert (text, {each.path for each in strings}) == (marked, {name})


KEYS = """docs_dir site_url nav plugins theme custom_dir markdown_extensions toc snippets i18n languages redirects
redirect_maps baseUrl presets docs blog path routeBasePath sidebarPath themeConfig sidebar items link base srcDir
rewrites locales integrations baseURL permalinks module mounts source target menus contentDir book src output html
redirect collections defaults permalink exclude baseurl slug id url aliases date categories redirect_from""".split()  # noqa: SIM905
SCALARS = st.sampled_from(
    [True, 3, None, "", "/", "..", "docs", "a.md", "/:a/:a/*", "(", "\\1", "http://[", "\0", "[a]"]
)
SHAPES = st.recursive(
    SCALARS, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(KEYS), inner), max_leaves=6
)
TABLES = st.dictionaries(st.sampled_from(KEYS), SHAPES, min_size=8, max_size=20).map(json.dumps)


@pytest.mark.parametrize(
    ("name", "form", "content"),
    [
        ("mkdocs.yml", "%s", "docs"),
        ("docusaurus.config.js", "export default %s", "docs"),
        (".vitepress/config.ts", "export default %s", "docs"),
        (
            "astro.config.mjs",
            "export default {integrations: [starlight(%s)]} // @astrojs/starlight",
            "src/content/docs",
        ),
        ("hugo.json", "%s", "content"),
        ("_config.yml", "%s", "docs"),
    ],
)
@settings(max_examples=25)
@given(configuration=TABLES, front_matter=TABLES)
def test_no_shape_of_a_configuration_hides_a_fault_in_a_page(tree, name, form, content, configuration, front_matter):
    values = "".join(f"{key}: {json.dumps(value)}\n" for key, value in json.loads(front_matter).items())
    page = f"---\n{values}---\n[a](/b) [b](../c/#d) [c](a.md#e) [d](javascript:x)"
    tree({".git/HEAD": "", name: form % configuration, f"{content}/a.md": page})
    assert "unsafe-scheme" in [finding.rule for finding in check(".")]


def test_a_site_address_that_does_not_parse_stops_no_check(tree):
    tree({"hugo.toml": 'baseURL = "http://[your site/"', "content/a.md": "[b](/b/) [c](javascript:x)"})
    assert "unsafe-scheme" in [finding.rule for finding in check(".")]
