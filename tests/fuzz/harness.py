"""Coverage-guided fuzzing of the scanner, the sniffer and the textual readers.

pip install atheris
PYTHONPATH=tests python tests/fuzz/harness.py -max_total_time=300 -max_len=300
"""

import sys
from contextlib import suppress

import atheris

with atheris.instrument_imports(include=["linksift"]):
    from fuzz.invariants import check_text

    import linksift

    for format in ("text", "html", "markdown"):
        linksift.extract(b"", format=format)

SWITCHES = ("bare_domains", "emails", "refang", "unwrap", "strip_tracking", "resources", "unlinked")
# A pattern's branches are invisible to the fuzzer, so single bytes stand for what the patterns look for.
WORDS = (
    "https://|www.|example.com|hxxp|[.]|mailto:|?token=|%40|\\/|（|中|\r\n|\ud800|<a href=|"
    "<img srcset=|<!--|-->|](|]: |[^a]|```|\n> |\n- |\n!!! |\n-:|&amp;|<svg>|<table>|"
    "<base href=|xn--|https://urldefense.com/v3/__|__;|ｅ|\ufeff"
)
EXPANSIONS = dict(enumerate(WORDS.split("|"), 128))


def one_input(data):
    if len(data) < 2:
        return
    options = {name: bool(data[0] >> bit & 1) for bit, name in enumerate(SWITCHES)}
    with suppress(linksift.LinksiftError):
        linksift.extract(data[2:], **options)
    format = (None, "text", "html", "markdown")[data[1] % 4]
    with suppress(linksift.LimitError):
        check_text(data[2:].decode("latin-1").translate(EXPANSIONS), format, **options)


if __name__ == "__main__":
    atheris.Setup(sys.argv, one_input)
    atheris.Fuzz()
