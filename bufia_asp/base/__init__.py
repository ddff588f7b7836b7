"""Errors, limits, progress and plain file access: nothing here knows phonology."""
