"""Builds the sites under `generators/` and holds each link's label, which is its verdict, to the built HTML.

    python tests/audit/confirm_with_builds.py NAME [--node-modules DIR]

The generator must be on PATH, or among those Node modules. Nothing of linksift is used. A line that
says "stops the build" is left out, and must make the build fail when it alone is put back.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit

from selectolax.lexbor import LexborHTMLParser

GENERATORS = Path(__file__).parent / "generators"
BUILDS = {  # the command, its output, and the base path
    "mkdocs": ("mkdocs build", "site", "/harbour/"),
    "docusaurus": ("docusaurus build --no-minify", "build", "/harbour/"),
    "vitepress": ("vitepress build", ".vitepress/dist", "/harbour/"),
    "starlight": ("astro build", "dist", "/harbour/"),
    "hugo": ("hugo", "public", "/harbour/"),
    "mdbook": ("mdbook build", "book", "/"),
    "jekyll": ("jekyll build", "_site", "/harbour/"),
    "sphinx": ("sphinx-build -W . _build", "_build", "/"),
    "html": ("true", ".", "/"),
}
VERDICTS = ("good", "missing-file", "missing-anchor")
FATAL = "stops the build"


def build(name, folder, node_modules, kept_line=None):
    shutil.copytree(GENERATORS / name, folder)
    for path in filter(Path.is_file, list(folder.rglob("*"))):
        lines = path.read_text("utf-8").splitlines(keepends=True)
        path.write_text("".join(line for line in lines if FATAL not in line or line == kept_line), "utf-8")
    environment = dict(os.environ)
    if node_modules:
        shutil.copytree(node_modules, folder / "node_modules", symlinks=True, copy_function=os.link)
        shutil.copy(node_modules.parent / "package.json", folder)
        environment["PATH"] += os.pathsep + str(folder / "node_modules/.bin")
    return subprocess.run(BUILDS[name][0].split(), cwd=folder, env=environment, capture_output=True, text=True)


def verdict(url, output, base):
    """As a static host and a browser would have it."""
    url = urlsplit(url)
    if url.scheme == "data":
        return "good"
    path = output / unquote(url.path).removeprefix(base)
    files = [path / "index.html"] if url.path.endswith("/") else [path, path / "index.html", Path(f"{path}.html")]
    file = next(filter(Path.is_file, files), None) if url.path.startswith(base) else None
    if file is None:
        return "missing-file"
    ids = {node.id for node in LexborHTMLParser(file.read_bytes()).css("[id]")}
    return "good" if not url.fragment or {url.fragment, unquote(url.fragment)} & ids else "missing-anchor"


def labelled_links(output, base):
    for file in sorted(output.rglob("*.html")):
        page, inner = LexborHTMLParser(file.read_bytes()), file.relative_to(output).as_posix()
        url = base + inner.removesuffix("index.html")
        if declared := page.css_first("base[href]"):
            url = urljoin(url, declared.attributes["href"])
        for node in page.css("a[href], img[src]") if file.name != "print.html" else ():
            label = node.attributes.get("alt") or node.text().strip()
            if label in VERDICTS:
                yield inner, label, urljoin(url, node.attributes.get("href") or node.attributes["src"])


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("name", choices=BUILDS)
    parser.add_argument("--node-modules", type=lambda path: Path(path).resolve())
    name, node_modules = vars(parser.parse_args()).values()
    _, output, base = BUILDS[name]
    files = filter(Path.is_file, (GENERATORS / name).rglob("*"))
    fatal = [line for path in files for line in path.read_text("utf-8").splitlines(keepends=True) if FATAL in line]
    with tempfile.TemporaryDirectory() as scratch:
        done = build(name, Path(scratch, "site"), node_modules)
        if done.returncode:
            sys.exit(done.stdout + done.stderr)
        output = Path(scratch, "site", output)
        links = list(labelled_links(output, base))
        wrong = [
            f"{page}: {url} is {real}" for page, label, url in links if (real := verdict(url, output, base)) != label
        ]
        for number, line in enumerate(fatal):
            if not build(name, Path(scratch, str(number)), node_modules, line).returncode:
                wrong.append(f"the build passes with {line.strip()}")
    print(*wrong, f"{name}: {len(links)} links and {len(fatal)} fatal lines, {len(wrong)} wrong", sep="\n")
    return int(bool(wrong) or not links)


if __name__ == "__main__":
    sys.exit(main())
