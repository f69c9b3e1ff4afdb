"""A parsed tree takes some 200 kB however small its markup, so a document of many parts must not keep them."""

import gc
import json
from html import escape
from weakref import WeakSet

import pytest
from builders import E, zipped
from compound_files import compound, outlook

import linksift
from linksift._readers.html import parsing

COUNT = 20
PAGE = f"<p><a href='{E}/'>a</a></p>"


def mail(kind, headers="", body=PAGE):
    parts = f"--b\nContent-Type: text/html\n{headers}\n{body}\n" * COUNT
    return f"From: a@example.com\nMIME-Version: 1.0\nContent-Type: multipart/{kind}; boundary=b\n\n{parts}--b--\n"


def notebook(**cell):
    return json.dumps({"cells": [cell] * COUNT, "nbformat": 4})


def book():
    items = "".join(f'<item id="{n}" href="{n}.html" media-type="text/html"/>' for n in range(COUNT))
    files = {"META-INF/container.xml": '<container><rootfile full-path="book.opf"/></container>'}
    files["book.opf"] = f"<package><manifest>{items}</manifest></package>"
    return zipped(files | {f"{n}.html": PAGE for n in range(COUNT)})


def documents():
    output = {"output_type": "display_data", "data": {"text/html": PAGE}}
    attachments = [{"3707": f"{n}.html", "3701": PAGE.encode()} for n in range(COUNT)]
    return {
        "bodies.eml": mail("mixed"),
        "attachments.eml": mail("mixed", "Content-Disposition: attachment; filename=a.html\n"),
        "saved.mhtml": mail("related", f"Content-Location: {E}/\n"),
        "attachments.msg": compound(outlook({"1000": "Hello"}, attachments)),
        "book.epub": book(),
        "outputs.ipynb": notebook(cell_type="code", source="", outputs=[output]),
        "cells.ipynb": notebook(cell_type="markdown", source=PAGE),
        "feed.rss": f"<rss>{f'<item><description>{escape(PAGE)}</description></item>' * COUNT}</rss>",
        "raw.md": f"{PAGE}\n\n" * COUNT,
        "frames.html": f'<iframe srcdoc="{PAGE}"></iframe>' * COUNT,
        "comments.html": f"<!--[if mso]>{PAGE}<![endif]-->" * COUNT,
        "pages.zip": zipped({f"{n}.html": PAGE for n in range(COUNT)}),
    }


@pytest.fixture
def trees_alive(monkeypatch):
    """How many there were after each parse. The collector is off, since it does not see a tree's size."""
    alive, counts = WeakSet(), []

    class Counted(parsing.LexborHTMLParser):
        def __init__(self, *arguments, **options):
            super().__init__(*arguments, **options)
            alive.add(self)
            counts.append(len(alive))

    monkeypatch.setattr(parsing, "LexborHTMLParser", Counted)
    gc.disable()
    yield counts
    gc.enable()


@pytest.mark.parametrize("name", documents())
def test_each_tree_is_let_go_once_its_links_are_read(name, tree, trees_alive):
    result = linksift.extract_file(tree({name: documents()[name]}) / name, resources=True, context=True)
    assert len(result.occurrences) == COUNT
    assert max(trees_alive) <= 2


def test_checking_a_notebook_keeps_no_tree_of_an_earlier_cell(tree, trees_alive):
    tree({"cells.ipynb": notebook(cell_type="markdown", source="<a id=here href='#here'></a><a href=gone.md></a>")})
    assert [each.url for each in linksift.check("cells.ipynb")] == ["gone.md"] * COUNT
    assert max(trees_alive) <= 2
