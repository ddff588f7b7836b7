"""Speed, memory and accuracy. docs/speed.md and docs/accuracy.md hold the results."""
