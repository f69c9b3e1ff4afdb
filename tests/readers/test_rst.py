import random

import pytest

from linksift import extract, rewrite

A, B = "https://example.com/a", "https://example.com/b"


def found(text, **options):
    return extract(text, format="rst", base_url="https://example.com/", **options).occurrences


def links(text, **options):
    return [(each.url, each.text) for each in found(text, **options)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"`One  word <{A}>`_ and `two <b>`__", [(A, "One word"), (B, "two")]),
        (f"`one <{A}>`_, then One_", [(A, "one"), (A, "One")]),
        ("`one <https://example.\n    com/a>`_", [(A, "one")]),
        (f"`<{A}>`_", [(A, A)]),
        (f"`Tide\ntables`_\n\n.. _tide tables: {A}", [(A, "Tide tables")]),
        ("`a: b`_\n\n.. _`a: b`:\n   https://example.\n   com/a", [(A, "a: b")]),
        (f"one__ `two`__\n\n.. __: {A}\n__ {B}", [(A, "one"), (B, "two")]),
        (f"one_\n\n.. _one:\n.. _two: {A}", [(A, "one")]),
        (f"`x <one_>`__\n\n.. _one: two_\n.. _two: {A}", [(A, "x")]),
        ("one_\n\n.. _one: two_\n.. _two: one_", []),
        (f"|logo|_\n\n.. _logo: {A}", [(A, "logo")]),
        (f".. _unused: {A}", [(A, "unused")]),
        (f".. |b| image:: b.png\n   :target: {A}\n   :alt: Build", [(A, "Build")]),
        (f".. figure:: b.png\n   :target: one_\n\n   {B}\n\n.. _one: {A}", [(A, "one"), (B, "")]),
        (f"**{A}** and *{B}*.", [(A, ""), (B, "")]),
        (f"{A}_ is no reference", [(f"{A}_", "")]),
        (f".. note:: {A}\n\n   .. unknown::\n      :link: {B}", [(A, ""), (B, "")]),
        (f".. [#] {A}\n\n:Home: {B}", [(A, ""), (B, "")]),
        (f"- Code::\n\n      {B}\n\n  {A}", [(A, "")]),
        (f"..\n\n   {A}", [(A, "")]),
        (f".. parsed-literal::\n\n   {A}", [(A, "")]),
        (f'.. raw:: html\n\n   <a href="{A}">one</a>', [(A, "one")]),
        ("+------+------+\n| `one | `two |\n| <a>`_| <b>`_|\n+------+------+", [(A, "one"), (B, "two")]),
    ],
)
def test_links_come_with_their_labels(text, expected):
    assert links(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        f"``{A}``",
        f":samp:`{A}`",
        f"Run::\n\n    {A}",
        f"Quoted::\n\n> {A}",
        f".. note:: Run::\n\n      {A}",
        f".. code-block:: sh\n   :linenos:\n\n   curl {A}",
        f">>> get('{A}')",
        f".. a remark\n\n   {A}",
    ],
)
def test_code_and_comments_need_unlinked(text):
    assert links(text) == []
    assert links(text, unlinked=True) == [(A, "")]


def test_pictures_need_resources():
    text = ".. image:: a\n   :alt: Map\n"
    assert links(text) == []
    assert [(each.url, each.kind, each.text) for each in found(text, resources=True)] == [(A, "image", "Map")]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_wrapped_url_is_joined_and_placed(end):
    text = f"Title{end}====={end}{end}- `one <https://example.{end}  com/a>`_"
    ((url, at),) = [(each.url, each.location) for each in found(text)]
    assert (url, at.line, at.column, text[at.start : at.end]) == (A, 4, 9, f"https://example.{end}  com/a")


def test_the_context_is_the_paragraph_as_it_is_read():
    (link,) = found(f"See *the* tables_ now.\n\n.. _tables: {A}", context=True)
    assert link.context == "See the tables now."


def test_it_is_known_by_its_name_and_its_media_type():
    assert extract("", source="a.rest").format == extract("", content_type="text/x-rst").format == "rst"


def test_each_kind_of_place_is_rewritten_with_its_escapes():
    text = "`one <a\nb>`_ two_\n\n.. _two: a\n.. image:: a\n   :target: a\n"
    new = r"c%20d\_"
    expected = f"`one <{new}>`_ two_\n\n.. _two: {new}\n.. image:: {new}\n   :target: {new}\n"
    assert rewrite(text, lambda link: "c d_", format="rst", resources=True) == expected


@pytest.mark.parametrize("table", ["+----------+\n| `x <a>`_ |\n+----------+", "========  =\n`x <a>`_  y\n========  ="])
def test_a_table_is_rewritten_only_if_its_columns_stay(table):
    assert rewrite(table, lambda link: "b", format="rst") == table.replace("<a>", "<b>")
    with pytest.raises(ValueError, match="columns of a table"):
        rewrite(table, lambda link: "longer", format="rst")


def test_the_last_column_of_a_simple_table_may_grow():
    assert "<longer>" in rewrite("=  =\ny  `x <a>`_\n=  =", lambda link: "longer", format="rst")


def test_any_jumble_of_markup_gives_places_within_the_text():
    pieces = [*"`_*|<>:\\ \n\n\t+-=", ".. ", "::", "__", "+--+", "a", A, "image", ":target: ", "   ", ":doc:", "[1]"]
    chance = random.Random(1)
    for _ in range(1500):
        text = "".join(chance.choices(pieces, k=30))
        for each in found(text, resources=True, unlinked=True, context=True):
            assert 0 <= each.location.start <= each.location.end <= len(text)
