"""Readers of feature tables, word lists and the notation."""
