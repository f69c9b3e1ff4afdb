"""One document's way to its result: input, document, sniffing, its format's reader, sifting."""
