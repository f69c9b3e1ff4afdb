"""The records of CSV, parted by tabs. A tab or a line end in a cell is escaped, so `cut` can take them apart."""

from functools import partial

from . import csv

write = partial(csv.write, delimiter="\t")
