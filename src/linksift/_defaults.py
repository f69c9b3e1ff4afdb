"""The default limits. They stand apart so that `--help` can show them without loading the library."""

MAX_BYTES = 256 * 2**20
MAX_UNPACKED_BYTES = 128 * 2**20
MAX_URL_LENGTH = 65_536
MAX_LINKS = 2_000_000
MAX_DEPTH = 10_000
MAX_MEMBERS = 100_000
MAX_NESTING = 8
ASSUMED_SCHEME = "https"

# For each document that the command or Dask reads.
TIMEOUT = 60.0  # seconds
MAX_MEMORY = 2 * 2**30

# For asking servers.
ONLINE_TIMEOUT = 20  # seconds for one URL, with its redirects and retries
CONCURRENCY = 32
PER_HOST = 2
