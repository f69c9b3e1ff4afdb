"""markdown-it plug-ins. Each is a function that adds rules to a parser, or wraps the library's own.

Tokens have no offsets of their own, so the plug-ins put these in `Token.meta`:

- A block with text has `start`, its offset in the source, and `content` as long as its stretch there.
  Code, in which no link is looked for unless the caller asks, has only `span`.
- An inline token that is not plain text has `span`, in its block's `content`. A link or an image
  also has `text`, the span of its label, and either `destination` or the `label` of its definition.
"""
