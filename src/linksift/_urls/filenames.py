"""Tells a file name such as `setup.py` or an abbreviation from a domain: they may end like one."""

from .._patterns import lazily_compiled

# Far more often a file than a site.
_EXTENSIONS = frozenset(
    {"cab", "java", "md", "mk", "ml", "mov", "pm", "properties", "ps", "py", "rs", "sh", "tf", "zip"}
)
# As often a site, so the name before them decides: `configure.ac`, but `onet.pl`.
_SHARED_EXTENSIONS = frozenset({"ac", "am", "cc", "in", "map", "pl", "pub", "so"})
_FILE_STEM = lazily_compiled(
    r"lib\w+|makefile|manifest|configure|requirements|main|script|test|setup|build|install|.*\.(?:h|js|css)|.*_.*"
)
_MAX_INITIALS = 2
_REGISTRY_LEVELS = frozenset({"ac", "co", "com", "edu", "gov", "net", "org"})


def is_file_name(name: str) -> bool:
    stem, _, extension = name.lower().rpartition(".")
    if stem.startswith("www.") or ("." in stem and stem.rpartition(".")[2] in _REGISTRY_LEVELS):
        return False  # abc.com.py
    return extension in _EXTENSIONS or (extension in _SHARED_EXTENSIONS and bool(_FILE_STEM.fullmatch(stem)))


def is_abbreviation(name: str) -> bool:
    """`B.Tech`, `Sl.No` and `M.Com`, or two sentences without a space, as in `late.It`. But `Example.Com` is a site."""
    stem, _, ending = name.rpartition(".")
    return (
        ending.istitle() and (len(stem) <= _MAX_INITIALS or ending.lower() not in _REGISTRY_LEVELS) and "." not in stem
    )
