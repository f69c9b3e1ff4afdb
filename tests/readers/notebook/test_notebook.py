import json

import pytest
from builders import E, codes

from linksift import extract


def test_a_notebooks_markdown_and_richest_outputs_are_read_at_their_places():
    table = {"text/plain": [f"{E}/cut..."], "text/html": [f'<a href="{E}/html">Tides</a>']}
    outputs = [{"data": table, "metadata": {}}, {"output_type": "stream", "text": f"At {E}/stream\n"}]
    cells = [
        {"cell_type": "markdown", "source": ["# Café\n", f"[Guide]({E}/a\\_b)"]},
        {"cell_type": "code", "metadata": {"colab": f"{E}/meta"}, "outputs": outputs, "source": f"get('{E}/code')"},
    ]
    text = json.dumps({"cells": cells}, indent=1)
    found = extract(text).occurrences
    assert [(each.url, each.text, each.location.cell) for each in found] == [
        (f"{E}/a_b", "Guide", "1"),
        (f"{E}/html", "Tides", "2"),
        (f"{E}/stream", "", "2"),
    ]
    assert all(text[each.location.start : each.location.end] == each.original for each in found)
    assert extract(text, unlinked=True).urls[-1] == f"{E}/code"
    assert f"{E}/meta" in extract(text, format="text").urls


def test_a_notebook_of_version_3():
    cells = [{"cell_type": "code", "input": f"{E}/code", "outputs": [{"html": [f"<a href={E}/a>"]}]}]
    assert extract(json.dumps({"metadata": {}, "worksheets": [{"cells": cells}]})).urls == [f"{E}/a"]


def test_a_notebook_with_a_merge_conflict_is_read_as_text():
    result = extract(f'{{"cells": [\n<<<<<<< HEAD\n"{E}/a"', source="a.ipynb")
    assert (result.urls, codes(result)) == ([f"{E}/a"], [("damaged", "a.ipynb")])


@pytest.mark.parametrize("last_line", [f"\x1b[31mError\x1b[0m: no {E}/b", "Error"])
def test_an_error_gives_the_urls_of_its_traceback_and_those_of_its_message_once(last_line):
    error = {"output_type": "error", "traceback": [f"see {E}/a", "next", last_line], "evalue": f"no {E}/b"}
    result = extract(json.dumps({"cells": [{"cell_type": "code", "outputs": [error]}]}))
    assert [found.url for found in result.occurrences] == [f"{E}/a", f"{E}/b"]


def test_a_notebooks_markdown_goes_on_right_below_a_picture():
    cell = {"cell_type": "markdown", "source": f'<img src="a.png">\n[a]({E}/a)\n\n<!--\n\n[b]({E}/b) -->'}
    assert extract(json.dumps({"cells": [cell]})).urls == [f"{E}/a"]
