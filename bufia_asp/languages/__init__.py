"""Reasoning about all the words that a grammar accepts."""
