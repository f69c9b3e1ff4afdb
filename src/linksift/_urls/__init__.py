"""What can be said about a URL, whichever document it came from."""
