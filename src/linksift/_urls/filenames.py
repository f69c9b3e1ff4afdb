"""Tells a file name such as `setup.py` from a domain: some extensions are top-level domains too."""

import re

# Far more often a file than a site.
_EXTENSIONS = frozenset(
    {"cab", "java", "md", "mk", "ml", "mov", "pm", "properties", "ps", "py", "rs", "sh", "tf", "zip"}
)
# As often a site, so the name before them decides: `configure.ac`, but `onet.pl`.
_SHARED_EXTENSIONS = frozenset({"ac", "am", "cc", "in", "map", "pl", "pub", "so"})
_FILE_STEM = re.compile(
    r"lib\w+|makefile|manifest|configure|requirements|main|script|test|setup|build|install|.*\.(?:h|js|css)|.*_.*"
)
_REGISTRY_LEVELS = frozenset({"ac", "co", "com", "edu", "gov", "net", "org"})


def is_file_name(name: str) -> bool:
    stem, _, extension = name.lower().rpartition(".")
    if stem.startswith("www.") or ("." in stem and stem.rpartition(".")[2] in _REGISTRY_LEVELS):
        return False  # abc.com.py
    return extension in _EXTENSIONS or (extension in _SHARED_EXTENSIONS and bool(_FILE_STEM.fullmatch(stem)))
