baseurl: /harbour
permalink: /:categories/:year/:title/
plugins: [jekyll-redirect-from]
exclude: [notes]
source_code: https://example.com/code
collections:
  guides:
    output: true
    permalink: /manual/:path/
defaults:
  - scope: {path: ""}
    values: {layout: page}
