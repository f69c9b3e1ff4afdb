"""What the site under `generators/sphinx` cannot show: other configurations, git, fixes and orphans."""

import subprocess
from pathlib import Path

import pytest

from linksift import check
from linksift._cli import main

UNKNOWN = "Sphinx's labels and addresses"
INTERSPHINX = "extensions = ['myst_parser', 'sphinx.ext.intersphinx']\nintersphinx_mapping = {'py': ('u', None)}\n"
MYST = "extensions = ['myst_parser']\n"


def site(conf, index, **others):
    return {"docs/conf.py": conf, "docs/index.rst": index} | {f"docs/{name}": text for name, text in others.items()}


def git(*words):
    subprocess.run(["git", "-c", "user.name=a", "-c", "user.email=a@example.com", *words], check=True)


def commit():
    git("init", "-q")
    git("add", "-A")
    git("commit", "-qm", "a")


def test_a_plain_readme_is_checked_as_github_shows_it(verdicts):
    page = "Set up\n======\n\n`a <#set-up>`_ `b <#gone>`_ `c <b.md>`_ `set up`_ lost_ :doc:`x`\n\n.. image:: c.png\n"
    assert verdicts({"README.rst": page, "b.md": "[a](README.rst#set-up) [b](README.rst#absent)"}) == {
        **dict.fromkeys(("#gone", "README.rst#absent"), "missing-anchor"),
        "c.png": "missing-file",
        "README.rst": "undefined-reference",
    }


@pytest.mark.parametrize(
    "page",
    [
        "_`Here` and here_, [CIT]_ and cit_\n\n.. [CIT] A book",
        "``a_`` *b_* **see c_ now** d\\_ __init__ e_f",
        ".. unknown::\n\n   model.coef_",
        ".. linksift-disable-next-line undefined-reference\n\nlost_",
    ],
)
def test_what_only_looks_like_an_undefined_reference_is_none(verdicts, page):
    assert verdicts({"README.rst": page}) == {}


def test_an_included_text_file_gives_its_targets_and_is_checked(verdicts):
    files = site(
        "",
        "one_ :ref:`two`\n\n.. include:: links.txt",
        **{"links.txt": ".. _one: https://a.org\n.. _two:\n\n:doc:`gone`"},
    )
    assert verdicts(files) == {"gone": "missing-file"}


def test_the_roles_of_a_changelog_outside_the_site_are_checked(verdicts):
    files = site("", ".. include:: ../CHANGES.rst") | {"CHANGES.rst": ":doc:`index` :doc:`gone`"}
    assert verdicts(files, "docs") == {"gone": "missing-file"}


def test_with_intersphinx_only_a_near_miss_is_an_error(verdicts):
    page = ".. _install:\n.. _pep-517:\n\n:ref:`instal` :ref:`tut-files` :ref:`py:install` :ref:`pep-518`"
    page += " :doc:`py:a` :doc:`b`"
    expected = {"instal": "missing-anchor", "tut-files": UNKNOWN, "pep-518": UNKNOWN, "b": "missing-file"}
    assert verdicts(site(INTERSPHINX, page)) == expected


def test_intersphinx_may_be_told_to_find_documents(verdicts):
    conf = INTERSPHINX + "intersphinx_disabled_reftypes = []"
    assert verdicts(site(conf, ":doc:`library/os` :doc:`/gone`")) == {"library/os": UNKNOWN, "/gone": "missing-file"}


@pytest.mark.parametrize("is_committed", [False, True])
def test_a_label_that_git_knows_is_an_error_once_it_is_gone(tree, is_committed):
    tree(site(INTERSPHINX, ":ref:`tides` :ref:`tut-files`", **{"a.rst": ".. _tides:\n\nText\n"}))
    commit()
    Path("docs/a.rst").unlink()
    if is_committed:
        commit()
    assert [(each.url, each.rule) for each in check("docs")] == [("tides", "missing-anchor")]


def test_a_docstring_may_define_a_label(verdicts):
    files = site("extensions = ['sphinx.ext.autodoc']", ":ref:`in-code` :ref:`gone`\n\n.. automodule:: a")
    assert verdicts(files | {"a.py": '"""\n.. _in-code:\n"""'}) == {"gone": "missing-anchor"}


