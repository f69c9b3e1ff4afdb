site_name: Harbour
site_url: https://example.com/harbour/
exclude_docs: |
  /private/
nav:
  - index.md
  - Guide: guide/README.md
  - Set-up: guide/setup.md
  - Gone: guide/gone.md  # missing-file
markdown_extensions: [attr_list, footnotes, pymdownx.snippets]
plugins:
  - redirects:
      redirect_maps:
        old.md: guide/setup.md
