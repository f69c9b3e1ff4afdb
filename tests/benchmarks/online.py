"""Times 2,000 URLs on slow loopback servers, beside lychee with the same limits. It needs Linux's 127.0.0.0/8.

pip install ".[online]" -r tests/benchmarks/requirements.txt
PYTHONPATH=tests python -m benchmarks.online
"""

import asyncio
import tempfile
import time
from collections import Counter
from pathlib import Path

URLS, HOSTS, DELAY = 2000, 20, 0.1
COMMANDS = {
    "linksift": "linksift check --online --reach-private --no-cache",
    "lychee": "lychee --no-progress --max-concurrency 32 --host-concurrency 2 --host-request-interval 0s",
}
requests = Counter()


async def serve(reader, writer):
    """Every hundredth page is gone."""
    try:
        while head := await reader.readuntil(b"\r\n\r\n"):
            method, path, _ = head.split(b" ", 2)
            requests[method.decode()] += 1
            await asyncio.sleep(DELAY)
            writer.write(b"HTTP/1.1 %d -\r\nContent-Length: 0\r\n\r\n" % (404 if path.endswith(b"07") else 200))
    except (asyncio.IncompleteReadError, ConnectionError):
        writer.close()


async def main():
    servers = [await asyncio.start_server(serve, f"127.0.0.{number + 1}", 0) for number in range(HOSTS)]
    origins = ["http://{}:{}".format(*server.sockets[0].getsockname()) for server in servers]
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder, "links.md")
        page.write_text("".join(f"- <{origins[number % HOSTS]}/{number:04}>\n" for number in range(URLS)))
        for name, command in COMMANDS.items():
            requests.clear()
            started = time.perf_counter()
            pipes = dict.fromkeys(("stdout", "stderr"), asyncio.subprocess.PIPE)
            process = await asyncio.create_subprocess_exec(*command.split(), page, cwd=folder, **pipes)
            output, errors = await process.communicate()
            if requests.total() < URLS:
                raise SystemExit(f"{name} made {requests.total()} requests for {URLS} URLs: {errors.decode().strip()}")
            dead = sum(b"404" in line and b"07" in line for line in output.splitlines())
            print(f"{name}: {time.perf_counter() - started:.1f} s, {dead} dead, requests {dict(requests)}")


if __name__ == "__main__":
    asyncio.run(main())