def test_generated_pages_are_not_missing(verdicts):
    conf = (
        "extensions = []\nextensions += ['sphinx_gallery.gen_gallery']\nsphinx_gallery_conf = {'gallery_dirs': 'shown'}"
    )
    page = ":doc:`api/a.b` :doc:`shown/index` :doc:`made` :doc:`gone`\n\n.. autosummary::\n   :toctree: api\n\n   a.b"
    assert verdicts(site(conf, page) | {".gitignore": "made.rst"}) == {
        **dict.fromkeys(("api/a.b", "shown/index"), "generated pages"),
        "made": "written by a build",
        "gone": "missing-file",
    }


def test_the_configuration_is_never_run_and_a_broken_one_is_survived(verdicts):
    assert verdicts(site("open('ran', 'w')", ":doc:`gone`")) == {"gone": "missing-file"}
    assert not Path("ran").exists()
    assert verdicts(site("print 'sphinx'", ":doc:`gone` :ref:`any`")) == {"gone": "missing-file", "any": UNKNOWN}


def test_a_myst_link_may_name_an_object_or_a_label_with_a_colon(verdicts):
    page = "(how:up)=\n# Spawners\n[a](#Spawner) [b](how:up) [c](how:down) [d](tel:1)\n```{autoclass} Spawner\n```"
    assert verdicts(site(MYST, "", **{"a.md": page, "a.py": ""})) == {"#Spawner": UNKNOWN, "how:down": "missing-anchor"}


def test_myst_can_make_an_image_of_raw_html(verdicts):
    files = {"a.md": '<img src="b.png">', "b.png": ""}
    assert verdicts(site(MYST, "", **files)) == {"b.png": "missing-file"}
    assert verdicts(site(MYST + "myst_enable_extensions = ['html_image']", "", **files)) == {}


def test_an_address_may_be_that_of_the_dirhtml_builder(verdicts):
    files = site("", "", **{"c/a.rst": "`x <../b/>`_ `y <../gone/>`_", "c/b.rst": ""})
    assert verdicts(files) == {"../gone/": "missing-file"}


def test_jupyter_books_table_of_contents_is_checked(verdicts):
    toc = "root: intro\nchapters:\n- file: a/b\n- file: gone\n- glob: a/*\n- url: https://example.com"
    files = {"_toc.yml": toc, "intro.md": "{doc}`a/b`", "a/b.md": ""}
    assert verdicts(files, site="sphinx") == {"gone": "missing-file"}


def test_a_page_that_no_toctree_reaches_is_an_orphan(tree):
    pages = {"a.rst": "", "b/c.rst": "", "d.rst": ":orphan:\n", "lost.rst": ""}
    tree(site("", ".. toctree::\n   :glob:\n\n   a\n   b/*", **pages))
    assert [Path(each.location.source).name for each in check(".", enable_rules=["orphan"])] == ["lost.rst"]


def test_a_fix_follows_a_move_in_toctrees_and_roles_but_spares_a_table(tree):
    rst = ".. toctree::\n\n   {0}\n   A <{0}.rst>\n\n:doc:`x\n</{0}>`\n\n+----------+\n| :doc:`a` |\n+----------+\n"
    myst = "```{{toctree}}\n{0}\n```\n{{doc}}`{0}` [x](project:{0}.rst) [y]({0}.rst)\n"
    tree(site(MYST, rst.format("a"), **{"a.rst": "Tides\n=====\n", "b.md": myst.format("a"), "c/d.rst": ""}))
    commit()
    git("mv", "docs/a.rst", "docs/c/index.rst")
    main(["check", "docs", "--fix"])
    assert Path("docs/index.rst").read_text() == rst.format("c/index")
    assert Path("docs/b.md").read_text() == myst.format("c/index")


def test_another_generator_does_not_claim_restructuredtext(verdicts):
    files = {"mkdocs.yml": "site_name: a\n", "docs/index.md": "", "docs/b.txt": ""}
    assert verdicts(files | {"docs/a.rst": "`b <b.txt>`_ `c <c.txt>`_\n"}) == {"c.txt": "missing-file"}


def test_jupyter_book_is_known_by_its_table_of_contents(verdicts):
    files = {"_toc.yml": "format: jb-book\nroot: intro\n", "_config.yml": "title: a\n"}
    assert verdicts(files | {"intro.md": "{doc}`intro` {doc}`gone`\n"}) == {"gone": "missing-file"}
