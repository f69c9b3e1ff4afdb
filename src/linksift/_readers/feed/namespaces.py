"""An element is known by its namespace, whatever its prefix. Here it gets the prefix that most feeds give it."""

import re
from collections import defaultdict

# By a telling piece of each namespace, since feeds differ in its scheme, its version and its final slash.
_USUAL_PREFIXES = {
    "": r"/2005/atom|purl\.org/atom/ns|purl\.org/rss/1\.0/?$|/schemas/sitemap/",
    "rdf": r"22-rdf-syntax-ns",
    "dc": r"purl\.org/dc/elements/",
    "content": r"/modules/content",
    "slash": r"/modules/slash",
    "media": r"search\.yahoo\.com/mrss",
    "itunes": r"itunes\.com/dtds/podcast",
    "feedburner": r"/feedburner/ext/",
    **{name: f"/schemas/sitemap-{name}/" for name in ("image", "video", "news")},
}
_DECLARATION = re.compile(r"""\sxmlns(?::([\w.-]++))?\s*+=\s*+["']([^"']*+)""")


class Namespaces:
    """Those in force at a place. An element of any other, or with an undeclared prefix, keeps its name."""

    def __init__(self) -> None:
        self._usual: defaultdict[str, list[str]] = defaultdict(list)  # for each written prefix, the innermost last
        self._scopes: list[tuple[str, list[str]]] = []  # the open elements that declare some, with those prefixes

    def enter(self, name: str, start_tag: str) -> None:
        if "xmlns" not in start_tag:
            return
        declared = dict(_DECLARATION.findall(start_tag.lower()))
        for prefix, namespace in declared.items():
            known = (usual for usual, pattern in _USUAL_PREFIXES.items() if re.search(pattern, namespace))
            self._usual[prefix].append(next(known, prefix))
        self._scopes.append((name, list(declared)))

    def leave(self, name: str) -> None:
        if self._scopes and self._scopes[-1][0] == name:
            for prefix in self._scopes.pop()[1]:
                self._usual[prefix].pop()

    def usual_name(self, name: str) -> str:
        prefix, _, local = name.rpartition(":")
        usual = self._usual.get(prefix)
        return f"{usual[-1]}:{local}".removeprefix(":") if usual else name
