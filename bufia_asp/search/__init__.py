"""The bottom-up search, and the orders and selection rules that plug into it."""
