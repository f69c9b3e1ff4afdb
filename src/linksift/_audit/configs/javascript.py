"""The literals of a JavaScript, TypeScript or JSON module: objects, arrays, strings and booleans.

A name is followed to its `const`, its import, or the `return` of its function. A call with one
literal argument, as `defineConfig({…})` or `require.resolve("./a")`, stands for that argument.
Whatever else is `Code`. In an object, a spread that cannot be read leaves the key `...`.
"""

import os
import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from ..._patterns import lazily_compiled
from .values import Code, Text

_TOKEN = lazily_compiled(
    r"""  (?P<skipped> \s++ | //[^\n]*+ | /\* (?s:.*?) (?: \*/ | \Z ) )
        | (?P<string> " (?: [^"\\\n]++ | \\. )*+ " | ' (?: [^'\\\n]++ | \\. )*+ ' | ` (?: [^`\\]++ | \\(?s:.) )*+ ` )
        | (?P<other> [\w$]++ | \.\.\. | => | . )""",
    re.VERBOSE,
)
_PATTERN = lazily_compiled(r"/(?:[^/\\\[\n]|\\.|\[(?:[^\]\\\n]|\\.)*+\]){1,500}+/")
_BEFORE_PATTERN = frozenset({"", "(", "[", ",", "=", ":", "!", "&", "|", "?", "=>", "return"})
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_STATEMENTS = frozenset({";", "const", "let", "var", "export", "import", "function", "module"})
_PASSES_ITS_ARGUMENT = lazily_compiled(r"define\w*|with[A-Z]\w*|\w+Config|(?:require\.)?resolve|path\.(?:resolve|join)")
_SUFFIXES = ("", ".ts", ".js", ".mts", ".mjs", ".cjs", ".json", "/index.ts", "/index.js")
_MAX_DEPTH = 60


class _Group(NamedTuple):
    opener: str
    items: list["_Item"]


_Item = _Group | str  # a string literal is a `Text`; any other `str` is a word or a sign


class Module:
    """`read` gives a file's text, or None. Raises `ValueError` for a file that is nested absurdly."""

    def __init__(self, path: str, read: Callable[[str], str | None], loaded: dict[str, "Module"] | None = None) -> None:
        self._path, self._read = path, read
        self._loaded = {} if loaded is None else loaded
        self._loaded[path] = self
        self._items = _grouped(read(path) or "", path)
        self._values: dict[str, Any] = {}
        self._declarations = dict(_declarations(self._items))

    def exported(self) -> Any:
        return self._value(self._items) if self._path.endswith(".json") else self._named("default")

    def arguments_of(self, function: str) -> Iterator[Any]:
        """Of each call, wherever it stands."""
        pending = [self._items]
        while pending:
            items = pending.pop()
            for before, item in zip(["", *items], items, strict=False):
                if isinstance(item, _Group):
                    pending.append(item.items)
                    if item.opener == "(" and _is(before, function):
                        yield self._value(item.items)

    def _named(self, name: str) -> Any:
        if name not in self._values:
            self._values[name] = Code()  # while it is being worked out, in case it refers to itself
            if name in self._declarations:
                self._values[name] = self._value(self._declarations[name])
        return self._values[name]

    def _value(self, items: list[_Item]) -> Any:
        items = next(_split(items, {"as", "satisfies"}))
        match items:
            case [Text() as text]:
                return Code() if "${" in text else text
            case ["true" | "false" as word]:
                return word == "true"
            case [str(name)] | [str(name), _Group("(", [])]:
                return self._named(name)
            case [_Group("{", inside)]:
                return self._object(inside)
            case [_Group("[", inside)]:
                return self._array(inside)
            case [_Group("(", inside)]:
                return self._value(inside)
            case ["import", str(name), Text() as source]:
                return self._imported(source, name)
            case ["require", _Group("(", [Text() as source])]:
                return self._imported(source, "default")
        return self._function_or_call(items)

    def _function_or_call(self, items: list[_Item]) -> Any:
        match items:
            case [*_, _Group("(", []), "=>", _Group("(" | "[") as result]:
                return self._value([result])
            case [*head, _Group("{", body)] if any(_is(each, "function") or _is(each, "=>") for each in head):
                returned = list(_split(body, {"return"}))[1:]
                return self._value(next(_split(returned[0], {";"}))) if len(returned) == 1 else Code()
            case [*callee, _Group("(", arguments)] if _passes_its_argument(callee):
                literals = [each for each in _split(arguments, {","}) if each and each != ["__dirname"]]
                return self._value(literals[0]) if len(literals) == 1 else Code()
        return Code()

    def _object(self, items: list[_Item]) -> dict[str, Any]:
        entries: dict[str, Any] = {}
        for entry in _split(items, {","}):
            match entry:
                case ["...", *spread]:
                    entries |= value if isinstance(value := self._value(spread), dict) else {"...": Code()}
                case [str(key), ":", *value]:
                    entries[key] = self._value(value)
                case [str(name)]:
                    entries[name] = self._named(name)
                case [str(method), *_]:
                    entries[method] = Code()
        return entries

    def _array(self, items: list[_Item]) -> list[Any]:
        values: list[Any] = []
        for entry in filter(None, _split(items, {","})):
            if _is(entry[0], "..."):
                values += value if isinstance(value := self._value(entry[1:]), list) else [Code()]
            else:
                values.append(self._value(entry))
        return values

    def _imported(self, source: str, name: str) -> Any:
        stem = os.path.normpath(os.path.join(os.path.dirname(self._path), source))
        paths = [each + suffix for each in (stem, stem.removesuffix(".js")) for suffix in _SUFFIXES]
        path = next((each for each in paths if source.startswith(".") and self._read(each) is not None), None)
        if path is None:
            return Code()
        module = self._loaded.get(path) or Module(path, self._read, self._loaded)
        return module.exported() if name == "default" else module._named(name)


