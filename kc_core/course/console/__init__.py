"""Console sessions from a problem's solutions: what to type, and what all of them print."""
