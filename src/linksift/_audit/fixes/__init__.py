"""Works out the fixes that are safe and those that are only likely, and writes them."""
