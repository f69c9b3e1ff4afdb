"""What one document may cost when the command or Dask reads it."""

TIMEOUT = 60  # seconds
MAX_MEMORY = 2 * 2**30
