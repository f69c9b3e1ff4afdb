"""Quarto's websites and books. The verdicts on `WEBSITE` and `BOOK` agree with what Quarto renders of them."""

import json

from linksift import extract_file

FILE, ANCHOR = "missing-file", "missing-anchor"
PROJECT = {"_quarto.yml": "project:\n  type: website\n"}

WEBSITE = {
    "_quarto.yml": """\
project:
  type: website
metadata-files: [menus/side.yml]
website:
  favicon: lost.ico
  navbar:
    left:
      - guide/tides.qmd
      - {text: Gone, href: gone.html}
""",
    "menus/side.yml": """\
website:
  sidebar:
    contents:
      - auto: guide/*.qmd
      - section: Guide
        contents: [guide/index.qmd, "---", unlisted.qmd]
""",
    "index.qmd": """\
[a](guide/tides.qmd#high-tide) [b](/guide/tides.html#v1.2-notes) [c](guide/) [d](was.html) [e](guide/chart.html)
[f](guide/tides.qmd#shared) [g](guide/tides.qmd#sec-ebb) [h](guide/tides.qmd#high-tide-1) ![i](north shore.png)

[j](guide/tides.qmd#1-high-tide) [k](guide/tides.qmd#ebb) [l](guide/low.qmd) [m](parts/_shared.html) @sec-ebb

<div>
[n](in-div.qmd) <a href="/guide/tides.qmd">o</a>
</div>
""",
    "guide/index.qmd": "---\noutput-file: index.html\n---\n\nText\n",
    "guide/map.qmd": "---\noutput-file: chart.html\n---\n\nText\n",
    "guide/tides.qmd": """\
---
aliases: [../was.html]
---

## 1. High tide

## High tide

## v1.2 -- notes

## Ebb {#sec-ebb}

@Sec-ebb, @fig-gull and @fig-absent, but not `@fig-code`, a@fig-mail.example or <!-- @fig-hidden -->.

{{< include ../parts/_shared.qmd >}}
""",
    "parts/_shared.qmd": "## Shared\n\n![Gull](gull.png){#fig-gull}\n\n![a](beside.png) [b](#v1.2-notes)\n",
    **dict.fromkeys(("north shore.png", "guide/gull.png", "parts/beside.png"), ""),
}
BOOK = {
    "_quarto.yml": "project:\n  type: book\nbook:\n  chapters:\n    - index.qmd\n    - part: Sea\n"
    "      chapters: [sea.qmd]\n",
    "index.qmd": "# Preface\n\n@sec-sea, [-@tbl-depths], @eq-wave, @sec-draft and @sec-land.\n",
    "sea.qmd": "# Sea {#sec-sea}\n\n| a |\n|---|\n| 1 |\n\n: Depths {#tbl-depths}\n\n$$\nx\n$$ {#eq-wave}\n",
    "draft.qmd": "# Draft {#sec-draft}\n",
}


def test_a_website_has_sources_outputs_menus_and_includes(verdicts):
    files = ("lost.ico", "gone.html", "unlisted.qmd", "guide/low.qmd", "parts/_shared.html", "in-div.qmd", "beside.png")
    anchors = ("guide/tides.qmd#1-high-tide", "guide/tides.qmd#ebb", "sec-ebb", "fig-absent")
    assert verdicts(WEBSITE) == dict.fromkeys(files, FILE) | dict.fromkeys(anchors, ANCHOR)


def test_cross_references_reach_across_the_chapters_of_a_book(verdicts):
    assert verdicts(BOOK) == {"sec-draft": ANCHOR, "sec-land": ANCHOR}


def test_a_cell_defines_its_label_and_those_of_its_figures(verdicts):
    page = '@fig-a @fig-a-2 @tbl-b @fig-c [a](b.ipynb#sea)\n\n![](a.png){fig-alt="@fig-typed"}\n\n'
    page += "```{python}\n#| label: fig-a\n```\n\n```{r tbl-b}\n```\n"
    cell = {"cell_type": "markdown", "source": ["# Sea\n", "@fig-d"]}
    notebook = json.dumps({"nbformat": 4, "cells": [cell]})
    assert verdicts(PROJECT | {"a.qmd": page, "a.png": "", "b.ipynb": notebook}) == {"fig-c": ANCHOR, "fig-d": ANCHOR}


def test_an_include_counts_in_code_unless_shortcodes_are_off(verdicts):
    page = "```python\n{{< include lost.py >}}\n```\n\n```{.md shortcodes=false}\n{{< include shown.qmd >}}\n```\n"
    assert verdicts(PROJECT | {"a.qmd": page + "\n{{{< include escaped.qmd >}}}\n"}) == {"lost.py": FILE}


def test_includes_may_nest_and_go_round(verdicts):
    files = {"a.qmd": "[a](#inner) [b](#none)\n\n{{< include _b.qmd >}}\n", "_b.qmd": "{{< include /_c.qmd >}}\n"}
    assert verdicts(PROJECT | files | {"_c.qmd": "# Inner\n\n{{< include _b.qmd >}}\n"}) == {"#none": ANCHOR}


def test_listings_and_profiles_name_files(verdicts):
    page = "---\nimage: lost.png\nlisting:\n  id: all\n  contents: [posts, '*.qmd', lost.yml]\n---\n[a](#all)"
    files = {"a.qmd": page, "_quarto-fr.yml": "website:\n  sidebar:\n    contents: [fr.qmd]\n"}
    assert verdicts(PROJECT | files) == dict.fromkeys(("lost.png", "lost.yml", "fr.qmd"), FILE)


def test_what_a_build_writes_is_not_judged(verdicts):
    config = "project:\n  pre-render: make.py\nquartodoc:\n  dir: api\n"
    page = "[a](api/f.qmd) [b](made/a.qmd) [c](gone.qmd) [d](#made)\n\n```{r}\n#| output: asis\n```\n"
    assert verdicts({"_quarto.yml": config, "a.qmd": page}) == {
        "api/f.qmd": "generated pages",
        "made/a.qmd": "written by a build",
        "gone.qmd": FILE,
        "#made": "generated anchors",
    }


def test_a_folders_filter_may_write_headings(verdicts):
    files = {"a.qmd": "[a](options/b.qmd#made) [b](#none)", "options/b.qmd": ""}
    assert verdicts(PROJECT | files | {"options/_metadata.yml": "filters: [options.lua]\n"}) == {
        "options/b.qmd#made": "generated anchors",
        "#none": ANCHOR,
    }


def test_markdown_that_is_not_rendered_is_read_as_on_github(verdicts):
    files = {"_quarto.yml": "project:\n  render: [docs]\n", "docs/a.md": "# 1 Go\n[a](#go)"}
    assert verdicts(files | {"NOTES.md": "# 1 Go\n[a](#1-go)"}) == {}


def test_a_page_without_a_project_is_still_quartos(verdicts):
    assert verdicts({"a.qmd": "# 1 Go\n[a](#go) [b](a.html) @fig-none"}) == {"fig-none": ANCHOR}


def test_extract_reads_a_page_as_markdown(tmp_path):
    (page := tmp_path / "a.qmd").write_text("[a](https://example.com/a) `https://example.com/code`")
    assert list(extract_file(page).urls) == ["https://example.com/a"]
