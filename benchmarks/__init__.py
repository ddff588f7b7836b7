"""Speed, memory and accuracy. docs/results.md holds the results."""
