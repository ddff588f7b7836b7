"""The workbench: a local server for a page on which to ask, edit and prove."""
