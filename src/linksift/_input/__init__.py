"""Paths and bytes in, documents out: walking folders, files and pipes, decoding, and what may be unpacked."""
