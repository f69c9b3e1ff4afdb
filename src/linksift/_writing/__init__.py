"""Changing a document: edits, their escapes, and the one way to replace a file."""
