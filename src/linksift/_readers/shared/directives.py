"""What the directives of docutils, Sphinx and their common extensions hold, in reStructuredText and in MyST."""

import re

CODE = re.compile(
    r"""  (?: source )? code (?: -block | -cell | -tab | cell )? | literalinclude | include | highlight | raw | math
        | doctest | test (?: code | output | setup | cleanup ) | i?python3? | jupyter-execute | plot | prompt | console
        | graphviz | (?: di )? graph | mermaid | uml | plantuml | tikz | productionlist | program-output | raw-cell""",
    re.VERBOSE,
)
LISTS = frozenset({"toctree", "autosummary"})  # of names, one on each line
# The content of these is known to be markup. That of any other is read as markup too, but may be code.
PROSE = re.compile(
    r"""  admonition | attention | caution | danger | error | hint | important | note | tip | warning | seealso | todo
        | version-?\w+ | deprecated | topic | sidebar | rubric | epigraph | highlights | pull-quote | compound
        | container | only | ifconfig | glossary | hlist | centered | (?: list- | csv- )? table | figure | image
        | replace | (?: rst- )? class | parsed-literal | tabs? | tab-(?: set | item ) | group-tab | dropdown | card
        | grid [\w-]* | (?: py: )? (?: module | function | method | attribute | data | exception ) | option | envvar""",
    re.VERBOSE,
)
