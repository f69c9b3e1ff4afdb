"""A site as data: what is served at which URL, which anchors its pages have, and what can become of a link."""
