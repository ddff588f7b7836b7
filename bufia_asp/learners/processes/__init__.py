"""`--auto` on pairs: a few processes, each a change with the contexts in which it happens."""
