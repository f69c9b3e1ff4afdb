"""A file in, and out comes a `Page`: a flat record of its links and anchors, which depends on no other file."""
