- id: linksift
  name: linksift
  description: Find broken and unwanted links in Markdown, HTML and notebooks, offline.
  entry: linksift check --force-exclude
  language: python
  # linksift itself picks the pages and configurations among them.
  types: [text]
  # One process for all files, so that each is parsed once.
  require_serial: true
- id: linksift-all
  name: linksift (whole tree)
  description: Check every page, so that a renamed heading or a deleted file is caught in the pages that link to it.
  entry: linksift check
  language: python
  pass_filenames: false
  always_run: true
