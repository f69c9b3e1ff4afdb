site_name: !ENV [HARBOUR_NAME, Harbour]
docs_dir: pages
markdown_extensions:
  - admonition
  - attr_list
  - def_list
  - md_in_html
  - toc:
      permalink: false
