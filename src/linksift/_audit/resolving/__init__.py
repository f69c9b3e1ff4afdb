"""A link and its site in, and out comes one of four outcomes: found, missing, not checked, or external."""
