"""Each stage of `check` takes plain data and gives plain data, so each works alone."""

import io
import os
import re
from dataclasses import asdict, replace
from pathlib import Path

import pytest

from linksift import Location, Policy, _audit
from linksift._audit.fixes.edits import edit_for
from linksift._audit.generators import Sites, mkdocs
from linksift._audit.pages.links import Link, Syntax
from linksift._audit.pages.reading import Unread, parsed_page
from linksift._audit.pages.snapshots import page_from, snapshot_of
from linksift._audit.project.boundary import Boundary
from linksift._audit.project.project import Project
from linksift._audit.resolving.resolver import Resolver
from linksift._audit.rules.urls import UrlRules
from linksift._audit.site.outcomes import External, Found, Missing, NotChecked

PAGE = b'# A\n\n[b][x] <img src="c.png"> [d][e] <!-- linksift-disable -->\n\n--8<-- "f.md"\n\n[x]: b.md\n[y]: www.md'
UNREAD = Unread("/docs/a.md", "a.md", mkdocs.GENERATOR.dialect)


def link_to(reference):
    return Link(os.path.abspath("docs/a.md"), reference, Location("docs/a.md", 1, 1, 0, len(reference)))


@pytest.fixture
def sites(tree):
    tree({"mkdocs.yml": "nav: [a.md]", "docs/a.md": "", "docs/b/index.md": "# B"})
    return Sites(Project(Boundary(["."]), {}), [os.getcwd()])


def test_a_page_has_its_links_and_its_generators_directives():
    links = parsed_page(io.BytesIO(PAGE), UNREAD).links
    assert [(link.reference, link.syntax, link.kind) for link in links] == [
        ("b.md", Syntax.MARKDOWN, "link"),
        ("c.png", Syntax.HTML, "image"),
        ("f.md", Syntax.MARKDOWN, "include"),
    ]


def test_a_snapshot_gives_the_page_back():
    page = parsed_page(io.BytesIO(PAGE), UNREAD)
    restored = page_from(snapshot_of(page), PAGE, UNREAD)
    assert asdict(replace(restored, blocks=None)) == asdict(replace(page, blocks=None))
    assert (restored.headings, restored.prose) == (page.headings, page.prose)


def test_a_site_says_where_each_page_is_served(sites):
    site = sites.of(os.path.abspath("docs/a.md"))
    assert (sorted(site.urls.values()), [link.reference for link in site.navigation]) == (["/a/", "/b/"], ["a.md"])


@pytest.mark.parametrize(
    ("reference", "outcome"),
    [("../b/#b", Found), ("b/index.md#c", Missing), ("c.md", Missing), ("{{ x }}", NotChecked), ("//a.org", External)],
)
def test_a_link_resolves_to_one_of_four_outcomes(sites, reference, outcome):
    link = link_to(reference)
    assert isinstance(Resolver(sites).resolve(link, sites.of(link.source)).outcome, outcome)


def test_a_rule_gives_facts_and_the_finding_is_made_of_them():
    rules = UrlRules(Policy(), require_https=True, finds_tracking=False)
    (problem,) = rules.problems(link_to("http://example.com/"), "")
    assert (problem.subject, problem.finding().rule) == ("http://example.com/", "insecure-scheme")


def test_a_fix_becomes_an_edit():
    assert edit_for(link_to("old.md#a"), "new.md#a", "old.md#a") == (0, 8, "new.md#a")


STAGES = "auditing stored settings baseline fixes report rules resolving generators site project pages configs"


def test_each_stage_imports_only_from_earlier_ones():
    folder, order = Path(_audit.__file__).parent, STAGES.split()
    for index, stage in enumerate(order):
        for path in [*folder.glob(f"{stage}.py"), *folder.glob(f"{stage}/**/*.py")]:
            dots = r"\." * len(path.relative_to(folder).parts)
            assert not set(re.findall(rf"from {dots}(\w+)", path.read_text("utf-8"))) & set(order[:index]), path
