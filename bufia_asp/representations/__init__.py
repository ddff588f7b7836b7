"""Word models: how words become structures, and which shapes a factor may have."""
