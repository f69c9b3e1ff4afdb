import os
import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=200, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def cache_folder(tmp_path_factory, monkeypatch):
    """Each test has its own, and none touches the user's."""
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("XDG_CACHE_HOME", str(folder))
    return folder / "linksift"


@pytest.fixture
def tree(tmp_path, monkeypatch):
    """Writes `{name: content}` into a fresh folder, which is the current one."""
    monkeypatch.chdir(tmp_path)

    def write(files):
        for name, content in files.items():
            path = tmp_path / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path

    return write


@pytest.fixture
def served(tmp_path, monkeypatch):
    """The address at which the test's folder is served."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture
def needs_git():
    if shutil.which("git") is None:
        pytest.skip("needs git")


@pytest.fixture
def needs_ocr():
    if find_spec("onnxruntime") is None and sys.version_info >= (3, 15):
        pytest.skip("ONNX Runtime has no wheel for this Python")


@pytest.fixture
def command():
    """Runs the real command, and gives its status, standard output and standard error."""

    def run(*arguments, stdin=b"", **environment):
        words = [sys.executable, "-m", "linksift", *map(str, arguments)]
        done = subprocess.run(words, input=stdin, capture_output=True, env=os.environ | environment, timeout=120)
        return done.returncode, done.stdout.decode(), done.stderr.decode().replace(os.linesep, "\n")

    return run
