"""What `conf.py` says, as far as its literals tell. It is parsed and never run. Jupyter Book has `_config.yml`."""

import ast
import os
import re
import warnings
from collections.abc import Iterator
from typing import Any

from ...._errors import describe
from ...._model import Location, Notice
from ...._patterns import lazily_compiled
from ...configs.values import Code, dig, list_at, table_at, text_at, texts_at, values_in
from ...project.project import Project

_READS_MARKDOWN = lazily_compiled(r"myst|recommonmark|m2r|mdinclude")
_READS_NOTEBOOKS = lazily_compiled(r"myst_nb|nbsphinx")
# The extensions that are known to define no labels beyond those that are looked for.
_DEFINES_NO_LABELS = lazily_compiled(
    r"""  sphinx\.ext\.(?!intersphinx)\w+ | myst_parser | myst_nb | recommonmark | m2r2? | sphinxext\.\w+ | \w+_theme
        | sphinx_ (?: copybutton | design | tabs\.tabs | inline_tabs | togglebutton | sitemap | reredirects | issues
                    | autodoc_typehints | external_toc | favicon | gallery\.gen_gallery )
        | sphinxcontrib\. (?: mermaid | spelling | jquery | youtube | video | plantuml ) | notfound\.extension""",
    re.VERBOSE,
)
# An extension that writes pages, the setting that names their folder, and its default.
_WRITES_PAGES = (
    ("sphinx_gallery.gen_gallery", ("sphinx_gallery_conf", "gallery_dirs"), "auto_examples"),
    ("autoapi.extension", ("autoapi_root",), "autoapi"),
    ("autodoc2", ("autodoc2_output_dir",), "apidocs"),
    ("sphinxcontrib.apidoc", ("apidoc_output_dir",), "api"),
    ("sphinx_automodapi.automodapi", ("automodapi_toctreedirnm",), "api"),
    ("exhale", ("exhale_args", "containmentFolder"), "api"),
    ("sphinxcontrib.collections", ("collections_target",), "_collections"),
)
_RUNS_THE_BUILD = ("conf.py", "Makefile", "../Makefile", "../tox.ini", "../.readthedocs.yaml", "../.readthedocs.yml")
_GLOB = lazily_compiled(r"\*\*|[*?]|\[!?[\w-]+\]|.")
_WILDCARDS = {"**": ".*", "*": "[^/]*", "?": "[^/]"}


class Config:
    def __init__(self, project: Project, home: str) -> None:
        names = project.files.listing(home)
        self.mentioned: set[str] = set()  # the names of files that its code may write
        self.has_code_for_labels = False
        if "conf.py" in names:
            values = self._from_python(project, os.path.join(home, "conf.py"))
        else:
            values = _of_jupyter_book(project, home) if "_toc.yml" in names else {"extensions": Code()}
        self.values, self.extensions = values, set(texts_at(values, "extensions"))
        self.has_unknown_extensions = self.is_computed("extensions")
        self.root = text_at(values, "root_doc") or text_at(values, "master_doc", default="index")
        self.suffixes = tuple(dict.fromkeys(self._suffixes()))
        patterns = "|".join(glob_pattern(each.removeprefix("./")) for each in texts_at(values, "exclude_patterns"))
        self.excluded = re.compile(rf"(?:{patterns or '(?!)'})(?:/|\Z)")
        self.url_schemes = {*table_at(values, "myst_url_schemes"), *texts_at(values, "myst_url_schemes")}
        self.generated = list(self._generated_folders())
        texts = (project.text(os.path.normpath(os.path.join(home, name))) for name in _RUNS_THE_BUILD)
        self.runs_apidoc = any(re.search(r"apidoc\b", text) for text in texts if text)
        self.has_intersphinx = self.may_have("sphinx.ext.intersphinx") or "intersphinx_mapping" in values

    def may_have(self, extension: str) -> bool:
        return extension in self.extensions or self.has_unknown_extensions

    def is_computed(self, name: str) -> bool:
        return any(isinstance(each, Code) for each in values_in(self.values.get(name)))

    @property
    def may_get_labels_elsewhere(self) -> bool:
        is_known = all(map(_DEFINES_NO_LABELS.fullmatch, self.extensions))
        return self.has_intersphinx or self.has_code_for_labels or not is_known

    @property
    def may_get_documents_elsewhere(self) -> bool:
        """Since Sphinx 5, intersphinx looks for a bare `:doc:` only if it is told to."""
        disabled = self.values.get("intersphinx_disabled_reftypes", ["std:doc"])
        return self.has_intersphinx and {"std:doc", "std:*", "*"}.isdisjoint(texts_at(disabled))

    def _suffixes(self) -> Iterator[str]:
        given = self.values.get("source_suffix", ".rst")
        yield from (each for each in (given if isinstance(given, dict) else texts_at(given)) if each != "...")
        is_unknown = self.has_unknown_extensions or self.is_computed("source_suffix")
        if is_unknown:
            yield ".rst"
        if is_unknown or "source_parsers" in self.values or any(map(_READS_MARKDOWN.search, self.extensions)):
            yield ".md"
        if is_unknown or any(map(_READS_NOTEBOOKS.match, self.extensions)):
            yield from (".ipynb", ".nblink")
        for name in ("nb_custom_formats", "nbsphinx_custom_formats"):
            yield from table_at(self.values, name)

    def _generated_folders(self) -> Iterator[str]:
        for extension, keys, default in _WRITES_PAGES:
            if extension in self.extensions or keys[0] in self.values:
                yield from texts_at(self.values, *keys) or [default]
        yield from texts_at(self.values, "sphinx_gallery_conf", "backreferences_dir")
        yield from filter(None, (text_at(each, "destination") for each in list_at(self.values, "apidoc_modules")))

    def _from_python(self, project: Project, path: str) -> dict[str, Any]:
        text = project.text(path) or ""
        try:
            with warnings.catch_warnings(action="ignore"):  # of bad escapes, which are not our concern
                module = ast.parse(text)
            values = _assigned_in(module)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            message = f"could not be read ({describe(error)}), so the generator's defaults are assumed"
            project.notices.append(Notice("bad-configuration", message, Location(path)))
            return {"extensions": Code()}
        arguments = (
            part for node in ast.walk(module) if isinstance(node, ast.Call | ast.BinOp) for part in _operands(node)
        )
        self.mentioned = {os.path.basename(each.value) for each in arguments if isinstance(each.value, str)}
        self.has_code_for_labels = bool(
            re.search(r"add_(?:directive|domain|transform)|missing-reference|source-read", text)
        )
        return values


