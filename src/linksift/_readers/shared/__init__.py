"""What several readers use: ZIPs and their XML, paragraphs, fields, formulas, embedded files, CSS and JSON."""
