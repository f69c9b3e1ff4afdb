- id: linksift
  name: linksift
  description: Find broken and unwanted links in Markdown, HTML and notebooks, offline.
  entry: linksift check
  language: python
  files: (?i)\.(md|markdown|mdx|html?|ipynb)$
  # One process for all files, so that each is parsed once.
  require_serial: true