def glob_pattern(glob: str) -> str:
    """As Sphinx reads one: only `**` takes in a slash."""
    pieces = _GLOB.findall(re.sub(r"\*{3,}", "**", glob))
    pattern = "".join(
        _WILDCARDS.get(each) or (each.replace("!", "^/") if each[1:] else re.escape(each)) for each in pieces
    )
    try:
        return re.compile(pattern).pattern
    except re.error:  # `[z-a]`
        return re.escape(glob)


def _operands(node: ast.Call | ast.BinOp) -> list[ast.Constant]:
    parts = node.args if isinstance(node, ast.Call) else [node.left, node.right]
    return [each for each in parts if isinstance(each, ast.Constant)]


def _assigned_in(module: ast.Module) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for statement in module.body:
        is_certain = not isinstance(statement, ast.If | ast.Try | ast.With | ast.For | ast.FunctionDef)
        for node in ast.walk(statement):
            for name, value in _changes(node, values):
                if is_certain:
                    values[name] = value
                elif name == "extensions":  # one that may be on counts as on
                    values[name] = list({id(each): each for each in list_at(values, name) + list_at(value)}.values())
                elif not isinstance(statement, ast.FunctionDef) and name != "exclude_patterns":
                    values[name] = Code()
    return values


def _changes(node: ast.AST, values: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """The names that a statement sets, with their new values."""
    match node:
        case ast.Assign(targets=[ast.Subscript(value=ast.Name(id=name), slice=ast.Constant(value=str(key)))]):
            old = values.get(name)
            yield name, (old if isinstance(old, dict) else {"...": Code()}) | {key: _value_of(node.value, values)}
        case ast.Assign(targets=targets, value=value):
            yield from ((each.id, _value_of(value, values)) for each in targets if isinstance(each, ast.Name))
        case ast.AnnAssign(target=ast.Name(id=name), value=ast.expr() as value):
            yield name, _value_of(value, values)
        case ast.AugAssign(target=ast.Name(id=name), value=value):
            yield name, _sum(values.get(name, Code()), _value_of(value, values))
        case ast.Call(
            func=ast.Attribute(value=ast.Name(id=name), attr="append" | "extend" | "insert"), args=[*_, last]
        ):
            yield name, _sum(list_at(values, name), list_at(_value_of(last, values)))
        case ast.Call(func=ast.Attribute(value=ast.Name(id=name), attr="update")):
            yield name, table_at(values, name) | {"...": Code()}
        case ast.Call(func=ast.Attribute(attr="setup_extension"), args=[extension]):
            yield "extensions", [*list_at(values, "extensions"), _value_of(extension, values)]
        case ast.ImportFrom(names=[ast.alias(name="*")]) | ast.Call(func=ast.Name(id="exec")):
            yield "extensions", [*list_at(values, "extensions"), Code()]  # another file may set anything


def _value_of(node: ast.expr, values: dict[str, Any]) -> Any:
    match node:
        case ast.Constant(value=value):
            return value
        case ast.Name(id=name):
            return values.get(name, Code())
        case ast.List(elts=items) | ast.Tuple(elts=items) | ast.Set(elts=items):
            return [_value_of(each, values) for each in items]
        case ast.Dict(keys=keys, values=items):
            names = (each.value if isinstance(each, ast.Constant) else None for each in keys)
            pairs = zip(names, (_value_of(each, values) for each in items), strict=True)
            return dict((name, value) if isinstance(name, str) else ("...", Code()) for name, value in pairs)
        case ast.BinOp(left=left, op=ast.Add(), right=right):
            return _sum(_value_of(left, values), _value_of(right, values))
    return Code()


def _sum(left: Any, right: Any) -> Any:
    """Of lists, without repeats, so that `a += a` cannot fill the memory. Texts are not added."""
    if not isinstance(left, list) and not isinstance(right, list):
        return Code()
    return list({id(each): each for each in list_at(left) + list_at(right)}.values())


def _of_jupyter_book(project: Project, home: str) -> dict[str, Any]:
    path = project.files.first_file(os.path.join(home, "_config.yml"))
    book = project.data(path) if path else {}
    extensions = ["myst_nb", "sphinx_external_toc", *texts_at(book, "sphinx", "extra_extensions")]
    return {
        "extensions": [*extensions, *table_at(book, "sphinx", "local_extensions")],
        "exclude_patterns": dig(book, "exclude_patterns"),
        "html_static_path": ["_static"],
    } | table_at(book, "sphinx", "config")
