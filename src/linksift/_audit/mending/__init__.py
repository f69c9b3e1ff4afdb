"""Works out the fixes that are certain, and writes them."""
