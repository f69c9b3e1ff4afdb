"""What git knows of a folder. Nothing else runs git, or reads its files."""
