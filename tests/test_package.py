"""What holds for the package as a whole."""

import ast
import graphlib
import pkgutil
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from builders import FIXTURES, ROOT

import linksift
from linksift._formats.table import BY_NAME

SOURCE = Path(linksift.__file__).parent
# Each may import only from those after it.
LAYERS = (
    "__init__ __main__ _cli _replace dask _batch scrapy _scrapy _audit online _online _writing _pipeline _readers "
    "_formats _input _git _prose _cache _results _options _urls _declarations _extras "
    "_validation _positions _records _model _context _secrets _proofpoint _patterns _errors _defaults _warnings"
)
MODULES = {".".join(path.relative_to(SOURCE).with_suffix("").parts): path for path in sorted(SOURCE.rglob("*.py"))}


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout


def test_the_export_list():
    assert " ".join(linksift.__all__) == (
        "DocumentError EncryptedError ExtractOptions File Finding LimitError Limits Link LinksiftError Location Notice "
        "Occurrence Paths Policy Record Result UnsupportedFormatError check extract extract_file extract_urls "
        "iter_occurrences rewrite scan"
    )
    assert all(hasattr(linksift, name) for name in linksift.__all__)
    assert [module.name for module in pkgutil.iter_modules([str(SOURCE)]) if module.name[0] != "_"] == [
        "dask",
        "online",
        "scrapy",
    ]
    assert not hasattr(linksift, "Options")


def test_one_policy_gives_one_answer_for_every_format():
    policy = linksift.Policy(deny_domains=["staging.example.com"])
    results = [linksift.extract_file(path, policy=policy, strip_tracking=True) for path in FIXTURES.glob("links.*")]
    assert {result.format for result in results} == set(BY_NAME) - {"image"}  # which is read only on request
    for result in results:
        assert [found.url for found in result.occurrences] == [
            "https://example.com/guide",
            "https://example.com/tides_(2026)",
            "https://www.example.net/files",
            "https://xn--caf-dma.example.org/menu",
        ]
        assert [found.reason for found in result.rejected] == ["domain", "scheme"]
        assert result.warnings == result.relative == ()


def test_extraction_opens_no_socket():
    code = f"""
import sys
events = []
sys.addaudithook(lambda event, arguments: event.startswith("socket.") and events.append(event))
import linksift
results = list(linksift.scan({str(FIXTURES)!r}, unwrap=True, bare_domains=True, resources=True))
events = [each for each in events if each != "socket.gethostname"]  # the platform module asks that on Windows
print(len([link.domain for result in results for link in result.links]) > 20, events)
"""
    assert python(code) == "True []\n"


def test_scanning_text_loads_no_format_library():
    loaded = python("import linksift, sys; linksift.extract_urls('https://example.com'); print(*sys.modules)").split()
    assert "ada_url" in loaded
    assert not {"selectolax", "markdown_it", "pypdf", "pypdfium2", "docx", "lxml", "olefile", "publicsuffixlist"} & set(
        loaded
    )


def imported_by(module):
    """The package's own modules, also those imported inside a function or only for types."""
    tree = ast.parse(MODULES[module].read_text("utf-8"))
    imports = (node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom) and node.level)
    for node in imports:
        package = [*module.split(".")[: -node.level], *filter(None, [node.module])]
        for alias in node.names:
            names = (".".join([*package, *last]) for last in ([alias.name], [], ["__init__"]))
            if alias.name != "__version__":
                yield next(name for name in names if name in MODULES)


def layer_of(module):
    return LAYERS.split().index(module.partition(".")[0])


@pytest.mark.parametrize("module", MODULES)
def test_imports_point_one_way(module):
    assert [other for other in imported_by(module) if layer_of(other) < layer_of(module)] == []


def test_no_modules_import_each_other_in_a_circle():
    order = graphlib.TopologicalSorter({module: set(imported_by(module)) for module in MODULES}).static_order()
    assert set(order) == set(MODULES)


TYPED_WRAPPER = """
from collections.abc import Iterator
from typing import Unpack
from linksift import ExtractOptions, File, Paths, Record, extract_file, scan
from linksift import Polcy

def urls(file: File, **options: Unpack[ExtractOptions]) -> list[str]:
    return extract_file(file, **options).urls

def rows(paths: Paths, **options: Unpack[ExtractOptions]) -> Iterator[Record]:
    return (record for result in scan(paths, **options) for record in result.records())

urls("a.pdf", unwrap="yes")
"""


def test_a_type_checker_finds_a_wrong_name_or_option_and_passes_a_wrapper(tree):
    tree({"wrapper.py": TYPED_WRAPPER})
    output = subprocess.run([sys.executable, "-m", "mypy", "--strict", "wrapper.py"], capture_output=True, text=True)
    assert re.findall(r"wrapper.py:(\d+): error: .*\[(.*)\]", output.stdout) == [
        ("5", "attr-defined"),
        ("13", "arg-type"),
    ]


def test_a_location_can_gain_a_field(tmp_path):
    copy = shutil.copytree(SOURCE, tmp_path / "linksift")
    model = (copy / "_model.py").read_text("utf-8")
    (copy / "_model.py").write_text(
        model.replace("\n\n    def __repr__", "\n    added: int = 7\n\n    def __repr__", 1)
    )
    code = f"""
import pickle, sys
sys.path.insert(0, {str(tmp_path)!r})
import linksift
stored = pickle.load(open({str(ROOT / "tests/stored/1.0.0.pickle")!r}, "rb"))["results"]
results = [*linksift.scan({str(FIXTURES)!r}), *stored]
print({{found.location.added for result in results if list(result.records()) for found in result.occurrences}})
"""
    assert python(code) == "{7}\n"
