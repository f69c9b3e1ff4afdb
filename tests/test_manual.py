"""Runs the examples in the README and the manual, and holds its tables to the code."""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
from dataclasses import fields

import pytest
from builders import ROOT, slashed

import linksift
from linksift._audit.rules import RULES
from linksift._audit.settings import KEYS
from linksift._audit.stored import tables_of
from linksift._options import ExtractOptions
from linksift._records import FIELD_NAMES

PAGES = {path.name: path.read_text("utf-8") for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}


def blocks(language, pages=PAGES):
    return [block for name in pages for block in re.findall(rf"(?ms)^```{language}\n(.*?)^```", PAGES[name])]


(CRAWL,) = blocks("python", ["scraping.md"])


def lines_of(text):
    return [line.rstrip() for line in text.splitlines()]


@pytest.fixture
def with_samples(tree):
    """Copies, since the tutorial changes some."""
    for name in ("examples", "fixtures"):
        shutil.copytree(ROOT / name, tree({}) / name)


class SlashedChecker(doctest.OutputChecker):
    def check_output(self, want, got, flags):
        return super().check_output(want, slashed(got.replace(os.sep * 2, os.sep)) if os.name == "nt" else got, flags)


@pytest.mark.parametrize("page", [name for name in PAGES if blocks("pycon", [name])])
def test_python_sessions(page, with_samples):
    session = doctest.DocTestParser().get_doctest("\n".join(blocks("pycon", [page])), {}, page, page, 0)
    assert doctest.DocTestRunner(SlashedChecker(), verbose=False).run(session).failed == 0


@pytest.mark.parametrize("page", [name for name in PAGES if blocks("console", [name])])
def test_commands(page, command, with_samples):
    """In their order. What is shown is standard output, and then standard error."""
    for example in "".join(blocks("console", [page])).split("$ linksift")[1:]:
        line, _, shown = example.partition("\n")
        _, output, errors = command(*shlex.split(line))
        assert lines_of(slashed(output + errors)) == lines_of(shown), line


def test_the_crawl_ends_on_the_last_page(tree, served):
    pager = "<nav><a href='1.html'>First</a> <a href='{}.html'>Next</a></nav>"
    tree({f"{n}.html": f"<a href='ship-{n}'>Ship</a>" + pager.format(min(n + 1, 3)) for n in (1, 2, 3)})
    crawl = subprocess.run([sys.executable, "-c", CRAWL, f"{served}1.html"], capture_output=True, text=True, timeout=60)
    assert crawl.stdout.split() == [f"{served}ship-{n}" for n in (1, 2, 3)], crawl.stderr


@pytest.mark.parametrize(
    "script", [each for each in blocks("python") if each != CRAWL], ids=lambda script: script.splitlines()[-1].strip()
)
def test_scripts(script, tmp_path, with_samples):
    (tmp_path / "example.py").write_text(script)
    assert subprocess.run([sys.executable, tmp_path / "example.py"], capture_output=True, check=True).stdout


def test_the_examples_of_settings_and_comments(tmp_path):
    general, routes = sorted(blocks("toml"), key=lambda block: "routes" in block)
    for folder in ("content/docs", "public"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "linksift.toml").write_text(routes)
    assert list(tables_of(str(tmp_path / "linksift.toml"), [])[0]["routes"]) == ["/docs/", "/"]
    (tmp_path / "pyproject.toml").write_text(general)
    (tmp_path / "a.md").write_text(*blocks("markdown"))
    assert tables_of(str(tmp_path / "pyproject.toml"), [])[0]["require_https"]
    assert linksift.check(tmp_path) == []


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("api.md", [*ExtractOptions.__annotations__, *set(linksift.__all__) - {"Policy", "Limits"}]),
        ("security.md", [field.name for field in fields(linksift.Policy) + fields(linksift.Limits)]),
        ("records.md", FIELD_NAMES),
        ("auditing.md", [*RULES, *(key.replace("_", "-") for key in KEYS)]),
    ],
)
def test_the_reference_names_everything(page, names):
    assert [name for name in names if not re.search(rf"`{name}[`(]", PAGES[page])] == []
