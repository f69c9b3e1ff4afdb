import inspect
import pydoc
import re

import pytest

import linksift
from linksift._audit.settings import KEYS, Settings
from linksift._cli.arguments import Parser
from linksift._declarations import Declared, Topic, described, flattened
from linksift._options import Options
from linksift._validation import positive


def defaults_in(function):
    parameters = inspect.signature(function).parameters.values()
    return {each.name: each.default for each in parameters if each.kind is each.KEYWORD_ONLY}


def test_the_typed_options_are_the_declared_ones():
    assert linksift.ExtractOptions.__annotations__.keys() == Options._declarations.keys()


@pytest.mark.parametrize(
    ("function", "declared", "left_out"),
    [(linksift.check, Settings, {"strict"}), (linksift.Policy, linksift.Policy, ())],
)
def test_a_typed_signature_has_the_declared_names_and_defaults(function, declared, left_out):
    typed = {name: declared._declarations[name].checked(name, each) for name, each in defaults_in(function).items()}
    assert typed == {name: each.default for name, each in declared._declarations.items() if name not in left_out}


@pytest.mark.parametrize(
    ("function", "names"),
    [(linksift.extract, linksift.ExtractOptions.__annotations__), (linksift.check, defaults_in(linksift.check))],
)
def test_help_lists_every_option(function, names):
    assert sorted(re.findall(r"(?m)^ +(\w+): ", pydoc.getdoc(function))) == sorted(names)


def test_one_declaration_gives_a_default_a_check_a_flag_and_help():
    class Tides(Declared):
        max_heights: tuple[int, ...] = Topic.LIMITS.several("N", positive, "in metres")

    parser = Parser(flattened(Tides), "paths")
    assert Tides({}).max_heights == ()
    assert Tides._from(parser.given(["--max-height", "2", "--max-height", "3"])).max_heights == (2, 3)
    assert re.search("--max-height N +in metres", parser.format_help())
    assert "max_heights: in metres" in described(Tides)
    with pytest.raises(ValueError, match="max_heights must be at least 1"):
        Tides({"max_heights": [0]})


@pytest.mark.parametrize(
    "words",
    [
        "--deny-domain https://a.org/x",
        "--max-links 0",
        "--input-format htm",
        "--encoding none",
        "--select a>>",
        "--root-url x",
        "--port 70000",
        "check --ignore-url (",
        "check --enable-rule none",
        "check --site-url ftp://a.org/",
    ],
)
def test_an_error_of_the_command_names_the_flag(command, words):
    status, _, errors = command(*words.split())
    assert (status, re.match(r"linksift(?: check)?: ([\w-]+)", errors)[1], "['" in errors) == (
        2,
        words.split()[-2],
        False,
    )


def test_an_error_in_a_settings_file_names_the_key_as_it_is_written(command, tree):
    tree({"linksift.toml": 'deny-domains = ["https://a.org/x"]', "a.md": ""})
    assert "linksift.toml: deny-domains takes" in command("check")[2]


def test_no_stored_setting_starts_a_request():
    assert not KEYS.keys() & {"online", "reach_private"}
