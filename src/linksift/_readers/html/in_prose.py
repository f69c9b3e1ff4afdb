"""Prose with an `<a href>` in it, which sniffing takes for HTML. The URLs around the anchor count too."""

from . import read_html

read = read_html
