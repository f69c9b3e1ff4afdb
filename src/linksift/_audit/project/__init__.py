"""What is on disk: the files, their configurations, and what git says of them."""
