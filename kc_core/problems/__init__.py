"""What an assignment asks for: examples of each kind, and judging a program by them."""
