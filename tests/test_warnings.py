import ast
import re
from pathlib import Path

from builders import ROOT

import linksift
from linksift._warnings import CODES


def values_in(module):
    """What is assigned to each name."""
    constants = {}
    for node in ast.walk(module):
        if isinstance(node, ast.Assign):
            target = node.targets[0]
            pairs = zip(target.elts, getattr(node.value, "elts", ()), strict=False) if hasattr(target, "elts") else None
            constants |= {ast.unparse(name): value for name, value in pairs or [(target, node.value)]}
    return constants


def codes_in(module, shared):
    """The words that can be the first argument where a warning is made."""
    constants = shared | values_in(module)
    for node in ast.walk(module):
        if isinstance(node, ast.Call) and node.args and re.search(r"Notice$|warn\w*$|faults", ast.unparse(node.func)):
            yield from words_in(node.args[0], constants)


def words_in(node, constants):
    match node:
        case ast.Constant(str(word)) if re.fullmatch("[a-z-]+", word):
            yield word
        case ast.Name(name) if name in constants:
            yield from words_in(constants[name], {key: each for key, each in constants.items() if key != name})
        case ast.Tuple([first, *_]):
            yield from words_in(first, constants)
        case ast.IfExp() | ast.Dict() | ast.Call(ast.Attribute(attr="get")) | ast.Attribute(attr="get"):
            for child in ast.iter_child_nodes(node):
                yield from words_in(child, constants)


def test_the_table_has_exactly_the_codes_that_the_source_gives():
    modules = [ast.parse(path.read_text("utf-8")) for path in Path(linksift.__file__).parent.rglob("*.py")]
    shared = {name: value for module in modules for name, value in values_in(module).items() if name.isupper()}
    assert {code for module in modules for code in codes_in(module, shared)} == set(CODES)


def test_the_manual_has_the_same_table():
    table = (ROOT / "docs/records.md").read_text("utf-8").partition("## Warnings")[2]
    assert re.findall(r"(?m)^\| `(.*?)` \| (.*?) \| (yes|no) \|", table) == [
        (name, each.meaning, "yes" if each.may_miss_links else "no") for name, each in CODES.items()
    ]
