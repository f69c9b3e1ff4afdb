"""What holds for the package as a whole."""

import ast
import inspect
import pkgutil
import subprocess
import sys
from pathlib import Path

import pytest
from builders import FIXTURES

import linksift
from linksift._options import Keywords, Options

SOURCE = Path(linksift.__file__).parent
# Each may import only from those after it.
LAYERS = (
    "__init__ __main__ _cli _audit dask _batch _extraction _inputs _readers _prose _sifting _results _options _urls "
    "_validation _positions _records _model _secrets _errors"
)


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout


def test_the_export_list():
    assert " ".join(linksift.__all__) == (
        "DocumentError EncryptedError Finding LimitError Limits Link LinksiftError Location Notice Occurrence Policy "
        "Result UnsupportedFormatError check extract extract_file extract_urls iter_occurrences scan"
    )
    assert [getattr(linksift, name).__name__ for name in linksift.__all__] == linksift.__all__
    assert [module.name for module in pkgutil.iter_modules([str(SOURCE)]) if module.name[0] != "_"] == ["dask"]
    assert not hasattr(linksift, "Options")


def test_one_policy_gives_one_answer_for_all_five_formats():
    policy = linksift.Policy(deny_domains=["staging.example.com"])
    results = [linksift.extract_file(path, policy=policy, strip_tracking=True) for path in FIXTURES.glob("links.*")]
    assert sorted(result.format for result in results) == ["docx", "html", "markdown", "pdf", "text"]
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
print(len([link.domain for result in results for link in result.links]) > 20, events)
"""
    assert python(code) == "True []\n"


def test_scanning_text_loads_no_format_library():
    loaded = python("import linksift, sys; linksift.extract_urls('https://example.com'); print(*sys.modules)").split()
    assert "ada_url" in loaded
    assert not {"selectolax", "markdown_it", "pypdf", "pypdfium2", "docx", "lxml", "publicsuffixlist"} & set(loaded)


@pytest.mark.parametrize("path", sorted(SOURCE.rglob("*.py")), ids=lambda path: str(path.relative_to(SOURCE)))
def test_imports_point_one_way(path):
    layers, parts = LAYERS.split(), path.relative_to(SOURCE).with_suffix("").parts
    imports = [node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.ImportFrom)]
    imported = {node.module.split(".")[0] for node in imports if node.level == len(parts) and node.module}
    assert imported <= set(layers[layers.index(parts[0]) :])


def test_every_typed_option_has_a_default():
    defaults = {name for name, value in vars(Options).items() if name[0] != "_" and not inspect.isfunction(value)}
    assert defaults == {*Keywords.__annotations__, "dialect"}
