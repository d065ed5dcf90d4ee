"""Patterns that are wrong whatever the problem."""
