"""Java text to syntax, methods and patterns."""