def _declarations(items: list[_Item]) -> Iterator[tuple[str, list[_Item]]]:
    """Each name at the top level, with what it stands for. The module's own value is named `default`."""
    is_default = False
    for keyword, rest in _statements(items):
        match keyword, rest:
            case "const" | "let" | "var", [str(name), *_]:
                yield name, list(_split(rest, {"="}))[-1]
            case "function", [str(name), *_] if not is_default:
                yield name, ["function", *rest]
            case "function", _ if is_default:
                yield "default", ["function", *rest]
            case ("export", ["default", *value]) | ("module", [".", "exports", "=", *value]):
                yield "default", value
            case "import", [str(name), "from", Text() as source, *_]:
                yield name, ["import", "default", source]
            case "import", [_Group("{", names), "from", Text() as source, *_]:
                renamed = (each for each in _split(names, {","}) if each)
                yield from ((str(each[-1]), ["import", each[0], source]) for each in renamed)
        is_default = keyword in ("export", "module") and rest[-1:] in (["default"], ["async"], ["="])


def _statements(items: list[_Item]) -> Iterator[tuple[str, list[_Item]]]:
    """Semicolons are optional, so a statement ends where a keyword begins the next."""
    keyword, rest = "", list[_Item]()
    for item in items:
        if type(item) is str and item in _STATEMENTS and not (item == "const" and rest[-1:] == ["as"]):
            yield keyword, rest
            keyword, rest = item, []
        else:
            rest.append(item)
    yield keyword, rest


def _grouped(text: str, path: str) -> list[_Item]:
    open_groups, position, previous = [_Group("", [])], 0, ""
    while token := _TOKEN.match(text, position):
        pattern = _PATTERN.match(text, position) if token[0] == "/" and previous in _BEFORE_PATTERN else None
        position, word = (pattern or token).end(), (pattern or token)[0]
        if token["skipped"]:
            continue
        previous = word
        if token["string"]:
            value = re.sub(r"\\(.)", r"\1", word[1:-1])
            open_groups[-1].items.append(Text(value, path, token.start() + 1, token.end() - 1))
        elif word in _CLOSERS:
            open_groups[-1].items.append(group := _Group(word, []))
            open_groups.append(group)
        elif word == _CLOSERS.get(open_groups[-1].opener):
            open_groups.pop()
        else:
            open_groups[-1].items.append(word)
        if len(open_groups) > _MAX_DEPTH:
            raise ValueError("it is nested too deeply")
    return open_groups[0].items


def _split(items: list[_Item], separators: set[str]) -> Iterator[list[_Item]]:
    part: list[_Item] = []
    for item in items:
        if type(item) is str and item in separators:
            yield part
            part = []
        else:
            part.append(item)
    yield part


def _is(item: _Item, word: str) -> bool:
    return type(item) is str and item == word


def _passes_its_argument(callee: list[_Item]) -> bool:
    name = "".join(each for each in callee if isinstance(each, str)).partition("<")[0]  # without a type's arguments
    return _PASSES_ITS_ARGUMENT.fullmatch(name) is not None
