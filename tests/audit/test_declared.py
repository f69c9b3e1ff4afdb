"""What configurations declare: the project's addresses, and links that `--fix` must keep up."""

import os
import subprocess

import pytest

from linksift import check
from linksift._audit.generators import Sites
from linksift._audit.project.boundary import Boundary
from linksift._audit.project.project import Project

URL = "https://a.test/h/"


@pytest.mark.parametrize(
    ("name", "config", "url", "repo_url"),
    [
        ("mkdocs.yml", f"site_url: {URL}\nrepo_url: https://b.test/c/d", URL, "https://b.test/c/d"),
        ("docusaurus.config.js", "export default {url: 'https://a.test', baseUrl: '/h/'}", URL, None),
        ("docusaurus.config.js", "export default {url: host(1), baseUrl: '/h/'}", "/h/", None),
        ("astro.config.js", "export default {site: 'https://a.test/', base: 'h', a: starlight()}", URL, None),
        (".vitepress/config.js", f"export default {{base: '/h/', sitemap: {{hostname: '{URL}'}}}}", URL, None),
        (".vitepress/config.js", f"export default {{sitemap: {{hostname: '{URL}'}}}}", "/", None),
    ],
)
def test_a_site_knows_its_addresses(tree, name, config, url, repo_url):
    page = "src/content/docs/a.md" if name.startswith("astro") else "docs/a.md"
    tree({".git/HEAD": "", name: config, page: ""})
    site = Sites(Project(Boundary(["."]), {}), [os.getcwd()]).of(os.path.abspath(page))
    assert (site.url, site.repo_url) == (url, repo_url)


@pytest.mark.parametrize(
    ("name", "config", "old", "fix"),
    [
        ("mkdocs.yml", "extra_css: [x/a.css]", "docs/x/a.css", "x/b.css"),
        ("mkdocs.yml", "plugins: {redirects: {redirect_maps: {o.md: x/a.md#a}}}", "docs/x/a.md", "x/b.md#a"),
        ("docusaurus.config.js", "{favicon: 'x/a.ico'}", "static/x/a.ico", "/x/b.ico"),
        ("docusaurus.config.js", "{themeConfig: {navbar: {items: [{type: 'doc', docId: 'a'}]}}}", "docs/a.md", "b"),
        (
            "docusaurus.config.js",
            "{plugins: [['client-redirects', {redirects: [{from: '/o', to: '/docs/a'}]}]]}",
            "docs/a.md",
            "/docs/b",
        ),
        (
            "astro.config.js",
            "{base: '/h', a: starlight(), redirects: {'/o': '/h/a/'}}",
            "src/content/docs/a.md",
            "/h/b/",
        ),
    ],
)
def test_a_move_is_followed_in_the_configuration(tree, name, config, old, fix):
    config = config if name.endswith(".yml") else f"export default {config}"
    tree({name: config, old: "# A", "docs/index.md": ""})
    commit = "-c user.name=a -c user.email=a@a.test commit -qm a"
    for command in ("init -q", "add .", commit, f"mv {old} {old.replace('/a.', '/b.')}"):
        subprocess.run(["git", *command.split()], check=True)
    assert [(each.location.source, each.fix) for each in check(".")] == [(name, fix)]
