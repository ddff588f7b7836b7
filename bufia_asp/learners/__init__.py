"""From words to a grammar."""
