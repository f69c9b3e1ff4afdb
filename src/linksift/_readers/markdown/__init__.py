"""Markdown as GitHub or a site generator reads it, with every destination at its place in the source.

markdown-it-py parses it. Plug-ins note where each token stands, and visitors take the links and the
outline from the tokens. The reader is in `reading`, so that `check` can import a pattern without the parser.
"""
