"""Laws, tendencies and a score, from the words and the table alone."""
