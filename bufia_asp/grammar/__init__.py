"""Grammars: what they hold, how they print, and which words they accept."""
