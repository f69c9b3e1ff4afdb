import os
import subprocess
import sys

import dask
import fsspec
import pandas
import pyarrow.parquet
import pytest
from builders import FIXTURES, warc, warc_record
from distributed import Client, LocalCluster

from linksift import Policy, scan
from linksift.dask import read_links


def test_two_workers_write_the_records_of_a_scan(tree):
    documents = {f"in/{path.name}": path.read_bytes() for path in FIXTURES.glob("links.*")}
    documents |= {"in/bad.pdf": b"%PDF-1.7\n", "in/empty.txt": b"", "in/p.png": b"\x89PNG"}
    folder = tree(documents | {"in/c.warc": warc([warc_record("https://example.com/", b"<a href=x rel=me>")])})
    links = read_links(folder / "in", strip_tracking=True, rejected=True)
    (folder / "in/empty.txt").write_text("https://example.com/written-after-the-call")
    cluster = LocalCluster(n_workers=2, threads_per_worker=1, processes=True, host="127.0.0.1", dashboard_address=None)
    with cluster, Client(cluster):
        links.to_parquet(folder / "out", write_index=False)
    rows = [
        row
        for number in range(links.npartitions)
        for row in pyarrow.parquet.read_table(folder / f"out/part.{number}.parquet").to_pylist()
    ]
    assert rows == [row for result in scan(folder / "in", strip_tracking=True) for row in result.records(rejected=True)]
    assert rows[0]["status"] == "error"


def test_any_fsspec_path_and_the_same_schema_without_rows():
    fsspec.filesystem("memory").pipe({"/docs/a.md": b"[a](https://example.com/)", "/docs/none.txt": b""})
    found, empty = (read_links(f"memory://docs/*.{kind}").compute(scheduler="sync") for kind in ("md", "txt"))
    assert found[["source", "url", "line"]].values.tolist() == [["memory:///docs/a.md", "https://example.com/", 1]]
    assert dict(empty.dtypes) == dict(found.dtypes)
    with pytest.raises(FileNotFoundError):
        read_links("memory://docs/*.pdf")


@pytest.mark.skipif(os.name != "posix", reason="on Windows a partition has no child")
def test_a_document_that_takes_for_ever_is_an_error_row(tree):
    tree({"a.html": f'<a href="https://example.com/{"a" * 60}!">', "b.html": '<a href="https://example.com/b">'})
    endless = Policy(deny_patterns=[r"/(a+)+$"])
    rows = read_links(".", policy=endless, timeout=3, files_per_partition=2).compute(scheduler="threads")
    assert rows.status.tolist() == ["error", "accepted"]
    assert "took over 3 s" in rows.message.iloc[0]


def test_a_missing_extra_says_how_to_install_it():
    code = "import sys; sys.modules['dask'] = None; import linksift.dask"
    assert (
        'pip install "linksift[dask]"'
        in subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    )


def test_list_columns_survive_parquet_and_shuffles(tmp_path):
    links = read_links([FIXTURES / "links.html"] * 2)
    cluster = LocalCluster(n_workers=2, threads_per_worker=1, processes=True, host="127.0.0.1", dashboard_address=None)
    with cluster, Client(cluster):
        links.shuffle("host").to_parquet(tmp_path)
        assert len(links.drop_duplicates("url").compute()) == len(links.drop_duplicates().compute()) == 5
        assert list(links.set_index("url").compute().rel["https://www.example.net/files"].iloc[0]) == ["nofollow"]
    assert sorted(map(list, pandas.read_parquet(tmp_path).rel)) == [[]] * 8 + [["nofollow"]] * 2


@pytest.mark.parametrize("path", ["", "/*", "/**/*.txt", "/p.png"])
def test_the_same_files_are_chosen_as_by_scan(tree, path):
    names = ["a.txt", "a/b.txt", "a.svg", "~$a.docx", ".hidden.txt", ".folder/c.txt"]
    files = dict.fromkeys(names, b"https://example.com/") | {"p.png": b"\x89PNG"}
    folder = tree(files)
    fsspec.filesystem("memory").pipe({f"{folder}/{name}": data for name, data in files.items()})

    def chosen(prefix):
        return sorted(read_links(f"{prefix}{folder}{path}").compute(scheduler="sync").source.str.removeprefix(prefix))

    assert chosen("memory://") == sorted(result.source for result in scan(f"{folder}{path}"))
    tree({".gitignore": "a/"})
    assert chosen("") == sorted(result.source for result in scan(f"{folder}{path}"))


@pytest.mark.parametrize(("column", "word"), [("rel", "nofollow"), ("flags", "scheme-assumed")])
def test_a_list_column_can_be_exploded_over_several_partitions(tree, column, word):
    page = "<a href=https://example.com/ rel=nofollow></a> www.example.org"
    tree({"in/a.html": page, "in/b.html": page, "in/c.txt": "https://example.com/", "in/d.txt": ""})
    words = read_links("in", files_per_partition=1, unlinked=True).explode(column)
    with dask.config.set(scheduler="sync"):
        assert words.groupby(column).size().compute()[word] == words[column].value_counts().compute()[word] == 2
        words.to_parquet("out")
    assert pandas.read_parquet("out")[column].dropna().tolist() == [word, word]
