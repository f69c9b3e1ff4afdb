"""Each site under `sites/` marks its faults with `planted: RULE`. All its other links are valid."""

import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import pytest
from selectolax.lexbor import LexborHTMLParser

from linksift import check
from linksift._audit.site.slugs import github_slugs

SITES = Path(__file__).parent / "sites"


def rules(*arguments, **settings):
    return [finding.rule for finding in check(*arguments, **settings)]


@pytest.mark.parametrize("name", ["github", "mkdocs", "docusaurus"])
def test_exactly_the_planted_faults_are_found(name):
    planted = {
        (str(path), number, mark[1])
        for path in (SITES / name).rglob("*.*")
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1)
        if (mark := re.search(r"planted: ([\w-]+)", line))
    }
    found = [(each.location.source, each.location.line, each.rule) for each in check(SITES / name)]
    assert sorted(found) == sorted(planted)


def test_a_real_mkdocs_build_has_the_same_broken_links(tmp_path):
    build = [sys.executable, "-m", "mkdocs", "build", "-q", "-f", SITES / "mkdocs/mkdocs.yml", "-d", tmp_path]
    subprocess.run(build, check=True, capture_output=True)
    broken = []
    for page in ("", "guide/", "guide/setup/"):
        for node in LexborHTMLParser((tmp_path / page / "index.html").read_bytes()).css("[role=main] :is(a, img)"):
            written = node.attributes.get("href") or node.attributes["src"]
            url = urlsplit(urljoin(f"/{page}", written))
            file = tmp_path / url.path[1:]
            file = file / "index.html" if file.is_dir() else file
            if not file.is_file():
                broken.append(("missing-file", written))
            elif url.fragment and f'id="{url.fragment}"' not in file.read_text("utf-8"):
                broken.append(("missing-anchor", written))
    assert sorted(broken) == sorted((each.rule, each.url) for each in check(SITES / "mkdocs/pages"))


def test_github_slugs_go_by_unicode_category():
    headings = ["Ünï_code ½ x²!", "हिन्दी", "🚀 Go", "a", "a", "a-1", ""]
    assert github_slugs(headings) == ["ünï_code--x", "हिन्दी", "-go", "a", "a-1", "a-1-1", ""]


def test_a_heading_is_slugged_as_it_is_shown(tree):
    tree({"a.md": "# The `a_b` _flag_ &amp; [more](a.md) ![x](a.md)\n[a](#the-a_b-flag--more-)"})
    assert check("a.md") == []


@pytest.mark.parametrize(
    ("config", "page"),
    [
        ({"mkdocs.yml": "plugins: [mkdocstrings]"}, "::: pkg\n\n[a](#pkg.A) [b][pkg.B]"),
        ({"zensical.toml": "[project.plugins.mkdocstrings]"}, "[b][pkg.B]"),
        ({"mkdocs.yml": "INHERIT: base.yml", "base.yml": "plugins: {gen-files: {}}"}, "[a](reference/a.md)"),
        ({"mkdocs.yml": ""}, '--8<-- "CHANGES.md"\n\n[a](#v1) [b][shared]'),
        ({"mkdocs.yml": "hooks: [h.py]"}, "<!-- md:setting color -->\n\n[a](#color)"),
        ({"mkdocs.yml": "use_directory_urls: false"}, "[a](a.html)"),
        ({"mkdocs.yml": "plugins:\n- redirects:\n    redirect_maps: {old.md: a.md}"}, "[a](old.md)"),
        (
            {"mkdocs.yml": "markdown_extensions:\n- toc: {slugify: !!python/name:x.y }"},
            "# Привет\n# Привет\n[a](#привет_1)",
        ),
        (
            {"mkdocs.yml": "markdown_extensions: [pymdownx.emoji, attr_list]"},
            "# :star: Go\n[a](#go) [b](#_x)\n\nc{#\\_x}",
        ),
        ({"website/docusaurus.config.ts": '{"path": "../docs"}'}, "[a](./a)"),
        ({"docusaurus.config.js": "", "docs/_b.mdx": "## From B"}, "import B from './_b.mdx'\n\n[a](#from-b)"),
        ({"docs/conf.py": "extensions = ['myst_parser']"}, "(target)=\n[a](target) [b](#target)"),
    ],
)
def test_what_a_generator_adds_is_no_false_alarm(tree, config, page):
    tree(config | {"docs/a.md": page})
    assert rules("docs") == []
    assert rules("docs", site="github") != []


def test_a_jekyll_site_serves_markdown_as_html_and_a_stray_conf_is_not_sphinx(tree):
    tree({"_config.yml": "", "conf.py": "X = 1", "about.md": "[a](about.html) [b](#absent)"})
    assert rules(".") == ["missing-anchor"]


def test_the_site_can_be_named_and_a_root_given(tree):
    tree({"docs/a.md": "# A\n# A\n[a](#a_1) [b](/b/) [c](/absent/)", "docs/b.md": ""})
    assert [each.url for each in check("docs", site="mkdocs", root="docs")] == ["/absent/"]


@pytest.mark.parametrize(
    ("files", "page"),
    [
        ({"mkdocs.yml": "plugins: [mkdocstrings]"}, "::: pkg"),
        ({"mkdocs.yml": "", "part.md": "# Part"}, '--8<-- "part.md"\n\n[a](#part)'),
        ({"docusaurus.config.js": ""}, "import Tabs from '@theme/Tabs'\n\n:::note\nA\n:::"),
        ({".vitepress/config.ts": ""}, "::: tip\nA\n:::\n\n## B"),
        ({"hugo.toml": 'contentDir = "docs"'}, "{{< note >}}A{{< /note >}}"),
    ],
)
def test_a_directive_does_not_switch_off_a_pages_anchor_checks(verdicts, files, page):
    assert verdicts(files | {"docs/a.md": f"{page}\n\n[b](#absent)"}) == {"#absent": "missing-anchor"}


def test_a_shortcodes_link_is_counted_though_only_its_template_could_judge_it(verdicts):
    page = '{{< card link="start" title="A" >}} {{< figure src="gone.png" >}}'
    assert verdicts({"hugo.toml": "", "content/a.md": page}) == {
        "start": "a shortcode's argument",
        "gone.png": "missing-file",
    }


def test_without_its_settings_folder_the_folder_named_is_the_vault(verdicts):
    files = {"notes/a.md": "[[B]] [[Outside]]", "notes/deep/b.md": "", "Outside.md": ""}
    assert verdicts(files, "notes", site="obsidian") == {"Outside": "missing-file"}
