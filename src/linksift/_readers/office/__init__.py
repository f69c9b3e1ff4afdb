"""What the readers of office formats share: paragraphs, fields, formulas, packages and embedded files."""
