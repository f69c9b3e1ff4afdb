"""The table of formats, and how a document's format is found."""
