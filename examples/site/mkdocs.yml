site_name: Harbour
nav:
  - index.md
  - guide/install.md
  - guide/tides.md
